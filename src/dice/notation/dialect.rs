//! The variants of the grammar. A stored expression has one meaning in every revision, so it can be
//! deserialized without its game.

/// The revision of the notation, which is that of the rule set `free`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum NotationRevision {
    /// The notation of release 0.1.0.
    First = 1,
    #[default]
    Second = 2,
}

#[derive(Clone, Copy, Default)]
pub struct DiceNotationDialect {
    pub notation_revision: NotationRevision,
    /// Whether the text is from a game file, and not user input.
    pub is_from_game_file: bool,
}

impl DiceNotationDialect {
    /// Whether the text is user input in the latest revision. Only then are `!=` and `rr` single
    /// tokens, and are spellings such as `2d6>=5` rejected as ambiguous.
    pub fn is_latest_revision_user_input(self) -> bool {
        self.notation_revision == NotationRevision::Second && !self.is_from_game_file
    }
}
