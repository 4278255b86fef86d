//! The errors of the command line, and the message for each.

use std::io;
use std::path::PathBuf;

use crate::dice::{NotationError, OddsError};
use crate::format::SeatName;
use crate::game::Error;
use crate::input::{Diagnostic, DomainError, DomainErrorKind};

const CHANGES_SAVED_NOTICE: &str =
    "Any change to the game was saved, and `turnseal show` prints it";

/// An invalid value for one argument. The argument parser names the argument and the value.
#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    #[error("write a name, `=` and a value")]
    InvalidKeyValuePair,
    #[error("the bots are `simple` and `strong`")]
    UnknownBot,
    #[error("{}, and `red=strong` sets one side's", Self::UnknownBot)]
    InvalidBotAssignment,
    #[error("write it as red=ford.turnseal:blue")]
    InvalidArmySyntax,
    #[error("write a number, or `all`")]
    InvalidReinforcements,
    #[error("write a turn such as 7, or one die such as 7.3")]
    InvalidDieReference,
    #[error("give a reason of 1 to 1,000 characters")]
    InvalidReasonLength,
    #[error("write a whole number from 1 to {max_value}")]
    InvalidNumber { max_value: u64 },
    #[error("write a game, `=` and the side that wins")]
    InvalidAwardSyntax,
    #[error("write an address such as bea@example.org")]
    InvalidEmailAddress,
    #[error("write a web address that begins with https://")]
    InvalidUrl,
    #[error("write a relay's address, such as https://api.drand.sh")]
    InvalidRelayUrl,
    #[error("write a time with its unit, such as 45s, 2m or 1h")]
    InvalidDelay,
    #[error("write the round's signature, which has 96 hex digits")]
    InvalidRoundSignature,
}

/// Arguments that the parser accepts, but that are invalid together. The exit status is 2.
#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error("only `show` has the format `scenario`")]
    ScenarioFormatWithoutShowCommand,
    #[error("`{command_name}` writes only text or JSON")]
    UnsupportedFormat { command_name: &'static str },
    #[error("this command has no board to draw; `show` and `check` draw a game's")]
    CommandCannotDrawPicture,
    #[error("a terminal cannot show a PNG; add `-o board.png`")]
    PngOnTerminal,
    #[error(
        "`-o` cannot write that kind of file. Pictures are .png or .svg, and the rest .txt, .md, .bbcode, .html, .eml or .json"
    )]
    UnsupportedOutputExtension,
    #[error("`{flag_name}` is for text, markdown and bbcode")]
    PostStyleFlagWithoutMarkup { flag_name: &'static str },
    #[error("`--brief` is for the commands that print a turn's report")]
    BriefFlagWithoutReport,
    #[error("only `send` writes a zip archive: `turnseal send GAME -o game.zip`")]
    ZipWithoutSendCommand,
    #[error("a zip archive needs a file name; add `-o game.zip`")]
    ZipWithoutOutputFile,
    #[error("`--to` is for `--format eml`, and for an order page")]
    RecipientWithoutMail,
    #[error("`-o` holds one pass; add `--once`, or redirect the output")]
    JudgeOutputWithoutOnceFlag,
    #[error(
        "`--expect`, `--file` and `--side` are for a game file, and this input has single rolls"
    )]
    GameOnlyFlagsWithRolls,
    #[error("{ruling_name} {syntax_help}")]
    InvalidRulingSyntax { ruling_name: String, syntax_help: String },
    #[error(transparent)]
    InvalidRulingArgument(DomainError),
}

/// A command that cannot be carried out. The exit status is 1.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    // Arguments.
    #[error("`{flag_name}` is given twice for `{duplicate_key}`. Keep one of the two")]
    DuplicateFlagKey { flag_name: &'static str, duplicate_key: String },
    #[error("`{scenario_name}` is neither a built-in scenario nor a file")]
    UnknownScenario { scenario_name: String },
    #[error("`{file_name}` must be a `.csv` or `.tsv` file in or below the scenario's directory")]
    InvalidCsvPath { file_name: String },
    #[error("cannot read `{file_name}`: {io_error}")]
    UnreadableCsvFile { file_name: String, io_error: io::Error },
    #[error("`{file_name}` exceeds the limit of {max_byte_count} bytes")]
    CsvFileTooLarge { file_name: String, max_byte_count: usize },
    #[error("{}. {}", .0.get_message(), .0.get_hint().unwrap_or_default())]
    UnknownRulesOrScenario(Diagnostic),
    #[error("`--attach` needs exactly one INPUT, which has the orders that the file belongs to")]
    AttachNeedsOneInput,
    #[error("the rules of this game take no move files; only new games of `free` do")]
    MoveFilesNotInRules,
    #[error("`{side}` has no carried army to reinforce")]
    NoArmyToReinforce { side: SeatName },
    #[error("a side is given two bots. To match them, write `--bot red=strong,blue=simple`")]
    ConflictingBots,
    #[error("cannot read the dice: {}. {}", .0, .0.get_hint())]
    InvalidDiceNotation(NotationError),
    #[error("cannot give the odds of `{dice_expression}`: {odds_error}. Try fewer or smaller dice")]
    OddsUnavailable { dice_expression: String, odds_error: OddsError },
    #[error(
        "bots would never end a game of `{rule_set_name}`. Try it with `turnseal new try.turnseal --rules {rule_set_name} --seed x`"
    )]
    DemoUnsupportedByRuleSet { rule_set_name: &'static str },

    // Inputs.
    #[error(
        "{input_name} is a game or a packet, not orders. `turnseal apply` takes it in, and `turnseal verify GAME OTHER` compares two copies"
    )]
    RecordsGivenAsOrders { input_name: String },
    #[error("`{scenario_path}` is not a game. Put `--scenario` before a scenario")]
    ScenarioGivenAsGame { scenario_path: PathBuf },
    #[error(
        "{backup_path} holds no whole backup. Give the game file first, and then what `turnseal key export` wrote"
    )]
    NoKeyBackupInFile { backup_path: PathBuf },

    #[error("{input_name} is a game file. Give games and threads of single rolls separately")]
    GameAmongRollThreads { input_name: String },
    #[error(
        "standard input has no ticket of `turnseal roll`. To check a game, give its file's path"
    )]
    NoTicketInStdin,

    // The state of the game or the machine.
    #[error("no side has anything to send now. {pending_actions_text}")]
    NoOrderFormDue { pending_actions_text: String },
    #[error("there is nothing to send. {pending_actions_text}")]
    NoRecordsToSend { pending_actions_text: String },
    #[error(
        "those turns have {byte_count} bytes, which is over the limit of 32 MiB for a packet. Send the game file, or choose a later `--from`"
    )]
    PacketTooLarge { byte_count: usize },
    #[error("this machine holds no key for {game_path}")]
    NoKeyForGame { game_path: PathBuf },
    #[error("there is no data directory for your keys; set TURNSEAL_HOME")]
    NoDataDirectory,
    #[error("cannot start threads: {0}")]
    ThreadPoolBuildFailed(rayon::ThreadPoolBuildError),

    // Output.
    #[error(
        "{archive_path} has records that this game file lacks, and is never overwritten. Choose another name"
    )]
    ExistingZipHasOtherRecords { archive_path: PathBuf },
    #[error("{output_path} already exists. Choose another name")]
    OutputExists { output_path: PathBuf },
    #[error(
        "{output_path} is inside the store, where results are never written. Choose another path"
    )]
    OutputInStore { output_path: PathBuf },
    #[error(
        "{output_path} already exists as a game or a key, and is never overwritten. Choose another name"
    )]
    OutputIsGameOrKey { output_path: PathBuf },
    #[error(
        "{output_path} already exists as an input, and is never overwritten. Choose another name"
    )]
    OutputIsInput { output_path: PathBuf },
    #[error("cannot write {output_path}: {io_error}. {CHANGES_SAVED_NOTICE}")]
    OutputUnwritable { output_path: PathBuf, io_error: io::Error },
    #[error("cannot write to standard output: {0}. {CHANGES_SAVED_NOTICE}")]
    StdoutUnwritable(io::Error),
}

impl DomainErrorKind for ArgumentError {}
impl DomainErrorKind for UsageError {}
impl DomainErrorKind for CommandError {}

impl From<UsageError> for Error {
    fn from(usage_error: UsageError) -> Self {
        Self::Domain(usage_error.into())
    }
}

impl From<CommandError> for Error {
    fn from(command_error: CommandError) -> Self {
        Self::Domain(command_error.into())
    }
}
