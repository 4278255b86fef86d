//! One file for each command.

mod apply;
mod check;
mod checker;
mod completions;
mod demo;
mod explain;
mod form;
mod join;
#[cfg(feature = "judge")]
mod judge;
mod key;
mod new;
mod odds;
mod roll;
mod rules;
mod ruling;
mod send;
mod show;
mod simulate;
mod standings;
mod stats;
mod verify;
mod verify_rolls;

use clap::Subcommand;

use super::CommandResult;
use super::context::ProcessContext;
use super::error::UsageError;
use super::output::{OutputFormat, OutputWriter};

// Only the chosen command's arguments are built, since a short command's time is mostly start-up.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Plays a game between two bots, prints its reports and verifies it
    Demo(demo::DemoArgs),
    /// Makes one verifiable roll for any game, with an opponent's words or a public beacon
    Roll(roll::RollArgs),
    /// Lists the rule sets with their options and scenarios
    Rules(rules::RulesArgs),
    /// Starts a game, named after its file, and prints the opening post
    New(new::NewArgs),
    /// Joins a game that has no referee
    Join(join::JoinArgs),
    /// Prints an order form to fill in, or writes a page for tapping out orders on the board
    Form(form::FormArgs),
    /// Checks orders for errors, and shows their odds. Rolls no dice
    Check(check::CheckArgs),
    /// Plays orders, or merges another player's copy, and prints the new reports
    Apply(apply::ApplyArgs),
    /// Prints the latest report, or an earlier one
    Show(show::ShowArgs),
    /// Prints the newest records as text to paste, or zips the game file for a forum
    Send(send::SendArgs),
    /// Checks every die, turn and signature in a game, or the single rolls in a thread. Anyone can run it
    Verify(verify::VerifyArgs),
    /// Explains what a die was for, where it came from and how to check it by hand
    Explain(explain::ExplainArgs),
    /// Prints dice statistics: each side's actual and expected results
    Stats(stats::StatsArgs),
    /// Writes a web page that checks a game file, a report or a roll, and makes beacon rolls
    Checker(checker::CheckerPageArgs),
    /// Makes a referee's ruling
    Ruling(ruling::RulingArgs),
    /// Referees every game in a directory by mail or on Discord, unattended
    #[cfg(feature = "judge")]
    Judge(judge::JudgeArgs),
    /// Prints the exact odds of a dice expression, with a histogram
    Odds(odds::OddsArgs),
    /// Simulates battles between bots, to test a scenario or a position
    Simulate(simulate::SimulateArgs),
    /// Verifies some games, and prints their campaign or league table
    Standings(standings::StandingsArgs),
    /// Backs up your key for a game, or moves it to another machine
    #[command(subcommand)]
    Key(key::KeyCommand),
    /// Prints a script that lets your shell complete commands and flags
    Completions(completions::CompletionsArgs),
}

impl Command {
    pub fn find_usage_error(&self, output_writer: &OutputWriter) -> Option<UsageError> {
        use Command::{Apply, Check, Demo, Join, Key, New, Ruling, Send, Show};
        let prints_reports =
            matches!(self, Apply(_) | Demo(_) | Join(_) | New(_) | Ruling(_) | Show(_));
        let output_format = output_writer.format;
        match (self, output_format) {
            _ if output_writer.is_brief() && !prints_reports => {
                Some(UsageError::BriefFlagWithoutReport)
            }
            (Send(_), OutputFormat::Zip) => None,
            (_, OutputFormat::Zip) => Some(UsageError::ZipWithoutSendCommand),
            (Show(_), _) | (_, OutputFormat::Text | OutputFormat::Json) => None,
            (_, OutputFormat::Scenario) => Some(UsageError::ScenarioFormatWithoutShowCommand),
            #[cfg(feature = "judge")]
            (Self::Judge(_), _) => Some(UsageError::UnsupportedFormat { command_name: "judge" }),
            (Key(_), _) => Some(UsageError::UnsupportedFormat { command_name: "key" }),
            (Apply(_) | Check(_) | Demo(_) | Join(_) | New(_) | Ruling(_), _) => None,
            _ => output_format.is_picture().then_some(UsageError::CommandCannotDrawPicture),
        }
    }

    /// `simulate` has a progress bar of its own, and `roll` and a running judge mostly wait.
    pub fn needs_progress_indicator(&self) -> bool {
        match self {
            Self::Simulate(_) | Self::Roll(_) => false,
            #[cfg(feature = "judge")]
            Self::Judge(judge_args) => judge_args.once,
            _ => true,
        }
    }

    pub fn dispatch_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        match self {
            Self::Demo(demo_args) => demo_args.run_demo_command(process_context, output_writer),
            Self::Roll(roll_args) => roll_args.run_roll_command(process_context, output_writer),
            Self::Rules(rules_args) => rules_args.run_rules_command(process_context, output_writer),
            Self::New(new_game_args) => {
                new_game_args.run_new_command(process_context, output_writer)
            }
            Self::Join(join_args) => join_args.run_join_command(process_context, output_writer),
            Self::Form(form_args) => form_args.run_form_command(process_context, output_writer),
            Self::Check(check_args) => check_args.run_check_command(process_context, output_writer),
            Self::Apply(apply_args) => apply_args.run_apply_command(process_context, output_writer),
            Self::Show(show_args) => show_args.run_show_command(process_context, output_writer),
            Self::Send(send_args) => send_args.run_send_command(process_context, output_writer),
            Self::Verify(verify_args) => {
                verify_args.run_verify_command(process_context, output_writer)
            }
            Self::Explain(explain_args) => {
                explain_args.run_explain_command(process_context, output_writer)
            }
            Self::Stats(stats_args) => stats_args.run_stats_command(process_context, output_writer),
            Self::Ruling(ruling_args) => {
                ruling_args.run_ruling_command(process_context, output_writer)
            }
            Self::Simulate(simulate_args) => {
                simulate_args.run_simulate_command(process_context, output_writer)
            }
            Self::Standings(standings_args) => {
                standings_args.run_standings_command(process_context, output_writer)
            }
            #[cfg(feature = "judge")]
            Self::Judge(judge_args) => judge_args.run_judge_command(process_context, output_writer),
            Self::Odds(odds_args) => odds_args.run_odds_command(output_writer),
            Self::Key(key_command) => key_command.run_key_command(process_context, output_writer),
            Self::Completions(completions_args) => {
                completions_args.run_completions_command(output_writer)
            }
            Self::Checker(checker_args) => checker_args.run_checker_command(output_writer),
        }
    }
}
