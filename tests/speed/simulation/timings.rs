//! Simulation throughput, and the strong bot's decision time.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::Instant;

use rayon::ThreadPoolBuilder;
use serde_json::Value;
use turnseal::Digest;
use turnseal::internals::dice::DiceStream;
use turnseal::{Bot, Engine};

use crate::clock::CpuClock;
use crate::{list_wargame_scenario_names, load_engine, no_brain_baseline, peers, simulate_battles};

const RUN_COUNT: usize = 5;
/// The target, as a fraction of the baseline simulator's turns per second.
const MIN_BASELINE_SPEED_RATIO: f64 = 0.5;
/// The target, as a multiple of the moves per second of OpenSpiel's checkers.
const MIN_CHECKERS_SPEED_RATIO: f64 = 4.0;
const MAX_BOT_DECISION_MS: f64 = 1000.0;
/// The number of battles that are played with a log, to count the moves per turn.
const MOVE_COUNTING_BATTLE_COUNT: u32 = 200;
const STRONG_BOT_BATTLE_COUNT: u32 = 10;

/// Returns the result of `task`, and its CPU seconds.
fn measure_cpu_seconds<T>(task: impl FnOnce() -> T) -> (T, f64) {
    let start_cpu_time = CpuClock::CurrentProcess.get_cpu_time();
    (black_box(task()), (CpuClock::CurrentProcess.get_cpu_time() - start_cpu_time).as_secs_f64())
}

fn compute_median(mut samples: [f64; RUN_COUNT]) -> f64 {
    *samples.select_nth_unstable_by(RUN_COUNT / 2, f64::total_cmp).1
}

fn format_performance_goal_status(is_performance_goal_met: bool) -> &'static str {
    if is_performance_goal_met { "met" } else { "MISSED" }
}

/// Plays battles with a log. Calls `on_turn` with each turn's events, and the CPU seconds that
/// each side's orders took.
fn play_battles(
    engine: &dyn Engine,
    bot: Bot,
    battle_count: u32,
    mut on_turn: impl FnMut(&[Value], &[f64]),
) {
    let [mut dice_stream, mut bot_choice_stream] =
        ["dice", "whims"].map(|seed_text| DiceStream::new(Digest::from_text(seed_text)));
    let (roll_die, choose_random_option) =
        (&mut |side_count| dice_stream.roll_die(side_count), &mut |choice_count| {
            bot_choice_stream.roll_die(choice_count)
        });
    for _ in 0..battle_count {
        let (mut position, _) = engine.create_initial_position(roll_die);
        while position.get_verdict().is_none() {
            let due_sides = position.list_due_sides();
            let (bot_orders, decision_seconds): (Vec<_>, Vec<_>) = due_sides
                .iter()
                .map(|&side| {
                    measure_cpu_seconds(|| {
                        position.choose_bot_orders(bot, side, choose_random_option)
                    })
                })
                .unzip();
            let orders_by_side: Vec<_> =
                due_sides.into_iter().zip(bot_orders.iter().map(Option::as_ref)).collect();
            let turn_events = position.play_turn(&orders_by_side, roll_die).unwrap().events_json;
            on_turn(&turn_events.decode::<Vec<Value>>().unwrap(), &decision_seconds);
        }
    }
}

/// Counts the units that moved or attacked in a turn, each once.
fn count_moving_or_attacking_units(turn_events_json: &[Value]) -> usize {
    let action_event_types = ["moved", "charged", "turned", "joined", "struck"];
    let action_events = turn_events_json
        .iter()
        .filter(|event| action_event_types.iter().any(|&action_type| event["type"] == action_type));
    let get_event_unit_name =
        |event: &Value| (event["type"] != "joined").then(|| event["unit"].to_string());
    action_events.map(get_event_unit_name).collect::<BTreeSet<_>>().len()
}

/// Counts the actions spent on moving, fighting and shooting. A parting blow costs none.
fn count_skirmish_actions(turn_events_json: &[Value]) -> usize {
    let is_action_event = |event: &Value| {
        ["moved", "fought", "shot"].iter().any(|&action_type| event["type"] == action_type)
    };
    turn_events_json
        .iter()
        .filter(|event| is_action_event(event) && event["manner"] != "parting")
        .count()
}

fn measure_moves_per_turn(engine: &dyn Engine, count_moves: fn(&[Value]) -> usize) -> f64 {
    let (mut move_count, mut turn_count) = (0, 0);
    play_battles(engine, Bot::Simple, MOVE_COUNTING_BATTLE_COUNT, |turn_events_json, _| {
        move_count += count_moves(turn_events_json);
        turn_count += 1;
    });
    move_count as f64 / f64::from(turn_count)
}

pub fn print_turns_per_second() {
    let single_thread_pool = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let compute_turns_per_second =
        |(turn_count, cpu_seconds): (u64, f64)| turn_count as f64 / cpu_seconds;
    let openspiel_checkers_moves_per_second =
        peers::run_python_baseline_job(&["play_checkers"]).unwrap();
    println!(
        "OpenSpiel makes {openspiel_checkers_moves_per_second:.0} moves of checkers in a CPU second"
    );
    println!("Turns in a CPU second on one thread, the median of {RUN_COUNT} runs");
    for scenario_name in list_wargame_scenario_names() {
        let engine = load_engine(scenario_name, "");
        let count_moves_in_events: Option<fn(&[Value]) -> usize> = match engine.get_info().name {
            "trial-by-battle" => Some(count_moving_or_attacking_units),
            "skirmish" => Some(count_skirmish_actions),
            _ => None,
        };
        let battle_count = if count_moves_in_events.is_some() { 2000 } else { 40_000 };
        let simulate_and_count_turns =
            || simulate_battles(&*engine, [Bot::Simple; 2], battle_count).total_turn_count;
        let measure_turn_rate = || {
            compute_turns_per_second(measure_cpu_seconds(|| {
                single_thread_pool.install(simulate_and_count_turns)
            }))
        };
        if let Some(count_moves) = count_moves_in_events {
            let (turns_per_second, moves_per_turn) = (
                compute_median([(); RUN_COUNT].map(|()| measure_turn_rate())),
                measure_moves_per_turn(&*engine, count_moves),
            );
            let (moves_per_second, target_status) = (
                turns_per_second * moves_per_turn,
                format_performance_goal_status(
                    turns_per_second * moves_per_turn
                        >= MIN_CHECKERS_SPEED_RATIO * openspiel_checkers_moves_per_second,
                ),
            );
            println!(
                "  {scenario_name:<16}{turns_per_second:>9.0}  {moves_per_turn:.1} moves each, {moves_per_second:.0} a second: {target_status}"
            );
        } else {
            let measure_baseline_turn_rate = || {
                compute_turns_per_second(measure_cpu_seconds(|| {
                    no_brain_baseline::simulate_and_count_turns(black_box(battle_count))
                }))
            };
            let turnseal_and_baseline_turn_rates =
                [(); RUN_COUNT].map(|()| [measure_turn_rate(), measure_baseline_turn_rate()]);
            let [turns_per_second, baseline_turns_per_second] = [0, 1].map(|simulator_index| {
                compute_median(
                    turnseal_and_baseline_turn_rates.map(|rate_pair| rate_pair[simulator_index]),
                )
            });
            let (baseline_speed_ratio, target_status) = (
                turns_per_second / baseline_turns_per_second,
                format_performance_goal_status(
                    turns_per_second / baseline_turns_per_second >= MIN_BASELINE_SPEED_RATIO,
                ),
            );
            println!(
                "  {scenario_name:<16}{turns_per_second:>9.0}  {baseline_speed_ratio:.2} of the floor's {baseline_turns_per_second:.0}: {target_status}"
            );
        }
    }
    let engine = load_engine("tribes", "");
    let run_battles = || simulate_battles(&*engine, [Bot::Simple; 2], 200_000);
    let run_and_format_duration = |task: &dyn Fn() -> _| {
        let start_instant = Instant::now();
        let (_, cpu_seconds) = measure_cpu_seconds(task);
        format!("{:.2} s ({cpu_seconds:.2} s of CPU)", start_instant.elapsed().as_secs_f64())
    };
    let (single_thread_timing_text, parallel_timing_text) = (
        run_and_format_duration(&|| single_thread_pool.install(run_battles)),
        run_and_format_duration(&run_battles),
    );
    println!(
        "200,000 battles of tribes: {single_thread_timing_text} on one thread, {parallel_timing_text} on {}",
        rayon::current_num_threads()
    );
}

pub fn print_bot_decision_times() {
    println!(
        "CPU ms for the strong bot's orders, over {STRONG_BOT_BATTLE_COUNT} battles against itself"
    );
    for scenario_name in list_wargame_scenario_names() {
        let mut decision_times_ms = Vec::new();
        play_battles(
            &*load_engine(scenario_name, ""),
            Bot::Strong,
            STRONG_BOT_BATTLE_COUNT,
            |_, seconds_by_side| {
                decision_times_ms
                    .extend(seconds_by_side.iter().map(|decision_seconds| decision_seconds * 1e3));
            },
        );
        let mean_ms = decision_times_ms.iter().sum::<f64>() / decision_times_ms.len() as f64;
        let max_ms = decision_times_ms.into_iter().fold(0.0, f64::max);
        let target_status = format_performance_goal_status(max_ms < MAX_BOT_DECISION_MS);
        println!("  {scenario_name:<16} mean {mean_ms:>5.1}, worst {max_ms:>5.1}: {target_status}");
    }
}
