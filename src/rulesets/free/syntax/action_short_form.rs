//! Converts the short form of an action on a component to the entries of its mapping form.

use super::hand_short_form::{MappingEntries, parse_hand_short_form};
use super::scalars::{
    find_matching_spelling, normalize_dashes_and_quotes, parse_signed_number, split_once_at_word,
    strip_leading_verb,
};
use crate::dice::starts_with_optionally_labelled_dice;
use crate::input::normalize_key;
use crate::rulesets::free::model::{ActionError, Components};

/// Returns the entries for `short_form_text`, or `None` if it is a roll that uses no component.
pub fn parse_action_short_form(
    component_definitions: &Components,
    short_form_text: &str,
) -> Result<Option<MappingEntries>, ActionError> {
    if let Some(secret_roll_purpose) = strip_leading_verb(short_form_text, "open") {
        let secret_roll_purpose = strip_leading_verb(secret_roll_purpose, "roll")
            .filter(|text_after_roll| strip_leading_verb(text_after_roll, "for").is_some())
            .unwrap_or(secret_roll_purpose);
        return Ok(Some(vec![(
            "open",
            strip_leading_verb(secret_roll_purpose, "for").unwrap_or(secret_roll_purpose).into(),
        )]));
    } else if let Some((hand_action_entries, purpose)) =
        parse_hand_short_form(component_definitions, short_form_text)?
    {
        return Ok(Some(append_purpose_entry(hand_action_entries, purpose)));
    }
    let (command_text, purpose) = split_purpose(component_definitions, short_form_text);
    let (first_word, operand_text) = command_text.split_once(' ').unwrap_or((&command_text, ""));
    let verb = first_word.to_lowercase();
    let is_deck_name = |candidate_name: &str| {
        component_definitions.cards_by_deck.contains_key(&normalize_key(candidate_name))
    };
    let mapping_entries = match verb.as_str() {
        "shuffle" if is_deck_name(operand_text) => {
            return Err(ActionError::InvalidSyntax { expected_syntax: "reshuffle DECK" });
        }
        "draw" | "shuffle" => return Ok(None),
        "roll" => match parse_table_or_symbol_roll(component_definitions, operand_text)? {
            Some(roll_entries) => roll_entries,
            None => return Ok(None),
        },
        "reveal" | "discard" | "remove" | "return" | "reshuffle" | "merge" => {
            parse_deck_operation(&verb, operand_text)?
        }
        "set" => {
            let (counter_name, value_text) = split_at_last_separator_word(operand_text, "to")
                .ok_or(ActionError::InvalidSyntax { expected_syntax: "set COUNTER to NUMBER" })?;
            vec![("counter", counter_name), ("set", value_text)]
        }
        _ => match parse_counter_change(&command_text) {
            Some(counter_change_entries)
                if component_definitions
                    .counters
                    .contains_key(&normalize_key(&counter_change_entries[0].1)) =>
            {
                counter_change_entries
            }
            _ if starts_with_optionally_labelled_dice(short_form_text) => return Ok(None),
            counter_change_entries => counter_change_entries.ok_or(ActionError::UnknownAction)?,
        },
    };
    Ok(Some(append_purpose_entry(mapping_entries, purpose)))
}

fn append_purpose_entry(
    mut mapping_entries: MappingEntries,
    purpose: Option<String>,
) -> MappingEntries {
    mapping_entries.extend(purpose.map(|purpose| ("for", purpose)));
    mapping_entries
}

/// Returns `action_text` without `secretly` or `in secret`, if that precedes its purpose.
pub fn strip_secrecy_marker(action_text: &str) -> Option<String> {
    let (command_text, purpose) = split_once_at_word(action_text, "for")
        .map_or((action_text.into(), None), |(command_text, purpose)| {
            (command_text, Some(purpose))
        });
    let (preceding_text, following_text) =
        split_once_at_word(&command_text, "secretly").or_else(|| {
            let (preceding_text, following_text) = split_once_at_word(&command_text, "secret")?;
            Some((preceding_text.strip_suffix(" in")?.into(), following_text))
        })?;
    let for_clause_suffix = purpose.map(|purpose| format!(" for {purpose}")).unwrap_or_default();
    Some(format!("{preceding_text} {following_text}").trim().to_owned() + &for_clause_suffix)
}

/// Splits `action_text` at the first `for` that is not part of the name of a card.
fn split_purpose(
    component_definitions: &Components,
    action_text: &str,
) -> (String, Option<String>) {
    let action_words: Vec<_> = action_text.split(' ').collect();
    let verb_takes_card_name = ["discard", "remove", "return"]
        .iter()
        .any(|verb| strip_leading_verb(action_text, verb).is_some());
    let mut for_keyword_indices = (0..action_words.len())
        .filter(|&word_index| action_words[word_index].eq_ignore_ascii_case("for"));
    let is_after_deck_name = |&keyword_index: &usize| {
        let preceding_text = normalize_key(&action_words[..keyword_index].join(" "));
        component_definitions
            .cards_by_deck
            .keys()
            .any(|deck_name| preceding_text.ends_with(&format!("-{deck_name}")))
    };
    match for_keyword_indices
        .find(|for_keyword_index| !verb_takes_card_name || is_after_deck_name(for_keyword_index))
    {
        Some(for_keyword_index) => (
            action_words[..for_keyword_index].join(" "),
            Some(action_words[for_keyword_index + 1..].join(" ")),
        ),
        None => (action_text.into(), None),
    }
}

fn split_at_last_separator_word(text: &str, separator_word: &str) -> Option<(String, String)> {
    let words: Vec<_> = text.split(' ').collect();
    let separator_index =
        words.iter().rposition(|word| word.eq_ignore_ascii_case(separator_word))?;
    Some((words[..separator_index].join(" "), words[separator_index + 1..].join(" ")))
}

/// Converts `defcon -1`, `defcon + 1` or `defcon = 3`.
fn parse_counter_change(counter_change_text: &str) -> Option<MappingEntries> {
    let normalized_text = normalize_dashes_and_quotes(counter_change_text);
    let (operator_offset, change_mapping_key) = match normalized_text.find('=') {
        Some(operator_offset) => (operator_offset, "set"),
        None => (normalized_text.rfind(['+', '-'])?, "add"),
    };
    let (counter_name, amount_text) = normalized_text.split_at(operator_offset);
    let amount_text =
        amount_text.trim_start_matches('=').trim().replace("+ ", "+").replace("- ", "-");
    // `vp -= 1` must not be read as `vp = 1`, nor `vp --1` as `vp -1`.
    (amount_text.parse::<i64>().is_ok() && !counter_name.trim_end().ends_with(['+', '-']))
        .then(|| vec![("counter", counter_name.into()), (change_mapping_key, amount_text)])
}

/// Converts `crt 2:1 +1` or `4 battle`. Returns `None` for dice notation.
fn parse_table_or_symbol_roll(
    component_definitions: &Components,
    operand_text: &str,
) -> Result<Option<MappingEntries>, ActionError> {
    let operand_text_words: Vec<_> =
        strip_leading_verb(operand_text, "on").unwrap_or(operand_text).split(' ').collect();
    let table_match = (1..=operand_text_words.len().min(16)).rev().find_map(|word_count| {
        let candidate_table_name = normalize_key(&operand_text_words[..word_count].join(" "));
        Some((
            component_definitions.tables.get(&candidate_table_name)?,
            candidate_table_name,
            &operand_text_words[word_count..],
        ))
    });
    if let Some((lookup_table, table_name, operand_words)) = table_match {
        // A column may itself be a signed number, so the first word is a column wherever one is required.
        let column_names = || lookup_table.column_names.iter().map(String::as_str);
        let trailing_modifier_count =
            operand_words.iter().rev().map_while(|word| parse_signed_number(word)).count();
        let min_column_word_count = (operand_words.len() - trailing_modifier_count)
            .max(usize::from(lookup_table.column_names.len() > 1))
            .min(operand_words.len());
        let is_column_word_count = |&word_count: &usize| {
            find_matching_spelling(&operand_words[..word_count].join(" "), column_names()).is_some()
        };
        let column_word_count = (min_column_word_count
            ..=operand_words.len().min(min_column_word_count + 1))
            .rev()
            .find(is_column_word_count);
        let (column_words, modifier_words) =
            operand_words.split_at(column_word_count.unwrap_or(min_column_word_count));
        let modifier_sum: i64 =
            modifier_words.iter().filter_map(|word| parse_signed_number(word)).map(i64::from).sum();
        let mut mapping_entries =
            vec![("table", table_name), ("modifier", modifier_sum.to_string())];
        mapping_entries
            .extend((!column_words.is_empty()).then(|| ("column", column_words.join(" "))));
        return Ok(Some(mapping_entries));
    }
    let (die_count_text, name_words) = match operand_text_words[0].parse::<u32>() {
        Ok(_) => (operand_text_words[0], &operand_text_words[1..]),
        Err(_) => ("1", &operand_text_words[..]),
    };
    let component_name = normalize_key(&name_words.join(" "));
    let name_without_dice_suffix =
        component_name.strip_suffix("-dice").or(component_name.strip_suffix("-die"));
    match [Some(component_name.as_str()), name_without_dice_suffix]
        .into_iter()
        .flatten()
        .find(|die_name| component_definitions.symbol_dice.contains_key(*die_name))
    {
        Some(matched_die_name) => {
            Ok(Some(vec![("die", matched_die_name.into()), ("roll", die_count_text.into())]))
        }
        None if starts_with_optionally_labelled_dice(operand_text)
            || component_definitions.is_empty() =>
        {
            Ok(None)
        }
        None if component_name.is_empty() => Ok(None),
        None if name_words.len() < operand_text_words.len() => {
            Ok(Some(vec![("die", component_name.clone())]))
        }
        None => Ok(Some(vec![("table", operand_text_words[0].into())])),
    }
}

fn parse_deck_operation(verb: &str, operand_text: &str) -> Result<MappingEntries, ActionError> {
    let (preposition, usage_text) = match verb {
        "reshuffle" => return Ok(vec![("deck", operand_text.into()), ("do", verb.into())]),
        "reveal" => ("from", "reveal COUNT from DECK"),
        "discard" => ("from", "discard CARD from DECK"),
        "remove" => ("from", "remove CARD from DECK"),
        "return" => ("to", "return CARD to DECK"),
        _ => ("into", "merge DECK into DECK"),
    };
    let (object_text, deck_name) = split_at_last_separator_word(operand_text, preposition)
        .ok_or(ActionError::InvalidSyntax { expected_syntax: usage_text })?;
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let mut mapping_entries = match verb {
        "merge" => vec![("deck", object_text), ("into", deck_name)],
        "reveal" => vec![("deck", deck_name), ("count", object_text)],
        _ if is_number(&object_text) => {
            return Err(ActionError::AmbiguousCardNumber { number_text: object_text });
        }
        _ => {
            let numeric_card_name =
                strip_leading_verb(&object_text, "card").filter(|text| is_number(text));
            vec![("deck", deck_name), ("card", numeric_card_name.unwrap_or(&object_text).into())]
        }
    };
    mapping_entries.push(("do", verb.into()));
    Ok(mapping_entries)
}
