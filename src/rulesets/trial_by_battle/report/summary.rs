//! A turn's losses and the score, for the summary of a report.

use crate::document::summary::format_list_to_fit_line;
use crate::input::Keyword;
use crate::rules::{Identifier, LoggedEvent, SideColor, format_side_losses_line};
use crate::rulesets::trial_by_battle::model::{Event, Unit, View};
use crate::rulesets::trial_by_battle::play::BattleOutcome;

pub fn list_turn_highlights(
    battle_view: View,
    logged_events: &[LoggedEvent<Event>],
) -> Vec<String> {
    let (side_names, turn_events) = (
        &battle_view.rules.side_names,
        logged_events.iter().map(|logged_event| logged_event.event),
    );
    let general_lines = turn_events.clone().filter_map(|event| match event {
        Event::GeneralLost { side, .. } => Some(format!("{}'s General is LOST.", side_names[side])),
        _ => None,
    });
    let summarize_side = |&side: &SideColor| {
        let list_affected_unit_names =
            |extract_event_unit_name: fn(Event) -> Option<Identifier>,
             selects_lost_units: bool,
             appends_remaining_stamina: bool| {
                let affected_units = battle_view.state.units.iter().filter(|unit_state| {
                    (unit_state.side, unit_state.is_lost) == (side, selects_lost_units)
                        && turn_events
                            .clone()
                            .any(|event| extract_event_unit_name(event) == Some(unit_state.name))
                });
                let describe_unit = |affected_unit: &Unit| match appends_remaining_stamina {
                    true => format!("{} ({} left)", affected_unit.name, affected_unit.stamina),
                    false => affected_unit.name.to_string(),
                };
                affected_units.map(describe_unit).collect()
            };
        format_side_losses_line(
            &side_names[side],
            &[
                (
                    "destroyed",
                    list_affected_unit_names(
                        |event| match event {
                            Event::UnitRemoved { unit_name, is_broken: false, .. } => {
                                Some(unit_name)
                            }
                            _ => None,
                        },
                        true,
                        false,
                    ),
                ),
                (
                    "broken",
                    list_affected_unit_names(
                        |event| match event {
                            Event::UnitRemoved { unit_name, is_broken: true, .. } => {
                                Some(unit_name)
                            }
                            _ => None,
                        },
                        true,
                        false,
                    ),
                ),
                (
                    "lost stamina",
                    list_affected_unit_names(
                        |event| match event {
                            Event::SavesRolled { unit_name, stamina_lost: 1.., .. }
                            | Event::StaminaLostToFailedTest { unit_name, .. } => Some(unit_name),
                            _ => None,
                        },
                        false,
                        true,
                    ),
                ),
                (
                    "arrived",
                    list_affected_unit_names(
                        |event| match event {
                            Event::Arrived { unit_name, .. } => Some(unit_name),
                            _ => None,
                        },
                        false,
                        false,
                    ),
                ),
            ],
        )
    };
    let mut highlight_lines: Vec<_> =
        general_lines.chain(SideColor::ALL.iter().filter_map(summarize_side)).collect();
    let has_no_losses = highlight_lines.is_empty();
    let charge_texts: Vec<_> = turn_events
        .clone()
        .filter_map(|event| match event {
            Event::Charged { charger_name, target_name, .. } => {
                Some(format!("{charger_name} into {target_name}"))
            }
            _ => None,
        })
        .collect();
    if !charge_texts.is_empty() {
        highlight_lines.push(format_list_to_fit_line(&charge_texts, |charges_text| {
            format!("Charges: {charges_text}.")
        }));
    }
    if has_no_losses
        && turn_events
            .clone()
            .any(|event| matches!(event, Event::Moved { .. } | Event::HitsRolled { .. }))
    {
        highlight_lines.push("No unit lost stamina.".into());
    }
    highlight_lines
}

pub fn describe_score(battle_view: View) -> Vec<String> {
    let (side_names, round_limit) =
        (&battle_view.rules.side_names, battle_view.rules.scenario_options.round_limit);
    let loss_texts: Vec<_> = SideColor::ALL
        .iter()
        .map(|&side| {
            let lost_count = battle_view.count_remaining_and_lost(side).lost_count;
            format!(
                "{} {lost_count} (beaten at {})",
                side_names[side],
                battle_view.get_defeat_loss_count(side)
            )
        })
        .collect();
    let outcome_text = battle_view.get_outcome().map(|outcome| match outcome {
        BattleOutcome::WonByRout(winning_side) => {
            format!("{} is beaten.", side_names[winning_side.get_enemy()])
        }
        BattleOutcome::WonOnObjectives(winning_side) => format!(
            "Round {round_limit}, the last, is over, and {} holds more objectives.",
            side_names[winning_side]
        ),
        BattleOutcome::WonOnLosses(winning_side) => format!(
            "Round {round_limit}, the last, is over, and {} has lost fewer units.",
            side_names[winning_side]
        ),
        BattleOutcome::Draw => "The sides are level.".into(),
    });
    let describe_objectives = |&side: &SideColor| {
        let all_objective_names = battle_view.rules.objective_names.iter();
        let held_names = all_objective_names.filter(|&&objective_name| {
            battle_view.find_objective_holder(objective_name) == Some(side)
        });
        let held_names: Vec<_> = held_names.map(Identifier::to_string).collect();
        let format_sentence = |objective_names_text: &str| {
            format!("{} holds {objective_names_text}.", side_names[side])
        };
        (!held_names.is_empty()).then(|| format_list_to_fit_line(&held_names, format_sentence))
    };
    [format!("Units lost: {}.", loss_texts.join(", "))]
        .into_iter()
        .chain(outcome_text)
        .chain(SideColor::ALL.iter().filter_map(describe_objectives))
        .collect()
}
