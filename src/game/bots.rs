//! The inputs of bots: a game's rules and its last closed position, and no secrets.

use super::Game;
use super::error::Error;
use crate::dice::{DiceStream, Digest};
use crate::format::{Orders, RawJson};
use crate::rules::{Bot, Engine, SideId};

impl Game {
    /// Generates the orders of `bot_strategy` for `side` in the open turn. `bot_seed` seeds its choices and
    /// its simulated dice, and is independent of the turn's seed.
    pub(crate) fn generate_bot_orders(
        &self,
        bot_strategy: Bot,
        side: SideId,
        bot_seed: Digest,
    ) -> Orders {
        let (game_state, mut random_stream) =
            (self.open_turn.get_starting_game_state(), DiceStream::new(bot_seed));
        let decoded_position = self
            .decode_position_any_revision(game_state.position.as_ref())
            .filter(|_| game_state.pending_proposal.is_none());
        let rule_set_orders = decoded_position.and_then(|decoded_position| {
            decoded_position.choose_bot_orders(bot_strategy, side, &mut |choice_count| {
                random_stream.roll_die(choice_count)
            })
        });
        Orders { rule_set_orders, ..Orders::default() }
    }

    /// Returns the rules and the latest position, which is `None` before the set-up.
    ///
    /// # Errors
    /// If the game is over, or this release lacks its revision of the rules.
    #[doc(hidden)]
    pub fn get_simulation_start(&self) -> Result<(&dyn Engine, Option<&RawJson>), Error> {
        if self.is_over() {
            let (game_name, file_name) = (self.name().into(), self.file_name.clone());
            return Err(Error::NothingToSimulate { name: game_name, file_name });
        }
        Ok((self.require_exact_revision_rules()?, self.get_latest_position()))
    }
}
