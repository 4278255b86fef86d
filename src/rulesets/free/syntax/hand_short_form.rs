//! Converts the short form of an action on a hand to the entries of its mapping form.

use super::scalars::{find_matching_spelling, normalize_dashes_and_quotes, strip_leading_verb};
use crate::input::{is_one_edit_apart, normalize_key, split_words, transliterate};
use crate::rulesets::free::model::{ActionError, Components};

pub type MappingEntries = Vec<(&'static str, String)>;

/// The words that can end the card or the count of an action.
const CLAUSE_KEYWORDS: [&str; 12] = [
    "for",
    "from",
    "to",
    "into",
    "in",
    "face",
    "face-down",
    "facedown",
    "face-up",
    "at",
    "random",
    "randomly",
];
const OWN_HAND_SPELLINGS: [&str; 3] = ["hand", "my-hand", "our-hand"];
const DISCARD_PILE_NAMES: [&str; 3] = ["discards", "the-discards", "the-discard-pile"];
const EVERY_SIDE_NAMES: [&str; 6] =
    ["everyone", "each", "all", "each-side", "every-side", "each-player"];

/// An action as `VERB OBJECT`, with its clauses in any order.
#[derive(Default)]
struct HandActionClauses {
    object_text: String,
    source_name: Option<String>,
    destination_name: Option<String>,
    deck_name: Option<String>,
    is_face_down: bool,
    is_face_up: bool,
    is_random: bool,
    purpose: Option<String>,
}

impl HandActionClauses {
    /// Returns `None` if a clause is repeated or incomplete.
    fn parse(component_definitions: &Components, text_after_verb: &str) -> Option<Self> {
        let words: Vec<_> = text_after_verb.split_whitespace().collect();
        let lowercase_words: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
        let clause_boundary_indices: Vec<_> = (0..=words.len())
            .filter(|&word_index| {
                lowercase_words
                    .get(word_index)
                    .is_none_or(|word| CLAUSE_KEYWORDS.contains(&word.as_str()))
            })
            .collect();
        // The name of a card may contain keywords.
        let is_card_name_end = |&boundary_index: &usize| {
            find_matching_spelling(
                &words[..boundary_index].join(" "),
                component_definitions.iter_all_cards().map(String::as_str),
            )
            .is_some()
        };
        let mut card_name_end_indices = clause_boundary_indices
            .iter()
            .copied()
            .take(CLAUSE_KEYWORDS.len())
            .filter(is_card_name_end);
        let quoted_card_end_index = card_name_end_indices
            .clone()
            .find(|&boundary_index| is_in_double_quotes(&words[..boundary_index].join(" ")));
        let mut clause_start_index = quoted_card_end_index
            .or_else(|| card_name_end_indices.next_back())
            .unwrap_or(clause_boundary_indices[0]);
        let mut parsed_clauses =
            Self { object_text: words[..clause_start_index].join(" "), ..Self::default() };
        while let Some(clause_keyword) = lowercase_words.get(clause_start_index) {
            let clause_end_index = *clause_boundary_indices
                .iter()
                .find(|&&boundary_index| boundary_index > clause_start_index)?;
            let clause_argument =
                normalize_key(&words[clause_start_index + 1..clause_end_index].join(" "));
            let mut set_clause_once =
                |clause_field_accessor: fn(&mut Self) -> &mut Option<String>| {
                    (!clause_argument.is_empty()
                        && clause_field_accessor(&mut parsed_clauses)
                            .replace(clause_argument.clone())
                            .is_none())
                    .then_some(())
                };
            match (clause_keyword.as_str(), clause_argument.as_str()) {
                ("for", _) => {
                    return Some(Self {
                        purpose: Some(words[clause_start_index + 1..].join(" ")),
                        ..parsed_clauses
                    });
                }
                ("from", _) => set_clause_once(|target_clauses| &mut target_clauses.source_name)?,
                ("to" | "into", _) => {
                    set_clause_once(|target_clauses| &mut target_clauses.destination_name)?
                }
                ("in", _) => set_clause_once(|target_clauses| &mut target_clauses.deck_name)?,
                ("face", "down") | ("face-down" | "facedown", "") => {
                    parsed_clauses.is_face_down = true
                }
                ("face", "up") | ("face-up", "") => parsed_clauses.is_face_up = true,
                ("at", "") if lowercase_words.get(clause_end_index)? == "random" => {}
                ("random" | "randomly", "" | "card" | "cards") => parsed_clauses.is_random = true,
                _ => return None,
            }
            clause_start_index = clause_end_index;
        }
        Some(parsed_clauses)
    }

    /// Returns a card whose name is the object, `for` and then about the first word of the purpose.
    fn find_card_overlapping_purpose<'a>(
        &self,
        component_definitions: &'a Components,
    ) -> Option<&'a String> {
        let first_purpose_word = transliterate(split_words(self.purpose.as_ref()?).next()?);
        let expected_leading_words: Vec<_> =
            split_words(&self.object_text).chain(["for"]).map(transliterate).collect();
        component_definitions
            .iter_all_cards()
            .filter(|_| !is_in_double_quotes(&self.object_text))
            .find(|card_name| {
                let mut card_words = split_words(card_name).map(transliterate);
                expected_leading_words
                    .iter()
                    .all(|expected_word| card_words.next().as_ref() == Some(expected_word))
                    && card_words.next().is_some_and(|next_card_word| {
                        next_card_word.starts_with(&first_purpose_word)
                            || is_one_edit_apart(&next_card_word, &first_purpose_word)
                    })
            })
    }

    /// Moves `source_name` to `deck_name` if it names a deck or `is_draw_or_deal` requires one, and
    /// clears it if it names the hand.
    fn normalize_source_clause(
        &mut self,
        component_definitions: &Components,
        is_draw_or_deal: bool,
    ) {
        self.source_name.take_if(|source_name| OWN_HAND_SPELLINGS.contains(&source_name.as_str()));
        if self.deck_name.is_none() {
            self.deck_name = self.source_name.take_if(|source_name| {
                is_draw_or_deal || component_definitions.cards_by_deck.contains_key(source_name)
            });
        }
    }

    fn parse_card_or_slot_operand(
        &self,
        can_be_count: bool,
    ) -> Result<(&'static str, String), ActionError> {
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        if can_be_count && is_number(&self.object_text) {
            return Err(ActionError::AmbiguousCardNumber { number_text: self.object_text.clone() });
        } else if let Some(slot_text) = strip_leading_verb(&self.object_text, "slot")
            .filter(|slot_text| slot_text.contains('.'))
        {
            return Ok(("slot", slot_text.into()));
        }
        Ok((
            "card",
            strip_leading_verb(&self.object_text, "card")
                .filter(|card_name| is_number(card_name))
                .unwrap_or(&self.object_text)
                .into(),
        ))
    }
}

fn is_in_double_quotes(text: &str) -> bool {
    normalize_dashes_and_quotes(text).strip_circumfix('"', '"').is_some()
}

fn get_verb_usage_text(verb: &str) -> Option<&'static str> {
    Some(match verb {
        "draw" => "draw COUNT from DECK",
        "deal" => "deal COUNT from DECK [to SIDE]",
        "play" => "play CARD",
        "discard" => "discard CARD [face down]` or `discard COUNT at random",
        "remove" => "remove CARD from hand` or `remove CARD from DECK",
        "return" => "return CARD from hand` or `return CARD to DECK",
        "give" => "give CARD to SIDE",
        "show" => "show CARD to SIDE` or `show hand to SIDE",
        "steal" => "steal COUNT from SIDE",
        _ => return None,
    })
}

/// Returns the entries for `short_form_text` and its purpose, or `None` if it is not an action on a hand.
pub fn parse_hand_short_form(
    component_definitions: &Components,
    short_form_text: &str,
) -> Result<Option<(MappingEntries, Option<String>)>, ActionError> {
    let (first_word, operand_text) =
        short_form_text.split_once(' ').unwrap_or((short_form_text, ""));
    let verb = first_word.to_lowercase();
    let Some(usage_text) = get_verb_usage_text(&verb) else { return Ok(None) };
    let syntax_error = ActionError::InvalidSyntax { expected_syntax: usage_text };
    let Some(mut hand_action_clauses) =
        HandActionClauses::parse(component_definitions, operand_text)
    else {
        return if verb == "draw" { Ok(None) } else { Err(syntax_error) };
    };
    if let Some(longer_card) =
        hand_action_clauses.find_card_overlapping_purpose(component_definitions)
    {
        return Err(ActionError::AmbiguousCardName {
            shorter_card: hand_action_clauses.object_text,
            longer_card: longer_card.clone(),
        });
    }
    let is_source_in = |pile_names: &[&str]| {
        hand_action_clauses
            .source_name
            .as_deref()
            .is_some_and(|source_name| pile_names.contains(&source_name))
    };
    let (is_from_hand, is_from_discards) =
        (is_source_in(&OWN_HAND_SPELLINGS), is_source_in(&DISCARD_PILE_NAMES));
    let can_resolve_source_deck = hand_action_clauses
        .source_name
        .as_ref()
        .map_or(!component_definitions.cards_by_deck.is_empty(), |source_name| {
            component_definitions.cards_by_deck.contains_key(source_name)
        });
    let has_non_hand_source = hand_action_clauses.source_name.is_some()
        && !is_from_hand
        && !hand_action_clauses.is_face_down
        && !hand_action_clauses.is_random;
    match verb.as_str() {
        // A list has commas, so one name is a misspelt deck.
        "draw"
            if !can_resolve_source_deck
                && (component_definitions.cards_by_deck.is_empty()
                    || operand_text.contains(',')) =>
        {
            return Ok(None);
        }
        "discard" if has_non_hand_source => return Ok(None),
        "remove" if !is_from_hand => return Ok(None),
        "return" if !is_from_hand && !is_from_discards && !hand_action_clauses.is_face_down => {
            return Ok(None);
        }
        "return" => {
            hand_action_clauses.source_name.take_if(|_| is_from_discards);
            hand_action_clauses.deck_name =
                hand_action_clauses.deck_name.or(hand_action_clauses.destination_name.take());
        }
        _ => {}
    }
    if verb != "steal" {
        hand_action_clauses
            .normalize_source_clause(component_definitions, ["draw", "deal"].contains(&&*verb));
    }
    let count_entry = ("count", hand_action_clauses.object_text.clone());
    let (operation_keyword, operand_entry) = match (
        verb.as_str(),
        hand_action_clauses.is_random,
        hand_action_clauses.is_face_down,
        hand_action_clauses.is_face_up,
    ) {
        ("draw" | "deal" | "steal", _, _, false) => (verb.as_str(), Some(count_entry)),
        ("discard", true, false, _) => ("discard-random", Some(count_entry)),
        ("show", false, false, false)
            if OWN_HAND_SPELLINGS
                .contains(&normalize_key(&hand_action_clauses.object_text).as_str()) =>
        {
            ("show-hand", None)
        }
        ("play", false, false, _) => {
            ("play", Some(hand_action_clauses.parse_card_or_slot_operand(false)?))
        }
        ("discard", false, false, _) => {
            ("discard-held", Some(hand_action_clauses.parse_card_or_slot_operand(true)?))
        }
        ("discard", false, true, false) => {
            ("discard-face-down", Some(hand_action_clauses.parse_card_or_slot_operand(true)?))
        }
        ("remove", false, false, _) => {
            ("remove-held", Some(hand_action_clauses.parse_card_or_slot_operand(true)?))
        }
        ("return", false, false, _) if is_from_discards => {
            ("return", Some(hand_action_clauses.parse_card_or_slot_operand(true)?))
        }
        ("return", false, _, false) if is_from_hand => {
            ("return-held", Some(hand_action_clauses.parse_card_or_slot_operand(true)?))
        }
        ("give" | "show", false, _, false) => {
            (verb.as_str(), Some(hand_action_clauses.parse_card_or_slot_operand(true)?))
        }
        _ => return Err(syntax_error),
    };
    let has_required_side_clauses = match (
        verb.as_str(),
        &hand_action_clauses.source_name,
        &hand_action_clauses.destination_name,
    ) {
        ("steal", source_name, None) => source_name.is_some(),
        ("give" | "show", None, destination_name) => destination_name.is_some(),
        ("deal", None, _) | (_, None, None) => true,
        _ => false,
    };
    if !has_required_side_clauses {
        return Err(syntax_error);
    }
    hand_action_clauses.destination_name.take_if(|recipient_name| {
        verb == "deal" && EVERY_SIDE_NAMES.contains(&recipient_name.as_str())
    });
    let optional_entries = [
        ("deck", hand_action_clauses.deck_name),
        ("from", hand_action_clauses.source_name),
        ("to", hand_action_clauses.destination_name),
    ];
    let mut mapping_entries = vec![("do", operation_keyword.to_owned())];
    mapping_entries.extend(operand_entry);
    mapping_entries.extend(
        optional_entries
            .into_iter()
            .filter_map(|(mapping_key, clause_argument)| Some((mapping_key, clause_argument?))),
    );
    Ok(Some((mapping_entries, hand_action_clauses.purpose)))
}
