use std::path::PathBuf;

use clap::{ArgGroup, Args};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::ThreadPoolBuilder;

use crate::analysis::SimulationParameters;
use crate::cli::context::ProcessContext;
use crate::cli::error::{ArgumentError, CommandError};
use crate::cli::output::OutputWriter;
use crate::cli::{CommandResult, ExitStatus, input, scenario};
use crate::format::{RawJson, SeatName};
use crate::game::{Error, Game, find_side_id};
use crate::input::{DomainError, Source};
use crate::rules::{Bot, Engine, SimulationConfig};
use crate::session::{apply_game_revision_and_armies, format_scenario_without_armies};

const DEFAULT_BATTLE_COUNT: u64 = 1000;
/// A strong bot takes far longer to choose its orders.
const DEFAULT_STRONG_BOT_BATTLE_COUNT: u64 = 100;
const MAX_BATTLE_COUNT: u64 = 1_000_000_000;
const MAX_THREAD_COUNT: u64 = 256;

#[derive(Args)]
#[command(
    group = ArgGroup::new("what").args(["rules", "scenario", "game"]).multiple(true).required(true),
    after_help = "Examples:
  turnseal simulate --rules no-brain --set retreat-on=4
  turnseal simulate --scenario roses --bot red=strong
  turnseal simulate ford.turnseal"
)]
pub struct SimulateArgs {
    /// Starts each battle from this game's last finished turn
    #[arg(conflicts_with_all = ["rules", "scenario"])]
    game: Option<PathBuf>,
    #[command(flatten)]
    scenario: scenario::ScenarioArgs,
    /// The number of battles [default: 1000, or 100 with a strong bot]
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_bounded_count(text, MAX_BATTLE_COUNT))]
    battles: Option<u64>,
    /// The same seed gives the same results
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// `simple` or `strong` for both sides, or `red=strong` for one [default: simple]
    #[arg(long = "bot", value_name = "B", value_delimiter = ',', value_parser = parse_bot_assignment)]
    bots: Vec<(Option<SeatName>, Bot)>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_bounded_count(text, MAX_THREAD_COUNT))]
    threads: Option<u64>,
}

fn parse_bounded_count(argument_text: &str, max_count: u64) -> Result<u64, ArgumentError> {
    let parsed_count =
        argument_text.parse().ok().filter(|parsed_count| (1..=max_count).contains(parsed_count));
    parsed_count.ok_or(ArgumentError::InvalidNumber { max_value: max_count })
}

fn parse_bot_assignment(argument_text: &str) -> Result<(Option<SeatName>, Bot), DomainError> {
    match input::parse_key_value_argument(argument_text) {
        Ok((side, bot_name)) => Ok((Some(side.parse()?), input::parse_bot_name(&bot_name)?)),
        Err(_) => Ok((
            None,
            input::parse_bot_name(argument_text)
                .map_err(|_| ArgumentError::InvalidBotAssignment)?,
        )),
    }
}

impl SimulateArgs {
    pub fn run_simulate_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let Some(game_path) = &self.game else {
            let rules = self.scenario.load_engine(process_context)?;
            let scenario_name = self.scenario.scenario.as_deref();
            return self.simulate_and_print_statistics(
                process_context,
                output_writer,
                scenario_name.unwrap_or(rules.get_info().scenarios[0].name),
                &*rules,
                None,
            );
        };
        let game_path_text = game_path.to_string_lossy();
        let has_yaml_extension = game_path
            .extension()
            .is_some_and(|extension| extension == "yaml" || extension == "yml");
        let game = Game::read(&process_context.resolve_path(game_path)).map_err(|error| {
            if has_yaml_extension
                || crate::rulesets::find_built_in_scenario(&game_path_text).is_some()
            {
                CommandError::ScenarioGivenAsGame { scenario_path: game_path.clone() }.into()
            } else {
                error
            }
        })?;
        let (rules, start_position) = game.get_simulation_start()?;
        let scenario_label = match start_position {
            Some(_) => format!("{} after turn {}", game.name(), game.log().closed()),
            None => format!("{} from its scenario, as it is not yet set up", game.name()),
        };
        if self.scenario.settings.is_empty() {
            return self.simulate_and_print_statistics(
                process_context,
                output_writer,
                &scenario_label,
                rules,
                start_position,
            );
        }
        let game_scenario_source = Source::new(
            format!("the scenario of {}", game.name()),
            format_scenario_without_armies(&game)?,
        );
        let rules_with_overrides =
            self.scenario.parse_scenario_with_overrides(&game_scenario_source)?;
        self.simulate_and_print_statistics(
            process_context,
            output_writer,
            &scenario_label,
            &*apply_game_revision_and_armies(&game, &*rules_with_overrides)?,
            start_position,
        )
    }

    fn simulate_and_print_statistics(
        &self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
        scenario_label: &str,
        rules: &dyn Engine,
        start_position: Option<&RawJson>,
    ) -> CommandResult {
        let side_bots = &self.assign_bots(rules.sides())?;
        let default_battle_count = if side_bots.contains(&Bot::Strong) {
            DEFAULT_STRONG_BOT_BATTLE_COUNT
        } else {
            DEFAULT_BATTLE_COUNT
        };
        let battle_count = self.battles.unwrap_or(default_battle_count);
        let simulation_parameters = SimulationParameters {
            rules_engine: rules,
            simulation_config: SimulationConfig {
                start_position,
                bots_by_side: side_bots,
                seed: self.seed,
            },
            battle_count,
        };
        let thread_pool =
            ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize).build();
        let thread_pool = thread_pool.map_err(CommandError::ThreadPoolBuildFailed)?;
        let progress_bar = if process_context.stderr.is_terminal {
            create_progress_bar(battle_count)
        } else {
            ProgressBar::hidden()
        };
        let simulation_result = thread_pool.install(move || {
            simulation_parameters.simulate_battles(|batch_size| progress_bar.inc(batch_size))
        });
        let statistics = simulation_result?;
        let option_override_labels = self
            .scenario
            .settings
            .iter()
            .map(|(option_name, option_value)| format!(", {option_name}={option_value}"));
        let report_title = format!(
            "{scenario_label}{} · {}",
            option_override_labels.collect::<String>(),
            rules.get_info().title
        );
        output_writer
            .write_json_or_document(&statistics, || statistics.to_document(&report_title))?;
        Ok(ExitStatus::Success)
    }

    /// Returns each side's bot. An assignment to one side overrides an assignment to all.
    fn assign_bots(&self, side_names: &[SeatName]) -> Result<Vec<Bot>, Error> {
        for side in self.bots.iter().filter_map(|(side, _)| side.as_ref()) {
            find_side_id(side_names, side)?;
        }
        let find_assigned_bot = |side: Option<&SeatName>| {
            let mut matching_bot_arguments = self
                .bots
                .iter()
                .filter(|bot_assignment| bot_assignment.0.as_ref() == side)
                .map(|bot_assignment| bot_assignment.1);
            let first_matching_bot = matching_bot_arguments.next();
            matching_bot_arguments
                .all(|assigned_bot| Some(assigned_bot) == first_matching_bot)
                .then_some(first_matching_bot)
                .ok_or(CommandError::ConflictingBots)
        };
        side_names
            .iter()
            .map(|side| {
                Ok(find_assigned_bot(Some(side))?.or(find_assigned_bot(None)?).unwrap_or_default())
            })
            .collect()
    }
}

/// The bar is drawn on standard error, and cleared when it is dropped.
fn create_progress_bar(battle_count: u64) -> ProgressBar {
    let progress_style = ProgressStyle::with_template("{wide_bar} {pos}/{len} battles, {eta} left");
    let progress_bar = ProgressBar::new(battle_count).with_finish(ProgressFinish::AndClear);
    progress_bar.with_style(progress_style.expect("the template is well formed"))
}
