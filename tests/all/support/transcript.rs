//! The text of a snapshot: commands with their exit codes and both output streams.

use std::fmt::Write;

use sha2::{Digest, Sha256};

use super::TestEnv;

#[derive(Default)]
pub struct CommandTranscript {
    pub text: String,
}

impl CommandTranscript {
    pub fn record_command(&mut self, env: &TestEnv, command_line: &str) {
        let output = env.run_turnseal(command_line);
        let prefixed_stderr: String =
            output.stderr.lines().flat_map(|line| ["! ", line, "\n"]).collect();
        let exit_code = output.exit_code.unwrap();
        writeln!(
            self.text,
            "$ turnseal {command_line}\n{}{prefixed_stderr}[exit {exit_code}]\n",
            output.stdout
        )
        .unwrap();
    }

    /// Records only the hash of a file, which is binary or too long to review.
    pub fn record_file_hash(&mut self, env: &TestEnv, file_name: &str) {
        let file_hash = Sha256::digest(std::fs::read(env.get_path(file_name)).unwrap());
        writeln!(self.text, "sha256 {file_name} {}\n", hex::encode(file_hash)).unwrap();
    }
}
