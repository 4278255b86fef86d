//! Errors in dice notation. Each `String` is a part of the expression, in normalized form.

/// Why some text is not a dice expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotationError {
    /// The 1-based position in the raw input.
    pub column: usize,
    /// The cause, with the values that its message and hint name.
    pub kind: NotationErrorKind,
}

/// The cause of a [`NotationError`]. Each `String` is dice notation in normalized form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotationErrorKind {
    /// The text has more than `limit` characters.
    TooLong {
        /// The maximum length.
        limit: usize,
    },
    /// A literal or a possible total exceeds `limit`.
    NumberTooLarge {
        /// The maximum magnitude.
        limit: i64,
    },
    /// Brackets are nested more than `limit` levels deep.
    NestingTooDeep {
        /// The maximum depth.
        limit: usize,
    },
    /// One roll would use more than `limit` dice.
    TooManyDice {
        /// The maximum number of dice.
        limit: u32,
    },
    /// The expression has only numbers.
    NoDice,
    /// A pool has no dice, as in `0d6`.
    ZeroDiceCount,
    /// A die has fewer than 2 sides, or more than 1,000,000.
    InvalidSideCount {
        /// The number after the `d`.
        side_count: i64,
    },
    /// `found` is `None` at the end of the text.
    Unexpected {
        /// What the grammar allows at this position.
        expected: ExpectedSyntax,
        /// The rejected character.
        found: Option<char>,
    },
    /// A rulebook's target number follows the dice, as in `3d6 5+`.
    TargetSuffix {
        /// The first character after the dice.
        found: char,
        /// The notation before the target.
        dice: String,
        /// The number before the `+`.
        target: i64,
        /// Whether a test of each die is a valid alternative to a test of the sum.
        can_count_dice: bool,
    },
    /// A comparison follows a pool that already has a test.
    ChainedTest {
        /// The pool, with its own test.
        pool: String,
        /// The second comparison.
        test: String,
    },
    /// `d66` or `d666`.
    AmbiguousDigitDice {
        /// 66 or 666, which could be one die's sides or one d6 for each digit.
        side_count: u32,
    },
    /// If the modifier is an explosion, `default_explosion` is its notation for the highest face.
    NoMatchingFace {
        /// The modifier that matches no face of the die.
        modifier: String,
        /// The die's lowest face.
        min: i64,
        /// The die's highest face.
        max: i64,
        /// The explosion to suggest instead.
        default_explosion: Option<String>,
    },
    /// A pool has both `r` and `ro`.
    MixedRerolls,
    /// The rerolls match every face, so the roll would never end.
    AllFacesRerolled,
    /// A pool has more than one `!`.
    DuplicateExplosion,
    /// A space and a comparison follow `!`.
    AmbiguousExplosion {
        /// The explosion with its face written out, which removes the ambiguity.
        default_explosion: String,
    },
    /// A modifier keeps more dice than the pool has.
    TooManyDiceKept {
        /// The keep modifier, such as `kh5`.
        modifier: String,
        /// The number of dice that it selects from.
        available_count: i64,
    },
    /// A modifier removes every die from the pool.
    NoDiceKept {
        /// The keep or drop modifier, such as `dl4`.
        modifier: String,
        /// The number of dice that it selects from.
        available_count: i64,
    },
    /// The explosion matches every face, so the roll would never end.
    AllFacesExplode {
        /// The pool, with its modifiers.
        pool: String,
    },
    /// Every face that would explode is rerolled first.
    ExplodingFacesRerolled {
        /// The pool, with its modifiers.
        pool: String,
    },
    /// Every die passes the test of `pool`, or none does. `sum_test` tests the sum instead.
    ConstantTest {
        /// The pool, with its test.
        pool: String,
        /// `true` if no die can fail, and `false` if no die can pass.
        always_passes: bool,
        /// The notation to suggest instead.
        sum_test: String,
    },
    /// `test` could mean either `sum_test` or `die_test`.
    AmbiguousTest {
        /// The notation that has two meanings.
        test: String,
        /// The notation that compares the total.
        sum_test: String,
        /// The notation that compares one die.
        die_test: String,
    },
    /// Players use `text` with more than one meaning.
    Ambiguous {
        /// The rejected notation.
        text: String,
        /// Each meaning, with a spelling that has only that meaning.
        readings: Vec<(Meaning, String)>,
    },
    /// A purpose contains a target, a modifier or dice, which would have no effect there.
    NotationInPurpose {
        /// That part of the purpose, as typed.
        text: String,
        /// Each meaning, with a spelling that has only that meaning.
        readings: Vec<(Meaning, String)>,
    },
    /// A label with no `for` has a word or a number that could be meant to change the roll.
    UnknownModifier {
        /// The word, as typed.
        modifier: String,
        /// Notation that changes a roll as the word might.
        example_notations: Vec<String>,
        /// The roll with `for` before its label.
        labelled_roll: String,
    },
    /// A pool has a second target, failure test, minimum or maximum.
    DuplicateModifier {
        /// The second one.
        modifier: String,
    },
    /// A pool has a failure test that matches no value or a success, or has no success test.
    InvalidFailureTest {
        /// The pool, with its modifiers.
        pool: String,
    },
    /// A die's minimum exceeds its maximum.
    MinimumAboveMaximum {
        /// The number after `min`.
        min: i64,
        /// The number after `max`.
        max: i64,
    },
    /// The range of a divisor includes 0.
    DivisionByZero,
    /// A group has only one member.
    SingleMemberGroup,
    /// A repeat count is 0, or a list has more than `limit` rolls.
    InvalidRollCount {
        /// The maximum number of rolls.
        limit: u32,
    },
}

impl NotationErrorKind {
    pub(super) fn new_ambiguous(
        ambiguous_notation: &str,
        meanings_and_notations: impl IntoIterator<Item = (Meaning, String)>,
    ) -> Self {
        Self::Ambiguous {
            text: ambiguous_notation.into(),
            readings: meanings_and_notations.into_iter().collect(),
        }
    }
}

/// One meaning of ambiguous notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// Make the roll several times.
    Repeat,
    /// Multiply one total.
    Multiply,
    /// Divide the total.
    DivideTotal,
    /// Divide only the number before the `/`.
    DivideNumber,
    /// Count the dice that pass a test.
    CountDice,
    /// Count the members of a group that pass a test.
    CountMembers,
    /// Test the total.
    TestTotal,
    /// Roll twice, and keep the higher.
    Advantage,
    /// Roll twice, and keep the lower.
    Disadvantage,
    /// Roll one die.
    SingleDie,
    /// Drop the lowest dice.
    DropLowest,
    /// Add another die.
    Add,
    /// Match one face.
    SingleFace,
    /// Match a face and all those beyond it.
    FaceRange,
    /// Change the roll.
    ApplyModifier,
    /// Make another roll.
    SeparateRoll,
    /// Say what the roll is for.
    Label,
    /// Keep text in a purpose, with no effect on the roll.
    Note,
}

/// What the grammar allows at some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExpectedSyntax {
    /// No further text.
    End,
    /// `+`, `-`, `*`, `/` or the end of the text.
    Operator,
    /// Dice or a number.
    Operand,
    /// The `)` for an earlier `(`.
    ClosingBracket,
    /// The `}` for an earlier `{`.
    ClosingBrace,
    /// The number after a `d`.
    SideCount,
    /// The number that a modifier or a test compares with.
    Face,
}

impl std::error::Error for NotationError {}
