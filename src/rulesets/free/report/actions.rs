//! Describes declared actions.

use super::quote::{quote_list, quote_report_text};
use crate::dice::Expression;
use crate::rulesets::free::model::{
    Action, ActionKind, CounterChange, DeckOperation, HandOperation, Options, RollDrawOrShuffle,
};

/// Returns the sentence that declares `action`. Audits compare it with posted threads.
pub fn describe_declared_action(scenario_options: &Options, action: &Action) -> String {
    let (verb, object_text) = describe_verb_and_object(scenario_options, &action.kind);
    prepend_condition_and_purpose(action, &format!("{verb} {object_text}."))
}

/// Returns `clause` as a sentence that starts with the condition and the purpose of `action`.
pub fn prepend_condition_and_purpose(action: &Action, clause: &str) -> String {
    let condition_text = action.condition.as_ref().map(|condition| {
        let quoted_expected_results: Vec<_> = condition
            .expected_results
            .iter()
            .map(|expected_result| quote_report_text(expected_result))
            .collect();
        format!(
            "if {} is {}, ",
            quote_report_text(&condition.source_action_label),
            quoted_expected_results.join(" or ")
        )
    });
    let purpose_text =
        action.purpose.as_ref().map(|purpose| format!("for {}, ", quote_report_text(purpose)));
    let mut sentence = String::from_iter(condition_text.into_iter().chain(purpose_text)) + clause;
    if let Some(first_letter) = sentence.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    sentence
}

/// Returns an imperative verb, whose third person adds `s`, and its object.
pub fn describe_verb_and_object(
    scenario_options: &Options,
    action_kind: &ActionKind,
) -> (&'static str, String) {
    match action_kind {
        ActionKind::Randomize(RollDrawOrShuffle::Dice { expression }) => {
            ("roll", expression.to_string())
        }
        ActionKind::Randomize(RollDrawOrShuffle::DrawFromList { draw_count, items }) => {
            ("draw", format!("{draw_count} from {}", quote_list(items)))
        }
        ActionKind::Randomize(RollDrawOrShuffle::Shuffle { items }) => {
            ("shuffle", quote_list(items))
        }
        ActionKind::RollTable { table_name, column_name, modifier } => {
            ("roll", describe_table_lookup(table_name, column_name.as_deref(), *modifier))
        }
        ActionKind::RollSymbolDice { die_count, die_name } => {
            ("roll", describe_symbol_dice(*die_count as usize, die_name))
        }
        ActionKind::ChangeCounter { counter_name, change } => match change {
            CounterChange::Add(counter_delta) => {
                ("change", format!("{} by {counter_delta:+}", quote_report_text(counter_name)))
            }
            CounterChange::Set(counter_value) => {
                ("set", format!("{} to {counter_value}", quote_report_text(counter_name)))
            }
        },
        ActionKind::RollSecretly { expression } => ("roll", format!("{expression} secretly")),
        ActionKind::OpenRoll { secret_roll_purpose: roll_purpose } => {
            ("open", format!("the secret roll {}", quote_report_text(roll_purpose)))
        }
        ActionKind::ChangeHand { deck_name, operation } => {
            describe_hand_operation(scenario_options, deck_name, operation)
        }
        ActionKind::ChangeDeck { deck_name, operation } => {
            let quoted_deck_name = quote_report_text(deck_name);
            let object_text = match operation {
                DeckOperation::Reveal { card_count } => {
                    format!("{card_count} from {quoted_deck_name}")
                }
                DeckOperation::Discard { card } | DeckOperation::Remove { card } => {
                    format!("{} from {quoted_deck_name}", quote_report_text(card))
                }
                DeckOperation::Return { card } => {
                    format!("{} to {quoted_deck_name}", quote_report_text(card))
                }
                DeckOperation::Reshuffle => quoted_deck_name,
                DeckOperation::Merge { target_deck } => {
                    format!("{quoted_deck_name} into {}", quote_report_text(target_deck))
                }
            };
            (operation.get_verb(), object_text)
        }
    }
}

fn describe_hand_operation(
    scenario_options: &Options,
    deck_name: &str,
    operation: &HandOperation,
) -> (&'static str, String) {
    let quoted_deck_name = quote_report_text(deck_name);
    let target_side_text = operation
        .get_target_side()
        .map_or("each side".into(), |side| scenario_options.get_side_display_name(side));
    match operation {
        HandOperation::Draw { card_count } => {
            ("draw", format!("{card_count} from {quoted_deck_name}"))
        }
        HandOperation::Deal { card_count, .. } => {
            ("deal", format!("{card_count} from {quoted_deck_name} to {target_side_text}"))
        }
        HandOperation::Play { card } => ("play", quote_report_text(card)),
        HandOperation::DiscardHeld { card } => {
            ("discard", format!("{} from the hand", quote_report_text(card)))
        }
        HandOperation::RemoveHeld { card } => {
            ("remove", format!("{} from the hand", quote_report_text(card)))
        }
        HandOperation::DiscardRandom { card_count } => {
            ("discard", format!("{card_count} at random in {quoted_deck_name}"))
        }
        HandOperation::DiscardFaceDown { slot } => ("discard", format!("slot {slot} face down")),
        HandOperation::ReturnHeld { slot } => {
            ("return", format!("slot {slot} from the hand to {quoted_deck_name}"))
        }
        HandOperation::Give { slot, .. } => ("give", format!("slot {slot} to {target_side_text}")),
        HandOperation::ShowPrivately { slot, .. } => {
            ("show", format!("slot {slot} to {target_side_text}"))
        }
        HandOperation::ShowHandPrivately { .. } => {
            ("show", format!("the hand in {quoted_deck_name} to {target_side_text}"))
        }
        HandOperation::Steal { card_count, .. } => {
            ("steal", format!("{card_count} from {target_side_text} in {quoted_deck_name}"))
        }
    }
}

/// Returns text such as `Total 7`, `2 successes` or `Passed`.
pub fn format_roll_total(expression: &Expression, total: i64) -> String {
    match expression.is_test() {
        true => if total == 1 { "Passed" } else { "Failed" }.into(),
        false => expression.format_success_count(total).unwrap_or_else(|| format!("Total {total}")),
    }
}

pub fn describe_table_lookup(table_name: &str, column_name: Option<&str>, modifier: i64) -> String {
    let mut lookup_description = format!("on {}", quote_report_text(table_name));
    lookup_description.extend(
        column_name
            .map(|table_column_name| format!(" column {}", quote_report_text(table_column_name))),
    );
    lookup_description.extend((modifier != 0).then(|| format!(" with {modifier:+}")));
    lookup_description
}

pub fn describe_symbol_dice(die_count: usize, die_name: &str) -> String {
    format!(
        "{die_count} {} {}",
        quote_report_text(die_name),
        if die_count == 1 { "die" } else { "dice" }
    )
}
