//! Runs the Python packages that the targets are set against, in a virtual environment.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const BENCHMARK_SOURCE_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/speed");

static PYTHON_EXECUTABLE_PATH: LazyLock<PathBuf> = LazyLock::new(|| {
    let venv_directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
    let python_path =
        venv_directory.join(if cfg!(windows) { "Scripts" } else { "bin" }).join("python");
    let try_run_setup_command = |venv_setup_command: &mut Command| {
        venv_setup_command.status().is_ok_and(|exit_status| exit_status.success())
    };
    let is_venv_ready =
        try_run_setup_command(Command::new("python3").args(["-m", "venv"]).arg(&venv_directory))
            && try_run_setup_command(
                Command::new(&python_path)
                    .args(["-m", "pip", "install", "-qr"])
                    .arg(format!("{BENCHMARK_SOURCE_DIRECTORY}/peers.txt")),
            );
    assert!(is_venv_ready, "the peers need python3 with venv, and PyPI");
    python_path
});

/// Returns the program and arguments that run `job_arguments` in `peers.py`.
pub fn build_python_argv(job_arguments: &[&str]) -> Vec<String> {
    let interpreter_and_script = [
        PYTHON_EXECUTABLE_PATH.to_string_lossy().into(),
        format!("{BENCHMARK_SOURCE_DIRECTORY}/peers.py"),
    ];
    interpreter_and_script
        .into_iter()
        .chain(job_arguments.iter().map(|&argument| argument.into()))
        .collect()
}

/// Runs `job_arguments`, and returns the number that it prints, if any.
pub fn run_python_baseline_job(job_arguments: &[&str]) -> Option<f64> {
    let program_and_arguments = build_python_argv(job_arguments);
    let output =
        Command::new(&program_and_arguments[0]).args(&program_and_arguments[1..]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().parse().ok()
}
