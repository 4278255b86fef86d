//! The flags that select the output format and destination.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::cli::error::ArgumentError;
use crate::render::{Forum, PostStyle};

/// The value of `--forum` that forgets a game's forum.
pub const NO_FORUM_NAME: &str = "none";
const MAX_OUTPUT_LINE_WIDTH: i64 = 200;

/// Extensions of file formats that cannot be written. Any other unknown extension gets text.
const UNSUPPORTED_OUTPUT_EXTENSIONS: [&str; 19] = [
    "avif", "bmp", "gif", "heic", "jpeg", "jpg", "tif", "tiff", "webp", "csv", "doc", "docx",
    "epub", "ods", "odt", "pdf", "rtf", "xls", "xlsx",
];

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum OutputFormat {
    #[default]
    #[value(alias = "txt")]
    Text,
    Json,
    /// A post, with tables and `<details>`
    #[value(alias = "md")]
    Markdown,
    /// A post, with the tags of a stock phpBB
    Bbcode,
    /// The board
    Svg,
    /// The board
    Png,
    /// One page; for a game, it replays every turn
    #[value(alias = "htm")]
    Html,
    /// A mail, with the board and the game file
    Eml,
    /// The position, as a scenario to edit (`show` only)
    Scenario,
    /// The game file in an archive (`send` only)
    Zip,
}

impl OutputFormat {
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The output format [default: text, or the extension of the -o file]
    #[arg(
        long,
        global = true,
        value_enum,
        ignore_case = true,
        hide_possible_values = true,
        long_help = "The output format: text, json, markdown, bbcode, html or eml. `show`, `check`, \
                     `apply`, `new`, `join`, `ruling` and `demo` also draw svg and png. `show` also \
                     writes scenario, and `send` zip. `judge` and `key` have only text and json \
                     [default: text, or the extension of the -o file]"
    )]
    format: Option<OutputFormat>,
    /// Writes the result to this file
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Writes posts for this forum, and with -o a picture too. A game remembers its forum
    #[arg(long, global = true, value_name = "FORUM", ignore_case = true, conflicts_with = "format", value_parser = build_forum_name_parser())]
    pub forum: Option<String>,
    /// Writes each turn's report as one post of at most 2,000 characters
    #[arg(long, global = true, conflicts_with = "split")]
    pub brief: bool,
    /// The line width; 40 suits a phone [default: 80]
    #[arg(long, global = true, value_name = "COLUMNS", value_parser = clap::value_parser!(u8).range(PostStyle::MIN_LINE_WIDTH as i64..=MAX_OUTPUT_LINE_WIDTH))]
    pub width: Option<u8>,
    /// Splits text, markdown or bbcode into posts of at most this many characters
    #[arg(long, global = true, value_name = "SIZE", value_parser = clap::value_parser!(u32).range(500..))]
    pub split: Option<u32>,
    /// The recipient of an `eml` mail, or of the orders from an order page
    #[arg(long, global = true, value_name = "ADDRESS", value_delimiter = ',', value_parser = parse_email_address)]
    pub to: Vec<String>,
    /// Ends reports with a link to this copy of the checker page
    #[arg(long, global = true, value_name = "URL", env = "TURNSEAL_CHECKER", value_parser = parse_url)]
    pub checker: Option<String>,
}

impl OutputArgs {
    pub fn resolve_format(&self) -> OutputFormat {
        self.format
            .or_else(|| OutputFormat::from_str(self.get_output_path_extension()?, true).ok())
            .unwrap_or_default()
    }

    /// Whether a forum that a game remembers may replace the format, since no other was asked for.
    pub fn allows_remembered_forum(&self) -> bool {
        self.format.is_none() && self.resolve_format() == OutputFormat::Text
    }

    /// Returns whether the output file's extension alone selects the format, and is unsupported.
    pub fn has_unsupported_extension(&self) -> bool {
        let is_unsupported_extension =
            |extension: &str| UNSUPPORTED_OUTPUT_EXTENSIONS.contains(&&*extension.to_lowercase());
        self.format.is_none()
            && self.get_output_path_extension().is_some_and(is_unsupported_extension)
    }

    fn get_output_path_extension(&self) -> Option<&str> {
        self.output.as_ref()?.extension()?.to_str()
    }
}

fn build_forum_name_parser() -> impl TypedValueParser<Value = String> {
    let forum_names = Forum::ALL.map(|forum| forum.name).into_iter().chain([NO_FORUM_NAME]);
    PossibleValuesParser::new(forum_names).map(|forum_name| forum_name.to_lowercase())
}

fn parse_email_address(argument_text: &str) -> Result<String, ArgumentError> {
    crate::render::is_mail_address(argument_text.trim())
        .then(|| argument_text.trim().into())
        .ok_or(ArgumentError::InvalidEmailAddress)
}

fn parse_url(argument_text: &str) -> Result<String, ArgumentError> {
    let has_safe_characters = argument_text
        .chars()
        .all(|character| character.is_ascii_graphic() && !"<>[]\"`".contains(character));
    let has_http_or_https_scheme =
        argument_text.starts_with("https://") || argument_text.starts_with("http://");
    (argument_text.is_empty() || (has_safe_characters && has_http_or_https_scheme))
        .then(|| argument_text.into())
        .ok_or(ArgumentError::InvalidUrl)
}
