//! A turn's losses and the score, for the summary of a report.

use super::combat_log::get_figure_noun_forms;
use crate::document::format_count;
use crate::input::Keyword;
use crate::rules::{LoggedEvent, SideColor};
use crate::rulesets::no_brain::model::{
    DEFEAT_LOSS_COUNT, EndCondition, Event, Figure, HitOutcome, ScenarioConfig, State,
};

pub fn list_turn_highlights(
    scenario_config: &ScenarioConfig,
    events: &[LoggedEvent<Event>],
) -> Vec<String> {
    let [singular_noun, plural_noun] = get_figure_noun_forms(scenario_config);
    let (mut chief_lines, mut loss_lines) = (Vec::new(), Vec::new());
    for &side in SideColor::ALL {
        let (side_name, mut lost_count, mut retreat_count) =
            (&scenario_config.side_names[side], 0_u32, 0_u32);
        let mut is_chief_hit = false;
        for logged_event in events {
            let Event::FigureHit {
                owner_side: hit_side,
                figure_kind: hit_figure_kind,
                outcome,
                ..
            } = logged_event.event
            else {
                continue;
            };
            let chief_outcome_text = match outcome {
                _ if hit_side != side => continue,
                HitOutcome::Retreated(to_square) => {
                    retreat_count += 1;
                    format!("driven back to {to_square}")
                }
                _ => {
                    lost_count += 1;
                    if outcome == HitOutcome::FledOffBoard {
                        "DRIVEN OFF the board"
                    } else {
                        "KILLED"
                    }
                    .into()
                }
            };
            if hit_figure_kind == Figure::Chief {
                is_chief_hit = true;
                chief_lines = vec![format!("{side_name}'s chief is {chief_outcome_text}.")];
            }
        }
        let loss_clause_iterator = [(lost_count, "lost"), (retreat_count, "driven back")]
            .into_iter()
            .filter(|&(figure_count, _)| figure_count > 0)
            .map(|(figure_count, outcome_text)| {
                format!("{} {outcome_text}", format_count(figure_count, singular_noun, plural_noun))
            });
        let loss_clauses: Vec<_> = loss_clause_iterator.collect();
        let side_name_suffix = if is_chief_hit { ", in all" } else { "" };
        loss_lines.extend(
            (!loss_clauses.is_empty())
                .then(|| format!("{side_name}{side_name_suffix}: {}.", loss_clauses.join("; "))),
        );
    }
    let has_event = |matches_event: fn(&Event) -> bool| {
        events.iter().any(|logged_event| matches_event(&logged_event.event))
    };
    if loss_lines.is_empty() && has_event(|event| matches!(event, Event::Attacked { .. })) {
        loss_lines.push("No attack had any effect.".into());
    } else if loss_lines.is_empty() && has_event(|event| matches!(event, Event::Moved { .. })) {
        loss_lines.push("Movement only, with no combat.".into());
    }
    [chief_lines, loss_lines].concat()
}

pub fn describe_score(scenario_config: &ScenarioConfig, state: &State) -> Vec<String> {
    let (side_names, [_, plural_noun]) =
        (&scenario_config.side_names, get_figure_noun_forms(scenario_config));
    let [red_name, blue_name] = side_names.to_array();
    let end_condition_text = match state.find_end_condition(&scenario_config.options) {
        Some(EndCondition::ChiefLost(side)) => format!("{} has lost its chief.", side_names[side]),
        Some(EndCondition::ArmyBroken(side)) => {
            format!("{} has lost {DEFEAT_LOSS_COUNT} {plural_noun}.", side_names[side])
        }
        Some(EndCondition::RoundLimit(_)) => {
            format!("Round {}, the last, is over.", scenario_config.options.round_limit)
        }
        None => {
            format!("A side loses when it has lost {DEFEAT_LOSS_COUNT} {plural_noun} or its chief.")
        }
    };
    let loss_counts = &state.loss_counts;
    vec![
        format!("Losses: {red_name} {}, {blue_name} {}.", loss_counts.red, loss_counts.blue),
        end_condition_text,
    ]
}
