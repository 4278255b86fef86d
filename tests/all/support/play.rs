//! Playing on an engine directly, with seeded dice.

use turnseal::internals::dice::DiceStream;
use turnseal::internals::rules::{Position, TurnDiceAndEvents};
use turnseal::{Digest, RawJson, SideId};

/// Returns a die-rolling closure that is seeded with `seed_text`.
pub fn create_seeded_die_roller(seed_text: &str) -> impl FnMut(u32) -> u32 + use<> {
    let mut dice_stream = DiceStream::new(Digest::from_text(seed_text));
    move |side_count| dice_stream.roll_die(side_count)
}

/// Plays legal `orders_by_side`.
#[track_caller]
pub fn play_turn(
    position: &mut dyn Position,
    orders_by_side: &[(SideId, Option<RawJson>)],
    roll_die: &mut dyn FnMut(u32) -> u32,
) -> TurnDiceAndEvents {
    let borrowed_orders_by_side: Vec<_> =
        orders_by_side.iter().map(|(side, orders_json)| (*side, orders_json.as_ref())).collect();
    position.play_turn(&borrowed_orders_by_side, roll_die).unwrap()
}
