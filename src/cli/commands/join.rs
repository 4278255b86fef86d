use std::path::PathBuf;

use clap::Args;

use super::key;
use crate::cli::context::ProcessContext;
use crate::cli::output::OutputWriter;
use crate::cli::{CommandResult, ExitStatus};
use crate::format::SeatName;
use crate::report::render_next_step_hint;
use crate::storage::GameFile;

#[derive(Args)]
#[command(after_help = "Example:\n  turnseal join ford.turnseal --as blue --player Bea")]
pub struct JoinArgs {
    /// The game's file
    game: PathBuf,
    /// Your side
    #[arg(long = "as", value_name = "SEAT")]
    seat: SeatName,
    /// Your name, for reports
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl JoinArgs {
    pub fn run_join_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        // `new` accepts `--player blue=Bea`, so users will write that here too.
        let player_name =
            self.player.as_deref().map(|player_argument| match player_argument.split_once('=') {
                Some((side, player_name)) if side.parse().as_ref() == Ok(&self.seat) => player_name,
                _ => player_argument,
            });
        let mut game_file = GameFile::open_for_join(
            &process_context.resolve_path(&self.game),
            process_context.get_store()?,
        )?;
        game_file.desk.join_game(&self.seat, player_name)?;
        game_file.desk.advance()?;
        game_file.save()?;
        let game_session = game_file.into_desk();
        output_writer.write_reports_from(&game_session.game, 0)?;
        key::suggest_key_backup(output_writer, &game_session, &self.game);
        render_next_step_hint(&game_session.game, &game_session.list_own_seats())
            .inspect(|hint| output_writer.print_hint(hint));
        Ok(ExitStatus::Success)
    }
}
