//! The messages and hints of errors in dice notation, odds, luck and hashes.

use std::fmt::{self, Display, Formatter};

use crate::dice::{
    ExpectedSyntax, HexError, LUCK_LENGTH_RANGE, LuckError, MAX_DIE_SIDE_COUNT,
    MAX_ODDS_DICE_COUNT, MAX_OUTCOME_COUNT, Meaning, NotationError, NotationErrorKind, OddsError,
};

const NOTATION_EXAMPLES_HINT: &str =
    "Write dice like `2d6+1`, `4d6dl1`, `3d6!`, `6d6t5` or `(2d6)<=7`.";
const DIE_SIDES_SYNTAX_HINT: &str = "Give the sides after the `d`, as in `2d6`, `d%` or `4dF`.";

impl Display for HexError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "expected {} lower-case hex digits", self.expected_digit_count)
    }
}

impl Display for LuckError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let ((min_length, max_length), luck_length) = (LUCK_LENGTH_RANGE.into_inner(), self.0);
        write!(
            f,
            "luck needs {min_length} to {max_length} letters (a to z) and digits, and this has {luck_length}"
        )
    }
}

impl Display for OddsError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::TooManyDice => {
                write!(f, "it has more than the limit of {MAX_ODDS_DICE_COUNT} dice")
            }
            Self::TooManyOutcomes => {
                write!(
                    f,
                    "it, or a part of it, has more than the limit of {MAX_OUTCOME_COUNT} outcomes"
                )
            }
            Self::TooExpensive => f.write_str(
                "its exact fractions would pass the work limit, which is about a second of \
                 arithmetic",
            ),
        }
    }
}

impl Display for NotationError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.kind {
            // A purpose may have been given apart from the dice, so its column is not shown.
            NotationErrorKind::NotationInPurpose { .. } => self.kind.fmt(f),
            _ => write!(f, "{}, at character {}", self.kind, self.column),
        }
    }
}

impl Display for NotationErrorKind {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::TooLong { limit: max_length } => {
                write!(f, "this is longer than the limit of {max_length} characters")
            }
            Self::NumberTooLarge { limit: max_number } => {
                write!(f, "this could pass the limit of {max_number} for a number")
            }
            Self::NestingTooDeep { limit: max_depth } => {
                write!(f, "this is nested deeper than the limit of {max_depth}")
            }
            Self::TooManyDice { limit: max_dice_count } => {
                write!(f, "this is more than the limit of {max_dice_count} dice in one roll")
            }
            Self::NoDice | Self::ZeroDiceCount => f.write_str("this rolls no dice"),
            Self::InvalidSideCount { side_count } => {
                write!(f, "a die has from 2 to {MAX_DIE_SIDE_COUNT} sides, not {side_count}")
            }
            Self::Unexpected { expected: expected_syntax, found: Some(found_character) } => {
                write!(f, "expected {expected_syntax}, but found `{found_character}`")
            }
            Self::Unexpected { expected: expected_syntax, found: None } => {
                write!(f, "expected {expected_syntax}, but the dice end")
            }
            Self::TargetSuffix { found: found_character, .. } => Self::Unexpected {
                expected: ExpectedSyntax::Operator,
                found: Some(*found_character),
            }
            .fmt(f),
            Self::ChainedTest { .. } => f.write_str("one test follows another"),
            Self::AmbiguousDigitDice { side_count } => {
                write!(f, "`d{side_count}` has two meanings")
            }
            Self::NoMatchingFace { modifier: modifier_notation, .. } => {
                write!(f, "`{modifier_notation}` names no face of this die")
            }
            Self::MixedRerolls => f.write_str("these dice have both `r` and `ro`"),
            Self::AllFacesRerolled => f.write_str("every face would be rerolled"),
            Self::DuplicateExplosion => f.write_str("these dice already explode"),
            Self::AmbiguousExplosion { .. } => {
                f.write_str("this could say which faces explode, or which are counted")
            }
            Self::TooManyDiceKept { modifier: modifier_notation, .. } => {
                write!(f, "`{modifier_notation}` keeps more dice than there are")
            }
            Self::NoDiceKept { modifier: modifier_notation, .. } => {
                write!(f, "`{modifier_notation}` leaves no dice")
            }
            Self::AllFacesExplode { pool: pool_notation } => {
                write!(f, "every face of `{pool_notation}` would explode")
            }
            Self::ExplodingFacesRerolled { pool: pool_notation } => {
                write!(f, "`{pool_notation}` rerolls every face that would explode")
            }
            Self::ConstantTest { pool: pool_notation, always_passes, .. } => {
                let impossible_outcome = if *always_passes { "fail" } else { "pass" };
                write!(
                    f,
                    "`{pool_notation}` tests each die by itself, and no die can {impossible_outcome}"
                )
            }
            Self::Ambiguous { text: ambiguous_text, readings } if readings.len() == 2 => {
                write!(f, "`{ambiguous_text}` has two meanings")
            }
            Self::Ambiguous { text: ambiguous_text, .. } => {
                write!(f, "`{ambiguous_text}` is ambiguous")
            }
            Self::NotationInPurpose { text: misplaced_notation, .. } => {
                write!(
                    f,
                    "`{misplaced_notation}` is in the purpose, where it does not change the roll"
                )
            }
            Self::UnknownModifier { modifier, .. } => {
                write!(f, "`{modifier}` is not dice notation, and would not change the roll")
            }
            Self::DuplicateModifier { modifier } => {
                write!(f, "`{modifier}` is the second modifier of its kind on these dice")
            }
            Self::InvalidFailureTest { pool: pool_notation } => {
                write!(f, "`{pool_notation}` needs both a target and failures, on different faces")
            }
            Self::MinimumAboveMaximum { min, max } => {
                write!(f, "the minimum {min} is greater than the maximum {max}")
            }
            Self::DivisionByZero => f.write_str("the range of this divisor includes 0"),
            Self::SingleMemberGroup => f.write_str("this group has only one member"),
            Self::InvalidRollCount { limit: max_roll_count } => {
                write!(f, "a line has from 1 to {max_roll_count} rolls")
            }
            Self::AmbiguousTest { test: test_notation, .. } => {
                write!(f, "`{test_notation}` could test the sum or one die")
            }
        }
    }
}

impl Display for ExpectedSyntax {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::End => "the end",
            Self::Operator => "`+`, `-`, `*`, `/` or the end",
            Self::Operand => "dice or a number",
            Self::ClosingBracket => "`)`",
            Self::ClosingBrace => "`,` or `}`",
            Self::SideCount => "a number of sides",
            Self::Face => "a number",
        })
    }
}

impl NotationError {
    /// Returns what to write instead, as a sentence.
    pub fn get_hint(&self) -> String {
        use NotationErrorKind as Kind;
        match &self.kind {
            Kind::TooLong { .. } | Kind::TooManyDice { .. } => {
                "Split it into several rolls.".into()
            }
            Kind::NumberTooLarge { .. } => "Use smaller numbers.".into(),
            Kind::NestingTooDeep { .. } => "Use fewer brackets.".into(),
            Kind::NoDice => NOTATION_EXAMPLES_HINT.into(),
            Kind::ZeroDiceCount => "Roll at least one.".into(),
            Kind::InvalidSideCount { .. } => DIE_SIDES_SYNTAX_HINT.into(),
            Kind::Unexpected { expected: expected_syntax, found: found_character } => {
                get_notation_syntax_hint(*expected_syntax, *found_character).into()
            }
            Kind::TargetSuffix {
                dice: dice_notation,
                target: target_number,
                can_count_dice,
                ..
            } => {
                let success_counting_hint = can_count_dice.then(|| {
                    format!("To count the dice that reach {target_number}, write `{dice_notation}t{target_number}`. ")
                });
                let success_counting_hint = success_counting_hint.unwrap_or_default();
                format!(
                    "{success_counting_hint}To test the total, write `({dice_notation})>={target_number}`."
                )
            }
            Kind::ChainedTest { pool: pool_notation, test: test_notation } => {
                format!("To test the count, write `({pool_notation}){test_notation}`.")
            }
            Kind::AmbiguousDigitDice { side_count } => {
                let (place_value_names, suggested_notation) = match side_count {
                    66 => ("tens and units", "d6*10+d6"),
                    _ => ("hundreds, tens and units", "d6*100+d6*10+d6"),
                };
                format!(
                    "For {place_value_names}, write `({suggested_notation})`. For one die of {side_count} sides, write \
                     `1d{side_count}`."
                )
            }
            Kind::NoMatchingFace { min: min_face, max: max_face, default_explosion, .. } => {
                let success_counting_hint = default_explosion.as_ref().map(|explosion_notation| {
                    format!(" To count dice, put the test after `{explosion_notation}`.")
                });
                let success_counting_hint = success_counting_hint.unwrap_or_default();
                format!(
                    "Its faces run from {min_face} to {max_face}, and `<` and `>` are strict.{success_counting_hint}"
                )
            }
            Kind::MixedRerolls => "Use one kind.".into(),
            Kind::AllFacesRerolled => "Leave a face that stands: `r<3` rerolls 1 and 2.".into(),
            Kind::DuplicateExplosion => "Give one `!`, with all its faces, as in `!>=5`.".into(),
            Kind::AmbiguousExplosion { default_explosion } => format!(
                "For the first, leave out the space. For the second, name the face that explodes: \
                 `{default_explosion}`."
            ),
            Kind::TooManyDiceKept { available_count, .. }
            | Kind::NoDiceKept { available_count, .. } => {
                format!("Keep from 1 to {available_count}.")
            }
            Kind::AllFacesExplode { .. } => {
                "Leave a face that ends the roll: `!` alone explodes on the highest.".into()
            }
            Kind::ExplodingFacesRerolled { .. } => {
                "Reroll other faces, or leave out the `!`.".into()
            }
            Kind::Ambiguous { readings, .. } | Kind::NotationInPurpose { readings, .. } => {
                let format_reading = |(notation_meaning, reading_notation): &(Meaning, String)| {
                    format!(
                        "To {}, write `{reading_notation}`.",
                        describe_notation_meaning(*notation_meaning)
                    )
                };
                readings.iter().map(format_reading).collect::<Vec<_>>().join(" ")
            }
            Kind::UnknownModifier { modifier, example_notations, labelled_roll } => format!(
                "To change the roll, use notation such as `{}`. To say what it is for, write \
                 `{labelled_roll}`, or quote the word: `\"{modifier}\"`.",
                example_notations.join("` or `")
            ),
            Kind::DuplicateModifier { .. } => "Keep one of them.".into(),
            Kind::InvalidFailureTest { .. } => {
                "Write both, as in `6d10t8f1`: 8 or more adds 1, and a 1 subtracts 1.".into()
            }
            Kind::MinimumAboveMaximum { .. } => "Swap them, as in `4d6min2max5`.".into(),
            Kind::DivisionByZero => {
                "Use a divisor that is always positive, or always negative.".into()
            }
            Kind::SingleMemberGroup => {
                "Put commas between the members, as in `{d8,d6}kh1`, or use round brackets.".into()
            }
            Kind::InvalidRollCount { .. } => "Put the count before `#`, as in `3#2d6`.".into(),
            Kind::ConstantTest { sum_test, .. } => format!("To test the sum, write `{sum_test}`."),
            Kind::AmbiguousTest { sum_test, die_test, .. } => {
                format!("To test the sum, write `{sum_test}`. To test the die, write `{die_test}`.")
            }
        }
    }
}

fn describe_notation_meaning(notation_meaning: Meaning) -> &'static str {
    match notation_meaning {
        Meaning::Repeat => "repeat the roll",
        Meaning::Multiply => "multiply one total",
        Meaning::DivideTotal => "divide the total",
        Meaning::DivideNumber => "divide only the number",
        Meaning::CountDice => "count the dice that pass",
        Meaning::CountMembers => "count the members that pass",
        Meaning::TestTotal => "test the total",
        Meaning::Advantage => "keep the higher of two dice",
        Meaning::Disadvantage => "keep the lower of two dice",
        Meaning::SingleDie => "roll one die",
        Meaning::DropLowest => "drop the lowest dice",
        Meaning::Add => "add another die",
        Meaning::SingleFace => "match only that face",
        Meaning::FaceRange => "match a range of faces",
        Meaning::ApplyModifier => "apply it to the roll",
        Meaning::SeparateRoll => "make another roll",
        Meaning::Label => "say what the roll is for",
        Meaning::Note => "keep it in the purpose as a note",
    }
}

fn get_notation_syntax_hint(
    expected_syntax: ExpectedSyntax,
    found_character: Option<char>,
) -> &'static str {
    match (found_character, expected_syntax) {
        (Some('.' | ','), _) => "Use whole numbers, and a comma only between two rolls.",
        (Some('[' | ']'), _) => "Use round brackets. Square brackets hold a label.",
        (_, ExpectedSyntax::End) => "Open this bracket, or remove it.",
        (_, ExpectedSyntax::Operator) => {
            "Write dice like `2d6+1`, `4d6dl1`, `3d6!` or `6d6t5`, and put `for` before a purpose."
        }
        (_, ExpectedSyntax::Operand) => NOTATION_EXAMPLES_HINT,
        (_, ExpectedSyntax::ClosingBracket | ExpectedSyntax::ClosingBrace) => {
            "Close every bracket."
        }
        (_, ExpectedSyntax::SideCount) => DIE_SIDES_SYNTAX_HINT,
        (_, ExpectedSyntax::Face) => "Name the faces, as in `r<3` or `!>=5`.",
    }
}
