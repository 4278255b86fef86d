use clap::Args;

use crate::cli::output::OutputWriter;
use crate::cli::roll_input::BeaconRelayArgs;
use crate::cli::{CommandResult, ExitStatus};
use crate::render::render_checker_page;

#[derive(Args)]
#[command(after_help = "Example:\n  turnseal checker -o check.html")]
pub struct CheckerPageArgs {
    #[command(flatten)]
    relay_args: BeaconRelayArgs,
}

impl CheckerPageArgs {
    pub fn run_checker_command(self, output_writer: &OutputWriter) -> CommandResult {
        let page_html = render_checker_page(&self.relay_args.list_relay_urls());
        if output_writer.is_json() {
            output_writer.write_json(&serde_json::json!({"page": page_html}))?
        } else {
            output_writer.write_raw_bytes(&page_html)?
        }
        Ok(ExitStatus::Success)
    }
}
