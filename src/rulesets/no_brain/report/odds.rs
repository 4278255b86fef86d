//! The odds of an attack before it is rolled, and its dice statistics afterwards.

use crate::dice::DiceOutcomeProbabilities;
use crate::document::format_list;
use crate::format::RolledDie;
use crate::rules::{LoggedEvent, RollDiceSlice, RollSample, SideColor};
use crate::rulesets::no_brain::model::{
    Board, CasualtySelection, Event, Figure, FigureGroup, ScenarioConfig, Square, State,
};
use crate::rulesets::no_brain::play::{AttackGroup, Plan, resolve_square_attacks_only};

/// Describes the odds of the `attack_groups` from the square `from_square`, after the moves of `plan`.
pub fn describe_attack_odds(
    scenario_config: &ScenarioConfig,
    state: &State,
    plan: &Plan,
    from_square: Square,
    attack_groups: &[AttackGroup],
) -> String {
    let enemy_side = plan.side.get_enemy();
    let mut board_after_moves = plan.board_after_moves;
    if scenario_config.options.casualties == CasualtySelection::Random {
        convert_non_chiefs_to_melee(&mut board_after_moves, enemy_side);
    }
    let outcome_distribution = DiceOutcomeProbabilities::from_dice_enumeration(|dice_enumerator| {
        let mut state_after_attack = State { board: board_after_moves, ..state.clone() };
        resolve_square_attacks_only(
            scenario_config,
            &mut state_after_attack,
            plan,
            from_square,
            dice_enumerator,
        );
        let enemy_squares_after_attack = state_after_attack.board.get_occupied_squares(enemy_side);
        let emptied_flags_by_target: Vec<_> = attack_groups
            .iter()
            .map(|attack_group| !enemy_squares_after_attack.contains(attack_group.target_square))
            .collect();
        (
            state_after_attack.loss_counts[enemy_side] - state.loss_counts[enemy_side],
            emptied_flags_by_target,
            !state_after_attack.board.find_chief_square(enemy_side).is_non_empty(),
        )
    });
    let emptying_probabilities =
        attack_groups.iter().enumerate().map(|(group_index, attack_group)| {
            (
                outcome_distribution.sum_probability_where(|(_, emptied_flags_by_target, _)| {
                    emptied_flags_by_target[group_index]
                }),
                format!("to empty {}", attack_group.target_square),
            )
        });
    let labelled_probabilities = [(
        outcome_distribution.sum_probability_where(|&(loss_count, ..)| loss_count > 0),
        "to kill".into(),
    )]
    .into_iter()
    .chain(emptying_probabilities);
    let labelled_probabilities = labelled_probabilities.chain([(
        outcome_distribution.sum_probability_where(|&(.., is_chief_lost)| is_chief_lost),
        "to kill the chief".into(),
    )]);
    format!(
        "{}; {:.2} killed on average",
        format_list(
            labelled_probabilities
                .filter(|labelled_probability| labelled_probability.0.is_possible())
                .map(|(probability, outcome_label)| format!("{probability} {outcome_label}"))
        ),
        outcome_distribution.compute_mean(|&(loss_count, ..)| loss_count.into())
    )
}

/// No die picks a casualty among figures of one kind, so this keeps the enumeration of an attack with
/// many dice small. The odds depend only on whether the chief is picked.
fn convert_non_chiefs_to_melee(board: &mut Board, side: SideColor) {
    for square in board.get_occupied_squares(side).iter() {
        let figures_on_square = board.get_figures_on(square);
        let non_chiefs = figures_on_square - figures_on_square.filter_by_kind(Figure::Chief);
        board.remove_figures(side, square, non_chiefs);
        board.add_figures(
            side,
            square,
            FigureGroup::from_single_kind(Figure::Melee, non_chiefs.count_figures() as u8),
        );
    }
}

pub fn list_roll_statistic_samples(
    events: &[LoggedEvent<Event>],
    turn_dice: &[RolledDie],
) -> Vec<RollSample> {
    let extract_event_samples = |logged_event: &LoggedEvent<Event>| {
        let event_dice = RollDiceSlice(turn_dice, logged_event.get_die_index_range());
        match logged_event.event {
            Event::Attacked { .. } => [
                event_dice.build_pass_count_sample("kills", 1),
                event_dice.build_pass_count_sample("kills and retreats", 0),
            ],
            Event::InitiativeRolled { .. } => [0, 1].map(|side_index| {
                event_dice.build_score_sample(
                    "initiatives won",
                    side_index,
                    |initiative_rolls: [_; 2]| {
                        (initiative_rolls[side_index] > initiative_rolls[1 - side_index]).into()
                    },
                )
            }),
            _ => [None, None],
        }
    };
    events.iter().flat_map(extract_event_samples).flatten().collect()
}
