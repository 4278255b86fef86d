//! Converts what people send into a syntax tree with line numbers, and into diagnostics that point
//! at those lines. A game is known here only through the [`Lexicon`] that it supplies.
//!
//! `decode` turns bytes into a [`Source`], `extract` finds each [`OrderBlock`] in it, and `syntax`
//! parses a block into a [`YamlNode`].

mod decode;
mod diagnostic;
mod extract;
mod spelling;
mod syntax;

pub use self::decode::{AttachedFile, DiscordMessages, DiscordMetadata};
#[cfg(feature = "judge")]
pub use self::decode::{
    DiscordLog, DiscordLogAttachment, DiscordLogAuthor, DiscordLogMessage, DiscordLogReference,
    DiscordMessageIntent, classify_discord_message, convert_discord_text_to_markdown,
    strip_leading_mention,
};
pub use self::decode::{
    FILE_TYPE_PREFIX_LENGTH, InputKind, MailMetadata, ReadError, SizeLimit, Source,
    build_game_archive, decode_game_bytes_to_string, decode_text, extract_game_text,
    is_zip_archive, strip_prefixes_and_list_authors,
};
pub use self::diagnostic::{
    AttachmentNames, Diagnostic, DiagnosticHint, DiagnosticKind, Diagnostics, DomainError,
    DomainErrorKind, LineRange, MarkupKind, OrderSet, OrderSets,
};
pub use self::extract::{
    ActionPhraseRole, Lexicon, LineOrigin, MessageLines, NonBlockTextSummary, OrderBlock,
    OrderGrammar, PieceSpelling, PlayerConfirmationQuery, TopLevelKey, check_line_count,
    extract_blocks, find_amendment_queries, find_bbcode_tags, split_at_report_bbcode_tags,
    strip_reports, to_normalized_word_string,
};
pub use self::spelling::{
    find_closest_spelling, is_one_edit_apart, normalize_key, split_words, transliterate,
};
pub(crate) use self::syntax::keywords;
pub use self::syntax::{
    FieldReader, Keyword, MapEntry, TokenStream, YamlNode, YamlValue, escape_notes_entry,
    find_line_number_after_notes, normalize_spaces_and_invisibles, parse_yaml,
    parse_yaml_with_line_offset, parse_yaml_without_normalizing, scan_values_of_key,
    undo_autocorrect,
};
