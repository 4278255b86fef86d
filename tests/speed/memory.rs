//! Measures the peak memory of each command on very long games.

use std::fs;

use crate::games::{FORUM_THREAD_FILE_NAME, GAME_FILE_NAME, create_played_game_directory};
use crate::{
    format_bold_if_goal_missed, measure_turnseal_command, print_table_header, print_table_row,
};

const TURN_COUNT: u32 = 10_000;
const BENCHMARKED_SCENARIO_NAMES: [&str; 3] = ["table", "tribes", "crossroads"];
const BASE_MEMORY_TARGET_MB: f64 = 20.0;
const MEMORY_BUDGET_PER_INPUT_BYTE: f64 = 3.0;
const BENCHMARKED_COMMAND_LINES: [&str; 10] = [
    "apply GAME ORDERS",
    "show GAME --all",
    "show GAME --all --brief",
    "show GAME --all --format json",
    "show GAME --all -o x.eml",
    "show GAME -o x.html",
    "send GAME -o x.zip",
    "verify GAME",
    "verify GAME --against THREAD",
    "stats GAME",
];

pub fn benchmark_memory() {
    let game_directories = BENCHMARKED_SCENARIO_NAMES
        .map(|scenario_name| create_played_game_directory(scenario_name, TURN_COUNT));
    println!("Peak MB at {TURN_COUNT} turns, and the target in brackets\n");
    print_table_header("Command", BENCHMARKED_SCENARIO_NAMES);
    for command_line in BENCHMARKED_COMMAND_LINES {
        let cells = game_directories.iter().map(|game_directory| {
            let get_file_size_mb = |file_name| {
                fs::metadata(game_directory.path().join(file_name)).unwrap().len() as f64 / 1e6
            };
            let thread_file_size_mb = if command_line.contains("THREAD") {
                get_file_size_mb(FORUM_THREAD_FILE_NAME)
            } else {
                0.0
            };
            let target_mb = BASE_MEMORY_TARGET_MB
                + MEMORY_BUDGET_PER_INPUT_BYTE
                    * (get_file_size_mb(GAME_FILE_NAME) + thread_file_size_mb);
            let peak_mb =
                measure_turnseal_command(game_directory.path(), None, command_line).peak_memory_mb;
            format!(
                "{} ({target_mb:.0})",
                format_bold_if_goal_missed(peak_mb, peak_mb <= target_mb)
            )
        });
        print_table_row(&format!("`{command_line}`"), cells);
    }
}
