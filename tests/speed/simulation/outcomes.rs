//! Win rates, printed as the manual's table rows. They are the same on every machine.

use turnseal::Bot::{Simple, Strong};
use turnseal::SideId;
use turnseal::internals::analysis::{RateEstimate, SimulationStatistics};

use crate::{list_wargame_scenario_names, load_engine, simulate_battles};

const SIMPLE_SELF_PLAY_BATTLE_COUNT: u64 = 20_000;
const BOT_MATCH_BATTLE_COUNT: u64 = 200;
/// Each wargame's first scenario, and all of Skirmish's, where the match is close.
const BOT_MATCH_SCENARIO_NAMES: [&str; 5] =
    ["tribes", "open-field", "crossroads", "village", "tourney"];

/// Each ★ ruling's alternative setting, in a scenario where it applies.
const ALTERNATIVE_OPTIONS_BY_SCENARIO: &[(&str, &[(&str, &str)])] = &[
    (
        "tribes",
        &[
            ("AQ5", "split-cost=destination"),
            ("AQ12", "casualties=random"),
            ("AQ15", "retreat-blocked-by=either"),
        ],
    ),
    (
        "pits-and-stakes",
        &[
            ("BQ9", "saves=whole-attack"),
            ("BQ10", "strikers=both"),
            ("BQ12", "flanks=worse-save"),
            ("BQ16", "test-at-half=true"),
            ("BQ21", "charge-bonus=against-foot"),
        ],
    ),
    ("roses", &[("BQ15", "failed-courage=weakened")]),
    ("guns.yaml", &[("BQ34", "fear=together"), ("BQ34", "fear=each-volley")]),
    (
        "village",
        &[
            ("CQ23", "armour=false"),
            ("CQ32", "bravery-tests=nearby"),
            ("CQ35", "leader-recovers=false"),
            ("CQ36", "defeat=half-lost"),
        ],
    ),
];

fn format_percent(matching_count: u64, total_count: u64) -> String {
    format!("{:.1}", 100.0 * matching_count as f64 / total_count as f64)
}

fn get_side_win_count(statistics: &SimulationStatistics, side: SideId) -> u64 {
    statistics.win_counts[&statistics.side_names[side]]
}

/// Formats Red's and Blue's win percentages and the mean battle length as table cells.
fn format_win_and_length_cells(statistics: &SimulationStatistics) -> String {
    let [red_win_percent, blue_win_percent] = [0, 1]
        .map(SideId::new)
        .map(|side| format_percent(get_side_win_count(statistics, side), statistics.battle_count));
    format!(
        "{red_win_percent} | {blue_win_percent} | {:.1}",
        statistics.battle_length_statistics.mean_turn_count
    )
}

/// Strong bots are slow, so scenarios with a close result get the most battles.
fn get_strong_bot_battle_count(scenario_name: &str) -> u64 {
    match scenario_name {
        "horse-and-axe" | "crossroads" | "village" | "tourney" => 100,
        "shield-wall" => 1200,
        _ => 400,
    }
}

pub fn print_scenario_win_rates() {
    println!(
        "| Scenario | `simple`: Red | Blue | Turns | `strong`: Red | Blue | Turns | Battles |"
    );
    for scenario_name in list_wargame_scenario_names() {
        let strong_bot_battle_count = get_strong_bot_battle_count(scenario_name);
        let [simple_bot_cells, strong_bot_cells] =
            [(Simple, SIMPLE_SELF_PLAY_BATTLE_COUNT), (Strong, strong_bot_battle_count)].map(
                |(bot, battle_count)| {
                    format_win_and_length_cells(&simulate_battles(
                        &*load_engine(scenario_name, ""),
                        [bot; 2],
                        battle_count,
                    ))
                },
            );
        println!(
            "| `{scenario_name}` | {simple_bot_cells} | {strong_bot_cells} | {strong_bot_battle_count} |"
        );
    }
    let blue_attacker_statistics = simulate_battles(
        &*load_engine("open-field", "attacker=blue"),
        [Simple; 2],
        SIMPLE_SELF_PLAY_BATTLE_COUNT,
    );
    println!(
        "| `open-field`, `attacker=blue` | {} |",
        format_win_and_length_cells(&blue_attacker_statistics)
    );
}

pub fn print_strong_bot_win_rates() {
    println!("| Scenario | Won as Red | As Blue | Share | 95% interval |");
    for scenario_name in list_wargame_scenario_names().filter(|candidate_scenario_name| {
        BOT_MATCH_SCENARIO_NAMES.contains(candidate_scenario_name)
    }) {
        let [wins_as_red, wins_as_blue] = [([Strong, Simple], 0), ([Simple, Strong], 1)].map(
            |(bot_per_side, strong_side_index)| {
                get_side_win_count(
                    &simulate_battles(
                        &*load_engine(scenario_name, ""),
                        bot_per_side,
                        BOT_MATCH_BATTLE_COUNT / 2,
                    ),
                    SideId::new(strong_side_index),
                )
            },
        );
        let RateEstimate { rate: win_rate, lower_bound, upper_bound } =
            RateEstimate::new(wins_as_red + wins_as_blue, BOT_MATCH_BATTLE_COUNT);
        let [win_percent, lower_bound_percent, upper_bound_percent] =
            [win_rate, lower_bound, upper_bound].map(|win_fraction| win_fraction * 100.0);
        println!(
            "| `{scenario_name}` | {wins_as_red} | {wins_as_blue} | {win_percent:.1}% | {lower_bound_percent:.0} to {upper_bound_percent:.0} |"
        );
    }
}

pub fn print_rule_alternative_statistics() {
    println!("| Ruling | Scenario and option | Red | Blue | Turns | Pieces lost |");
    let print_row = |rule_question_id: &str,
                     row_label: &str,
                     scenario_name: &str,
                     option_setting: &str| {
        let statistics = simulate_battles(
            &*load_engine(scenario_name, option_setting),
            [Simple; 2],
            SIMPLE_SELF_PLAY_BATTLE_COUNT,
        );
        let piece_loss_statistics = statistics.piece_losses.iter();
        let (lost_count, fielded_count) =
            piece_loss_statistics.fold((0, 0), |(lost_count, fielded_count), loss_statistic| {
                (
                    lost_count + loss_statistic.lost_count,
                    fielded_count + loss_statistic.fielded_count,
                )
            });
        println!(
            "| {rule_question_id} | {row_label} | {} | {} |",
            format_win_and_length_cells(&statistics),
            format_percent(lost_count, fielded_count)
        );
    };
    for (scenario_name, ruling_alternatives) in ALTERNATIVE_OPTIONS_BY_SCENARIO {
        print_row("", &format!("**`{scenario_name}`**"), scenario_name, "");
        for (rule_question_id, option_setting) in *ruling_alternatives {
            print_row(
                rule_question_id,
                &format!("`{option_setting}`"),
                scenario_name,
                option_setting,
            );
        }
    }
}
