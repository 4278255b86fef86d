//! Scores each roll of a turn against its distribution.

use crate::format::RolledDie;
use crate::rules::{LoggedEvent, RollDiceSlice, RollSample};
use crate::rulesets::trial_by_battle::model::Event;
use crate::rulesets::trial_by_battle::play::is_courage_roll_passed;

pub fn list_roll_samples(
    logged_events: &[LoggedEvent<Event>],
    turn_dice: &[RolledDie],
) -> Vec<RollSample> {
    let make_roll_sample = |logged_event: &LoggedEvent<Event>| {
        let event_dice = RollDiceSlice(turn_dice, logged_event.get_die_index_range());
        match logged_event.event {
            Event::HitsRolled { attack_modifiers, .. } => {
                event_dice.build_score_sample("hits", 0, |[die_face]| {
                    attack_modifiers.convert_roll_to_hits(die_face)
                })
            }
            Event::SavesRolled { .. } => event_dice.build_pass_count_sample("saves", 0),
            Event::CourageTested { max_passing_roll, .. } => {
                event_dice.build_score_sample("courage tests passed", 0, |die_faces| {
                    is_courage_roll_passed(die_faces, max_passing_roll).into()
                })
            }
            _ => None,
        }
    };
    logged_events.iter().filter_map(make_roll_sample).collect()
}
