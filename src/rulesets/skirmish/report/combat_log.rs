//! Renders a turn's events as a combat log, with one row for each roll or hit.

use super::event_text::describe_event_action_and_result;
use crate::document::{CombatLog, CombatLogRow};
use crate::format::RolledDie;
use crate::rules::{Identifier, Length, LoggedEvent, format_die_faces};
use crate::rulesets::skirmish::model::{Event, View};

/// `battle_view` is of the position after the turn, which gives each figure's side.
pub fn build_combat_log(
    battle_view: View,
    events: &[LoggedEvent<Event>],
    turn_dice: &[RolledDie],
) -> CombatLog {
    let (mut rows, mut previous_event) = (Vec::<CombatLogRow>::new(), None);
    let mut unlogged_move_distance: Length = 0;
    for (event_index, logged_event) in events.iter().enumerate() {
        let (mut event, next_event) = (
            logged_event.event,
            events.get(event_index + 1).map(|next_logged_event| next_logged_event.event),
        );
        if let Event::FigureMoved { distance, .. } = &mut event {
            *distance = distance.saturating_add(std::mem::take(&mut unlogged_move_distance));
            if next_event
                .is_some_and(|next_event| is_move_continuation(logged_event.event, next_event))
            {
                unlogged_move_distance = *distance;
                continue;
            }
        }
        let event_dice = logged_event.get_dice(turn_dice);
        let die_faces: Vec<_> =
            event_dice.iter().map(|rolled_die| rolled_die.rolled_face).collect();
        let (action_text, result_text) =
            describe_event_action_and_result(battle_view, event, &die_faces);
        let row = CombatLogRow {
            dice_index_range: logged_event.get_die_index_range(),
            action_text,
            rolled_faces_text: format_die_faces(event_dice),
            result_text,
        };
        let precedes_bravery_tests = matches!(
            next_event,
            Some(Event::BraveryTested { .. } | Event::RerolledByPrayer { .. })
        );
        match (rows.last_mut(), previous_event.replace(event), event) {
            (Some(last_row), Some(Event::DieDrawn { .. }), Event::FigureActivated { .. })
                if die_faces.is_empty() =>
            {
                (last_row.action_text, last_row.result_text) = (row.action_text, row.result_text);
            }
            // The location, the save and the wound of one hit.
            (
                Some(last_row),
                Some(Event::HitLocationDetermined { .. } | Event::ArmourSaveRolled { .. }),
                _,
            ) if !die_faces.is_empty() && last_row.action_text == row.action_text => {
                last_row.dice_index_range.end = row.dice_index_range.end;
                last_row.rolled_faces_text.extend([" ", &row.rolled_faces_text]);
                last_row.result_text.extend(["; ", &row.result_text]);
            }
            (Some(last_row), Some(earlier_event), _)
                if die_faces.is_empty() && !event_starts_log_row(event) =>
            {
                // After a fight or a rally, the row must name the active figure again.
                let subject_name = get_event_actor_name(event).filter(|_| {
                    last_row.action_text.starts_with('-')
                        && get_event_actor_name(earlier_event).is_none()
                });
                let subject_text =
                    subject_name.map(|subject_name| subject_name.to_title_case() + " ");
                last_row.result_text.extend([
                    "; ",
                    &subject_text.unwrap_or_default(),
                    &row.result_text,
                ]);
            }
            (.., Event::RoundEnded { .. }) if !precedes_bravery_tests => {}
            _ => rows.push(row),
        }
    }
    CombatLog { dice_legend_text: None, rows }
}

/// Whether `later_event` is more of the move in `earlier_event`, so that the log shows them as one.
fn is_move_continuation(earlier_event: Event, later_event: Event) -> bool {
    match (earlier_event, later_event) {
        (
            Event::FigureMoved { figure_name, is_fleeing, contacted_enemy_name: None, .. },
            Event::FigureMoved {
                figure_name: next_figure_name, is_fleeing: is_next_fleeing, ..
            },
        ) => (figure_name, is_fleeing) == (next_figure_name, is_next_fleeing),
        _ => false,
    }
}

/// Any other event without dice is appended to the previous row.
fn event_starts_log_row(event: Event) -> bool {
    matches!(
        event,
        Event::FigureActivated { .. }
            | Event::CampaignRosterChanged(_)
            | Event::Arrived { .. }
            | Event::RoundEnded { .. }
            | Event::Challenged { .. }
            | Event::PeaceAnswered { .. }
    )
}

/// Returns the figure that performs `event`, if its description omits the name.
fn get_event_actor_name(event: Event) -> Option<Identifier> {
    match event {
        Event::FigureMoved { figure_name, .. }
        | Event::FledOffTable { figure_name }
        | Event::StoodUp { figure_name }
        | Event::DismountedVoluntarily { figure_name }
        | Event::PrayerRerollGained { priest_name: figure_name }
        | Event::PeaceOffered { priest_name: figure_name } => Some(figure_name),
        _ => None,
    }
}
