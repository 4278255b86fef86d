use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::context::ProcessContext;
use crate::cli::error::CommandError;

use crate::cli::output::{OutputFormat, OutputWriter, quote_path};
use crate::cli::{CommandResult, ExitStatus, input, scenario};
use crate::document::Document;
use crate::game::{Error, Game};
use crate::input::SizeLimit;
use crate::report::{ExternalEvidenceComparison, render_order_form, render_passed_audit};
use crate::rules::Bot;
use crate::session::{Handling, Setup};
use crate::storage::{FilePermissions, GameFile, Store, disk};

const DEMO_FILE_NAME: &str = "demo.turnseal";

#[derive(Args)]
#[command(after_help = "Example:\n  turnseal demo --seed hastings --out demo")]
pub struct DemoArgs {
    #[command(flatten)]
    scenario: scenario::ScenarioArgs,
    /// The same seed gives the same game
    #[arg(long, value_name = "TEXT", default_value = "hastings")]
    seed: String,
    /// Saves the game and its orders in this directory
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The bot that plays both sides: `simple` or `strong`
    #[arg(long, value_name = "B", default_value = "simple", value_parser = input::parse_bot_name)]
    bot: Bot,
}

impl DemoArgs {
    pub fn run_demo_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let rules = self.scenario.load_engine(process_context)?;
        if !rules.get_info().is_wargame {
            return Err(CommandError::DemoUnsupportedByRuleSet {
                rule_set_name: rules.get_info().name,
            }
            .into());
        }
        let temp_directory = self.out.is_none().then(tempfile::tempdir).transpose();
        let temp_directory = temp_directory
            .map_err(|io_error| Error::from_file_write_error(&std::env::temp_dir(), io_error))?;
        let output_directory = self
            .out
            .as_deref()
            .or(temp_directory.as_ref().map(|temp_directory| temp_directory.path()))
            .unwrap_or(Path::new("."));
        let resolved_output_directory = process_context.resolve_path(output_directory);
        std::fs::create_dir_all(&resolved_output_directory)
            .map_err(|io_error| Error::from_file_write_error(output_directory, io_error))?;
        // A practice game never accesses its store.
        let (game_path, store) = (
            resolved_output_directory.join(DEMO_FILE_NAME),
            Store::with_environment(
                &resolved_output_directory,
                process_context.clock_and_entropy.clone(),
            ),
        );
        let game_session = Setup { seed: Some(self.seed), ..Setup::default() }
            .start_with_environment(&game_path, &*rules, &process_context.clock_and_entropy)?;
        let mut game = GameFile::create(&game_path, game_session, &store)?.into_desk().game;
        while let Some(&side) = game.sides_to_answer().first() {
            let open_turn = game.turn();
            let orders_path = output_directory.join(format!(
                "turn-{:03}-{}.yaml",
                open_turn.number,
                open_turn.seats()[game.get_seat_index(side)].name
            ));
            let orders_yaml =
                render_order_form(&game, side, Some(self.bot), &process_context.clock_and_entropy)?;
            let orders_write_result = disk::create_file_atomically(
                &process_context.resolve_path(&orders_path),
                orders_yaml.as_bytes(),
                FilePermissions::Default,
            );
            orders_write_result
                .map_err(|io_error| Error::from_file_write_error(&orders_path, io_error))?;
            let mut game_file = GameFile::open(&game_path, &store)?;
            game_file
                .apply(
                    &[input::read_merged_source(process_context, &orders_path, SizeLimit::ORDERS)?],
                    Handling::default(),
                )?
                .map_or(Ok(()), Err)?;
            game = game_file.into_desk().game;
        }
        let (game, file_audit) = Game::verify(&game_path)?;
        if output_writer.is_brief()
            || !matches!(
                output_writer.format,
                OutputFormat::Text | OutputFormat::Markdown | OutputFormat::Bbcode
            )
        {
            output_writer.write_reports_from(&game, 0)?;
        } else {
            let mut document = game
                .report(0, game.log().closed())
                .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?;
            document.append(render_passed_audit(
                &game,
                &file_audit,
                ExternalEvidenceComparison::default(),
            ));
            document.append(render_saved_game_hint(self.out.as_deref()));
            output_writer.write_document(&document)?;
        }
        Ok(ExitStatus::Success)
    }
}

fn render_saved_game_hint(output_directory: Option<&Path>) -> Document {
    let mut document = Document::default();
    document.add_text(match output_directory {
        Some(saved_game_directory) => format!(
            "The orders are saved with the game. To see where a die came from: `turnseal explain {} TURN.DIE`",
            quote_path(&saved_game_directory.join(DEMO_FILE_NAME))
        ),
        None => "To keep this game and its orders: `turnseal demo --out DIR`".into(),
    });
    document
}
