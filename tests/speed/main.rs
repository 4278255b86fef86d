//! Times every command of the binary against comparable tools, and prints the tables of
//! `docs/speed.md`, which describes the method: `cargo bench --bench speed -- [PART…]`.
#![allow(clippy::print_stdout)]

mod cards;
mod clock;
mod games;
mod library;
mod measurement;
mod memory;
mod peers;

use std::path::Path;

use games::{FORUM_THREAD_FILE_NAME, GAME_FILE_NAME, ORDERS_FILE_NAME};
use measurement::{CommandMeasurement, NEW_GAME_FILE_NAME};
use tempfile::TempDir;
use turnseal::internals::rulesets::RULE_SETS;

const BENCHMARKS: [(&str, fn()); 6] = [
    ("library", library::benchmark_library),
    ("memory", memory::benchmark_memory),
    ("cards", cards::benchmark_cards),
    ("commands", benchmark_commands),
    ("targets", benchmark_speed_targets),
    ("odds", benchmark_odds),
];
const DEFAULT_TURN_COUNT: u32 = 30;
const PICTURE_RENDER_TARGET_MS: f64 = 100.0;
const MEMORY_TARGET_MB: f64 = 50.0;

fn measure_turnseal_command(
    working_directory: &Path,
    thread_count: Option<u32>,
    command_line: &str,
) -> CommandMeasurement {
    let expanded_command_line = command_line
        .replace("GAME", GAME_FILE_NAME)
        .replace("ORDERS", ORDERS_FILE_NAME)
        .replace("THREAD", FORUM_THREAD_FILE_NAME)
        .replace("NEW", NEW_GAME_FILE_NAME);
    let binary_path = std::env::var("TURNSEAL").unwrap_or(env!("CARGO_BIN_EXE_turnseal").into());
    let program_and_arguments = [&*binary_path].into_iter().chain(expanded_command_line.split(' '));
    measurement::measure_time_and_memory(
        working_directory,
        thread_count,
        &program_and_arguments.map(String::from).collect::<Vec<_>>(),
    )
}

fn print_table_row(row_label: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {row_label} | {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

fn print_table_header<const N: usize>(first_column_title: &str, other_column_titles: [&str; N]) {
    print_table_row(first_column_title, other_column_titles.map(String::from));
    println!("{}|", "|---".repeat(N + 1));
}

fn format_number(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 10.0))
}

fn format_bold_if_goal_missed(measured_value: f64, is_performance_goal_met: bool) -> String {
    if is_performance_goal_met {
        format_number(measured_value)
    } else {
        format!("**{}**", format_number(measured_value))
    }
}

fn benchmark_commands() {
    let scenario_names = ["tribes", "open-field", "crossroads", "village", "table"];
    let directories_by_scenario = scenario_names.map(|scenario_name| {
        [1, 10].map(|turn_count_multiplier| {
            games::create_played_game_directory(
                scenario_name,
                turn_count_multiplier * DEFAULT_TURN_COUNT,
            )
        })
    });
    let command_lines = [
        "new NEW --scenario SCENARIO",
        "new NEW --resume GAME",
        "form GAME",
        "form GAME --suggest",
        "form GAME -o x.html",
        "check GAME ORDERS",
        "apply GAME ORDERS",
        "ruling GAME draw --why x",
        "show GAME",
        "show GAME --brief",
        "show GAME --format json",
        "show GAME -o x.svg",
        "show GAME -o x.png",
        "show GAME -o x.eml",
        "show GAME --all",
        "show GAME -o x.html",
        "send GAME",
        "key export GAME",
        "explain GAME 2",
        "verify GAME",
        "verify GAME --against THREAD",
        "stats GAME",
        "standings GAME",
        "simulate GAME --battles 100",
        "demo --scenario SCENARIO",
    ];
    println!("CPU ms at {DEFAULT_TURN_COUNT} turns, and at ten times that; bold misses a target\n");
    print_table_header(
        "Command",
        ["`tribes`", "`open-field`", "`crossroads`", "`village`", "`free`", "Most MB"],
    );
    for command_line in command_lines {
        let mut peak_memory_mb = 0_f64;
        let cell_text_per_scenario = scenario_names.iter().zip(&directories_by_scenario).map(
            |(&scenario_name, game_directories)| {
                if scenario_name == "table"
                    && ["simulate", "demo"]
                        .iter()
                        .any(|subcommand_name| command_line.starts_with(subcommand_name))
                {
                    return String::new();
                }
                let game_directories =
                    &game_directories[..if command_line.contains("GAME") { 2 } else { 1 }];
                let formatted_timings = game_directories.iter().map(|game_directory| {
                    let command_measurement = measure_turnseal_command(
                        game_directory.path(),
                        None,
                        &command_line.replace("SCENARIO", scenario_name),
                    );
                    peak_memory_mb = peak_memory_mb.max(command_measurement.peak_memory_mb);
                    format_bold_if_goal_missed(
                        command_measurement.cpu_ms,
                        !command_line.ends_with("png")
                            || command_measurement.cpu_ms < PICTURE_RENDER_TARGET_MS,
                    )
                });
                formatted_timings.collect::<Vec<_>>().join(", ")
            },
        );
        let cell_text_per_scenario: Vec<_> = cell_text_per_scenario.collect();
        print_table_row(
            &format!("`{command_line}`"),
            cell_text_per_scenario.into_iter().chain([format_bold_if_goal_missed(
                peak_memory_mb,
                peak_memory_mb <= MEMORY_TARGET_MB,
            )]),
        );
    }
    println!();
    let working_directory = TempDir::new().unwrap();
    for command_line in ["rules", "checker", "completions bash", "roll 2d6 --beacon"] {
        println!(
            "`{command_line}`: {} ms",
            format_number(
                measure_turnseal_command(working_directory.path(), None, command_line).cpu_ms
            )
        );
    }
    let peer_game_directory = games::create_peer_game_directory();
    println!(
        "`join`: {} ms",
        format_number(
            measure_turnseal_command(peer_game_directory.path(), None, "join GAME --as blue")
                .cpu_ms
        )
    );
}

fn benchmark_speed_targets() {
    let working_directory = TempDir::new().unwrap();
    let diplomacy_save_path =
        &working_directory.path().join("saved.json").to_string_lossy().into_owned();
    peers::run_python_baseline_job(&["start_diplomacy", diplomacy_save_path]);
    let diplomacy_baseline_turn_ms = measurement::measure_time_and_memory(
        working_directory.path(),
        None,
        &peers::build_python_argv(&["play_diplomacy", diplomacy_save_path]),
    )
    .cpu_ms;
    let diplomacy_baseline_phases_per_second =
        peers::run_python_baseline_job(&["audit_diplomacy", diplomacy_save_path]).unwrap();
    println!(
        "diplomacy: {diplomacy_baseline_turn_ms:.0} ms to load, play and save a turn; audits {diplomacy_baseline_phases_per_second:.0} phases a second\n"
    );
    print_table_header(
        "Scenario",
        [
            "`apply`, ms",
            "Times faster (100)",
            "`apply` growth (10)",
            "`show` growth (10)",
            "`verify`, turns/s",
            "Times faster (50 or 30)",
            "On all cores",
        ],
    );
    for rule_set_info in RULE_SETS.iter().map(|rule_set| &rule_set.info) {
        for built_in_scenario in rule_set_info.scenarios {
            let game_directories = [100, 1000].map(|turn_count| {
                games::create_played_game_directory(built_in_scenario.name, turn_count)
            });
            let [apply_times_ms, show_times_ms] =
                ["apply GAME ORDERS", "show GAME"].map(|command_line| {
                    game_directories.each_ref().map(|game_directory| {
                        measure_turnseal_command(game_directory.path(), None, command_line).cpu_ms
                    })
                });
            let [single_thread_timing, parallel_timing] = [Some(1), None].map(|thread_count| {
                measure_turnseal_command(game_directories[1].path(), thread_count, "verify GAME")
            });
            let (verified_turns_per_second, target_speedup) = (
                1e6 / single_thread_timing.cpu_ms,
                if rule_set_info.name == "skirmish" { 30.0 } else { 50.0 },
            );
            let format_growth_ratio = |[short_game_ms, long_game_ms]: [f64; 2]| {
                format_bold_if_goal_missed(
                    long_game_ms / short_game_ms,
                    long_game_ms < 10.0 * short_game_ms,
                )
            };
            print_table_row(
                &format!("`{}`", built_in_scenario.name),
                [
                    format_number(apply_times_ms[0]),
                    format_bold_if_goal_missed(
                        diplomacy_baseline_turn_ms / apply_times_ms[0],
                        diplomacy_baseline_turn_ms >= 100.0 * apply_times_ms[0],
                    ),
                    format_growth_ratio(apply_times_ms),
                    format_growth_ratio(show_times_ms),
                    format_number(verified_turns_per_second),
                    format_bold_if_goal_missed(
                        verified_turns_per_second / diplomacy_baseline_phases_per_second,
                        verified_turns_per_second
                            >= target_speedup * diplomacy_baseline_phases_per_second,
                    ),
                    format!(
                        "{} times",
                        format_number(single_thread_timing.elapsed_ms / parallel_timing.elapsed_ms)
                    ),
                ],
            );
        }
    }
}

fn benchmark_odds() {
    let working_directory = TempDir::new().unwrap();
    print_table_header("Expression", ["`odds`", "`icepool`", "`dyce`", "Times faster (40)"]);
    for dice_expression in
        ["2d6+1", "d%", "4d6dl1", "10d6>=5", "3d6!", "20d6kh10", "30d20", "100d6"]
    {
        let times_ms_per_output_format = ["text", "json"].map(|output_format| {
            measure_turnseal_command(
                working_directory.path(),
                None,
                &format!("odds {dice_expression} --format {output_format}"),
            )
            .cpu_ms
        });
        let [icepool_ms, dyce_ms] = ["icepool_odds", "dyce_odds"].map(|python_job_name| {
            measurement::measure_time_and_memory(
                working_directory.path(),
                None,
                &peers::build_python_argv(&[python_job_name, dice_expression]),
            )
            .cpu_ms
        });
        let (turnseal_ms, speedup) = (
            times_ms_per_output_format[0].max(times_ms_per_output_format[1]),
            icepool_ms.min(dyce_ms)
                / times_ms_per_output_format[0].max(times_ms_per_output_format[1]),
        );
        print_table_row(
            &format!("`{dice_expression}`"),
            [
                format_number(turnseal_ms),
                format_number(icepool_ms),
                format_number(dyce_ms),
                format_bold_if_goal_missed(speedup, speedup >= 40.0),
            ],
        );
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if arguments
        .first()
        .is_some_and(|first_argument| first_argument == measurement::MEASUREMENT_MODE_FLAG)
    {
        return println!(
            "{}",
            serde_json::json!(measurement::measure_repeated_runs(&arguments[1..]))
        );
    }
    let is_benchmark_selected =
        |benchmark_name: &str| arguments.iter().any(|argument| argument == benchmark_name);
    let should_run_all = arguments.iter().all(|argument| argument.starts_with('-'));
    for (_, run_benchmark) in BENCHMARKS
        .iter()
        .filter(|(benchmark_name, _)| should_run_all || is_benchmark_selected(benchmark_name))
    {
        println!();
        run_benchmark();
    }
}
