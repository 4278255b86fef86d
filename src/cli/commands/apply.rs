use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::context::ProcessContext;
use crate::cli::output::{OutputWriter, quote_path};
use crate::cli::{CommandResult, ExitStatus, input};
use crate::game::Error;
use crate::input::SizeLimit;
use crate::report::{
    describe_ignored_files, describe_lines_read_as_orders, describe_move_file_delivery,
    describe_replaced_orders, render_new_private_view_notice, render_next_step_hint,
};
use crate::session::{Desk, Handling, Pick};
use crate::storage::GameFile;

const NO_INPUT_ACCEPTED_HINT: &str =
    "None of the inputs was applied. Give the valid ones again, with any that you correct.";

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal apply ford.turnseal orders.yaml
  turnseal apply ford.turnseal orders.yaml --attach move.vlog
  turnseal apply ford.turnseal received.turnseal
  turnseal apply ford.turnseal")]
pub struct ApplyArgs {
    /// The game's file
    game: PathBuf,
    /// Orders, a saved mail or post, a packet or another copy of the game; `-` is standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Records that you, the host, corrected a typing error in these orders
    #[arg(long, value_name = "WHY", requires = "inputs")]
    corrected: Option<String>,
    /// Which set of orders to play, if a side has several: `first`, `last` or a number
    #[arg(long, value_name = "WHICH", requires = "inputs")]
    pick: Option<Pick>,
    /// Ignores the text around the orders, after you have read the warning about it
    #[arg(long, requires = "inputs")]
    orders_only: bool,
    /// A move file from another program, to record by name and hash with these orders
    #[arg(long, value_name = "FILE", requires = "inputs")]
    attach: Vec<PathBuf>,
    /// Replaces a lost, damaged or forged game file with this machine's own copy
    #[arg(long)]
    restore: bool,
}

impl ApplyArgs {
    pub fn run_apply_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let input_read_results = self.inputs.iter().map(|input_path| {
            input::read_merged_source(process_context, input_path, SizeLimit::MESSAGE)
        });
        let (sources_result, store) =
            (input_read_results.collect::<Result<Vec<_>, _>>(), process_context.get_store()?);
        let open_result = match self.restore {
            true => GameFile::restore(&process_context.resolve_path(&self.game), store),
            false => GameFile::open_or_import(
                &process_context.resolve_path(&self.game),
                sources_result.as_deref().unwrap_or_default(),
                store,
            ),
        };
        let mut game_file = match open_result {
            Ok(game_file) => game_file,
            Err(error) => return Err(sources_result.err().unwrap_or(error)),
        };
        game_file.update_stale_file()?;
        if game_file.was_stale {
            output_writer.print_hint(&format!(
                "{} lacked records that your store had, and now has them.",
                self.game.display()
            ));
        }
        // An error prints no report, and after it the file is no longer stale.
        let (first_unreported_turn, closed_turn_count) =
            (game_file.last_reported_turn + 1, game_file.desk.game.log().closed());
        let print_unreported_turn_hints = |_: &Error| {
            for turn_number in first_unreported_turn..=closed_turn_count {
                output_writer.print_hint(&format!(
                    "Turn {turn_number} is closed. `turnseal show {} --turn {turn_number}` prints its report.",
                    quote_path(&self.game)
                ));
            }
        };
        let (mut input_sources, correction_reason) =
            (sources_result.inspect_err(print_unreported_turn_hints)?, self.corrected.as_deref());
        input::attach_move_files(
            process_context,
            &game_file.desk.game,
            &mut input_sources,
            &self.attach,
        )
        .inspect_err(print_unreported_turn_hints)?;
        let message_handling_options =
            Handling { correction_reason, pick: self.pick, orders_only: self.orders_only };
        let partial_failure = game_file
            .apply(&input_sources, message_handling_options)
            .inspect_err(print_unreported_turn_hints)
            .inspect_err(|error| {
                if input_sources.len() > 1 && !matches!(error, Error::Unwritable { .. }) {
                    output_writer.print_hint(NO_INPUT_ACCEPTED_HINT);
                }
            })?;
        let (last_reported_turn, submission_receipts, game_session) = (
            game_file.last_reported_turn,
            std::mem::take(&mut game_file.last_apply_receipts),
            game_file.into_desk(),
        );
        output_writer.write_reports_from(&game_session.game, last_reported_turn + 1)?;
        for submission_receipt in &submission_receipts {
            output_writer
                .print_hint(&describe_lines_read_as_orders(&game_session.game, submission_receipt));
            describe_replaced_orders(&game_session.game, submission_receipt)
                .inspect(|warning| output_writer.print_hint(warning));
            describe_ignored_files(&game_session.game, submission_receipt)
                .or_else(|| describe_move_file_delivery(&game_session.game, submission_receipt))
                .inspect(|hint| output_writer.print_hint(hint));
        }
        warn_missing_sealed_orders(output_writer, &game_session, &self.game);
        render_new_private_view_notice(&game_session, last_reported_turn)
            .inspect(|hint| output_writer.print_hint(hint));
        render_next_step_hint(&game_session.game, &game_session.list_own_seats())
            .inspect(|hint| output_writer.print_hint(hint));
        Ok(partial_failure.map_or(ExitStatus::Success, |partial_failure_error| {
            output_writer.print_error_to_stderr(&partial_failure_error)
        }))
    }
}

pub fn warn_missing_sealed_orders(
    output_writer: &OutputWriter,
    game_session: &Desk,
    game_path: &Path,
) {
    if let Some(seat_index) = game_session.find_missing_opening() {
        output_writer.print_hint(&format!(
            "This machine lacks the sealed orders of {}, and cannot open them. Give the same orders \
             again with `turnseal apply {} ORDERS.yaml`.",
            game_session.game.turn().seats()[seat_index].name.to_display_name(),
            quote_path(game_path)
        ));
    }
}
