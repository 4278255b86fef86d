use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::output::OutputWriter;
use crate::cli::{Cli, CommandResult, ExitStatus};

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal completions bash > ~/.local/share/bash-completion/completions/turnseal
  turnseal completions fish > ~/.config/fish/completions/turnseal.fish
  turnseal completions powershell | Out-String | Invoke-Expression")]
pub struct CompletionsArgs {
    /// The shell that you use
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run_completions_command(self, output_writer: &OutputWriter) -> CommandResult {
        let mut completion_script_bytes = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut Cli::command(),
            "turnseal",
            &mut completion_script_bytes,
        );
        match output_writer.is_json() {
            true => output_writer.write_json(
                &serde_json::json!({"script": String::from_utf8_lossy(&completion_script_bytes)}),
            )?,
            false => output_writer.write_raw_bytes(completion_script_bytes)?,
        }
        Ok(ExitStatus::Success)
    }
}
