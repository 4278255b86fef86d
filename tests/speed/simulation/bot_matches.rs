//! The strong bot on generated scenarios, and the rates that only a battle's events show.

use rayon::prelude::*;
use serde_json::Value;
use turnseal::internals::analysis::RateEstimate;
use turnseal::internals::input::{Diagnostics, FieldReader, parse_yaml};
use turnseal::internals::rules::{Position, Verdict, make_simulation_roll_fn};
use turnseal::{Bot, Engine, RawJson, SideId};

use crate::generated_scenarios::{EVALUATION_SEED, generate_scenario};
use crate::is_rule_set_selected;

const WARGAME_RULE_SET_NAMES: [&str; 3] = ["no-brain", "trial-by-battle", "skirmish"];
/// The strong bot has each side of each scenario once.
const SCENARIO_COUNT: u64 = 200;
const SELF_PLAY_EVALUATION_BATTLE_COUNT: u64 = 60;
/// A skirmish figure with no plan advances, so a stationary side needs this plan.
const STATIONARY_SKIRMISH_ORDERS: &str = "plans: {all: [rally, fight, shoot nearest, pray, hold]}";

#[derive(Clone, Copy, PartialEq)]
pub enum PlayerStrategy {
    Bot(Bot),
    /// Never moves, but shoots and fights from where it stands.
    Stationary,
}

#[derive(Default)]
pub struct BattleRecord {
    pub winner: Option<SideId>,
    /// The events of each turn.
    pub events_by_turn: Vec<Vec<Value>>,
}

fn choose_orders(
    player_strategy: PlayerStrategy,
    position: &dyn Position,
    side: SideId,
    random_number_fn: &mut dyn FnMut(u32) -> u32,
) -> Option<RawJson> {
    match player_strategy {
        PlayerStrategy::Bot(bot) => position.choose_bot_orders(bot, side, random_number_fn),
        // Only the skirmish has sides that order at once.
        PlayerStrategy::Stationary if position.list_due_sides().len() > 1 => {
            let diagnostics = &mut Diagnostics::default();
            let orders_yaml_root = parse_yaml(STATIONARY_SKIRMISH_ORDERS, diagnostics).unwrap();
            let stationary_orders = position.read_orders(
                side,
                &mut FieldReader::new(&orders_yaml_root).unwrap(),
                diagnostics,
            );
            assert!(diagnostics.is_empty());
            stationary_orders
        }
        PlayerStrategy::Stationary => None,
    }
}

/// Plays battle `battle_index`, and calls `on_orders` with each position and each side's orders for it.
pub fn play_battle(
    engine: &dyn Engine,
    strategy_per_side: [PlayerStrategy; 2],
    battle_index: u64,
    mut on_orders: impl FnMut(&dyn Position, SideId, Option<&RawJson>),
) -> BattleRecord {
    let [mut roll_die, mut random_number_fn] =
        [0, 1].map(|seed| make_simulation_roll_fn(seed, battle_index));
    let ((mut position, _), mut battle_record) =
        (engine.create_initial_position(&mut roll_die), BattleRecord::default());
    while position.get_verdict().is_none() {
        let choose_side_orders = |side: SideId| {
            let orders_json = choose_orders(
                strategy_per_side[side.index()],
                &*position,
                side,
                &mut random_number_fn,
            );
            on_orders(&*position, side, orders_json.as_ref());
            (side, orders_json)
        };
        let owned_orders: Vec<_> =
            position.list_due_sides().into_iter().map(choose_side_orders).collect();
        let orders_by_side: Vec<_> =
            owned_orders.iter().map(|(side, orders_json)| (*side, orders_json.as_ref())).collect();
        let turn_roll_log = position.play_turn(&orders_by_side, &mut roll_die).unwrap();
        battle_record.events_by_turn.push(turn_roll_log.events_json.decode().unwrap());
    }
    if let Some(Verdict::Won(side)) = position.get_verdict() {
        battle_record.winner = Some(side);
    }
    battle_record
}

fn format_percent_with_interval(matching_count: usize, total_count: usize) -> String {
    let RateEstimate { rate, lower_bound, upper_bound } =
        RateEstimate::new(matching_count as u64, total_count as u64);
    format!("{:.1} ({:.0} to {:.0})", 100.0 * rate, 100.0 * lower_bound, 100.0 * upper_bound)
}

fn count_matching_events(
    battle_records: &[BattleRecord],
    is_counted: impl Fn(&Value) -> bool,
) -> usize {
    battle_records
        .iter()
        .flat_map(|battle_record| battle_record.events_by_turn.iter().flatten())
        .filter(|event| is_counted(event))
        .count()
}

/// Returns the strong bot's percentage of wins against `opponent_strategy`, on `scenario_count` scenarios of `seed`.
pub fn measure_and_format_win_rate(
    rule_set_name: &str,
    opponent_strategy: PlayerStrategy,
    seed: u64,
    scenario_count: u64,
) -> String {
    let is_won_by_strong_bot = |&battle_index: &u64| {
        let (engine, strong_side) = (
            generate_scenario(rule_set_name, seed, battle_index / 2),
            SideId::new(battle_index as usize % 2),
        );
        let mut strategy_per_side = [opponent_strategy; 2];
        strategy_per_side[strong_side.index()] = PlayerStrategy::Bot(Bot::Strong);
        play_battle(&*engine, strategy_per_side, battle_index, |_, _, _| {}).winner
            == Some(strong_side)
    };
    format_percent_with_interval(
        (0..2 * scenario_count).into_par_iter().filter(is_won_by_strong_bot).count(),
        2 * scenario_count as usize,
    )
}

/// Returns table cells about strong against strong: the draws, the mean turn of the first attack,
/// and the mean length.
pub fn summarize_self_play_outcomes(
    rule_set_name: &str,
    seed: u64,
    battle_count: u64,
) -> (String, Vec<BattleRecord>) {
    let play_self_play_battle = |battle_index| {
        play_battle(
            &*generate_scenario(rule_set_name, seed, battle_index),
            [PlayerStrategy::Bot(Bot::Strong); 2],
            battle_index,
            |_, _, _| {},
        )
    };
    let battle_records: Vec<_> =
        (0..battle_count).into_par_iter().map(play_self_play_battle).collect();
    let is_attack_event = |event: &Value| {
        ["attacked", "struck", "fought", "shot"]
            .iter()
            .any(|event_type| event["type"] == *event_type)
    };
    let compute_mean = |get_count: &dyn Fn(&BattleRecord) -> usize| {
        battle_records.iter().map(get_count).sum::<usize>() as f64 / battle_records.len() as f64
    };
    let mean_first_attack_turn = compute_mean(&|battle_record| {
        1 + battle_record
            .events_by_turn
            .iter()
            .take_while(|turn_events_json| !turn_events_json.iter().any(is_attack_event))
            .count()
    });
    let draw_percent = 100.0 * compute_mean(&|battle_record| battle_record.winner.is_none().into());
    (
        format!(
            "{draw_percent:.0} | {mean_first_attack_turn:.1} | {:.1}",
            compute_mean(&|record| record.events_by_turn.len())
        ),
        battle_records,
    )
}

pub fn format_idle_activation_rate(battle_records: &[BattleRecord]) -> String {
    let [idle_count, activation_count] = ["idle", "activated"].map(|event_type| {
        count_matching_events(battle_records, |event| event["type"] == event_type)
    });
    format_percent_with_interval(idle_count, activation_count)
}

pub fn print_generated_scenario_results() {
    println!(
        "| Game | Beats `simple` | Beats a passive side | Against itself: draws | First attack | Turns |"
    );
    for rule_set_name in WARGAME_RULE_SET_NAMES
        .into_iter()
        .filter(|candidate_rule_set_name| is_rule_set_selected(candidate_rule_set_name))
    {
        let [simple_cell, stationary_cell] =
            [PlayerStrategy::Bot(Bot::Simple), PlayerStrategy::Stationary].map(
                |opponent_strategy| {
                    measure_and_format_win_rate(
                        rule_set_name,
                        opponent_strategy,
                        EVALUATION_SEED,
                        SCENARIO_COUNT,
                    )
                },
            );
        let (self_play_cells, battle_records) = summarize_self_play_outcomes(
            rule_set_name,
            EVALUATION_SEED,
            SELF_PLAY_EVALUATION_BATTLE_COUNT,
        );
        println!("| `{rule_set_name}` | {simple_cell} | {stationary_cell} | {self_play_cells} |");
        if rule_set_name == "skirmish" {
            println!(
                "Activations with no action, against itself: {}",
                format_idle_activation_rate(&battle_records)
            );
        }
    }
}

/// Prints how often a second run of the strong bot, with other randomness, repeats a sealed plan.
pub fn print_bot_plan_repeat_rate() {
    let list_prediction_hits = |battle_index: u64| {
        let engine = generate_scenario("skirmish", EVALUATION_SEED, battle_index);
        let (mut prediction_random_fn, mut prediction_hits) =
            (make_simulation_roll_fn(2, battle_index), Vec::new());
        play_battle(
            &*engine,
            [PlayerStrategy::Bot(Bot::Strong), PlayerStrategy::Bot(Bot::Simple)],
            battle_index,
            |position, side, chosen_orders| {
                if side.index() == 0 {
                    let predicted_orders =
                        position.choose_bot_orders(Bot::Strong, side, &mut prediction_random_fn);
                    let [chosen_orders_json, predicted_orders_json] =
                        [chosen_orders, predicted_orders.as_ref()].map(|orders_json| {
                            orders_json.map_or(Value::Null, |raw_orders_json| {
                                raw_orders_json.decode().unwrap()
                            })
                        });
                    prediction_hits.push([
                        chosen_orders_json == predicted_orders_json,
                        chosen_orders_json["plans"] == predicted_orders_json["plans"],
                    ]);
                }
            },
        );
        prediction_hits
    };
    let prediction_hit_flags_per_turn: Vec<_> = (0..SELF_PLAY_EVALUATION_BATTLE_COUNT)
        .into_par_iter()
        .flat_map(list_prediction_hits)
        .collect();
    for (criterion_index, criterion_label) in
        ["the whole orders", "the plans, whatever the queue"].into_iter().enumerate()
    {
        let correct_prediction_count = prediction_hit_flags_per_turn
            .iter()
            .filter(|turn_hits| turn_hits[criterion_index])
            .count();
        println!(
            "Predicted {criterion_label}: {} of {} turns",
            format_percent_with_interval(
                correct_prediction_count,
                prediction_hit_flags_per_turn.len()
            ),
            prediction_hit_flags_per_turn.len()
        );
    }
}

pub fn print_cancelled_push_rates() {
    for scenario_name in ["crossroads", "village", "tourney"] {
        let engine = turnseal::load_scenario(scenario_name).unwrap();
        let battle_records: Vec<_> = (0..1000)
            .into_par_iter()
            .map(|battle_index| {
                play_battle(
                    &*engine,
                    [PlayerStrategy::Bot(Bot::Simple); 2],
                    battle_index,
                    |_, _, _| {},
                )
            })
            .collect();
        let cancelled_count = count_matching_events(&battle_records, |event| {
            event["type"] == "pushed" && event["to"].is_null()
        });
        println!(
            "Pushes cancelled in `{scenario_name}`: {}",
            format_percent_with_interval(
                cancelled_count,
                count_matching_events(&battle_records, |event| event["type"] == "pushed")
            )
        );
    }
}
