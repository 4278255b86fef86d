use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use crate::analysis::{DiceStatisticsAccumulator, Thread};
use crate::cli::context::ProcessContext;
use crate::cli::output::OutputWriter;
use crate::cli::roll_input::{BeaconArgs, try_read_as_roll_thread};
use crate::cli::{CommandResult, ExitStatus};
use crate::document::{Document, DocumentBlock, format_count};
use crate::game::{Error, Game};
use crate::report::{RollStatisticsReport, describe_pending_actions, get_practice_warning};

#[derive(Args)]
#[command(after_help = "Examples:
  turnseal stats ford.turnseal
  turnseal stats league/*.turnseal
  turnseal stats thread-with-rolls.txt")]
pub struct StatsArgs {
    /// Each is verified first. Sides with the same player's name are added together. Or threads and
    /// mailboxes with the tickets of `turnseal roll`
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    beacon_args: BeaconArgs,
}

impl StatsArgs {
    pub fn run_stats_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let audited_games = match self.load_audited_games(process_context) {
            Ok(loaded_games) => loaded_games,
            Err(error) => {
                let roll_thread = try_read_as_roll_thread(process_context, &self.games, &error)?;
                return self.print_roll_statistics(
                    process_context,
                    output_writer,
                    &roll_thread.ok_or(error)?,
                );
            }
        };
        let mut statistics_accumulator = DiceStatisticsAccumulator::default();
        audited_games.iter().try_for_each(|game| statistics_accumulator.add_game_rolls(game))?;

        let (dice_statistics, total_turn_count) = (
            statistics_accumulator.compute_statistics(),
            audited_games.iter().map(|game| game.log().closed()).sum::<u32>(),
        );
        let practice_warning =
            audited_games.iter().find_map(|game| get_practice_warning(game.header()));
        let mut result_json = json!(dice_statistics);
        (result_json["games"], result_json["turns"], result_json["warning"]) =
            (audited_games.len().into(), total_turn_count.into(), practice_warning.into());
        output_writer.write_json_or_document(&result_json, || {
            let (mut document, turn_count_text) =
                (Document::default(), format_count(total_turn_count, "turn", "turns"));
            let games_label = match &audited_games[..] {
                [game] => game.name().into(),
                _ => format_count(audited_games.len(), "game", "games"),
            };
            document.add_block(DocumentBlock::Title(format!(
                "{games_label} · dice statistics for {turn_count_text}"
            )));
            document.blocks.extend(
                practice_warning.map(|warning_text| DocumentBlock::Warning(warning_text.into())),
            );
            if audited_games.len() < self.games.len() {
                document.add_text(
                    "A game that was given more than once is counted once, from its longest copy.",
                );
            }
            document.append(dice_statistics.to_document());
            if self.games.len() == 1 {
                document.add_text(describe_pending_actions(&audited_games[0]));
            }
            document
        })?;
        Ok(ExitStatus::Success)
    }

    fn print_roll_statistics(
        &self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
        thread: &Thread,
    ) -> CommandResult {
        let roll_audit = self.beacon_args.audit_rolls(process_context, output_writer, thread);
        let statistics_report = RollStatisticsReport::new(&roll_audit);
        output_writer
            .write_json_or_document(&statistics_report, || statistics_report.to_document())?;
        Ok(ExitStatus::Success)
    }

    /// Audits the games, and returns the longest copy of each. Fails on the first invalid file.
    fn load_audited_games(&self, process_context: &ProcessContext) -> Result<Vec<Game>, Error> {
        let game_paths: Vec<_> =
            self.games.iter().map(|game_path| process_context.resolve_path(game_path)).collect();
        let audit_results: Vec<_> =
            game_paths.par_iter().map(|game_path| Game::verify(game_path)).collect();
        let mut audited_copies = audit_results.into_iter().collect::<Result<Vec<_>, _>>()?;
        audited_copies.sort_by_key(|(game, _)| game.log().closed());
        let id_and_game_pairs =
            audited_copies.into_iter().map(|(game, _)| (game.log().game_id(), game));
        Ok(id_and_game_pairs.collect::<BTreeMap<_, _>>().into_values().collect())
    }
}
