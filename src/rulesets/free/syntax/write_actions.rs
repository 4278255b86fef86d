//! Writes rolls and actions in their mapping form.

use std::collections::BTreeMap;

use serde_json::Value;

use super::scalars::{double_quote_yaml_scalar, write_text_list};
use crate::format::RawJson;
use crate::rulesets::free::model::{
    Action, ActionKind, CounterChange, DeckOperation, RollDrawOrShuffle,
};

/// Returns one item of `rolls` or `actions`.
pub fn write_action_yaml(action: &Action) -> String {
    let condition_yaml = action.condition.as_ref().map(|condition| {
        let condition_label_yaml = double_quote_yaml_scalar(&condition.source_action_label);
        format!(
            "if: {condition_label_yaml}, is: {}, ",
            write_text_list(&condition.expected_results)
        )
    });
    let purpose_yaml = action
        .purpose
        .as_ref()
        .map(|purpose| format!("for: {}, ", double_quote_yaml_scalar(purpose)));
    let prefix_yaml: String = condition_yaml.into_iter().chain(purpose_yaml).collect();
    format!("  - {{{prefix_yaml}{}}}", write_action_kind_fields(&action.kind))
}

fn write_action_kind_fields(action_kind: &ActionKind) -> String {
    match action_kind {
        ActionKind::Randomize(RollDrawOrShuffle::Dice { expression }) => {
            format!("dice: \"{expression}\"")
        }
        ActionKind::Randomize(RollDrawOrShuffle::DrawFromList { draw_count, items }) => {
            format!("draw: {draw_count}, from: {}", write_text_list(items))
        }
        ActionKind::Randomize(RollDrawOrShuffle::Shuffle { items }) => {
            format!("shuffle: {}", write_text_list(items))
        }
        ActionKind::RollTable { table_name, column_name, modifier } => {
            let column_yaml = column_name.as_ref().map(|table_column_name| {
                format!(", column: {}", double_quote_yaml_scalar(table_column_name))
            });
            format!("table: {table_name}{}, modifier: {modifier}", column_yaml.unwrap_or_default())
        }
        ActionKind::RollSymbolDice { die_count, die_name } => {
            format!("roll: {die_count}, die: {die_name}")
        }
        ActionKind::ChangeCounter { counter_name, change } => match change {
            CounterChange::Add(counter_delta) => {
                format!("counter: {counter_name}, add: {counter_delta}")
            }
            CounterChange::Set(counter_value) => {
                format!("counter: {counter_name}, set: {counter_value}")
            }
        },
        ActionKind::RollSecretly { expression } => format!("secret: \"{expression}\""),
        ActionKind::OpenRoll { secret_roll_purpose: roll_purpose } => {
            format!("open: {}", double_quote_yaml_scalar(roll_purpose))
        }
        ActionKind::ChangeHand { deck_name, operation } => {
            let serialized_operation_fields: BTreeMap<String, Value> =
                RawJson::from_value(operation).decode().unwrap_or_default();
            let format_field_yaml = |(mapping_key, field_value): (String, Value)| match field_value
            {
                Value::String(field_text) => {
                    format!(", {mapping_key}: {}", double_quote_yaml_scalar(&field_text))
                }
                numeric_field_value => format!(", {mapping_key}: {numeric_field_value}"),
            };
            format!(
                "deck: {deck_name}{}",
                serialized_operation_fields.into_iter().map(format_field_yaml).collect::<String>()
            )
        }
        ActionKind::ChangeDeck { deck_name, operation } => {
            let operand_yaml = match operation {
                DeckOperation::Reveal { card_count } => Some(format!(", count: {card_count}")),
                DeckOperation::Merge { target_deck } => Some(format!(", into: {target_deck}")),
                _ => operation
                    .get_card()
                    .map(|card_name| format!(", card: {}", double_quote_yaml_scalar(card_name))),
            };
            format!(
                "deck: {deck_name}, do: {}{}",
                operation.get_verb(),
                operand_yaml.unwrap_or_default()
            )
        }
    }
}
