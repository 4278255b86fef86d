//! A turn's losses and the score, for the summary of a report.

use crate::document::summary::append_summary_sentence;
use crate::input::Keyword;
use crate::rules::{Identifier, LoggedEvent, SideColor, format_side_losses_line};
use crate::rulesets::skirmish::model::{BattleEnding, Event, Figure, Health, View};

/// In order of importance, with the words for a leader and for other figures.
const TURN_OUTCOME_PHRASES: [[&str; 2]; 7] = [
    ["is KILLED", "killed"],
    ["has FLED the table", "fled"],
    ["is FLEEING", "began to flee"],
    ["is seriously wounded", "seriously wounded"],
    ["is wounded", "wounded"],
    ["has rallied", "rallied"],
    ["has arrived", "arrived"],
];

const WOUND_PHRASE_INDICES: [usize; 2] = [3, 4];

/// Returns the index in [`TURN_OUTCOME_PHRASES`] of what `event` did to `figure`, if it still holds.
fn find_outcome_phrase_index(event: Event, figure: &Figure) -> Option<usize> {
    let (figure_name, outcome_index): (Identifier, usize) = match event {
        Event::Wounded { victim_name, health_status_after: Health::Dead, .. } => (victim_name, 0),
        Event::FledOffTable { figure_name } => (figure_name, 1),
        Event::BraveryTested { figure_name, rallier_name: None, has_passed: false, .. }
            if figure.is_fleeing =>
        {
            (figure_name, 2)
        }
        Event::Wounded { victim_name, health_status_before, health_status_after, .. }
            if health_status_after != health_status_before =>
        {
            (victim_name, if health_status_after == Health::Serious { 3 } else { 4 })
        }
        Event::BraveryTested { figure_name, rallier_name: Some(_), has_passed: true, .. } => {
            (figure_name, 5)
        }
        Event::Arrived { figure_name, .. } => (figure_name, 6),
        _ => return None,
    };
    (figure_name == figure.name).then_some(outcome_index)
}

pub fn list_turn_highlights(battle_view: View, events: &[LoggedEvent<Event>]) -> Vec<String> {
    let (mut leader_sentences, mut side_lines) = (Vec::new(), Vec::new());
    for &side in SideColor::ALL {
        let side_name = &battle_view.rules.side_names[side];
        let mut names_by_outcome =
            TURN_OUTCOME_PHRASES.map(|[_, outcome_phrase]| (outcome_phrase, Vec::new()));
        for side_figure in battle_view
            .state
            .figures
            .iter()
            .filter(|candidate_figure| candidate_figure.side == side)
        {
            let applicable_phrase_indices = events.iter().filter_map(|logged_event| {
                find_outcome_phrase_index(logged_event.event, side_figure)
            });
            let Some(outcome_index) = applicable_phrase_indices.clone().min() else { continue };
            // A wound lasts, and flight may not, so a figure that is still in play is listed for both.
            let wound_phrase_index = applicable_phrase_indices
                .filter(|phrase_index| WOUND_PHRASE_INDICES.contains(phrase_index))
                .min()
                .filter(|&phrase_index| phrase_index != outcome_index && !side_figure.is_lost());
            if let Some(wound_index) = wound_phrase_index {
                names_by_outcome[wound_index].1.push(side_figure.name.to_title_case());
            }
            let (figure_name, [leader_outcome, _]) =
                (side_figure.name.to_title_case(), TURN_OUTCOME_PHRASES[outcome_index]);
            if side_figure.is_leader {
                leader_sentences.push((
                    outcome_index,
                    format!("{side_name}'s leader {figure_name} {leader_outcome}."),
                ));
            } else {
                names_by_outcome[outcome_index].1.push(figure_name);
            }
        }
        side_lines.extend(format_side_losses_line(side_name, &names_by_outcome));
    }
    leader_sentences.sort_by_key(|&(outcome_index, _)| outcome_index);
    let mut highlight_lines = Vec::new();
    leader_sentences.iter().for_each(|(_, leader_sentence)| {
        append_summary_sentence(&mut highlight_lines, leader_sentence)
    });
    highlight_lines.extend(side_lines);
    let has_activation = events
        .iter()
        .any(|logged_event| matches!(logged_event.event, Event::FigureActivated { .. }));
    highlight_lines
        .extend((highlight_lines.is_empty() && has_activation).then(|| "No casualties.".into()));
    highlight_lines
}

pub fn describe_score(battle_view: View) -> Vec<String> {
    let (state, side_names) = (battle_view.state, &battle_view.rules.side_names);
    let describe_losses = |&side: &SideColor| {
        let remaining_and_lost_counts = battle_view.count_remaining_and_lost(side);
        let fleeing_count = state
            .iter_side_figures_on_table(side)
            .filter(|(_, side_figure)| side_figure.is_fleeing)
            .count();
        let fleeing_note =
            (fleeing_count > 0).then(|| format!(" (and {fleeing_count} now fleeing)"));
        format!(
            "{} {} of {}{}",
            side_names[side],
            remaining_and_lost_counts.lost_count,
            remaining_and_lost_counts.get_total_count(),
            fleeing_note.unwrap_or_default()
        )
    };
    let ending_text = state.ending.map(|battle_ending| match battle_ending {
        BattleEnding::Rout(winning_side) => {
            format!("{} is beaten.", side_names[winning_side.get_enemy()])
        }
        BattleEnding::LowerLossRatio(winning_side) => {
            format!(
                "The last round is over, and {} has lost the smaller share.",
                side_names[winning_side]
            )
        }
        BattleEnding::Draw => "The sides are level.".into(),
        BattleEnding::Peace => "The Peace of God is agreed.".into(),
    });
    let loss_texts: Vec<_> = SideColor::ALL.iter().map(describe_losses).collect();
    [format!("Lost: {}.", loss_texts.join(", "))].into_iter().chain(ending_text).collect()
}
