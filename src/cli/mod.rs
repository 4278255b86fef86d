//! The command line: arguments, one file for each command, and the only code that prints.

mod armies;
mod commands;
mod context;
mod csv_file;
mod dice_arguments;
mod error;
mod findings;
mod input;
mod output;
mod progress;
mod roll_input;
mod scenario;

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use clap::{CommandFactory, Parser, error::ErrorKind};

use self::commands::Command;
pub use self::context::{OutputStream, ProcessContext};
use self::dice_arguments::escape_negative_terms;
use self::error::UsageError;
use self::output::{OutputArgs, OutputFormat, OutputWriter};
use self::progress::ProgressIndicator;
use crate::document::to_single_line;
use crate::game::Error;
use crate::storage::{Store, get_system_clock_and_entropy};

/// Referees wargames played by email or on a forum, with dice that anyone can verify
#[derive(Parser)]
#[command(version, after_help = "To see a whole game played and verified:\n  turnseal demo")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    style: OutputArgs,
}

/// The exit status of a command.
#[derive(Clone, Copy, PartialEq)]
enum ExitStatus {
    Success = 0,
    Failure = 1,
    InvalidUsage = 2,
    RulesNotChecked = 3,
    Unproven = 4,
}

type CommandResult = Result<ExitStatus, Error>;

/// Runs the command in this process's arguments, on the system's clock and randomness.
pub fn run() -> ExitCode {
    let (arguments, progress_indicator) =
        (std::env::args_os().collect::<Vec<_>>(), ProgressIndicator::default());
    if io::stderr().is_terminal()
        && Cli::try_parse_from(escape_negative_terms(&arguments))
            .is_ok_and(|parsed_arguments| parsed_arguments.command.needs_progress_indicator())
    {
        progress_indicator.spawn_redraw_thread();
    }
    let process_context = ProcessContext {
        working_directory: PathBuf::new(),
        store: Store::for_current_user(),
        clock_and_entropy: get_system_clock_and_entropy(),
        stdin: &RefCell::new(progress_indicator.wrap_stream(io::stdin())),
        stdout: OutputStream {
            writer: &RefCell::new(progress_indicator.wrap_stream(AutoStream::always(io::stdout()))),
            is_terminal: io::stdout().is_terminal(),
            is_color_enabled: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        },
        stderr: OutputStream {
            writer: &RefCell::new(progress_indicator.wrap_stream(AutoStream::always(io::stderr()))),
            is_terminal: io::stderr().is_terminal(),
            is_color_enabled: AutoStream::choice(&io::stderr()) != ColorChoice::Never,
        },
    };
    let exit_status = parse_and_run_command(&arguments, &process_context);
    progress_indicator.suspend();
    exit_status.into()
}

/// Runs the command in `arguments`, which start with the program's name, and returns its exit status.
pub fn parse_and_run_command(arguments: &[OsString], process_context: &ProcessContext) -> u8 {
    let Cli { command, style: output_args } =
        match Cli::try_parse_from(escape_negative_terms(arguments)) {
            Ok(parsed_arguments) => parsed_arguments,
            Err(error) => return print_clap_error_or_help(process_context, &error) as u8,
        };
    let output_writer = &OutputWriter::new(process_context, arguments, output_args);
    let command_result =
        match command.find_usage_error(output_writer).or(output_writer.find_usage_error()) {
            Some(error) => Err(error.into()),
            // An archive may replace an older copy of its own game, which `send` checks.
            None if output_writer.format == OutputFormat::Zip => {
                command.dispatch_command(process_context, output_writer)
            }
            None => (output_writer
                .get_output_path()
                .map_or(Ok(()), |output_path| output_writer.require_replaceable_path(output_path)))
            .and_then(|()| command.dispatch_command(process_context, output_writer)),
        };
    command_result.unwrap_or_else(|error| match &error {
        Error::Domain(error) if let Some(error) = error.downcast_ref::<UsageError>() => {
            let usage_error_message = to_single_line(&error.to_string());
            print_clap_error_or_help(
                process_context,
                &Cli::command().error(ErrorKind::InvalidValue, usage_error_message),
            )
        }
        _ => output_writer.report_error(&error),
    }) as u8
}

/// Prints a usage error, or the text of `--help` or `--version`, which clap also returns as errors.
fn print_clap_error_or_help(
    process_context: &ProcessContext,
    clap_error: &clap::Error,
) -> ExitStatus {
    let (output_stream, exit_status) = match clap_error.use_stderr() {
        true => (&process_context.stderr, ExitStatus::InvalidUsage),
        false => (&process_context.stdout, ExitStatus::Success),
    };
    let styled_usage_text = clap_error.render();
    output_stream.print_text(&if output_stream.is_color_enabled {
        styled_usage_text.ansi().to_string()
    } else {
        styled_usage_text.to_string()
    });
    exit_status
}
