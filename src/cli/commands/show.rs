use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use crate::cli::context::ProcessContext;
use crate::cli::output::{OutputFormat, OutputWriter};
use crate::cli::{CommandResult, ExitStatus, input};
use crate::document::replace_unsafe_chars;
use crate::format::SeatName;
use crate::game::Game;
use crate::report::{PrivateView, View, create_private_view, describe_pending_actions};
use crate::session::{Desk, SlotReader};

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal show ford.turnseal --turn 7
  turnseal show ford.turnseal --forum phpbb -o post.txt
  turnseal show ford.turnseal --brief --width 40
  turnseal show ford.turnseal --side red
  turnseal show ford.turnseal -o board.png
  turnseal show ford.turnseal -o replay.html")]
pub struct ShowArgs {
    /// The game's file
    game: PathBuf,
    /// Prints this turn's report; 0 is the opening post
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Prints every report
    #[arg(long, conflicts_with = "turn")]
    all: bool,
    /// Prints this side's private view: its hand and its secret rolls
    #[arg(long, value_name = "S", conflicts_with = "all")]
    side: Option<SeatName>,
}

impl ShowArgs {
    pub fn run_show_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let game = input::read_game(process_context, &self.game, output_writer)?;
        let last_displayed_turn_number = self.turn.unwrap_or(game.log().closed());
        game.require_closed_turn(last_displayed_turn_number)?;
        if let Some(side_name) = &self.side {
            return print_private_view(
                process_context,
                output_writer,
                game,
                side_name,
                last_displayed_turn_number,
            );
        } else if output_writer.format == OutputFormat::Scenario {
            output_writer.write_raw_bytes(replace_unsafe_chars(
                &game.export_scenario_after(last_displayed_turn_number)?,
            ))?;
            output_writer.print_hint(&describe_pending_actions(&game));
        } else {
            output_writer.write_reports(
                &game,
                if self.all { 0 } else { last_displayed_turn_number },
                last_displayed_turn_number,
            )?;
        }
        Ok(ExitStatus::Success)
    }
}

fn print_private_view(
    process_context: &ProcessContext,
    output_writer: &OutputWriter,
    game: Game,
    side_name: &SeatName,
    turn_number: u32,
) -> CommandResult {
    #[derive(Serialize)]
    struct PublicAndPrivateViews {
        #[serde(flatten)]
        public_view: View,
        #[serde(flatten)]
        private_view: PrivateView,
    }
    let game_secrets = input::load_secrets_from_store(process_context, &game)?;
    let Desk { game, secrets, .. } =
        Desk::new(game, game_secrets, process_context.clock_and_entropy.clone());
    let private_view = create_private_view(
        &game,
        &SlotReader::new(&secrets),
        game.find_side(side_name)?,
        turn_number,
    )?;
    if output_writer.is_json() {
        let public_view = game
            .view(turn_number, turn_number)
            .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?;
        output_writer.write_json(&PublicAndPrivateViews { public_view, private_view })?;
    } else {
        output_writer.write_document(&private_view.document)?;
        output_writer.print_hint(&describe_pending_actions(&game));
    }
    Ok(ExitStatus::Success)
}
