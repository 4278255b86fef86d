//! Scores each roll of a turn against its distribution.

use crate::format::RolledDie;
use crate::rules::{LoggedEvent, RollDiceSlice, RollSample};
use crate::rulesets::skirmish::model::{Event, Health};
use crate::rulesets::skirmish::play::{find_losing_fighter_index, passes_bravery_test};

pub fn collect_roll_samples(
    events: &[LoggedEvent<Event>],
    turn_dice: &[RolledDie],
) -> Vec<RollSample> {
    let (mut samples, mut rerolled_die_index) = (Vec::new(), None);
    for logged_event in events {
        // The dice that a prayer rerolls are logged with the `RerolledByPrayer` event.
        let die_index_range = logged_event.get_die_index_range();
        let first_die_index = rerolled_die_index.take().unwrap_or(die_index_range.start);
        let event_dice = RollDiceSlice(turn_dice, first_die_index..die_index_range.end);
        let sample = match logged_event.event {
            Event::RerolledByPrayer { .. } => {
                rerolled_die_index = Some(first_die_index);
                None
            }
            Event::DieDrawn { .. } => {
                let action_die = RollDiceSlice(
                    turn_dice,
                    die_index_range.end.saturating_sub(1)..die_index_range.end,
                );
                action_die.build_score_sample("actions rolled", 0, |[action_die_face]| {
                    action_die_face.div_ceil(2)
                })
            }
            Event::MeleeFought { modifiers_by_fighter, .. } => {
                samples.extend((0..2).filter_map(|fighter_index| {
                    let fighter_wins_with = |both_fighters_die_faces: [u32; 2]| {
                        find_losing_fighter_index(
                            modifiers_by_fighter,
                            both_fighters_die_faces.map(|die_face| die_face as u8),
                        ) == Some(1 - fighter_index)
                    };
                    event_dice.build_score_sample(
                        "fights won",
                        fighter_index,
                        |fighter_die_faces| fighter_wins_with(fighter_die_faces).into(),
                    )
                }));
                None
            }
            Event::ShotFired { .. } => event_dice.build_first_die_pass_sample("shots that hit"),
            Event::ArmourSaveRolled { .. } => {
                event_dice.build_first_die_pass_sample("armour saves")
            }
            Event::Wounded { damage_modifier, .. } => {
                event_dice.build_score_sample("serious or fatal wounds", 0, |[wound_die_face]| {
                    (Health::from_wound_roll_total(
                        wound_die_face as i32 + i32::from(damage_modifier),
                    ) >= Health::Serious)
                        .into()
                })
            }
            Event::BraveryTested { bravery, friendly_dead_count, .. } => event_dice
                .build_score_sample("bravery tests passed", 0, |bravery_die_faces| {
                    passes_bravery_test(bravery_die_faces, friendly_dead_count, bravery).into()
                }),
            _ => None,
        };
        samples.extend(sample);
    }
    samples
}
