use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::analysis::list_awaited_seats;
use crate::cli::context::ProcessContext;
use crate::cli::error::CommandError;
use crate::cli::output::{OutputFormat, OutputWriter};
use crate::cli::{CommandResult, ExitStatus, input};
use crate::format::packet;

use crate::report::describe_pending_actions;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  turnseal send ford.turnseal\n  turnseal send ford.turnseal -o ford.zip\nThe receiver saves the message or the archive, and runs:\n  turnseal apply ford.turnseal message.txt"
)]
pub struct SendArgs {
    /// The game's file
    game: PathBuf,
    /// Includes every turn from this one; 0 is the whole game
    #[arg(long, value_name = "TURN")]
    from: Option<u32>,
}

impl SendArgs {
    pub fn run_send_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let game = input::read_game(process_context, &self.game, output_writer)?;
        if output_writer.format == OutputFormat::Zip {
            return output_writer.write_game_archive(&game).map(|()| ExitStatus::Success);
        }
        game.require_closed_turn(self.from.unwrap_or(0).saturating_sub(1))?;
        let uncompressed_byte_count = (self.from.into_iter())
            .flat_map(|first_turn| first_turn..=game.log().closed() + 1)
            .map(|turn_number| game.log().get_turn_text(turn_number).len())
            .sum();
        if uncompressed_byte_count > packet::MAX_DECOMPRESSED_BYTES_PER_INPUT {
            return Err(CommandError::PacketTooLarge { byte_count: uncompressed_byte_count }.into());
        }
        let records_text = game
            .select_packet_lines(self.from)
            .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?;
        if records_text.is_empty() {
            let pending_actions_text = describe_pending_actions(&game);
            return Err(CommandError::NoRecordsToSend { pending_actions_text }.into());
        }
        let packet_text = packet::encode_packet(&records_text);
        if output_writer.is_json() {
            output_writer.write_json(&json!({"packet": packet_text, "records": records_text.lines().count(), "awaiting": list_awaited_seats(&game)}))?;
        } else {
            output_writer.write_copyable_text(&packet_text)?;
            output_writer.print_hint(&format!(
                "Paste all of that. Its receiver saves the message and runs `turnseal apply {} MESSAGE`. {}",
                game.get_shell_quoted_file_name(),
                describe_pending_actions(&game)
            ));
        }
        Ok(ExitStatus::Success)
    }
}
