//! Measures the time and memory of one command. A process can read only the peak memory across
//! all its children, so the benchmark starts a new copy of itself to measure each command.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use turnseal::Store;

use crate::clock::CpuClock;
use crate::games::{GAME_FILE_NAME, STORE_DIRECTORY_NAME};

/// The argument that makes this program measure one command.
pub const MEASUREMENT_MODE_FLAG: &str = "--watch";
/// A file that a command may create, which is removed after each run.
pub const NEW_GAME_FILE_NAME: &str = "new.turnseal";
const MAX_RUN_COUNT: usize = 21;
const MIN_RUN_COUNT: usize = 3;
const REPEATED_RUNS_TIME_BUDGET: Duration = Duration::from_millis(300);

/// Median times, and the peak memory.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct CommandMeasurement {
    #[serde(rename = "cpu")]
    pub cpu_ms: f64,
    #[serde(rename = "elapsed")]
    pub elapsed_ms: f64,
    #[serde(rename = "memory")]
    pub peak_memory_mb: f64,
}

/// Measures `program_and_arguments` in a subprocess. If `thread_count` is `None`, it uses every core.
pub fn measure_time_and_memory(
    working_directory: &Path,
    thread_count: Option<u32>,
    program_and_arguments: &[String],
) -> CommandMeasurement {
    let mut measuring_command = Command::new(std::env::current_exe().unwrap());
    measuring_command
        .arg(MEASUREMENT_MODE_FLAG)
        .args(program_and_arguments)
        .current_dir(working_directory)
        .env("TURNSEAL_HOME", STORE_DIRECTORY_NAME);
    let output = measuring_command
        .env("RAYON_NUM_THREADS", thread_count.unwrap_or(0).to_string())
        .output()
        .unwrap();
    let panic_with_stderr =
        |_| panic!("{program_and_arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap_or_else(panic_with_stderr)
}

/// Runs `program_and_arguments` repeatedly, and restores the game after each run.
pub fn measure_repeated_runs(program_and_arguments: &[String]) -> CommandMeasurement {
    let mut game_paths_to_restore = Store::new(Path::new(STORE_DIRECTORY_NAME)).list_copy_paths();

    game_paths_to_restore.extend(fs::copy(GAME_FILE_NAME, "kept").map(|_| GAME_FILE_NAME.into()));
    let (mut cpu_times, mut elapsed_times) = (Vec::new(), Vec::<Duration>::new());
    while cpu_times.len() < MIN_RUN_COUNT
        || (cpu_times.len() < MAX_RUN_COUNT
            && elapsed_times.iter().sum::<Duration>() < REPEATED_RUNS_TIME_BUDGET)
    {
        let (start_cpu_time, start_instant) =
            (CpuClock::ChildProcesses.get_cpu_time(), Instant::now());
        assert!(
            Command::new(&program_and_arguments[0])
                .args(&program_and_arguments[1..])
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        );
        cpu_times.push(CpuClock::ChildProcesses.get_cpu_time() - start_cpu_time);
        elapsed_times.push(start_instant.elapsed());
        game_paths_to_restore.iter().for_each(|path| assert!(fs::copy("kept", path).is_ok()));
        fs::remove_file(NEW_GAME_FILE_NAME).ok();
        // Also removes from the store any game that the command started or joined.
        let created_game_paths = Store::new(Path::new(STORE_DIRECTORY_NAME))
            .list_copy_paths()
            .into_iter()
            .filter(|path| !game_paths_to_restore.contains(path));
        created_game_paths.for_each(|path| fs::remove_dir_all(path.parent().unwrap()).unwrap());
    }
    let [cpu_ms, elapsed_ms] = [cpu_times, elapsed_times].map(|mut run_durations| {
        run_durations.sort();
        run_durations[run_durations.len() / 2].as_secs_f64() * 1e3
    });
    CommandMeasurement { cpu_ms, elapsed_ms, peak_memory_mb: get_child_peak_memory_mb() }
}

#[cfg(unix)]
fn get_child_peak_memory_mb() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    let bytes_per_rss_unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 * bytes_per_rss_unit / 1e6
}

#[cfg(not(unix))]
fn get_child_peak_memory_mb() -> f64 {
    0.0
}
