//! Parses the `rolls` of an orders document, in their short forms and as mappings.

use super::scalars::{
    collapse_whitespace, read_scalar_text, split_once_at_word, strip_leading_verb,
};
use crate::dice::{
    Expression, NotationError, NotationRevision, RollList, starts_with_optionally_labelled_dice,
};
use crate::input::{Diagnostic, Diagnostics, FieldReader, YamlNode, YamlValue};
use crate::rulesets::free::model::{
    DeclaredRoll, MAX_LIST_ITEM_COUNT, OrderError, RESERVED_ORDER_KEYS, RollDrawOrShuffle,
    SyntaxError, SyntaxHint,
};

const ROLL_MAPPING_KEYS: [&str; 5] = ["for", "dice", "draw", "from", "shuffle"];

type DeclaredRollsResult = Result<Vec<DeclaredRoll>, Diagnostic>;

pub fn read_declared_rolls(
    rolls_node: &YamlNode,
    notation_revision: NotationRevision,
    diagnostics: &mut Diagnostics,
) -> Vec<DeclaredRoll> {
    let rolls_node = match notation_revision {
        NotationRevision::First => rolls_node,
        _ => &rolls_node.restore_ambiguous_comments(),
    };
    let mut declared_rolls = Vec::new();
    for roll_node in rolls_node
        .iter_items()
        .flat_map(|item_node| convert_mapping_to_short_forms(item_node, notation_revision))
    {
        let item_rolls = match roll_node.is_map() {
            true => read_roll_mapping(&roll_node, notation_revision, diagnostics),
            false => diagnostics.ok_or_record(read_roll_short_form(&roll_node, notation_revision)),
        };
        declared_rolls.extend(item_rolls.into_iter().flatten());
    }
    declared_rolls
}

/// YAML reads `Coup: 1d6+4` as a mapping. Returns the text of each entry if all are such rolls, and
/// otherwise `roll_node` itself.
fn convert_mapping_to_short_forms(
    roll_node: &YamlNode,
    notation_revision: NotationRevision,
) -> Vec<YamlNode> {
    let (YamlValue::Map(mapping_entries), NotationRevision::Second) =
        (&roll_node.value, notation_revision)
    else {
        return vec![roll_node.clone()];
    };
    let short_forms = mapping_entries.iter().map(|map_entry| {
        let short_form_text =
            format!("{}: {}", map_entry.raw_key, map_entry.value_node.as_text().ok()?);
        // `- say: 2d6 is my plan` and `- 2d6 raid next: blue` have a misplaced key, and not a label.
        let possible_reserved_key =
            map_entry.raw_key.split_whitespace().next_back()?.to_lowercase();
        (!RESERVED_ORDER_KEYS.contains(&&*possible_reserved_key)
            && starts_with_optionally_labelled_dice(&short_form_text))
        .then(|| YamlNode::from_text(map_entry.key_line_number, short_form_text))
    });
    (short_forms.collect::<Option<Vec<_>>>().filter(|short_forms| !short_forms.is_empty()))
        .unwrap_or_else(|| vec![roll_node.clone()])
}

fn create_single_roll_list(
    roll_node: &YamlNode,
    dice_or_list_roll: RollDrawOrShuffle,
    purpose: String,
) -> Vec<DeclaredRoll> {
    vec![DeclaredRoll { purpose, kind: dice_or_list_roll, line_number: roll_node.line_number }]
}

/// Parses the rolls in `dice_text`, with any `purpose` that was given apart from it.
fn parse_dice_rolls(
    roll_node: &YamlNode,
    (dice_text, purpose): (&str, Option<&str>),
    notation_revision: NotationRevision,
    is_mapping_form: bool,
) -> DeclaredRollsResult {
    let to_diagnostic = |notation_error: NotationError| {
        roll_node.create_diagnostic(SyntaxError::InvalidDiceNotation(notation_error))
    };
    let create_roll = |parsed_expression: &Expression, purpose: Option<String>| {
        let purpose = purpose.ok_or_else(|| {
            roll_node.create_diagnostic(SyntaxError::MissingPurpose { is_mapping_form })
        })?;
        let dice_or_list_roll = RollDrawOrShuffle::Dice { expression: parsed_expression.clone() };
        Ok(DeclaredRoll { purpose, kind: dice_or_list_roll, line_number: roll_node.line_number })
    };
    let roll_list_result = dice_text.parse::<RollList>();
    if notation_revision == NotationRevision::First {
        return match Expression::parse_in_revision(dice_text, notation_revision) {
            Ok(expression) => Ok(vec![create_roll(&expression, purpose.map(collapse_whitespace))?]),
            Err(_) if roll_list_result.is_ok() => {
                Err(roll_node.create_diagnostic(OrderError::NotationNeedsNewerRevision))
            }
            Err(error) => Err(to_diagnostic(error)),
        };
    }
    let roll_list = roll_list_result
        .and_then(|roll_list| roll_list.with_purpose(purpose.unwrap_or_default()))
        .map_err(to_diagnostic)?;
    let labelled_rolls = roll_list.list_rolls().into_iter();
    labelled_rolls.map(|(expression, roll_purpose)| create_roll(expression, roll_purpose)).collect()
}

fn split_at_commas(list_text: &str) -> Vec<String> {
    list_text
        .split(',')
        .map(collapse_whitespace)
        .filter(|item_text| !item_text.is_empty())
        .collect()
}

/// An item of a YAML list keeps its commas. A blank item is kept for validation to reject, since
/// omitting it would change the odds.
fn read_draw_or_shuffle_items(list_node: &YamlNode) -> Result<Vec<String>, Diagnostic> {
    let YamlValue::List(item_nodes) = &list_node.value else {
        return list_node.as_text().map(split_at_commas);
    };
    item_nodes.iter().map(read_scalar_text).collect()
}

fn read_roll_mapping(
    roll_node: &YamlNode,
    notation_revision: NotationRevision,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<DeclaredRoll>> {
    let mut roll_fields = diagnostics.ok_or_record(FieldReader::new(roll_node))?;
    let [purpose_node, dice_node, draw_count_node, source_list_node, shuffle_node] =
        ROLL_MAPPING_KEYS.map(|mapping_key| roll_fields.get(mapping_key));
    // A short form with a colon in it. Key normalization has removed its letter case and signs.
    if roll_fields.list_unread_entries().count() == 1
        && ROLL_MAPPING_KEYS
            .iter()
            .all(|mapping_key| roll_fields.get_key_line_number(mapping_key) == 0)
    {
        diagnostics.add(roll_node.create_diagnostic(SyntaxError::UnquotedColon));
        return None;
    }
    let has_unknown_keys = roll_fields.list_unread_entries().next().is_some();
    roll_fields.diagnose_unknown_keys(diagnostics);
    let dice_or_list_roll = match (dice_node, draw_count_node, source_list_node, shuffle_node) {
        (Some(dice_node), None, None, None) => {
            let purpose =
                diagnostics.ok_or_record(purpose_node.map(YamlNode::as_text).transpose())?;
            let dice_text = diagnostics.ok_or_record(dice_node.as_text())?;
            return diagnostics.ok_or_record(parse_dice_rolls(
                dice_node,
                (dice_text, purpose),
                notation_revision,
                true,
            ));
        }
        (None, draw_count_node, Some(source_list_node), None) => draw_count_node
            .map_or(Ok(1), |count_node| {
                count_node.parse_integer_in_range(1..=MAX_LIST_ITEM_COUNT as u32)
            })
            .and_then(|draw_count| {
                Ok(RollDrawOrShuffle::DrawFromList {
                    draw_count,
                    items: read_draw_or_shuffle_items(source_list_node)?,
                })
            }),
        (None, None, None, Some(list_node)) => read_draw_or_shuffle_items(list_node)
            .map(|shuffle_items| RollDrawOrShuffle::Shuffle { items: shuffle_items }),
        _ if has_unknown_keys => return None,
        _ => Err(roll_node.create_diagnostic(SyntaxError::InvalidKeyCombination)),
    };
    let dice_or_list_roll = diagnostics.ok_or_record(dice_or_list_roll);
    let purpose_node_result = purpose_node.ok_or_else(|| {
        roll_node.create_diagnostic(SyntaxError::MissingPurpose { is_mapping_form: true })
    });
    let purpose = collapse_whitespace(
        diagnostics.ok_or_record(purpose_node_result.and_then(YamlNode::as_text))?,
    );
    Some(create_single_roll_list(roll_node, dice_or_list_roll?, purpose))
}

fn read_roll_short_form(
    roll_node: &YamlNode,
    notation_revision: NotationRevision,
) -> DeclaredRollsResult {
    let short_form_text = roll_node.as_text()?;
    let dice_text = strip_leading_verb(short_form_text, "roll").unwrap_or(short_form_text);
    let starts_with_draw_or_shuffle =
        ["draw", "shuffle"].iter().any(|verb| strip_leading_verb(short_form_text, verb).is_some());
    if notation_revision == NotationRevision::First
        || starts_with_draw_or_shuffle
        || !starts_with_optionally_labelled_dice(dice_text)
    {
        return read_roll_and_purpose(roll_node, notation_revision);
    }
    let declared_rolls = parse_dice_rolls(roll_node, (dice_text, None), notation_revision, false)?;
    if declared_rolls.iter().any(|declared_roll| contains_another_roll(&declared_roll.purpose)) {
        return Err(roll_node.create_diagnostic(SyntaxError::MultipleRolls));
    }
    Ok(declared_rolls)
}

/// Reads a draw, a shuffle or one dice expression, and then `for` or `to` and its purpose.
fn read_roll_and_purpose(
    roll_node: &YamlNode,
    notation_revision: NotationRevision,
) -> DeclaredRollsResult {
    let short_form_text = roll_node.as_text()?;
    // `2d6 to hit`. In a list, `to` could be part of an item.
    let has_draw_or_shuffle_verb = |roll_text: &str| {
        ["draw", "shuffle"].iter().any(|verb| split_once_at_word(roll_text, verb).is_some())
    };
    let parts_around_to_keyword =
        split_once_at_word(short_form_text, "to").filter(|(roll_text, text_after_to)| {
            !has_draw_or_shuffle_verb(roll_text) && !text_after_to.is_empty()
        });
    let (roll_text, purpose) = split_once_at_word(short_form_text, "for")
        .or(parts_around_to_keyword
            .map(|(roll_text, text_after_to)| (roll_text, format!("to {text_after_to}"))))
        .ok_or_else(|| {
            roll_node.create_diagnostic(SyntaxError::MissingPurpose { is_mapping_form: false })
        })?;
    if contains_another_roll(&purpose) {
        return Err(roll_node.create_diagnostic(SyntaxError::MultipleRolls));
    }
    let (first_word, text_after_verb) = roll_text.split_once(' ').unwrap_or((&roll_text, ""));
    let dice_or_list_roll = match first_word.to_ascii_lowercase().as_str() {
        "draw" | "shuffle" if split_once_at_word(&purpose, "for").is_some() => {
            return Err(roll_node.create_diagnostic(SyntaxError::RepeatedForKeyword));
        }
        "draw" => {
            let (count_text, list_text) = split_once_at_word(text_after_verb, "from")
                .ok_or_else(|| roll_node.create_diagnostic(SyntaxError::MissingDrawList))?;
            RollDrawOrShuffle::DrawFromList {
                draw_count: parse_draw_count(roll_node, &count_text)?,
                items: parse_item_list(roll_node, &list_text)?,
            }
        }
        "shuffle" => {
            RollDrawOrShuffle::Shuffle { items: parse_item_list(roll_node, text_after_verb)? }
        }
        _ => {
            let dice_text = strip_leading_verb(&roll_text, "roll").unwrap_or(&roll_text);
            return parse_dice_rolls(
                roll_node,
                (dice_text, Some(&purpose)),
                notation_revision,
                false,
            );
        }
    };
    Ok(create_single_roll_list(roll_node, dice_or_list_roll, purpose))
}

/// Whether `purpose` contains the start of a roll, as in `2d6 to hit, 1d6 to wound`, or as when a
/// line break is lost.
pub fn contains_another_roll(purpose: &str) -> bool {
    let normalized_purpose = purpose.to_lowercase().replace([',', ';'], " , ");
    let purpose_tokens: Vec<_> = normalized_purpose.split_whitespace().collect();
    let is_dice_notation = |possible_dice_word: &str| {
        possible_dice_word.contains('d')
            && Expression::parse_in_revision(
                possible_dice_word.trim_start_matches('-'),
                NotationRevision::First,
            )
            .is_ok()
    };
    let is_draw_or_shuffle =
        |word: &str| ["draw", "shuffle"].contains(&word.trim_start_matches('-'));
    // At the end of a purpose, `D6` is more likely a map coordinate than a die.
    let is_digit_prefixed_token = |tested_word: &str| {
        tested_word.starts_with(|word_first_char: char| word_first_char.is_ascii_digit())
    };
    (0..purpose_tokens.len()).any(|token_index| match purpose_tokens[token_index..] {
        ["," | "and" | "then", "a", dice_token, ..] if is_dice_notation(dice_token) => true,
        ["," | "and" | "then", dice_token, ..]
            if is_dice_notation(dice_token) && is_digit_prefixed_token(dice_token) =>
        {
            true
        }
        [dice_token, "for", ..] | ["," | "and" | "then" | "-", dice_token, "to", ..]
            if is_dice_notation(dice_token) =>
        {
            true
        }
        [first_token, ref remaining_tokens @ ..] => {
            is_draw_or_shuffle(first_token)
                && remaining_tokens.contains(&",")
                && remaining_tokens.contains(&"for")
        }
        [] => false,
    })
}

/// Parses the count in `draw 2`, `draw 2 cards` or `draw a card`.
pub fn parse_draw_count(roll_node: &YamlNode, count_text: &str) -> Result<u32, Diagnostic> {
    let lowercase_count_text = count_text.to_lowercase();
    match [" card", " cards"]
        .iter()
        .find_map(|card_suffix| lowercase_count_text.strip_suffix(card_suffix))
        .unwrap_or(&lowercase_count_text)
    {
        "" | "a" | "one" => Ok(1),
        number_text => YamlNode::from_text(roll_node.line_number, number_text)
            .parse_integer_in_range(1..=MAX_LIST_ITEM_COUNT as u32)
            .map_err(|diagnostic| diagnostic.with_hint(SyntaxHint::RollShortForms.to_string())),
    }
}

/// Reads a short form's list, with or without square brackets.
fn parse_item_list(roll_node: &YamlNode, list_text: &str) -> Result<Vec<String>, Diagnostic> {
    if let Some(text_inside_brackets) = list_text
        .strip_prefix('[')
        .and_then(|text_after_bracket| text_after_bracket.strip_suffix(']'))
    {
        return Ok(split_at_commas(text_inside_brackets));
    }
    let mut items = split_at_commas(list_text);
    let split_at_conjunction = |item_text: &str| {
        split_once_at_word(item_text, "and").or_else(|| split_once_at_word(item_text, "or"))
    };
    if let Some(last_item) = items.last_mut() {
        // `A, B, and C` has three items, but `Rock, And Justice` is left as it is.
        if let Some(item_without_conjunction) =
            last_item.strip_prefix("and ").or(last_item.strip_prefix("or "))
        {
            *last_item = item_without_conjunction.into();
        } else if split_at_conjunction(last_item).is_some_and(|(text_before, text_after)| {
            !text_before.is_empty() && !text_after.is_empty()
        }) {
            return Err(roll_node.create_diagnostic(SyntaxError::ConjunctionInLastItem {
                item_text: last_item.clone(),
            }));
        }
    }
    Ok(items)
}
