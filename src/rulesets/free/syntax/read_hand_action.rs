//! Parses the mapping form of an action on a hand, replacing each card that stays hidden by its slot.

use super::read_rolls::parse_draw_count;
use super::scalars::{read_scalar_text, resolve_spelling};
use crate::format::{SeatName, SlotId};
use crate::input::{Diagnostic, FieldReader, YamlNode, normalize_key};
use crate::rules::{RulesError, SlotKnowledge};
use crate::rulesets::free::model::{
    Action, ActionError, ActionFailure, ActionKind, Components, DeckState, HandOperation, Options,
    State,
};
use crate::rulesets::free::play::check_card_is_defined;

/// The values of `do` for a [`HandOperation`].
pub const HAND_OPERATION_NAMES: [&str; 12] = [
    "draw",
    "deal",
    "play",
    "discard-held",
    "remove-held",
    "discard-random",
    "discard-face-down",
    "return-held",
    "give",
    "show",
    "show-hand",
    "steal",
];

/// The position for which one side's actions are parsed.
#[derive(Clone, Copy)]
pub struct ActionParseContext<'a> {
    pub scenario_options: &'a Options,
    pub component_definitions: &'a Components,
    pub state: &'a State,
    pub side_name: &'a SeatName,
}

impl ActionParseContext<'_> {
    /// Reads the action whose `do` is `operation_node`.
    pub fn read_hand_action(
        self,
        operation_node: &YamlNode,
        action_fields: &mut FieldReader,
        earlier_actions: &[Action],
    ) -> Result<ActionKind, Diagnostic> {
        if matches!(self.state.viewer_slot_knowledge, SlotKnowledge::GameHasNoDealer) {
            return Err(operation_node.create_diagnostic(ActionError::NoDealer));
        }
        let explicit_deck_name =
            action_fields.get("deck").map(YamlNode::as_text).transpose()?.map(normalize_key);
        let read_count = |action_fields: &mut FieldReader| {
            parse_draw_count(
                operation_node,
                action_fields.get("count").map_or(Ok(""), YamlNode::as_text)?,
            )
            .map_err(|_| operation_node.create_diagnostic(ActionError::ExpectedCardCount))
        };
        let read_slot = |action_fields: &mut FieldReader| match action_fields.get("slot") {
            Some(slot_node) => (slot_node.as_text()?.trim().parse()).map_err(|_| {
                slot_node.create_diagnostic(ActionError::InvalidSyntax {
                    expected_syntax: "slot TURN.NUMBER",
                })
            }),
            None => {
                let card_name = self.read_card_name(action_fields)?;
                self.find_card_slot_in_hand(
                    card_name,
                    explicit_deck_name.as_ref(),
                    earlier_actions,
                    operation_node.line_number,
                )
            }
        };
        let read_side_name = |action_fields: &mut FieldReader, side_field_key| {
            self.read_side_name(action_fields.require_field(side_field_key)?)
        };
        let hand_operation = match normalize_key(operation_node.as_text()?).as_str() {
            "draw" => HandOperation::Draw { card_count: read_count(action_fields)? },
            "deal" => HandOperation::Deal {
                card_count: read_count(action_fields)?,
                recipient: action_fields
                    .get("to")
                    .map(|side_node| self.read_side_name(side_node))
                    .transpose()?,
            },
            "play" => HandOperation::Play { card: self.read_card_name(action_fields)? },
            "discard-held" => {
                HandOperation::DiscardHeld { card: self.read_card_name(action_fields)? }
            }
            "remove-held" => {
                HandOperation::RemoveHeld { card: self.read_card_name(action_fields)? }
            }
            "discard-random" => {
                HandOperation::DiscardRandom { card_count: read_count(action_fields)? }
            }
            "discard-face-down" => {
                HandOperation::DiscardFaceDown { slot: read_slot(action_fields)? }
            }
            "return-held" => HandOperation::ReturnHeld { slot: read_slot(action_fields)? },
            "give" => HandOperation::Give {
                slot: read_slot(action_fields)?,
                recipient: read_side_name(action_fields, "to")?,
            },
            "show" => HandOperation::ShowPrivately {
                slot: read_slot(action_fields)?,
                recipient: read_side_name(action_fields, "to")?,
            },
            "show-hand" => {
                HandOperation::ShowHandPrivately { recipient: read_side_name(action_fields, "to")? }
            }
            "steal" => HandOperation::Steal {
                card_count: read_count(action_fields)?,
                owner: read_side_name(action_fields, "from")?,
            },
            _ => return Err(operation_node.create_diagnostic(ActionError::UnknownAction)),
        };
        let resolved_deck_name = explicit_deck_name
            .map_or_else(|| self.infer_deck(&hand_operation, operation_node.line_number), Ok)?;
        Ok(ActionKind::ChangeHand { deck_name: resolved_deck_name, operation: hand_operation })
    }

    fn read_card_name(self, action_fields: &mut FieldReader) -> Result<String, Diagnostic> {
        if let Some(slot_node) = action_fields.get("slot") {
            return Err(slot_node.create_diagnostic(ActionError::ExpectedCardNameNotSlot));
        }
        let card_node = action_fields.require_field("card")?;
        let card_name = resolve_spelling(
            &read_scalar_text(card_node)?,
            self.component_definitions.iter_all_cards().map(String::as_str),
        );
        check_card_is_defined(self.component_definitions, &card_name, card_node.line_number)
            .map(|()| card_name)
    }

    fn read_side_name(self, side_node: &YamlNode) -> Result<SeatName, Diagnostic> {
        let (side_key, side_names) =
            (normalize_key(side_node.as_text()?), &self.scenario_options.side_names);
        let matching_side_name = (side_names
            .iter()
            .find(|candidate_name| candidate_name.as_str() == side_key))
        .or_else(|| {
            side_names
                .iter()
                .find(|candidate_name| normalize_key(&candidate_name.to_display_name()) == side_key)
        });
        matching_side_name.cloned().ok_or_else(|| {
            let valid_side_names: Vec<_> = side_names.iter().map(SeatName::as_str).collect();
            side_node
                .create_diagnostic(ActionError::InvalidOtherSide { side_name: side_key.clone() })
                .with_suggestion_or_choices(&side_key, &valid_side_names)
        })
    }

    /// Returns the last slot with `card_name` that `earlier_actions` leave in the hand. A claim opens the
    /// first, so that the two do not conflict.
    fn find_card_slot_in_hand(
        self,
        card_name: String,
        deck_name: Option<&String>,
        earlier_actions: &[Action],
        line_number: u32,
    ) -> Result<SlotId, Diagnostic> {
        let Some(slot_values) = self.state.viewer_slot_knowledge.get_values() else {
            return Err(Diagnostic::new(line_number, RulesError::CardSlotUnknown { card_name }));
        };
        let vacated_slots: Vec<_> = earlier_actions
            .iter()
            .filter_map(|earlier_action| {
                earlier_action.kind.as_hand_operation()?.1.get_vacated_slot()
            })
            .collect();
        let find_in_hand = |deck_state: &DeckState| {
            slot_values.iter_slots_with_card(Some(&card_name)).rfind(|slot_id| {
                deck_state.get_hand(self.side_name).contains(slot_id)
                    && !vacated_slots.contains(slot_id)
            })
        };
        let candidate_deck_states =
            self.state.component_state.decks.iter().filter(|(candidate_deck_name, _)| {
                deck_name.is_none_or(|deck_name| deck_name == *candidate_deck_name)
            });
        match candidate_deck_states
            .filter_map(|(_, deck_state)| find_in_hand(deck_state))
            .collect::<Vec<_>>()[..]
        {
            [matching_slot_id] => Ok(matching_slot_id),
            [] => Err(Diagnostic::new(line_number, ActionFailure::CardNotInHand)),
            _ => Err(Diagnostic::new(line_number, ActionError::AmbiguousDeck)),
        }
    }

    /// Returns the only deck that `hand_operation` can apply to, judged by public state alone.
    fn infer_deck(
        self,
        hand_operation: &HandOperation,
        line_number: u32,
    ) -> Result<String, Diagnostic> {
        let component_state = &self.state.component_state;
        let deck_contains_operand = |deck_name: &str, deck_state: &DeckState| {
            hand_operation
                .get_slot()
                .is_none_or(|slot_id| deck_state.get_hand(self.side_name).contains(&slot_id))
                && hand_operation.get_face_up_card().is_none_or(|card_name| {
                    component_state
                        .list_deck_cards(self.component_definitions, deck_name)
                        .contains(&card_name)
                })
        };
        let mut candidate_decks: Vec<_> = component_state.decks.iter().collect();
        candidate_decks.retain(|(deck_name, deck_state)| {
            deck_state.merged_into.is_none() && deck_contains_operand(deck_name, deck_state)
        });
        let source_hand_owner = match hand_operation {
            HandOperation::Draw { .. } | HandOperation::Deal { .. } => None,
            HandOperation::Steal { owner, .. } => Some(owner),
            _ => Some(self.side_name),
        };
        if let Some(hand_owner_name) = source_hand_owner.filter(|_| candidate_decks.len() > 1) {
            candidate_decks
                .retain(|(_, deck_state)| !deck_state.get_hand(hand_owner_name).is_empty());
        }
        match candidate_decks[..] {
            [(deck_name, _)] => Ok(deck_name.clone()),
            [] if component_state.decks.is_empty() => {
                Err(Diagnostic::new(line_number, ActionError::NoDecksDefined))
            }
            [] if hand_operation.get_slot().is_some()
                || hand_operation.get_face_up_card().is_some() =>
            {
                Err(Diagnostic::new(line_number, ActionFailure::CardNotInHand))
            }
            _ => Err(Diagnostic::new(line_number, ActionError::AmbiguousDeck)),
        }
    }

    /// Whether a copy of `card_name` could be in the side's hand while another is face up.
    pub fn may_hold_another_copy(self, deck_name: &str, card_name: &String) -> bool {
        let component_state = &self.state.component_state;
        component_state
            .decks
            .get(deck_name)
            .is_some_and(|deck_state| !deck_state.get_hand(self.side_name).is_empty())
            && component_state
                .list_deck_cards(self.component_definitions, deck_name)
                .into_iter()
                .filter(|deck_card_name| *deck_card_name == card_name)
                .count()
                > 1
    }

    /// Returns the spelling of `purpose` among the side's secret rolls.
    pub fn resolve_secret_roll_spelling(self, purpose: &str) -> String {
        let own_rolls = self
            .state
            .component_state
            .secret_rolls
            .iter()
            .filter(|secret_roll| secret_roll.side == *self.side_name);
        resolve_spelling(purpose, own_rolls.map(|secret_roll| secret_roll.purpose.as_str()))
    }
}
