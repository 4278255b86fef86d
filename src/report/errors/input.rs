//! The messages of input errors. Text between backticks is either the user's raw input, or a key
//! of the format.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::input::{
    Diagnostic, DiagnosticKind, InputKind, LineRange, MarkupKind, ReadError, SizeLimit,
};

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let limit_description = match self {
            Self::Io(io_error) => return write!(f, "{io_error}"),
            Self::NotAMail => return write!(f, "it is not a mail"),
            Self::UnreadableArchive(cause) => {
                return write!(
                    f,
                    "it is a zip archive that cannot be opened ({cause}). Unzip it first"
                );
            }
            Self::NoGameInArchive => {
                return write!(
                    f,
                    "it is a zip archive with no game file in it. Give anything else unzipped, as plain text"
                );
            }
            Self::SeveralGamesInArchive { game_count } => {
                return write!(
                    f,
                    "it is a zip archive with {game_count} game files. Unzip it, and give one of them"
                );
            }
            Self::ArchiveExpandsTooFar { max_length } => {
                format!(
                    "{} bytes for a game file in a zip archive of this size",
                    format_with_thousands_separators(*max_length)
                )
            }
            Self::TooManyBytes(size_limit) => describe_size_limit(*size_limit),
            Self::TooManyHtmlTags { limit: max_tag_count } => {
                format!("{} tags of HTML", format_with_thousands_separators(*max_tag_count))
            }
            Self::HtmlNestingTooDeep { limit: max_depth } => {
                format!("{max_depth} tags of HTML inside each other")
            }
            Self::TooManyLines { limit: max_line_count } => {
                format!("{} lines", format_with_thousands_separators(*max_line_count))
            }
        };
        write!(f, "it is larger than the limit of {limit_description}")
    }
}

impl std::error::Error for ReadError {}

fn describe_size_limit(size_limit: SizeLimit) -> String {
    let input_description = match size_limit.input_kind() {
        InputKind::Orders => "orders",
        InputKind::Scenario => "a scenario",
        InputKind::Message => "a message",
        InputKind::Thread => "a thread or mailbox",
        InputKind::Game => "a game file",
    };
    match size_limit.max_bytes() >> 20 {
        0 => format!("{} KiB for {input_description}", size_limit.max_bytes() >> 10),
        mebibytes => format!("{mebibytes} MiB for {input_description}"),
    }
}

/// Formats `number` with thousands separators, as in `40,000`.
fn format_with_thousands_separators(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => {
            format!("{},{:03}", format_with_thousands_separators(thousands), number % 1000)
        }
    }
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut struct_serializer = serializer.serialize_struct("Diagnostic", 4)?;
        struct_serializer.serialize_field("line", &self.line)?;
        struct_serializer.serialize_field("message", &self.get_message())?;
        struct_serializer.serialize_field("rule", &self.rule)?;
        struct_serializer.serialize_field("remedy", &self.get_hint())?;
        struct_serializer.end()
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { first: first_line, last: last_line } = self;
        if first_line == last_line {
            write!(f, "line {first_line}")
        } else {
            write!(f, "lines {first_line} to {last_line}")
        }
    }
}

impl fmt::Display for DiagnosticKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InvalidEncoding => write!(f, "this line is not UTF-8 text"),
            Self::InvalidYaml { reason } => write!(f, "this is not valid YAML: {reason}"),
            Self::MissingYamlValue => write!(f, "this is not valid YAML: a value is missing"),
            Self::SecondDocument => write!(f, "a second document starts here"),
            Self::YamlAlias => write!(f, "YAML aliases (`*name`) are not allowed"),
            Self::NestingTooDeep { limit: max_depth } => {
                write!(f, "this is nested deeper than the limit of {max_depth}")
            }
            Self::DuplicateKey { key: yaml_key, first_line } => {
                write!(f, "`{yaml_key}` is already given on line {first_line}")
            }
            Self::MissingKey { key: yaml_key } => write!(f, "`{yaml_key}` is missing"),
            Self::UnknownKey { key: yaml_key } => write!(f, "`{yaml_key}` is not a key here"),
            Self::ExpectedScalar => write!(f, "expected one value here, not a list or a mapping"),
            Self::ExpectedMapping => write!(f, "expected lines of the form `key: value` here"),
            Self::InvalidNumber { raw: raw_value, min: min_value, max: max_value } => {
                write!(f, "`{raw_value}` is not a whole number from {min_value} to {max_value}")
            }
            Self::NegativeLength { raw: raw_value } => {
                write!(f, "`{raw_value}` is negative, and a length cannot be")
            }
            Self::InvalidFlag { raw: raw_value } => {
                write!(f, "`{raw_value}` is neither `true` nor `false`")
            }
            Self::UnknownName { raw: raw_value, expected: expected_description } => {
                write!(f, "`{raw_value}` is not {expected_description}")
            }
            Self::AmbiguousName { raw: raw_value, .. } => {
                write!(f, "`{raw_value}` matches more than one name")
            }
            Self::UnexpectedToken { expected: expected_description, found: found_token } => {
                write!(f, "expected {expected_description}, but found `{found_token}`")
            }
            Self::UnexpectedEnd { expected: expected_description } => {
                write!(f, "expected {expected_description}, but the line ends")
            }
            Self::TrailingToken { found: found_token } => {
                write!(f, "expected the end of the order, but found `{found_token}`")
            }
            Self::UnexpectedLine => write!(f, "this line is neither `key: value` nor `- item`"),
            Self::ExtraKeysOnLine => write!(f, "this line has more keys than `turn` and `side`"),
            Self::AmbiguousTab => write!(
                f,
                "this line is indented with a tab and others with spaces, so its level is \
                 ambiguous"
            ),
            Self::IndentedUnderText { key: yaml_key } => {
                write!(f, "this line is indented under `{yaml_key}`, as if it continued that text")
            }
            Self::OrderAfterSay => write!(
                f,
                "this line reads as an order, but it directly follows `say` and would be part of that"
            ),
            Self::KeyInFreeText { key: yaml_key } => write!(
                f,
                "`{yaml_key}:` is inside free text here, so what follows it would not be played"
            ),
            Self::MissingColon { name: key_name } => {
                write!(f, "there is no colon after `{key_name}`")
            }
            Self::QuotedKey { key: yaml_key } => {
                write!(f, "`{yaml_key}` is quoted, so the orders below it have no key")
            }
            Self::MarkedOrder { marker: markup_kind } => write!(
                f,
                "this line reads as an order, but it is marked as {}",
                match markup_kind {
                    MarkupKind::Quotation => "a quotation",
                    MarkupKind::Comment => "a comment",
                    MarkupKind::Strikethrough => "partly struck out",
                }
            ),
            Self::AmbiguousIndent { inner_key, outer_key } => {
                write!(f, "with no indent, `{inner_key}` could be under `{outer_key}` or beside it")
            }
            Self::OrderOutsideBlock { block: block_line_range } => {
                write!(
                    f,
                    "this line reads as an order, but it is outside the orders ({block_line_range})"
                )
            }
            Self::PossibleAmendment { name: mentioned_name, block: block_line_range } => {
                write!(
                    f,
                    "this line names `{mentioned_name}`, so it may change the orders ({block_line_range})"
                )
            }
            Self::UncertainAuthor { block: block_line_range } => write!(
                f,
                "this line may introduce a quotation, so the orders ({block_line_range}) may be someone else's"
            ),
            Self::NoOrders => write!(f, "there are no orders here"),
            Self::OnlyQuotedOrders => {
                write!(f, "there are no orders here but quoted ones, which are never acted on")
            }
            Self::OnlyBlankForm => {
                write!(f, "there are no orders here, only a report's blank form")
            }
            Self::UnreadableAttachments { attachments: attachment_names } => {
                write!(f, "there are no orders here, and {attachment_names} is not plain text")
            }
            Self::TooManySets { limit: max_set_count } => {
                write!(f, "there are more than the limit of {max_set_count} sets of orders")
            }
            Self::ConflictingSets { sets: order_sets } => {
                write!(f, "there are different sets of orders for one side and turn: {order_sets}")
            }
            Self::SeveralSides { sets: order_sets } => {
                write!(f, "this gives orders for more than one side: {order_sets}")
            }
            Self::InvalidPick { sets: order_sets } => {
                write!(f, "`--pick` names none of the sets of orders: {order_sets}")
            }
            Self::SecondScenario => write!(f, "a second scenario starts here"),
            Self::OtherGame { named_game: specified_game_name, actual_game: actual_game_name } => {
                write!(
                    f,
                    "these orders are for the game `{specified_game_name}`, and this is `{actual_game_name}`"
                )
            }
            Self::OtherSide { sender: sender_side } => {
                write!(
                    f,
                    "you play {sender}, and these orders name another side",
                    sender = sender_side.to_display_name()
                )
            }
            Self::AlreadyApplied { turn: turn_number } => {
                write!(f, "this message was already applied in turn {turn_number}")
            }
            Self::AlreadySealed { turn: turn_number } => {
                write!(f, "these orders are already sealed for turn {turn_number}")
            }
            Self::SealMismatch => {
                write!(f, "these are not the orders that were sealed, which are final")
            }
            Self::GameOver => write!(f, "the game is over"),
            Self::StaleTurn { turn: turn_number, .. } => {
                write!(f, "these orders are stale: turn {turn_number} is closed")
            }
            Self::TurnTaken { turn: turn_number, side } => write!(
                f,
                "these orders were not played: {} took turn {turn_number} first",
                side.to_display_name()
            ),
            Self::EarlyTurn { turn: turn_number, open_turn } => write!(
                f,
                "these orders are early: they are for turn {turn_number}, and the open turn is {open_turn}"
            ),
            Self::SideIsOut { side } => {
                write!(f, "{side} is out of the game", side = side.to_display_name())
            }
            Self::SideIsBot { side } => {
                write!(f, "the bot plays {side}", side = side.to_display_name())
            }
            Self::TurnMissed { side, turn: turn_number } => {
                write!(
                    f,
                    "{side} was ruled to have missed turn {turn_number}",
                    side = side.to_display_name()
                )
            }
            Self::OnlyLuckDue { side, turn: turn_number } => {
                write!(
                    f,
                    "{side} owes only luck in turn {turn_number}, not orders",
                    side = side.to_display_name()
                )
            }
            Self::NothingDue { side, turn: turn_number } => {
                write!(
                    f,
                    "{side} has nothing to give in turn {turn_number}",
                    side = side.to_display_name()
                )
            }
            Self::OrdersAreFinal { side, turn: turn_number } => write!(
                f,
                "{side}'s orders for turn {turn_number} are already fixed, and a keyholder's are final",
                side = side.to_display_name()
            ),
            Self::SealedOrdersAreFinal { side, turn: turn_number } => write!(
                f,
                "{side}'s sealed orders for turn {turn_number} are final, since another side missed the turn; \
                 send only `turn`, `side` and fresh `luck`, if that is still due",
                side = side.to_display_name()
            ),
            Self::NoVote => write!(f, "there is no vote to agree to"),
            Self::KeyInVote { key: yaml_key, turn: turn_number } => {
                write!(f, "turn {turn_number} is a vote, so `{yaml_key}` is not allowed in it")
            }
            Self::MissingLuck => write!(f, "`luck` is missing, and the dice need it"),
            Self::InvalidLuck(luck_error) => write!(f, "{luck_error}"),
            Self::ReusedLuck { turn: turn_number } => {
                write!(f, "this luck was already used in turn {turn_number}")
            }
            Self::ExampleLuck => write!(f, "this luck is the manual's example"),
            Self::SpentLuck => write!(
                f,
                "this luck is spent: it first came before the host had posted its part of the turn"
            ),
            Self::NotSubmitted => write!(f, "the sender asks for these orders not to be played"),
            Self::Domain(domain_error) => write!(f, "{domain_error}"),
        }
    }
}

impl std::error::Error for DiagnosticKind {}
