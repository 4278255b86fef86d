use std::path::PathBuf;

use clap::Args;

use crate::analysis::explain_dice;
use crate::cli::context::ProcessContext;
use crate::cli::error::ArgumentError;
use crate::cli::output::OutputWriter;
use crate::cli::{CommandResult, ExitStatus};
use crate::game::Game;
use crate::report::{describe_pending_actions, render_dice_explanation};

#[derive(Args)]
#[command(after_help = "Example:\n  turnseal explain ford.turnseal 7.3")]
pub struct ExplainArgs {
    /// The game's file
    game: PathBuf,
    /// A turn, or a die as the combat log numbers it
    #[arg(value_name = "TURN[.DIE]", value_parser = parse_die_reference)]
    which: (u32, Option<usize>),
}

fn parse_die_reference(argument_text: &str) -> Result<(u32, Option<usize>), ArgumentError> {
    let (turn_text, die_text) = argument_text
        .split_once('.')
        .map_or((argument_text, None), |(turn_text, die_text)| (turn_text, Some(die_text)));
    // The combat log labels a range of dice as 7.1-4; explaining the whole turn covers that range.
    let die_text = die_text.filter(|die_text| !die_text.contains('-'));
    let parse_result = turn_text
        .parse()
        .and_then(|turn_number| Ok((turn_number, die_text.map(str::parse).transpose()?)));
    parse_result.map_err(|_| ArgumentError::InvalidDieReference)
}

impl ExplainArgs {
    pub fn run_explain_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let game = Game::read(&process_context.resolve_path(&self.game))?;
        let explanation = explain_dice(&game, self.which.0, self.which.1)?;
        output_writer.write_json_or_document(&explanation, || {
            let mut document = render_dice_explanation(&game, &explanation);
            document.add_text(describe_pending_actions(&game));
            document
        })?;
        Ok(ExitStatus::Success)
    }
}
