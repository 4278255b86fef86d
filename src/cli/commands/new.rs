use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::key;
use crate::cli::armies::ArmyImportArgs;
use crate::cli::context::ProcessContext;
use crate::cli::output::OutputWriter;
use crate::cli::{CommandResult, ExitStatus, input, scenario};
use crate::format::{Deadline, SeatName};
use crate::input::DomainError;
use crate::session::Setup;
use crate::storage::GameFile;

/// The default grace period is the deadline period divided by this.
const DEADLINE_TO_GRACE_RATIO: u32 = 6;

#[derive(Args)]
#[command(
    group = ArgGroup::new("what").args(["rules", "scenario", "resume", "armies", "after"]).multiple(true).required(true),
    after_help = "Examples:
  turnseal new ford.turnseal --rules no-brain                        you referee
  turnseal new ford.turnseal --rules no-brain --as red               a duel
  turnseal new ford.turnseal --rules no-brain --as red --guest blue  you host
  turnseal new ford.turnseal --rules no-brain --seed x --bot blue    practice
  turnseal new hill.turnseal --after ford.turnseal                   a campaign"
)]
pub struct NewArgs {
    /// The game file to create; an existing file is never overwritten
    game: PathBuf,
    #[command(flatten)]
    scenario: scenario::ScenarioArgs,
    /// Continues another game from its last finished turn
    #[arg(long, value_name = "GAME", conflicts_with_all = ["rules", "scenario", "settings", "armies", "after"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    armies: ArmyImportArgs,
    /// The side that you play. Without it you are the referee
    #[arg(long = "as", value_name = "SEAT")]
    seat: Option<SeatName>,
    /// A side whose player sends its orders to you, and needs no program
    #[arg(long = "guest", value_name = "SIDE", value_delimiter = ',')]
    guests: Vec<SeatName>,
    /// A side that the bot plays
    #[arg(long = "bot", value_name = "SIDE", value_delimiter = ',')]
    bots: Vec<SeatName>,
    /// A player's name, for reports
    #[arg(long = "player", value_name = "SIDE=NAME", value_parser = parse_side_and_player_name)]
    players: Vec<(SeatName, String)>,
    /// Makes a practice game, whose dice all come from this text
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The time allowed for each turn's orders, such as 72h
    #[arg(long, value_name = "TIME", value_parser = input::parse_duration_seconds, conflicts_with = "seed")]
    deadline: Option<u32>,
    /// Extra time after the deadline, before a turn can be ruled missed [default: a sixth of the deadline]
    #[arg(long, value_name = "TIME", value_parser = input::parse_duration_seconds, requires = "deadline")]
    grace: Option<u32>,
}

fn parse_side_and_player_name(argument_text: &str) -> Result<(SeatName, String), DomainError> {
    let (side, player_name) = input::parse_key_value_argument(argument_text)?;
    Ok((side.parse()?, player_name))
}

impl NewArgs {
    pub fn run_new_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let Self {
            game: game_path,
            seat: own_seat,
            guests: guest_sides,
            bots: bot_sides,
            players: player_names,
            seed: practice_seed,
            ..
        } = self;
        input::require_distinct_flag_keys("--player", player_names.iter().map(|(side, _)| side))?;
        let deadline_settings = self.deadline.map(|period_seconds| Deadline {
            period_seconds,
            grace_seconds: self.grace.unwrap_or(period_seconds / DEADLINE_TO_GRACE_RATIO),
        });
        let game_setup = Setup {
            seat: own_seat,
            guests: guest_sides,
            bots: bot_sides,
            players: player_names,
            seed: practice_seed,
            deadline: deadline_settings,
        };
        let (store, resolved_game_path) =
            (process_context.get_store()?, process_context.resolve_path(&game_path));
        let game_session = match &self.resume {
            Some(previous_game_path) => {
                // The store may have more records of the previous game than its file does.
                let previous_session =
                    GameFile::open(&process_context.resolve_path(previous_game_path), store)?
                        .into_desk();
                if game_setup.seed.is_none() {
                    previous_session.require_unknown_dice()?;
                }
                game_setup.resume_with_clock_and_entropy(
                    &resolved_game_path,
                    &previous_session.game,
                    &process_context.clock_and_entropy,
                )?
            }
            None if self.armies.is_empty() => game_setup.start_with_environment(
                &resolved_game_path,
                &*self.scenario.load_engine(process_context)?,
                &process_context.clock_and_entropy,
            )?,
            None => self.armies.start_game_with_armies(
                process_context,
                &game_setup,
                &resolved_game_path,
                &self.scenario,
            )?,
        };
        let game_session = GameFile::create(&resolved_game_path, game_session, store)?.into_desk();
        output_writer.write_reports_from(&game_session.game, 0)?;
        key::suggest_key_backup(output_writer, &game_session, &game_path);
        Ok(ExitStatus::Success)
    }
}
