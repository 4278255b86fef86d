use std::path::PathBuf;
use std::slice;

use clap::Args;
use serde_json::json;

use crate::analysis::list_awaited_seats;
use crate::cli::context::ProcessContext;
use crate::cli::error::CommandError;
use crate::cli::output::{OutputWriter, quote_path};
use crate::cli::{CommandResult, ExitStatus, input};
use crate::document::Document;
use crate::format::SeatRole;

use crate::input::SizeLimit;
use crate::report::{
    describe_ignored_files, describe_lines_read_as_orders, describe_pending_actions,
    describe_replaced_orders, list_odds_lines, render_parsed_orders,
};
use crate::session::{
    Desk, Handling, Pick, SubmissionReceipt, SubmitMode, SubmitOptions, parse_message,
};
use crate::storage::has_game_records;

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal check ford.turnseal orders.yaml
  turnseal check ford.turnseal orders.yaml -o plan.png")]
pub struct CheckArgs {
    /// The game's file
    game: PathBuf,
    /// The orders, a saved mail or post, or `-` for standard input
    input: PathBuf,
    /// Which set of orders to use, if there are several: `first`, `last` or a number
    #[arg(long, value_name = "WHICH")]
    pick: Option<Pick>,
    /// Ignores the text around the orders, after you have read the warning about it
    #[arg(long)]
    orders_only: bool,
    /// A move file from another program, to record by name and hash with these orders
    #[arg(long, value_name = "FILE")]
    attach: Vec<PathBuf>,
}

impl CheckArgs {
    pub fn run_check_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let mut keyless_session = Desk::without_keys(
            input::read_game(process_context, &self.game, output_writer)?,
            process_context.clock_and_entropy.clone(),
        );
        let mut orders_message_source =
            input::read_merged_source(process_context, &self.input, SizeLimit::MESSAGE)?;
        input::attach_move_files(
            process_context,
            &keyless_session.game,
            slice::from_mut(&mut orders_message_source),
            &self.attach,
        )?;
        let mut parsed_message = parse_message(&keyless_session.game, &orders_message_source)?;
        if keyless_session.game.has_dealer() {
            parsed_message.attach_slot_reader(&input::load_secrets_from_store(
                process_context,
                &keyless_session.game,
            )?);
        }
        if parsed_message.is_empty() && has_game_records(&orders_message_source) {
            return Err(CommandError::RecordsGivenAsOrders {
                input_name: orders_message_source.name,
            }
            .into());
        }
        let message_handling_options =
            Handling { correction_reason: None, pick: self.pick, orders_only: self.orders_only };
        let submit_options = SubmitOptions {
            message_handling_options,
            submit_mode: SubmitMode::ValidateOnly,
            ..SubmitOptions::default()
        };
        let submit_outcome = keyless_session.submit_messages(vec![parsed_message], submit_options);
        let submission_receipts = submit_outcome.error.map_or(Ok(submit_outcome.receipts), Err)?;
        let (game, open_turn) = (&keyless_session.game, keyless_session.game.turn());
        let receipt_to_json = |SubmissionReceipt {
                                   validated_submission: checked_submission,
                                   order_block,
                                   ..
                               }: &SubmissionReceipt| {
            json!({
                "ok": true,
                "faults": [],
                "turn": open_turn.number,
                "side": open_turn.seats()[checked_submission.seat_index].name,
                "read": {"input": order_block.extracted_source.name, "first": order_block.line_range.first, "last": order_block.line_range.last},
                "orders": checked_submission.orders,
                "luck": checked_submission.luck,
                "odds": output_writer.is_json().then(|| list_odds_lines(game, checked_submission)),
                "awaiting": list_awaited_seats(game),
            })
        };
        let mut result_json = receipt_to_json(&submission_receipts[0]);
        result_json["others"] = submission_receipts[1..].iter().map(receipt_to_json).collect();
        output_writer.write_json_or_document(&result_json, || {
            let mut document = Document::default();
            for submission_receipt in &submission_receipts {
                document.append(render_parsed_orders(game, &submission_receipt.validated_submission));
                document.add_text("This is only a check. Nothing was rolled or written.");
                describe_replaced_orders(game, submission_receipt)
                    .into_iter()
                    .chain(describe_ignored_files(game, submission_receipt))
                    .for_each(|warning| document.add_text(warning));
            }
            let (quoted_game_path, quoted_orders_path) = (quote_path(&self.game), quote_path(&self.input));
            let instruction_prefix = match open_turn.seats()[submission_receipts[0].validated_submission.seat_index].role {
                SeatRole::Guest if !game.is_practice() => "Once the host has this message, it runs",
                _ => "To give these orders, run",
            };
            let attach_flags = self.attach.iter().map(|attachment_path| format!(" --attach {}", quote_path(attachment_path)));
            let pick_flag = self.pick.map(|pick_argument| format!(" --pick {pick_argument}"));
            let suggested_command_suffix: String =
                attach_flags.chain(pick_flag).chain(self.orders_only.then(|| " --orders-only".into())).collect();
            let parsed_line_range_descriptions: Vec<_> =
                submission_receipts.iter().map(|submission_receipt| describe_lines_read_as_orders(game, submission_receipt)).collect();
            document.add_text(format!(
                "{} {} {instruction_prefix} `turnseal apply {quoted_game_path} {quoted_orders_path}{suggested_command_suffix}`.",
                parsed_line_range_descriptions.join(" "),
                describe_pending_actions(game)
            ));
            document
        })?;
        Ok(ExitStatus::Success)
    }
}
