use std::fs::File;
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;

use crate::analysis::{self, OrganiserResultAward, RawGameFile};
use crate::cli::context::ProcessContext;
use crate::cli::error::ArgumentError;
use crate::cli::output::OutputWriter;
use crate::cli::{CommandResult, ExitStatus, input};
use crate::game::get_path_file_name;
use crate::input::{DomainError, ReadError, Source};
use crate::render::ExpectedPostTextRenderer;
use crate::report::StandingsReport;

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal standings *.turnseal
  turnseal standings *.turnseal --award ford.turnseal=red --format bbcode")]
pub struct StandingsArgs {
    /// The games' files
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
    /// Counts an abandoned game as a side's win, or as a `draw`. The table says so
    #[arg(long = "award", value_name = "GAME=SIDE", value_parser = parse_award_argument)]
    awards: Vec<OrganiserResultAward>,
    /// Saved threads or mails, to check that no resumed game dropped a posted message
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    against: Vec<PathBuf>,
}

fn parse_award_argument(argument_text: &str) -> Result<OrganiserResultAward, DomainError> {
    let (game_name_or_path, winning_side) =
        argument_text.rsplit_once('=').ok_or(ArgumentError::InvalidAwardSyntax)?;
    Ok(OrganiserResultAward {
        game_name_or_path: game_name_or_path.trim().into(),
        winning_side_or_draw: winning_side.parse()?,
    })
}

fn read_unparsed_game_file(working_directory: &Path, game_path: &Path) -> RawGameFile {
    let open_result = File::open(working_directory.join(game_path)).map_err(ReadError::Io);
    let read_result = open_result.and_then(|file_handle| Source::read_game_text(&file_handle));
    RawGameFile {
        path: game_path.display().to_string(),
        file_name: get_path_file_name(game_path),
        read_result,
    }
}

impl StandingsArgs {
    pub fn run_standings_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let working_directory = &process_context.working_directory;
        let game_files = self
            .games
            .par_iter()
            .map(|game_path| read_unparsed_game_file(working_directory, game_path))
            .collect();
        let thread = input::read_optional_thread(process_context, &self.against)?;
        let standings = analysis::Standings::from_game_files(
            game_files,
            &self.awards,
            thread.as_ref().map(|thread| (thread, &ExpectedPostTextRenderer as _)),
            |left_path, right_path| {
                same_file::is_same_file(
                    working_directory.join(left_path),
                    working_directory.join(right_path),
                )
                .unwrap_or(false)
            },
        )?;
        let standings_report = StandingsReport::new(&standings);
        output_writer
            .write_json_or_document(&standings_report, || standings_report.to_document())?;
        Ok(if standings.counted_games.is_empty() {
            ExitStatus::Failure
        } else {
            ExitStatus::Success
        })
    }
}
