//! Times the library's main calls, with no process to start and no file to write.

use std::hint::black_box;
use std::path::Path;

use turnseal::{ColourMode, Game, Markup, load_scenario};

use crate::clock::CpuClock;
use crate::games::{GAME_FILE_NAME, generate_next_orders_message, play_turns_with_rewinds};
use crate::{format_number, print_table_header, print_table_row};

const TURN_COUNTS: [u32; 2] = [100, 1000];
const RUN_COUNT: usize = 9;

/// Returns the median CPU time in milliseconds of `run_job`, each time on a new input.
fn measure_median_cpu_ms<I, O>(create_input: impl Fn() -> I, run_job: impl Fn(I) -> O) -> f64 {
    let mut cpu_durations = [(); RUN_COUNT].map(|()| {
        let operation_input = create_input();
        let start_cpu_time = CpuClock::CurrentProcess.get_cpu_time();
        let _output = black_box(run_job(operation_input));
        CpuClock::CurrentProcess.get_cpu_time() - start_cpu_time
    });
    cpu_durations.sort();
    cpu_durations[RUN_COUNT / 2].as_secs_f64() * 1e3
}

fn measure_library_operations_ms(scenario_name: &str, turn_count: u32) -> [f64; 4] {
    let mut session = play_turns_with_rewinds(
        Path::new(GAME_FILE_NAME),
        &*load_scenario(scenario_name).unwrap(),
        turn_count,
        |_, _| {},
    );
    let (clone_log, last_turn) = (|| session.game.log().clone(), session.game.log().closed());
    let opening_ms =
        measure_median_cpu_ms(clone_log, |log| Game::open(log, GAME_FILE_NAME).unwrap());
    let audit_ms =
        measure_median_cpu_ms(clone_log, |log| Game::audit(log, GAME_FILE_NAME).unwrap());
    let report_ms = measure_median_cpu_ms(
        || (),
        |()| {
            session
                .game
                .report(last_turn, last_turn)
                .unwrap()
                .to_markup(Markup::Text(ColourMode::Off))
        },
    );
    let next_orders_message = generate_next_orders_message(&session);
    let start_cpu_time = CpuClock::CurrentProcess.get_cpu_time();
    session.apply(&next_orders_message).unwrap();
    let apply_ms = (CpuClock::CurrentProcess.get_cpu_time() - start_cpu_time).as_secs_f64() * 1e3;
    [opening_ms, apply_ms, report_ms, audit_ms]
}

pub fn benchmark_library() {
    println!("CPU ms at {TURN_COUNTS:?} turns\n");
    print_table_header(
        "Scenario",
        ["`Game::open`", "`Desk::apply`", "`Game::report`", "`Game::audit`"],
    );
    for scenario_name in ["tribes", "open-field", "village", "table"] {
        let [short_game_times, long_game_times] =
            TURN_COUNTS.map(|turn_count| measure_library_operations_ms(scenario_name, turn_count));
        let cells = short_game_times
            .into_iter()
            .zip(long_game_times)
            .map(|times_ms| <[f64; 2]>::from(times_ms).map(format_number).join(", "));
        print_table_row(&format!("`{scenario_name}`"), cells);
    }
}
