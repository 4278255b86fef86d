//! The keys, keywords and names that a turn's orders can use.

use std::sync::{Arc, Mutex, PoisonError};

use super::Game;
use crate::format::SeatName;
use crate::input::Lexicon;
use crate::protocol::Turn;
use crate::rulesets::build_rule_set_orders_lexicon;

/// All that a lexicon is built from, besides the game's header.
#[derive(PartialEq)]
struct LexiconKey {
    position_json: Option<String>,
    side_names: Vec<SeatName>,
}

/// The last lexicon that was built. Building one costs more than parsing a message with it.
#[derive(Default)]
pub(super) struct LastLexiconCache(Mutex<Option<(LexiconKey, Arc<Lexicon>)>>);

impl Game {
    pub(crate) fn get_turn_lexicon(&self, turn_state: &Turn) -> Arc<Lexicon> {
        let lock_cache = || self.lexicon_cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let lexicon_key = LexiconKey {
            position_json: turn_state
                .get_starting_game_state()
                .position
                .as_ref()
                .map(|position_json| position_json.as_str().into()),
            side_names: self.iter_side_names().cloned().collect(),
        };
        if let Some((cached_key, cached_lexicon)) = &*lock_cache()
            && *cached_key == lexicon_key
        {
            return Arc::clone(cached_lexicon);
        }
        let mut order_grammar = self
            .decode_turn_position(turn_state)
            .map(|decoded_position| decoded_position.build_order_grammar())
            .unwrap_or_default();
        order_grammar.add_particles(lexicon_key.side_names.iter().map(SeatName::as_str));
        let order_lexicon =
            Arc::new(build_rule_set_orders_lexicon(&self.header().rule_set_name, order_grammar));
        *lock_cache() = Some((lexicon_key, Arc::clone(&order_lexicon)));
        order_lexicon
    }
}
