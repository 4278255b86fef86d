use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::analysis::list_awaited_seats;
use crate::cli::context::ProcessContext;
use crate::cli::error::{ArgumentError, UsageError};
use crate::cli::output::OutputWriter;
use crate::cli::{CommandResult, ExitStatus, input};
use crate::format::{Ruling, SeatName, UnixTime};
use crate::game::{Error, Game};
use crate::input::SizeLimit;
use crate::report::get_pending_action_deadline;
use crate::session::Decision;
use crate::storage::GameFile;

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal ruling ford.turnseal miss red --why 'No word for a week'
  turnseal ruling ford.turnseal extend 48h --why 'Blue is travelling'
  turnseal ruling ford.turnseal rewind 5 --why 'I entered the wrong post'")]
pub struct RulingArgs {
    /// The game's file
    game: PathBuf,
    /// The kind of ruling
    #[arg(value_enum, ignore_case = true)]
    kind: RulingKind,
    /// The side, time, turn or file that this kind needs
    details: Vec<String>,
    /// The reason, which the report shows
    #[arg(long, value_name = "TEXT", value_parser = parse_ruling_reason)]
    why: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum RulingKind {
    /// SIDE: a late guest plays the default orders
    Miss,
    /// TIME | pause: adds a time such as 48h to the deadline, or stops the clock
    Extend,
    /// SIDE: takes a side out of the game
    Forfeit,
    /// Ends the game as a draw
    Draw,
    /// TURN: plays on from the position after that turn
    Rewind,
    // Not a doc comment, because rustdoc would parse the brackets as a link.
    #[value(help = "SIDE bot | SIDE [PLAYER]: gives a guest's seat to the bot, or a seat to a \
                    person")]
    Replace,
    /// FILE: plays on from a changed copy of `show --format scenario`
    Edit,
}

fn parse_ruling_reason(argument_text: &str) -> Result<String, ArgumentError> {
    let is_valid_length = (1..=1000).contains(&argument_text.trim().chars().count());
    is_valid_length.then(|| argument_text.into()).ok_or(ArgumentError::InvalidReasonLength)
}

impl RulingArgs {
    pub fn run_ruling_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let mut game_file = GameFile::open(
            &process_context.resolve_path(&self.game),
            process_context.get_store()?,
        )?;
        game_file
            .apply_decision(|game| self.parse_referee_decision(process_context, game), &self.why)?;
        let (last_reported_turn, game_session) =
            (game_file.last_reported_turn, game_file.into_desk());
        output_writer
            .write_reports_from(&game_session.game, last_reported_turn + 1)
            .map(|()| ExitStatus::Success)
    }

    fn parse_referee_decision(
        &self,
        process_context: &ProcessContext,
        game: &Game,
    ) -> Result<Decision, Error> {
        let parse_existing_side_name = |side_text: &str| {
            let side_name = side_text
                .parse::<SeatName>()
                .map_err(|error| UsageError::InvalidRulingArgument(error.into()))?;
            game.find_side(&side_name).map(|_| side_name)
        };
        let ruling_argument_tokens = self
            .details
            .iter()
            .map(String::as_str)
            .filter(|detail_word| !["to", "by", "turn"].contains(detail_word));
        let ruling = match (self.kind, &ruling_argument_tokens.collect::<Vec<_>>()[..]) {
            (RulingKind::Miss, [late_side]) => {
                return parse_existing_side_name(late_side).map(Decision::MissTurn);
            }
            (RulingKind::Miss, []) if let [awaited_seat] = &list_awaited_seats(game)[..] => {
                return Ok(Decision::MissTurn(awaited_seat.seat.clone()));
            }
            (RulingKind::Extend, [detail_word]) if detail_word.eq_ignore_ascii_case("pause") => {
                return Ok(Decision::ExtendDeadline(None));
            }
            (RulingKind::Extend, duration_tokens @ [_, ..]) => {
                let extension_seconds =
                    input::parse_duration_seconds(&duration_tokens.join(" "))
                        .map_err(|error| UsageError::InvalidRulingArgument(error.into()))?;
                let current_time = UnixTime::now(&process_context.clock_and_entropy);
                let extension_start_time = get_pending_action_deadline(game, current_time)
                    .into_iter()
                    .fold(current_time, UnixTime::max);
                return Ok(Decision::ExtendDeadline(Some(
                    extension_start_time.add_seconds(extension_seconds),
                )));
            }
            (RulingKind::Forfeit, [forfeiting_side]) => {
                Ruling::Forfeit { side: parse_existing_side_name(forfeiting_side)? }
            }
            (RulingKind::Draw, []) => Ruling::Draw,
            (RulingKind::Rewind, [target_turn]) if let Ok(target_turn) = target_turn.parse() => {
                Ruling::Rewind { target_turn }
            }
            (RulingKind::Replace, [replaced_side, player_name_tokens @ ..]) => {
                let player_name = Some(player_name_tokens.join(" "))
                    .filter(|player_name| !player_name.is_empty());
                let is_bot = player_name
                    .as_ref()
                    .is_some_and(|player_name| player_name.eq_ignore_ascii_case("bot"));
                Ruling::Replace {
                    side: parse_existing_side_name(replaced_side)?,
                    is_bot,
                    player: player_name.filter(|_| !is_bot),
                }
            }
            (RulingKind::Edit, [scenario_path]) => crate::session::read_edit_ruling(
                game,
                &input::read_merged_source(
                    process_context,
                    Path::new(scenario_path),
                    SizeLimit::MESSAGE,
                )?,
            )?,
            (ruling_kind, _) => {
                let clap_possible_value = ruling_kind.to_possible_value().unwrap_or_default();
                let syntax_help = clap_possible_value.get_help().unwrap_or_default().to_string();
                return Err(UsageError::InvalidRulingSyntax {
                    ruling_name: clap_possible_value.get_name().into(),
                    syntax_help,
                }
                .into());
            }
        };
        Ok(Decision::Ruling(ruling))
    }
}
