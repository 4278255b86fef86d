use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use crate::cli::context::ProcessContext;
use crate::cli::error::UsageError;
use crate::cli::output::OutputWriter;
use crate::cli::{CommandResult, ExitStatus};
use crate::format::UnixTime;
use crate::game::Error;
use crate::judge::{self, JudgeEvent, PollEvent, PollEventKind, PollReport};

/// The maximum backoff while a server is unavailable, unless the poll interval is longer.
const MAX_RETRY_DELAY: Duration = Duration::from_secs(30 * 60);

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal judge judge.yaml --check
  turnseal judge judge.yaml
  turnseal judge judge.yaml --once

The smallest CONFIG, with paths relative to it:
  address: judge@example.org
  games: .
  inbox: {imap: imap.example.org}     # or {maildir: in}
  outbox: {smtp: smtp.example.org}    # or, for both, `provider: gmail`
  players:
    ford: {red: red@example.org, blue: blue@example.org}

The account's password is read from TURNSEAL_MAIL_PASSWORD.

For Discord, with the bot's token in TURNSEAL_DISCORD_TOKEN:
  games: .
  discord: {}
  players:
    ford: {channel: 10, red: 21, blue: 22}    # channel and user ids")]
pub struct JudgeArgs {
    /// The YAML file that names the account, the games and their players
    config: PathBuf,
    /// Makes one pass and stops, as for cron
    #[arg(long)]
    pub once: bool,
    /// Tries again the reports that were set aside as undeliverable
    #[arg(long)]
    resend: bool,
    /// Tests the configuration, the games and the login, and names what is wrong. Sends nothing
    #[arg(long, conflicts_with_all = ["once", "resend"])]
    check: bool,
}

impl JudgeArgs {
    pub fn run_judge_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        if output_writer.get_output_path().is_some() && !self.once && !self.check {
            return Err(UsageError::JudgeOutputWithoutOnceFlag.into());
        }
        let (config_path, store) =
            (process_context.resolve_path(&self.config), process_context.get_store()?);
        if self.check {
            let check_report = judge::check_judge_setup(&config_path, store)?;
            print_poll_report(process_context, output_writer, &check_report, &[], true)?;
            return Ok(get_exit_status(&check_report));
        }
        let mut judge = judge::Judge::open(&config_path, store.clone())?;
        let mut poll_report = judge.poll(self.resend);
        print_poll_report(process_context, output_writer, &poll_report, &[], true)?;
        if self.once {
            return Ok(get_exit_status(&poll_report));
        }
        let mut poll_delay = judge.poll_interval();
        loop {
            std::thread::sleep(poll_delay);
            let reload_result = judge.reload_config();
            let previous_poll_report = std::mem::replace(&mut poll_report, judge.poll(false));
            if let Err(error) = reload_result {
                poll_report.record_event(JudgeEvent::ConfigReloadFailed(error));
            }
            // A failure to write the log, as on a full disk, must not stop the judge.
            let _ = print_poll_report(
                process_context,
                output_writer,
                &poll_report,
                &previous_poll_report.events,
                false,
            );
            // A server may lock an account that keeps failing to log in.
            let backoff_delay = if poll_report.has_outage() {
                MAX_RETRY_DELAY.min(poll_delay * 2)
            } else {
                Duration::ZERO
            };
            poll_delay = judge.poll_interval().max(backoff_delay);
        }
    }
}

fn get_exit_status(poll_report: &PollReport) -> ExitStatus {
    if poll_report.has_error() { ExitStatus::Failure } else { ExitStatus::Success }
}

/// Prints `poll_report`, omitting errors and notices that are also in `previous_events`.
fn print_poll_report(
    process_context: &ProcessContext,
    output_writer: &OutputWriter,
    poll_report: &PollReport,
    previous_events: &[PollEvent],
    is_first_poll: bool,
) -> Result<(), Error> {
    let should_print_event = |event: &&PollEvent| {
        !((event.is_error() || event.kind == PollEventKind::Notice)
            && previous_events.contains(event))
    };
    let (printed_events, current_time): (Vec<_>, _) = (
        poll_report.events.iter().filter(should_print_event).collect(),
        UnixTime::now(&process_context.clock_and_entropy),
    );
    for error_event in printed_events.iter().filter(|event| event.is_error()) {
        output_writer.print_hint(&format!(
            "{current_time}  error: {}.",
            error_event.to_string().trim_end_matches(['.', ' '])
        ));
    }
    if !output_writer.is_json() {
        let info_events = printed_events.iter().filter(|event| !event.is_error());
        let log_text: String =
            info_events.map(|event| format!("{current_time}  {event}\n")).collect();
        output_writer.write_raw_bytes(process_context.relativize_paths(&log_text))
    } else if is_first_poll || !printed_events.is_empty() {
        output_writer.write_json(
            &json!({"ok": !poll_report.has_error(), "at": current_time.to_rfc3339(), "events": printed_events}),
        )
    } else {
        Ok(())
    }
}
