//! The policy is cheap without the search, so it is tested here in many more positions.

use super::factors::{FACTOR_COUNT, find_best_candidate_index};
use super::outcome_features::{ExpectedWounds, ExpectedWoundsByFigure, FEATURE_FIXED_POINT_SCALE};
use super::weights::POLICY_WEIGHTS;
use crate::input::{self, Diagnostics, FieldReader};
use crate::rules::{
    DiscardingContext, Rules, RulesSyntax, SideColor, SideId, make_simulation_roll_fn,
    play_bot_turns, score_win_or_loss,
};
use crate::rulesets::registry::read_scenario;
use crate::rulesets::skirmish::Skirmish;
use crate::rulesets::skirmish::model::{Orders, State};

/// Its leader has every duty at once: to rally, pray and dismount.
const BISHOP_SCENARIO_YAML: &str = "
rules: skirmish
types: {bishop: {like: priest, ride: 10}}
armies:
  red:
    odo: {type: bishop, mounted: true, leader: true, at: [18, 18]}
    wat: {type: sergeant, at: [4, 4], fleeing: true}
  blue:
    guy: {type: priest, at: [18, 26]}
";

fn parse_rules_from_yaml(scenario_yaml: &str) -> Skirmish {
    read_scenario(scenario_yaml, None, &[]).unwrap().serialize_scenario().decode().unwrap()
}

/// Plays game `game_index`, and returns whether `choose_orders` beats the simple bot.
fn beats_simple_bot(
    rules: &Skirmish,
    game_index: u64,
    mut choose_orders: impl FnMut(&State, SideColor) -> Orders,
) -> bool {
    let (own_side, mut roll_bot_die) =
        (SideId::new(game_index as usize % 2), make_simulation_roll_fn(1, game_index));
    let roll_context = &mut DiscardingContext(make_simulation_roll_fn(2, game_index));
    let mut plan_turn = |state: &State, side| match side == own_side {
        true => choose_orders(state, SideColor::from_side_id(side)),
        false => rules.choose_simple_orders(state, side, &mut roll_bot_die),
    };
    let state = &mut rules.create_initial_state(roll_context);
    play_bot_turns(rules, state, 100, &mut plan_turn, &mut Vec::new(), roll_context);
    score_win_or_loss(rules, state, own_side) > 0
}

#[test]
fn a_side_is_static_once_its_fighters_have_stayed_for_a_round() {
    let rules = parse_rules_from_yaml(Skirmish::INFO.scenarios[0].scenario_yaml);
    let roll_context = &mut DiscardingContext(make_simulation_roll_fn(1, 0));
    let mut state = rules.create_initial_state(roll_context);
    let list_stayed_near_start_flags = |state: &State| {
        [SideColor::Red, SideColor::Blue]
            .map(|side| rules.make_view(state).has_side_stayed_near_start(side))
    };
    assert_eq!(list_stayed_near_start_flags(&state), [false, false]);
    let passive_orders = rules.make_view(&state).build_stationary_orders(SideColor::Red);
    rules.play_turn(
        &mut state,
        &[(SideId::new(0), passive_orders), (SideId::new(1), Orders::default())],
        roll_context,
    );
    assert_eq!(list_stayed_near_start_flags(&state), [true, false]);
}

#[test]
fn weights_are_in_factor_order() {
    for weight_table in &POLICY_WEIGHTS {
        assert!(weight_table.iter().map(|&(factor, _)| factor as usize).eq(0..FACTOR_COUNT));
    }
}

#[test]
fn random_policy_orders_are_legal_and_round_trip() {
    for rules in Skirmish::INFO
        .scenarios
        .iter()
        .map(|built_in_scenario| built_in_scenario.scenario_yaml)
        .chain([BISHOP_SCENARIO_YAML])
        .map(parse_rules_from_yaml)
    {
        for game_index in 0..12 {
            let mut roll_bot_die = make_simulation_roll_fn(3, game_index);
            beats_simple_bot(&rules, game_index, |state, side| {
                let policy_orders = rules.make_view(state).build_policy_orders(
                    side,
                    &mut |_, candidate_features| {
                        roll_bot_die(candidate_features.len() as u32) as usize - 1
                    },
                );
                let (orders_yaml, diagnostics) =
                    (rules.write_orders_yaml(&policy_orders), &mut Diagnostics::default());
                assert!(
                    rules.check_orders(state, side.to_side_id(), &policy_orders).is_ok(),
                    "{orders_yaml}"
                );
                if let Ok(root_node) = input::parse_yaml(&orders_yaml, diagnostics)
                    && let Ok(mut orders_fields) = FieldReader::new(&root_node)
                {
                    let parsed_orders = rules.read_orders(
                        state,
                        side.to_side_id(),
                        &mut orders_fields,
                        diagnostics,
                    );
                    assert_eq!(
                        serde_json::json!(parsed_orders),
                        serde_json::json!(policy_orders),
                        "{orders_yaml}"
                    );
                } else {
                    assert_eq!(policy_orders, Orders::default(), "{orders_yaml}");
                }
                assert!(diagnostics.is_empty(), "{orders_yaml}");
                policy_orders
            });
        }
    }
}

#[test]
fn policy_without_search_wins_most_battles_in_every_scenario() {
    for built_in_scenario in Skirmish::INFO.scenarios {
        let rules = parse_rules_from_yaml(built_in_scenario.scenario_yaml);
        let choose_by_policy = |state: &State, side| {
            rules.make_view(state).build_policy_orders(side, &mut |_, candidate_features| {
                find_best_candidate_index(candidate_features)
            })
        };
        let win_count = (0..200)
            .filter(|&game_index| beats_simple_bot(&rules, game_index, choose_by_policy))
            .count();
        assert!(win_count > 110, "{}: {win_count} of 200", built_in_scenario.name);
    }
}

/// Any wound to a leader makes his side test Bravery (C40), so it matters more than a follower's.
#[test]
fn outcome_network_ranks_wounds_by_side_and_leadership() {
    for built_in_scenario in Skirmish::INFO.scenarios {
        let rules = parse_rules_from_yaml(built_in_scenario.scenario_yaml);
        let state = rules.create_initial_state(&mut DiscardingContext(|_| 1));
        let estimate_red_log_odds = |(wounded_side, is_leader)| {
            let mut side_figures = state.iter_side_figures_on_table(wounded_side);
            let (figure_id, _) =
                side_figures.find(|(_, side_figure)| side_figure.is_leader == is_leader).unwrap();
            let mut injected_wound_risks = ExpectedWoundsByFigure::default();
            injected_wound_risks[figure_id] = ExpectedWounds {
                scaled_expected_wound_count: FEATURE_FIXED_POINT_SCALE / 2,
                scaled_expected_fatal_wound_count: FEATURE_FIXED_POINT_SCALE / 12,
            };
            let battle_view = rules.make_view(&state);
            battle_view
                .compute_outcome_features(SideColor::Red, &injected_wound_risks)
                .estimate_win_log_odds()
        };
        let red_log_odds_by_case = [
            (SideColor::Red, true),
            (SideColor::Red, false),
            (SideColor::Blue, false),
            (SideColor::Blue, true),
        ]
        .map(estimate_red_log_odds);
        assert!(
            red_log_odds_by_case.is_sorted_by(|lower, higher| lower < higher),
            "{}: {red_log_odds_by_case:?}",
            built_in_scenario.name
        );
    }
}
