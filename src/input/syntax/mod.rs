//! Parses YAML as people type it into a tree of text, and splits short forms into tokens.

mod address;
mod characters;
mod fields;
mod free_text;
mod indent;
mod keyword;
mod node;
mod normalize;
mod notes;
mod punctuation;
mod tokens;
mod yaml;

pub use self::address::{GAME_TURN_SIDE_KEYS, split_game_turn_side_line, starts_with_key};
pub use self::characters::{
    measure_indent_and_trim, normalize_spaces_and_invisibles, scan_values_of_key, split_key_value,
    strip_bullet, undo_autocorrect,
};
pub use self::fields::FieldReader;
pub use self::free_text::{
    ends_in_free_text, has_roll_purpose, is_quoted_or_block_scalar, split_free_text_entry,
};
pub use self::keyword::Keyword;
pub(crate) use self::keyword::keywords;
pub use self::node::{MapEntry, YamlNode, YamlValue};
pub use self::notes::{escape_notes_entry, find_line_number_after_notes};
pub use self::punctuation::normalize_punctuation;
pub use self::tokens::TokenStream;
pub use self::yaml::{parse_yaml, parse_yaml_with_line_offset, parse_yaml_without_normalizing};
