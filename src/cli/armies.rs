//! The arguments that import armies from earlier games.

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::ProcessContext;
use super::error::{ArgumentError, CommandError};
use super::{input, scenario};
use crate::format::SeatName;
use crate::game::{Error, Game};
use crate::input::{DomainError, Source};
use crate::session::{ArmyImport, Desk, Reinforcements, Setup, format_scenario_without_armies};

#[derive(Args)]
#[group(skip)]
pub struct ArmyImportArgs {
    /// Gives a side the survivors of a side in a finished game
    #[arg(long = "army", value_name = "SIDE=GAME:SIDE", value_parser = parse_army_argument, group = "carried")]
    armies: Vec<(SeatName, PathBuf, SeatName)>,
    /// Brings both armies from a finished game, on the same sides
    #[arg(long, value_name = "GAME", group = "carried")]
    after: Option<PathBuf>,
    /// How many of the scenario's pieces join each carried army, or with `red=3` one of them
    /// [default: all of a scenario file's, and otherwise a quarter]
    #[arg(long, value_name = "N|all", value_delimiter = ',', value_parser = parse_reinforcement_limit_argument, requires = "carried")]
    reinforcements: Vec<(Option<SeatName>, Reinforcements)>,
}

/// Parses `red=ford.turnseal:blue`. Without the last part, the army keeps its side.
fn parse_army_argument(argument_text: &str) -> Result<(SeatName, PathBuf, SeatName), DomainError> {
    let (side, army_source_text) = input::parse_key_value_argument(argument_text)
        .map_err(|_| ArgumentError::InvalidArmySyntax)?;
    let target_side: SeatName = side.parse()?;
    // A path may itself contain a colon, as one with a drive letter does.
    let source_game_path_and_side =
        army_source_text.rsplit_once(':').and_then(|(source_game_path, source_side)| {
            Some((source_game_path, source_side.parse().ok()?))
        });
    let (source_game_path, source_side) =
        source_game_path_and_side.unwrap_or((&army_source_text, target_side.clone()));
    Ok((target_side, source_game_path.into(), source_side))
}

fn parse_reinforcement_limit_argument(
    argument_text: &str,
) -> Result<(Option<SeatName>, Reinforcements), DomainError> {
    let (side, amount_text) = argument_text
        .split_once('=')
        .map_or((None, argument_text), |(side, amount_text)| (Some(side), amount_text));
    let reinforcement_limit = match &*amount_text.trim().to_lowercase() {
        "all" => Reinforcements::All,
        "none" => Reinforcements::UpTo(0),
        count_text => Reinforcements::UpTo(
            count_text.parse().map_err(|_| ArgumentError::InvalidReinforcements)?,
        ),
    };
    Ok((side.map(str::parse).transpose()?, reinforcement_limit))
}

impl ArmyImportArgs {
    pub fn is_empty(&self) -> bool {
        self.armies.is_empty() && self.after.is_none()
    }

    /// Starts a game between these armies. With no scenario chosen, it uses the first game's map.
    pub fn start_game_with_armies(
        &self,
        process_context: &ProcessContext,
        game_setup: &Setup,
        game_path: &Path,
        scenario_args: &scenario::ScenarioArgs,
    ) -> Result<Desk, Error> {
        let reinforced_sides = self
            .reinforcements
            .iter()
            .map(|(side, _)| side.as_ref().map_or("every side", SeatName::as_str));
        input::require_distinct_flag_keys("--reinforcements", reinforced_sides)?;
        let source_paths = self
            .after
            .iter()
            .chain(self.armies.iter().map(|(_, source_game_path, _)| source_game_path));
        let source_games = source_paths
            .map(|source_game_path| {
                Ok(Game::verify(&process_context.resolve_path(source_game_path))?.0)
            })
            .collect::<Result<Vec<_>, Error>>()?;
        let rules = if scenario_args.rules.is_some() || scenario_args.scenario.is_some() {
            scenario_args.load_engine(process_context)?
        } else {
            let inherited_scenario_label = format!("the scenario of {}", source_games[0].name());
            scenario_args.parse_scenario_with_overrides(&Source::new(
                inherited_scenario_label,
                format_scenario_without_armies(&source_games[0])?,
            ))?
        };
        let requested_armies: Vec<_> = match self.after {
            Some(_) => rules.sides().iter().map(|side| (side, &source_games[0], side)).collect(),
            None => self
                .armies
                .iter()
                .zip(&source_games)
                .map(|(army_argument, source_game)| {
                    (&army_argument.0, source_game, &army_argument.2)
                })
                .collect(),
        };
        let mut explicitly_reinforced_sides =
            self.reinforcements.iter().filter_map(|(side, _)| side.as_ref());
        if let Some(side) = explicitly_reinforced_sides
            .find(|side| requested_armies.iter().all(|requested_army| requested_army.0 != *side))
        {
            return Err(CommandError::NoArmyToReinforce { side: side.clone() }.into());
        }
        // A built-in scenario lists complete armies, which would far outnumber the survivors.
        let is_custom_scenario = scenario_args.scenario.as_deref().is_some_and(|scenario_name| {
            crate::rulesets::find_built_in_scenario(scenario_name).is_none()
        });
        let default_reinforcements =
            if is_custom_scenario { Reinforcements::All } else { Reinforcements::Quarter };
        let find_reinforcements = |reinforced_side: Option<&SeatName>| {
            self.reinforcements
                .iter()
                .rfind(|reinforcement_argument| {
                    reinforcement_argument.0.as_ref() == reinforced_side
                })
                .map(|reinforcement_argument| reinforcement_argument.1)
        };
        let army_imports =
            requested_armies.into_iter().map(|(side, source_game, source_side)| ArmyImport {
                side: side.clone(),
                source_game,
                source_side: source_side.clone(),
                reinforcements: find_reinforcements(Some(side))
                    .or(find_reinforcements(None))
                    .unwrap_or(default_reinforcements),
            });
        game_setup.create_game_with_armies(
            game_path,
            &*rules,
            &army_imports.collect::<Vec<_>>(),
            &process_context.clock_and_entropy,
        )
    }
}
