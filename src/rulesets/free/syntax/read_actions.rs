//! Parses the `actions` of an orders document.

use std::cell::OnceCell;

use super::action_short_form::{parse_action_short_form, strip_secrecy_marker};
use super::order_grammar::build_order_grammar;
use super::purpose_check::check_no_syntax_in_purpose;
use super::read_hand_action::{ActionParseContext, HAND_OPERATION_NAMES};
use super::read_rolls::{parse_draw_count, read_declared_rolls};
use super::scalars::{
    collapse_whitespace, find_matching_spelling, read_bounded_integer, read_scalar_text,
    read_text_list, resolve_spelling, split_once_at_word, strip_leading_verb,
};
use crate::dice::NotationRevision;
use crate::input::{
    Diagnostic, Diagnostics, FieldReader, MapEntry, OrderGrammar, YamlNode, YamlValue,
    normalize_key,
};
use crate::rulesets::free::model::{
    Action, ActionCondition, ActionError, ActionKind, CONDITION_SYNTAX, Components, CounterChange,
    DeckOperation, DiceTotalRange, MAX_ACTIONS_PER_TURN, MAX_SYMBOL_DIE_COUNT, RollDrawOrShuffle,
};
use crate::rulesets::free::play::list_possible_result_names;

const COMPONENT_ACTION_KEYS: [&str; 6] = ["table", "die", "counter", "deck", "do", "open"];
const PLAIN_ROLL_ACTION_KEYS: [&str; 7] =
    ["if", "for", "dice", "secret", "draw", "from", "shuffle"];

/// Returns the valid actions. A condition may refer to one of `earlier_actions`, which are the `rolls`.
pub fn read_actions(
    ordering_side_context: ActionParseContext,
    actions_node: &YamlNode,
    earlier_actions: Vec<Action>,
    diagnostics: &mut Diagnostics,
) -> Vec<Action> {
    let earlier_action_count = earlier_actions.len();
    let mut action_reader = ActionReader {
        ordering_side_context,
        component_definitions: ordering_side_context.component_definitions,
        order_grammar: OnceCell::new(),
        actions: earlier_actions,
        diagnostics,
    };
    // One action over the limit is enough for validation to reject the orders.
    for action_node in
        actions_node.restore_ambiguous_comments().iter_items().take(MAX_ACTIONS_PER_TURN + 1)
    {
        let read_result = action_reader.read_list_item(action_node);
        action_reader
            .actions
            .extend(action_reader.diagnostics.ok_or_record(read_result).into_iter().flatten());
    }
    action_reader.actions.split_off(earlier_action_count)
}

struct ActionReader<'a> {
    ordering_side_context: ActionParseContext<'a>,
    component_definitions: &'a Components,
    /// Built for the first short form.
    order_grammar: OnceCell<OrderGrammar>,
    actions: Vec<Action>,
    diagnostics: &'a mut Diagnostics,
}

impl ActionReader<'_> {
    /// Reads one list item, which is several actions if it repeats or lists dice.
    fn read_list_item(&mut self, action_node: &YamlNode) -> Result<Vec<Action>, Diagnostic> {
        let is_action_key = |mapping_key: &str| {
            COMPONENT_ACTION_KEYS.contains(&mapping_key)
                || PLAIN_ROLL_ACTION_KEYS.contains(&mapping_key)
        };
        match &action_node.value {
            YamlValue::Map(mapping_entries) => match &mapping_entries[..] {
                // YAML reads a short form that has a colon as a mapping.
                [MapEntry { normalized_key, raw_key, value_node, .. }]
                    if !is_action_key(normalized_key) =>
                {
                    let lacks_then = strip_leading_verb(raw_key, "if").is_some()
                        && split_once_at_word(raw_key, "then").is_none();
                    let key_value_separator = if lacks_then { " then" } else { ":" };
                    self.read_short_form(
                        action_node,
                        &format!("{raw_key}{key_value_separator} {}", value_node.as_text()?),
                    )
                }
                _ => self.read_mapping_form(action_node, mapping_entries),
            },
            _ => self.read_short_form(action_node, action_node.as_text()?),
        }
    }

    fn read_short_form(
        &mut self,
        action_node: &YamlNode,
        short_form_text: &str,
    ) -> Result<Vec<Action>, Diagnostic> {
        let (mut action_text, mut condition) = (collapse_whitespace(short_form_text), None);
        if let Some(text_after_if) = strip_leading_verb(&action_text, "if") {
            let create_syntax_error = || {
                action_node.create_diagnostic(ActionError::InvalidSyntax {
                    expected_syntax: CONDITION_SYNTAX,
                })
            };
            let (source_label_text, text_after_is) =
                split_once_at_word(text_after_if, "is").ok_or_else(create_syntax_error)?;
            let (results_text, text_after_then) =
                split_once_at_word(&text_after_is, "then").ok_or_else(create_syntax_error)?;
            let results_text = results_text.trim_end_matches(',');
            condition = Some(self.resolve_condition(&source_label_text, |possible_result_names| {
                split_expected_results(results_text, possible_result_names)
            }));
            action_text = text_after_then;
        }
        let to_diagnostic = |error: ActionError| action_node.create_diagnostic(error);
        // A card may have `secretly` in its name.
        let is_card_action = matches!(parse_action_short_form(self.component_definitions, &action_text), Ok(Some(entries)) if entries.iter().any(|(key, card)| *key == "open" || (*key == "card" && self.is_card_name(card))));
        let text_without_secrecy_marker =
            strip_secrecy_marker(&action_text).filter(|_| !is_card_action);
        let is_secret_roll = text_without_secrecy_marker.is_some();
        let unconditional_action_text = text_without_secrecy_marker.unwrap_or(action_text);
        let parsed_actions =
            match parse_action_short_form(self.component_definitions, &unconditional_action_text)
                .map_err(to_diagnostic)?
            {
                Some(mapping_entries) => {
                    let may_mean_hand =
                        split_once_at_word(&unconditional_action_text, "from").is_none();
                    let create_entry = |(mapping_key, value_text): (&str, String)| {
                        MapEntry::new(
                            mapping_key,
                            action_node.line_number,
                            YamlNode::from_text(action_node.line_number, value_text),
                        )
                    };
                    let action_mapping =
                        YamlValue::Map(mapping_entries.into_iter().map(create_entry).collect());
                    let component_action = self.read_component_action(&YamlNode::new(
                        action_node.line_number,
                        action_mapping,
                    ))?;
                    if let ActionKind::ChangeDeck {
                        deck_name,
                        operation: DeckOperation::Return { card },
                    } = &component_action.kind
                        && may_mean_hand
                        && self.ordering_side_context.may_hold_another_copy(deck_name, card)
                    {
                        return Err(to_diagnostic(ActionError::AmbiguousReturnSource {
                            card: card.clone(),
                        }));
                    }
                    vec![component_action]
                }
                None => self.read_rolls(&YamlNode::from_text(
                    action_node.line_number,
                    unconditional_action_text,
                )),
            };
        let ordering_side_context = self.ordering_side_context;
        let order_grammar = self.order_grammar.get_or_init(|| {
            build_order_grammar(
                ordering_side_context.scenario_options,
                ordering_side_context.component_definitions,
                ordering_side_context.state,
            )
        });
        parsed_actions
            .iter()
            .try_for_each(|action| {
                check_no_syntax_in_purpose(ordering_side_context, order_grammar, action)
            })
            .map_err(to_diagnostic)?;
        let final_actions =
            if is_secret_roll { make_rolls_secret(parsed_actions)? } else { parsed_actions };
        Ok(attach_condition(final_actions, condition.as_ref()))
    }

    fn is_card_name(&self, text: &str) -> bool {
        find_matching_spelling(
            text,
            self.component_definitions.iter_all_cards().map(String::as_str),
        )
        .is_some()
    }

    fn read_mapping_form(
        &mut self,
        action_node: &YamlNode,
        mapping_entries: &[MapEntry],
    ) -> Result<Vec<Action>, Diagnostic> {
        let (mut action_fields, mut action_entries, mut condition) =
            (FieldReader::new(action_node)?, mapping_entries.to_vec(), None);
        if let Some(label_node) = action_fields.get("if") {
            let expected_results = read_text_list(action_fields.require_field("is")?)?;
            condition =
                Some(self.resolve_condition(&read_scalar_text(label_node)?, |_| expected_results));
            action_entries
                .retain(|map_entry| !["if", "is"].contains(&map_entry.normalized_key.as_str()));
        }
        let secret_entry =
            action_entries.iter_mut().find(|map_entry| map_entry.normalized_key == "secret");
        let is_secret_roll =
            secret_entry.map(|map_entry| map_entry.normalized_key = "dice".into()).is_some();
        let unconditional_action_node =
            YamlNode::new(action_node.line_number, YamlValue::Map(action_entries));
        let parsed_actions = match COMPONENT_ACTION_KEYS
            .iter()
            .any(|component_action_key| action_fields.find_entry(component_action_key).is_some())
        {
            true => vec![self.read_component_action(&unconditional_action_node)?],
            false if is_secret_roll && action_fields.find_entry("dice").is_some() => {
                return Err(action_node.create_diagnostic(ActionError::InvalidSyntax {
                    expected_syntax: "{secret: DICE, for: PURPOSE}",
                }));
            }
            false if is_secret_roll => {
                make_rolls_secret(self.read_rolls(&unconditional_action_node))?
            }
            false => self.read_rolls(&unconditional_action_node),
        };
        Ok(attach_condition(parsed_actions, condition.as_ref()))
    }

    fn read_rolls(&mut self, rolls_node: &YamlNode) -> Vec<Action> {
        let declared_rolls =
            read_declared_rolls(rolls_node, NotationRevision::default(), self.diagnostics);
        declared_rolls.into_iter().map(Action::from).collect()
    }

    /// Returns a condition in the spellings of the action that `source_label_text` refers to.
    /// `parse_expected_results` receives the names of that action's possible results.
    fn resolve_condition(
        &self,
        source_label_text: &str,
        parse_expected_results: impl FnOnce(&[&str]) -> Vec<String>,
    ) -> ActionCondition {
        let source_action_label = resolve_spelling(
            source_label_text,
            self.actions.iter().filter_map(Action::get_result_label).map(String::as_str),
        );
        let source_action = self
            .actions
            .iter()
            .find(|earlier_action| earlier_action.get_result_label() == Some(&source_action_label));
        let possible_result_names = source_action
            .map(|matched_source_action| {
                list_possible_result_names(self.component_definitions, matched_source_action)
            })
            .unwrap_or_default();
        let normalize_expected_result =
            |expected_result_text: &String| match DiceTotalRange::parse(expected_result_text) {
                Some(expected_total_range) if possible_result_names.is_empty() => {
                    expected_total_range.to_string()
                }
                _ => resolve_spelling(expected_result_text, possible_result_names.iter().copied()),
            };
        ActionCondition {
            expected_results: parse_expected_results(&possible_result_names)
                .iter()
                .map(normalize_expected_result)
                .collect(),
            source_action_label,
        }
    }

    fn read_component_action(&mut self, action_node: &YamlNode) -> Result<Action, Diagnostic> {
        let mut action_fields = FieldReader::new(action_node)?;
        let purpose = action_fields.get("for").map(read_scalar_text).transpose()?;
        let action_kind = if let Some(table_node) = action_fields.get("table") {
            let table_name = read_normalized_name(table_node)?;
            let known_column_names = self
                .component_definitions
                .tables
                .get(&table_name)
                .into_iter()
                .flat_map(|lookup_table| &lookup_table.column_names);
            let typed_column_name =
                action_fields.get("column").map(read_scalar_text).transpose()?;
            ActionKind::RollTable {
                column_name: typed_column_name.map(|typed_column_name| {
                    resolve_spelling(&typed_column_name, known_column_names.map(String::as_str))
                }),
                modifier: action_fields.get("modifier").map_or(Ok(0), read_bounded_integer)?,
                table_name,
            }
        } else if let Some(die_node) = action_fields.get("die") {
            let die_count = action_fields.get("roll").map_or(Ok(1), |die_count_node| {
                die_count_node.parse_integer_in_range(1..=MAX_SYMBOL_DIE_COUNT)
            })?;
            ActionKind::RollSymbolDice { die_count, die_name: read_normalized_name(die_node)? }
        } else if let Some(counter_node) = action_fields.get("counter") {
            let counter_change = match action_fields.get("set") {
                Some(value_node) => CounterChange::Set(read_bounded_integer(value_node)?),
                None => {
                    CounterChange::Add(read_bounded_integer(action_fields.require_field("add")?)?)
                }
            };
            ActionKind::ChangeCounter {
                counter_name: read_normalized_name(counter_node)?,
                change: counter_change,
            }
        } else if let Some(purpose_node) = action_fields.get("open") {
            ActionKind::OpenRoll {
                secret_roll_purpose: self
                    .ordering_side_context
                    .resolve_secret_roll_spelling(&read_scalar_text(purpose_node)?),
            }
        } else if let operation_node = action_fields.require_field("do")?
            && HAND_OPERATION_NAMES.contains(&read_normalized_name(operation_node)?.as_str())
        {
            self.ordering_side_context.read_hand_action(
                operation_node,
                &mut action_fields,
                &self.actions,
            )?
        } else {
            let deck_name = read_normalized_name(action_fields.require_field("deck")?)?;
            ActionKind::ChangeDeck {
                deck_name,
                operation: self.read_deck_operation(&mut action_fields)?,
            }
        };
        action_fields.diagnose_unknown_keys(self.diagnostics);
        Ok(Action {
            condition: None,
            purpose,
            kind: action_kind,
            line_number: action_node.line_number,
        })
    }

    fn read_deck_operation(
        &self,
        action_fields: &mut FieldReader,
    ) -> Result<DeckOperation, Diagnostic> {
        let verb_node = action_fields.require_field("do")?;
        let read_card_name = |action_fields: &mut FieldReader| {
            let typed_card_name = read_scalar_text(action_fields.require_field("card")?)?;
            Ok::<_, Diagnostic>(resolve_spelling(
                &typed_card_name,
                self.component_definitions.iter_all_cards().map(String::as_str),
            ))
        };
        Ok(match read_normalized_name(verb_node)?.as_str() {
            "reveal" => {
                let reveal_count_text =
                    action_fields.get("count").map_or(Ok(""), YamlNode::as_text)?;
                let reveal_count =
                    parse_draw_count(verb_node, reveal_count_text).map_err(|_| {
                        verb_node.create_diagnostic(ActionError::InvalidSyntax {
                            expected_syntax: "reveal COUNT from DECK",
                        })
                    })?;
                DeckOperation::Reveal { card_count: reveal_count }
            }
            "discard" => DeckOperation::Discard { card: read_card_name(action_fields)? },
            "remove" => DeckOperation::Remove { card: read_card_name(action_fields)? },
            "return" => DeckOperation::Return { card: read_card_name(action_fields)? },
            "reshuffle" => DeckOperation::Reshuffle,
            "merge" => DeckOperation::Merge {
                target_deck: read_normalized_name(action_fields.require_field("into")?)?,
            },
            _ => return Err(verb_node.create_diagnostic(ActionError::UnknownAction)),
        })
    }
}

fn read_normalized_name(node: &YamlNode) -> Result<String, Diagnostic> {
    node.as_text().map(normalize_key)
}

fn make_rolls_secret(actions: Vec<Action>) -> Result<Vec<Action>, Diagnostic> {
    let make_roll_secret = |action: Action| match action.kind {
        ActionKind::Randomize(RollDrawOrShuffle::Dice { expression }) => {
            Ok(Action { kind: ActionKind::RollSecretly { expression }, ..action })
        }
        _ => Err(Diagnostic::new(action.line_number, ActionError::MisplacedSecrecyKeyword)),
    };
    actions.into_iter().map(make_roll_secret).collect()
}

fn attach_condition(actions: Vec<Action>, condition: Option<&ActionCondition>) -> Vec<Action> {
    actions.into_iter().map(|action| Action { condition: condition.cloned(), ..action }).collect()
}

/// Splits `results_text` at each comma and `or`, unless all of it is one of `possible_result_names`.
fn split_expected_results(results_text: &str, possible_result_names: &[&str]) -> Vec<String> {
    if find_matching_spelling(results_text, possible_result_names.iter().copied()).is_some() {
        return vec![results_text.into()];
    }
    let mut expected_results = Vec::<String>::new();
    for result_text in
        results_text.split(',').flat_map(|result_text| result_text.split(" or ")).map(str::trim)
    {
        match expected_results.last_mut() {
            Some(bound_text)
                if possible_result_names.is_empty() && ["more", "less"].contains(&result_text) =>
            {
                bound_text.extend([" or ", result_text]);
            }
            _ => expected_results.extend((!result_text.is_empty()).then(|| result_text.into())),
        }
    }
    expected_results
}
