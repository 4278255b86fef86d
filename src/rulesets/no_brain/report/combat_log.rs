//! A turn's events as a combat log.

use super::attack_dice::{
    describe_attack_dice_exceptions, format_rolled_attack_dice, has_custom_attack_dice,
};
use crate::document::{CombatLog, CombatLogRow, format_count};
use crate::format::RolledDie;
use crate::input::Keyword;
use crate::rules::{ArmyRosterEvent, LoggedEvent, SideColor, format_die_faces};
use crate::rulesets::no_brain::model::{
    DEFAULT_MIN_KILL_ROLL, Event, Figure, FigureGroup, HitOutcome, MAX_DICE_PER_FIGURE,
    SQUARE_CAPACITY, ScenarioConfig, Square, TypeNames, WithTypeNames,
};

/// Returns the singular and plural noun for a figure. Bases change only the wording (A34, AQ28).
pub fn get_figure_noun_forms(scenario_config: &ScenarioConfig) -> [&'static str; 2] {
    if scenario_config.options.uses_bases { ["base", "bases"] } else { ["figure", "figures"] }
}

pub fn describe_hit_thresholds(scenario_config: &ScenarioConfig) -> String {
    let retreat_faces_text =
        if scenario_config.options.min_retreat_roll == 4 { "4 or 5" } else { "5" };
    let has_exceptions = scenario_config
        .get_type_names()
        .get_kinds()
        .iter()
        .any(|&figure_kind| has_custom_attack_dice(scenario_config, figure_kind));
    format!(
        "{} {} rolls one die: {DEFAULT_MIN_KILL_ROLL} kills, and {retreat_faces_text} drives one enemy back two steps.",
        if has_exceptions { "Unless its type differs, each" } else { "Each" },
        get_figure_noun_forms(scenario_config)[0]
    )
}

pub fn build_combat_log(
    scenario_config: &ScenarioConfig,
    events: &[LoggedEvent<Event>],
    turn_dice: &[RolledDie],
) -> CombatLog {
    let (mut combat_log, type_names) = (CombatLog::default(), *scenario_config.get_type_names());
    let side_names = &scenario_config.side_names;
    let (mut rolling_figures, mut has_target_in_cover) = (FigureGroup::default(), false);
    for (event_index, logged_event) in events.iter().enumerate() {
        let event_dice = logged_event.get_dice(turn_dice);
        let mut faces_text = format_die_faces(event_dice);
        let (action_text, result_text) = match logged_event.event {
            Event::Moved { .. } => continue,
            Event::FigureHit { .. } if event_dice.is_empty() => continue,
            Event::RosterUpdated(ArmyRosterEvent::LeaderSuccession {
                side,
                piece_name: figure_name,
            }) => (
                format!("{} needs a chief", side_names[side]),
                format!("one {figure_name} figure becomes chief"),
            ),
            Event::RosterUpdated(roster_event) => roster_event.describe_action_and_result(
                event_dice.len(),
                "back in the ranks",
                side_names,
            ),
            Event::ArmiesDrawn { red_figures, blue_figures } => (
                format!("Shuffle the pool{}", describe_shuffle_dice_range(event_dice)),
                format!(
                    "{} draws {}; {} draws {}",
                    side_names[SideColor::Red],
                    WithTypeNames(red_figures, type_names),
                    side_names[SideColor::Blue],
                    WithTypeNames(blue_figures, type_names)
                ),
            ),
            Event::ArmyDeployed { side } => (
                format!(
                    "Shuffle {}'s army{}",
                    side_names[side],
                    describe_shuffle_dice_range(event_dice)
                ),
                "dealt along its baseline".into(),
            ),
            Event::InitiativeRolled { round, initiative_winner: first_side } => {
                let initiative_roll_texts =
                    SideColor::ALL.iter().zip(event_dice).map(|(&side, initiative_die)| {
                        format!("{} {}", side_names[side], initiative_die.rolled_face)
                    });
                faces_text = initiative_roll_texts.collect::<Vec<_>>().join(", ");
                let initiative_result_text = first_side
                    .map_or("a tie; roll again".into(), |side| {
                        format!("{} goes first", side_names[side])
                    });
                (format!("Initiative, round {round}"), initiative_result_text)
            }
            Event::Attacked {
                from_square,
                target_square,
                figure_group: attacking_figure_group,
                kill_count,
                retreat_count,
                vacant_first_target: preferred_target,
                ..
            } => {
                faces_text =
                    format_rolled_attack_dice(scenario_config, attacking_figure_group, event_dice);
                rolling_figures = rolling_figures + attacking_figure_group;
                has_target_in_cover |=
                    scenario_config.terrain.cover_squares.contains(target_square);
                let fallback_target_note = preferred_target
                    .map(|vacant_target_square| format!(" (no enemy on {vacant_target_square})"))
                    .unwrap_or_default();
                let hit_groups =
                    collect_hit_groups(from_square, target_square, &events[event_index + 1..]);
                (
                    describe_attack(
                        scenario_config,
                        from_square,
                        target_square,
                        attacking_figure_group,
                    ) + &fallback_target_note,
                    describe_hits(
                        &hit_groups,
                        kill_count.saturating_add(retreat_count),
                        scenario_config,
                    ),
                )
            }
            Event::AttackSkipped { from_square, target_square, .. } => (
                format!("{from_square} cannot attack {target_square}"),
                format!("{target_square} has no enemy"),
            ),
            Event::FigureHit { square, figure_kind: hit_figure_kind, .. } => {
                let candidate_count = event_dice
                    .first()
                    .map_or(0, |casualty_selection_die| casualty_selection_die.face_count);
                (
                    format!("Who is hit, of {candidate_count} on {square}"),
                    describe_figures(
                        FigureGroup::from_single_kind(hit_figure_kind, 1),
                        &type_names,
                    ),
                )
            }
            Event::Advanced {
                from_square,
                to_square,
                figure_group: advancing_figure_group,
                has_forfeited_attack,
                ..
            } => {
                let forfeited_dice_note =
                    if has_forfeited_attack { ", giving up their dice" } else { "" };
                (
                    format!("{from_square} advances to {to_square}"),
                    format!(
                        "{}{forfeited_dice_note}",
                        WithTypeNames(advancing_figure_group, type_names)
                    ),
                )
            }
        };
        combat_log.rows.push(CombatLogRow {
            dice_index_range: logged_event.get_die_index_range(),
            action_text,
            rolled_faces_text: faces_text,
            result_text,
        });
    }
    let unusual_dice_sentences =
        describe_attack_dice_exceptions(scenario_config, rolling_figures, has_target_in_cover);
    combat_log.dice_legend_text =
        (!unusual_dice_sentences.is_empty()).then(|| unusual_dice_sentences.join(" "));
    combat_log
}

/// Describes the dice of a shuffle, each of which has one face fewer than the previous one.
fn describe_shuffle_dice_range(shuffle_dice: &[RolledDie]) -> String {
    shuffle_dice
        .first()
        .map(|first_die| format!(" (d{} down to d2)", first_die.face_count))
        .unwrap_or_default()
}

fn describe_attack(
    scenario_config: &ScenarioConfig,
    from_square: Square,
    target_square: Square,
    attacking_figure_group: FigureGroup,
) -> String {
    let [singular_noun, plural_noun] = get_figure_noun_forms(scenario_config);
    let verb = if scenario_config.get_squares_within(from_square, 1).contains(target_square) {
        "attacks"
    } else {
        "shoots"
    };
    let cover_note = if scenario_config.terrain.cover_squares.contains(target_square) {
        " in cover"
    } else {
        ""
    };
    format!(
        "{from_square} {verb} {target_square}{cover_note}, {}",
        format_count(attacking_figure_group.count_figures(), singular_noun, plural_noun)
    )
}

/// Consecutive hit figures with the same outcome.
struct SameOutcomeHits {
    owner_side: SideColor,
    outcome: HitOutcome,
    figures: FigureGroup,
}

/// Collects the hits by `from_square` on `target_square` from `later_events`, which follow its roll.
fn collect_hit_groups(
    from_square: Square,
    target_square: Square,
    later_events: &[LoggedEvent<Event>],
) -> Vec<SameOutcomeHits> {
    let mut hit_groups: Vec<SameOutcomeHits> = Vec::new();
    // A square rolls at up to four targets before its dice take effect.
    for logged_event in
        later_events.iter().take((SQUARE_CAPACITY * (1 + MAX_DICE_PER_FIGURE)) as usize)
    {
        match logged_event.event {
            Event::Attacked { from_square: attacker_square, .. }
                if attacker_square == from_square => {}
            Event::FigureHit { square: hit_square, .. } if hit_square != target_square => {}
            Event::FigureHit {
                owner_side: side, figure_kind: hit_figure_kind, outcome, ..
            } => match hit_groups.last_mut() {
                Some(last_group) if last_group.outcome == outcome => {
                    last_group.figures =
                        last_group.figures + FigureGroup::from_single_kind(hit_figure_kind, 1)
                }
                _ => hit_groups.push(SameOutcomeHits {
                    owner_side: side,
                    outcome,
                    figures: FigureGroup::from_single_kind(hit_figure_kind, 1),
                }),
            },
            _ => break,
        }
    }
    hit_groups
}

fn describe_figures(figure_group: FigureGroup, type_names: &TypeNames) -> String {
    let non_chief_figures = figure_group - figure_group.filter_by_kind(Figure::Chief);
    let non_chiefs_text = WithTypeNames(non_chief_figures, *type_names).to_string();
    match (non_chief_figures.is_empty(), figure_group == non_chief_figures) {
        (_, true) => non_chiefs_text,
        (true, false) => "THE CHIEF".into(),
        (false, false) => format!("{non_chiefs_text} and THE CHIEF"),
    }
}

fn describe_hits(
    hit_groups: &[SameOutcomeHits],
    hit_count: u32,
    scenario_config: &ScenarioConfig,
) -> String {
    let type_names = scenario_config.get_type_names();
    let describe_hit_group =
        |&SameOutcomeHits { owner_side, outcome, figures }: &SameOutcomeHits| {
            let outcome_text = match outcome {
                HitOutcome::Killed => "killed".into(),
                HitOutcome::Retreated(to_square) => format!("driven back to {to_square}"),
                HitOutcome::FledOffBoard => "driven off the board".into(),
                HitOutcome::RetreatBlockedByEnemy(blocked_square) => {
                    format!(
                        "killed: {} holds {blocked_square} behind",
                        scenario_config.side_names[owner_side.get_enemy()]
                    )
                }
                HitOutcome::RetreatBlockedByTerrain(blocked_square) => {
                    format!("killed: {blocked_square} behind is blocked")
                }
                HitOutcome::RetreatBlockedByFullSquare(blocked_square) => {
                    format!("killed: no room on {blocked_square} behind")
                }
            };
            format!("{} {outcome_text}", describe_figures(figures, type_names))
        };
    let mut description_parts: Vec<_> = hit_groups.iter().map(describe_hit_group).collect();
    match hit_count
        .saturating_sub(hit_groups.iter().map(|hit_group| hit_group.figures.count_figures()).sum())
    {
        0 if description_parts.is_empty() => return "no effect".into(),
        0 => {}
        surplus_hit_count => description_parts
            .push(format!("{} unused", format_count(surplus_hit_count, "hit", "hits"))),
    }
    description_parts.join("; ")
}
