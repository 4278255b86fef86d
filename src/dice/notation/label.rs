//! Rejects a label that contains notation. A label never changes a roll, so its writer would get a
//! different roll from the intended one. Text in double quotes is not checked.

use super::Expression;
use super::error::{Meaning, NotationErrorKind};
use super::scan::normalize_char;
use super::split::starts_with_dice;
use super::term::Term;

/// Words about rolling, which match in any inflection, and examples of the notation for each group.
const MODIFIER_WORDS_AND_EXAMPLES: [(&str, &[&str]); 7] = [
    ("adv advantage dis disadv disadvantage", &["2d20kh1", "2d20kl1"]),
    ("best discard drop highest ignore keep lowest worst", &["4d6kh3", "4d6dl1"]),
    ("each repeat thrice times twice", &["3#2d6", "2d6*3"]),
    ("explode reroll re-roll", &["10d6ro1", "10d6r1", "3d6!"]),
    ("divide half halve round", &["2d6/2", "(2d6+1)/2"]),
    ("add double minus multiplied multiply plus subtract", &["2d6+1", "2d6*2"]),
    ("count need success", TARGET_EXAMPLES),
];
const TARGET_EXAMPLES: &[&str] = &["10d6t4", "(2d6)>=7"];
const ENGLISH_NUMBER_WORDS: &str = "one two three four five six seven eight nine ten eleven twelve";
const INFLECTION_SUFFIXES: [&str; 7] = ["", "s", "es", "ed", "ing", "ped", "ping"];
const ORDINAL_SUFFIXES: [&str; 4] = ["st", "nd", "rd", "th"];
const OPERATOR_CHARACTERS: [char; 5] = ['+', '-', '*', 'x', '/'];
const COMPARISON_CHARACTERS: [char; 3] = ['<', '=', '>'];

const QUOTE_CHARACTERS: [char; 3] = ['"', '“', '”'];

type LabelCheckResult = Result<(), NotationErrorKind>;

/// Notation that was found in a label.
enum LabelNotationFragment {
    /// A comparison and a number, such as `>=4`.
    Target(String),
    /// An operator and an operand, such as `+1`.
    Modifier(String),
}

/// Returns the parts of `label` that are outside double quotes. The mark in `6"` is for inches.
fn list_unquoted_label_segments(label: &str) -> Vec<&str> {
    let (mut segments, mut remaining_text) = (Vec::new(), label);
    let find_opening_quote = |searched_text: &str| {
        searched_text
            .match_indices(QUOTE_CHARACTERS)
            .map(|(quote_offset, quote_mark)| quote_offset..quote_offset + quote_mark.len())
            .find(|quote_byte_range| {
                !searched_text[..quote_byte_range.start].ends_with(char::is_numeric)
            })
    };
    while let Some(quote_range) = find_opening_quote(remaining_text)
        && let Some((_, text_after_quotation)) =
            remaining_text[quote_range.end..].split_once(QUOTE_CHARACTERS)
    {
        segments.push(&remaining_text[..quote_range.start]);
        remaining_text = text_after_quotation;
    }
    segments.push(remaining_text);
    segments
}

/// Returns the words of `label` that are outside double quotes, without surrounding punctuation.
fn list_unquoted_words(label: &str) -> Vec<&str> {
    let is_separator = |label_character: char| {
        label_character.is_whitespace()
            || ",;()[]{}".contains(label_character)
            || QUOTE_CHARACTERS.contains(&label_character)
    };
    (list_unquoted_label_segments(label).into_iter())
        .flat_map(|segment| segment.split(is_separator))
        .map(|word| word.trim_end_matches(['.', '!', '?', ':']))
        .filter(|word| !word.is_empty())
        .collect()
}

/// Returns dice that start a clause of `label`, as in `Assault, D6 Rally`. In `C5, D6`, they are a
/// coordinate.
fn find_dice_after_separator(label: &str) -> Option<&str> {
    list_unquoted_label_segments(label).into_iter().find_map(|segment| {
        let clauses: Vec<_> = (segment.split([',', ';']))
            .flat_map(|clause| clause.split(" and "))
            .flat_map(|clause| clause.split(" then "))
            .collect();
        clauses.array_windows().find_map(|[previous_clause, clause]| {
            let mut remaining_clause_words = clause.split_whitespace();
            let first_word =
                remaining_clause_words.next().filter(|word| is_dice_notation_word(word))?;
            let is_coordinate = first_word.starts_with(char::is_uppercase)
                && (previous_clause.ends_with(char::is_numeric)
                    || remaining_clause_words.next().is_none());
            (!is_coordinate).then_some(first_word)
        })
    })
}

fn create_second_roll_error(
    first_roll_expression: &Expression,
    dice_notation: &str,
) -> NotationErrorKind {
    let meanings_and_notations = vec![
        (Meaning::SeparateRoll, format!("{first_roll_expression}, {dice_notation}")),
        (Meaning::Note, format!("\"{dice_notation}\"")),
    ];
    NotationErrorKind::NotationInPurpose {
        text: dice_notation.into(),
        readings: meanings_and_notations,
    }
}

fn is_digit_string(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_dice_notation_word(word: &str) -> bool {
    starts_with_dice(word) && word.parse::<Expression>().is_ok()
}

/// Returns the fragment at the start of `normalized_words`, and its word count.
fn parse_leading_notation_fragment(
    normalized_words: &[&str],
) -> Option<(LabelNotationFragment, usize)> {
    // In `+1/-1`, the first operand ends at the slash.
    let is_operand = |word: &str| {
        word.split(['/', '+', '*']).next().is_some_and(is_digit_string)
            || is_dice_notation_word(word)
    };
    let is_comparison_operator =
        |operator_text: &str| ["<", "<=", ">=", ">"].contains(&operator_text);
    Some(match *normalized_words {
        ["plus", operand_text, ..] if is_operand(operand_text) => {
            (LabelNotationFragment::Modifier(format!("+{operand_text}")), 2)
        }
        // The operator is a word, or a sign at the end of one, as in `leader- 2`.
        [operator_word, operand_text, ..]
            if is_operand(operand_text)
                && let Some(text_before_operator) =
                    operator_word.strip_suffix(OPERATOR_CHARACTERS)
                && (text_before_operator.is_empty()
                    || (operator_word.ends_with(['+', '-'])
                        && text_before_operator.ends_with(char::is_alphabetic))) =>
        {
            (
                LabelNotationFragment::Modifier(format!(
                    "{}{operand_text}",
                    operator_word[text_before_operator.len()..].replace('x', "*")
                )),
                2,
            )
        }
        ["minus", operand_text, ..] if is_operand(operand_text) => {
            (LabelNotationFragment::Modifier(format!("-{operand_text}")), 2)
        }
        [operator_text, target_digits, ..]
            if is_comparison_operator(operator_text) && is_digit_string(target_digits) =>
        {
            (LabelNotationFragment::Target(format!("{operator_text}{target_digits}")), 2)
        }
        [target_digits, "or", "more" | "better" | "higher", ..]
            if is_digit_string(target_digits) =>
        {
            (LabelNotationFragment::Target(format!(">={target_digits}")), 3)
        }
        [target_digits, "or", "less" | "lower", ..] if is_digit_string(target_digits) => {
            (LabelNotationFragment::Target(format!("<={target_digits}")), 3)
        }
        ["under" | "below", target_digits, ..] if is_digit_string(target_digits) => {
            (LabelNotationFragment::Target(format!("<{target_digits}")), 2)
        }
        ["over" | "above", target_digits, ..] if is_digit_string(target_digits) => {
            (LabelNotationFragment::Target(format!(">{target_digits}")), 2)
        }
        [first_word, ..]
            if let Some(target_digits) = first_word.strip_suffix('-')
                && is_digit_string(target_digits) =>
        {
            (LabelNotationFragment::Target(format!("<={target_digits}")), 1)
        }
        // A modifier after a slash, as in `leader/-1`.
        [first_word, ..]
            if let Some((_, modifier_text)) = first_word.split_once('/')
                && modifier_text.strip_prefix(['+', '-']).is_some_and(is_digit_string)
                && !first_word.starts_with(['+', '-']) =>
        {
            (LabelNotationFragment::Modifier(modifier_text.into()), 1)
        }
        [first_word, ..] => {
            // A name may precede the operator, as in `flank+1` or `DRM-1`, but `T-34` is only a name.
            let text_after_name = first_word.trim_start_matches(|character: char| {
                character.is_alphabetic() || character == ':'
            });
            let text_after_drm = first_word.trim_start_matches("drm");
            let text_after_comparison = text_after_name.trim_start_matches(COMPARISON_CHARACTERS);
            let notation_fragment = if let Some(target_digits) = text_after_name.strip_suffix('+')
                && is_digit_string(target_digits)
            {
                LabelNotationFragment::Target(format!(">={target_digits}"))
            } else if is_digit_string(text_after_comparison)
                && is_comparison_operator(text_after_name.strip_suffix(text_after_comparison)?)
            {
                LabelNotationFragment::Target(text_after_name.into())
            } else if text_after_name.strip_prefix('+').is_some_and(is_operand) {
                LabelNotationFragment::Modifier(text_after_name.into())
            } else if text_after_drm.strip_prefix(OPERATOR_CHARACTERS).is_some_and(is_operand) {
                LabelNotationFragment::Modifier(text_after_drm.replace('x', "*"))
            } else if let Some(sign_character) =
                first_word.chars().next().filter(|first_character| "+-".contains(*first_character))
                && let Some(digits) =
                    find_unattached_number(first_word.trim_start_matches(sign_character))
            {
                // A signed number with text attached, such as `-2terrain`.
                LabelNotationFragment::Modifier(format!("{sign_character}{digits}"))
            } else {
                return None;
            };
            (notation_fragment, 1)
        }
        [] => return None,
    })
}

/// Returns the spellings that would apply `fragment` to `expression`.
fn suggest_notations_for_fragment(
    expression: &Expression,
    fragment: &LabelNotationFragment,
) -> Vec<(Meaning, String)> {
    match fragment {
        LabelNotationFragment::Target(test_suffix) => {
            let count_test_notation =
                Some(format!("{expression}cs{test_suffix}")).filter(|count_notation| {
                    matches!(&expression.root_term, Term::Pool(pool) if !pool.yields_single_value())
                        && count_notation.parse::<Expression>().is_ok()
                });
            let total_test_reading = (Meaning::TestTotal, format!("({expression}){test_suffix}"));
            count_test_notation
                .map(|count_notation| (Meaning::CountDice, count_notation))
                .into_iter()
                .chain([total_test_reading])
                .collect()
        }
        LabelNotationFragment::Modifier(modifier_text) => {
            // In a test, the modifier applies to the total on the left of the comparison.
            let unmodified_notation = expression.to_string();
            let notation_length_before_test = (unmodified_notation.rfind(COMPARISON_CHARACTERS))
                .filter(|_| expression.is_test())
                .map_or(unmodified_notation.len(), |operator_offset| {
                    unmodified_notation[..operator_offset]
                        .trim_end_matches(['<', '=', '>', 'c', 's'])
                        .len()
                });
            let (total_notation, test_notation) =
                unmodified_notation.split_at(notation_length_before_test);
            let total_needs_brackets =
                modifier_text.starts_with(['*', '/']) && total_notation.contains(['+', '-']);
            let left_operand_notation = if total_needs_brackets {
                format!("({total_notation})")
            } else {
                total_notation.into()
            };
            let repeat_count_reading = modifier_text
                .strip_prefix('*')
                .filter(|multiplier_text| is_digit_string(multiplier_text))
                .map(|multiplier_text| {
                    (Meaning::Repeat, format!("{multiplier_text}#{expression}"))
                });
            [(
                Meaning::ApplyModifier,
                format!("{left_operand_notation}{modifier_text}{test_notation}"),
            )]
            .into_iter()
            .chain(repeat_count_reading)
            .collect()
        }
    }
}

/// Rejects a modifier or a second roll in `purpose`, and a target unless `expression` has a test of its own.
pub fn check_purpose(expression: &Expression, purpose: &str) -> LabelCheckResult {
    let purpose_words = list_unquoted_words(purpose);
    let normalized_words: Vec<String> =
        purpose_words.iter().map(|word| word.chars().flat_map(normalize_char).collect()).collect();
    let normalized_words: Vec<_> = normalized_words.iter().map(String::as_str).collect();
    let has_test = expression.is_test() || expression.is_success_count();
    for word_index in 0..purpose_words.len() {
        let Some((fragment, word_count)) =
            parse_leading_notation_fragment(&normalized_words[word_index..])
        else {
            continue;
        };
        if !(has_test && matches!(fragment, LabelNotationFragment::Target(_))) {
            let fragment_text = purpose_words[word_index..word_index + word_count].join(" ");
            let mut meanings_and_notations = suggest_notations_for_fragment(expression, &fragment);
            meanings_and_notations.push((Meaning::Note, format!("\"{fragment_text}\"")));
            return Err(NotationErrorKind::NotationInPurpose {
                text: fragment_text,
                readings: meanings_and_notations,
            });
        }
    }
    find_dice_after_separator(purpose)
        .map_or(Ok(()), |dice_notation| Err(create_second_roll_error(expression, dice_notation)))
}

/// [`check_purpose`] for a label on the line of its dice, which must not contain another roll either.
pub fn check_label(expression: &Expression, label: &str) -> LabelCheckResult {
    check_purpose(expression, label)?;
    // `D6` is more likely a map coordinate than a die.
    let is_lowercase_dice_word = |label_word: &&str| {
        !label_word.starts_with(char::is_uppercase) && is_dice_notation_word(label_word)
    };
    list_unquoted_words(label)
        .into_iter()
        .find(is_lowercase_dice_word)
        .map_or(Ok(()), |dice_notation| Err(create_second_roll_error(expression, dice_notation)))
}

/// Whether `word` is an inflection of one of the space-separated `base_words`.
fn is_inflection(word: &str, base_words: &str) -> bool {
    let lowercase_word = word.to_lowercase();
    base_words.split(' ').any(|base_word| {
        INFLECTION_SUFFIXES.iter().any(|suffix| {
            let drops_final_e = suffix.starts_with(['e', 'i']);
            let stem = base_word.strip_suffix('e').filter(|_| drops_final_e).unwrap_or(base_word);
            lowercase_word.strip_suffix(suffix) == Some(stem)
        })
    })
}

/// Returns the digits of a number that is not part of a name, as in `4`, `4s`, `5-6` or `terrain-2`.
/// Ordinals, ratios, `#2` and `T-34` are names. [`check_purpose`] handles a target such as `4+`.
fn find_unattached_number(word: &str) -> Option<String> {
    let text_after_name = (word.split_once('-'))
        .filter(|(text_before_hyphen, _)| text_before_hyphen.chars().all(char::is_lowercase))
        .map_or(word, |(_, text_after_hyphen)| text_after_hyphen);
    let normalized_word: String = text_after_name.chars().flat_map(normalize_char).collect();
    let text_after_digits =
        normalized_word.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = normalized_word.strip_suffix(text_after_digits)?;
    let has_exempt_suffix = ORDINAL_SUFFIXES.contains(&text_after_digits)
        || text_after_digits.starts_with(':')
        || text_after_digits == "+";
    (!digits.is_empty() && !has_exempt_suffix).then(|| digits.into())
}

/// Whether `word` has the form of a modifier in another roller's notation, such as `b1`.
fn is_foreign_modifier(word: &str) -> bool {
    let text_after_keyword =
        word.trim_start_matches(|keyword_character: char| keyword_character.is_ascii_lowercase());
    text_after_keyword.len() < word.len()
        && text_after_keyword.starts_with(|first_argument_character: char| {
            first_argument_character.is_ascii_digit()
                || COMPARISON_CHARACTERS.contains(&first_argument_character)
        })
}

/// Rejects a `label` with no `for` that has a word about rolling or an unattached number, or that
/// starts with a modifier in another roller's notation.
pub fn check_bare_label(expression: &Expression, label: &str) -> LabelCheckResult {
    let label_words = list_unquoted_words(label);
    let to_strings =
        |example_texts: &[&str]| example_texts.iter().map(ToString::to_string).collect();
    let suggest_notations_for_word = |word: &str| {
        let (_, modifier_examples) = MODIFIER_WORDS_AND_EXAMPLES
            .iter()
            .find(|(base_words, _)| is_inflection(word, base_words))?;
        Some(to_strings(modifier_examples))
    };
    let suggest_notations_for_number = |word: &str| match find_unattached_number(word) {
        Some(digits) if !expression.is_test() && !expression.is_success_count() => {
            let suggested_target_fragments = [">=", "<="].map(|comparison_operator| {
                LabelNotationFragment::Target(format!("{comparison_operator}{digits}"))
            });
            let meanings_and_notations =
                suggested_target_fragments.iter().flat_map(|target_fragment| {
                    suggest_notations_for_fragment(expression, target_fragment)
                });
            Some(meanings_and_notations.map(|(_, suggested_notation)| suggested_notation).collect())
        }
        digits => (digits.is_some() || is_inflection(word, ENGLISH_NUMBER_WORDS))
            .then(|| to_strings(TARGET_EXAMPLES)),
    };
    let rejected_word_and_examples = (label_words.first().filter(|word| is_foreign_modifier(word)))
        .map(|word| (word, to_strings(&["2d20kh1", "4d6dl1", "6d6t5"])))
        .or_else(|| {
            label_words.iter().find_map(|word| Some((word, suggest_notations_for_word(word)?)))
        })
        .or_else(|| {
            label_words.iter().find_map(|word| Some((word, suggest_notations_for_number(word)?)))
        });
    rejected_word_and_examples.map_or(Ok(()), |(rejected_word, example_notations)| {
        Err(NotationErrorKind::UnknownModifier {
            modifier: (*rejected_word).into(),
            example_notations,
            labelled_roll: format!("{expression} for {label}"),
        })
    })
}
