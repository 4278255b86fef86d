//! A game's rolls, each with its score distribution under fair dice.

use crate::format::{Flaw, RecordBody, RolledDie, SignedRecord, TurnResult};
use crate::game::Game;
use crate::rules::RollSample;

/// Returns the rolls in `turn_result`, or none if this release lacks the game's rules.
pub fn list_roll_samples(game: &Game, turn_result: &TurnResult) -> Vec<RollSample> {
    game.get_exact_revision_rules()
        .map(|rules| rules.list_roll_samples(&turn_result.rule_set_events, &turn_result.dice))
        .unwrap_or_default()
}

/// Returns the dice and the roll samples of the closed turn `turn_number`. It does not verify the
/// turn's result, so `game` must have been audited.
///
/// # Errors
/// If the turn's records are corrupt.
pub fn read_turn_dice_and_samples(
    game: &Game,
    turn_number: u32,
) -> Result<(Vec<RolledDie>, Vec<RollSample>), Flaw> {
    match game
        .log
        .parse_records_of_turn(turn_number)?
        .pop()
        .map(SignedRecord::into_record)
        .map(|last_record| last_record.body)
    {
        Some(RecordBody::Result(turn_result)) => {
            let roll_samples = list_roll_samples(game, &turn_result);
            Ok((turn_result.dice, roll_samples))
        }
        _ => Ok(Default::default()),
    }
}
