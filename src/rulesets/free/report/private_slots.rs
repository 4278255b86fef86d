//! One side's private view: its hands, the cards shown to it, and its secret rolls.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::actions::format_roll_total;
use super::quote::quote_report_text;
use crate::dice::RollResult;
use crate::document::{
    CardOrCounterTileGroup, CardOrCounterTileKind, DisplayTile, Document, DocumentBlock,
};
use crate::format::SlotId;
use crate::rules::{SideId, SlotValue};
use crate::rulesets::free::model::{Options, PrivatelyShownCard, SecretRoll, State};

pub struct PrivateSlots<'a> {
    scenario_options: &'a Options,
    /// Has every deck that is not merged.
    hands_by_deck: BTreeMap<&'a String, Vec<(SlotId, &'a String)>>,
    shown_cards: Vec<(&'a PrivatelyShownCard, &'a String)>,
    secret_rolls: Vec<(&'a SecretRoll, RollResult)>,
}

impl<'a> PrivateSlots<'a> {
    pub fn new(scenario_options: &'a Options, state: &'a State, side: SideId) -> Self {
        let (side_name, component_state) =
            (&scenario_options.side_names[side], &state.component_state);
        let get_slot_value =
            |slot_id: SlotId| state.viewer_slot_knowledge.get_values()?.get(slot_id);
        let get_card_in_slot = |slot_id: SlotId| get_slot_value(slot_id)?.as_card();
        let list_hand = |hand_slots: &[SlotId]| {
            hand_slots
                .iter()
                .filter_map(|&slot_id| Some((slot_id, get_card_in_slot(slot_id)?)))
                .collect()
        };
        let evaluate_secret_roll =
            |secret_roll: &'a SecretRoll| match get_slot_value(secret_roll.slot)? {
                SlotValue::RollSeed(seed) => Some((secret_roll, secret_roll.roll_from_seed(*seed))),
                SlotValue::Card(_) => None,
            };
        Self {
            scenario_options,
            hands_by_deck: (component_state
                .decks
                .iter()
                .filter(|(_, deck_state)| deck_state.merged_into.is_none()))
            .map(|(deck_name, deck_state)| (deck_name, list_hand(deck_state.get_hand(side_name))))
            .collect(),
            shown_cards: (component_state
                .privately_shown_cards
                .iter()
                .filter(|shown_card| shown_card.recipient == *side_name))
            .filter_map(|shown_card| Some((shown_card, get_card_in_slot(shown_card.copy_slot_id)?)))
            .collect(),
            secret_rolls: component_state
                .secret_rolls
                .iter()
                .filter(|candidate_secret_roll| candidate_secret_roll.side == *side_name)
                .filter_map(evaluate_secret_roll)
                .collect(),
        }
    }

    pub fn to_document(&self) -> Document {
        let mut document = Document::default();
        let mut add_section =
            |section_title: String, line_and_tile_pairs: Vec<(String, DisplayTile)>| {
                let (fallback_text_lines, tiles) = line_and_tile_pairs.into_iter().unzip();
                let title_with_colon = format!("{section_title}:");
                document.add_tiles_with_list_fallback(
                    title_with_colon,
                    fallback_text_lines,
                    vec![CardOrCounterTileGroup { title: section_title, tiles }],
                );
            };
        let create_card_line_and_tile =
            |slot_id: SlotId, card_name: &String, card_owner_suffix: &str| {
                let tile = DisplayTile::new(
                    CardOrCounterTileKind::FaceUp,
                    card_name,
                    format!("slot {slot_id}{card_owner_suffix}"),
                );
                (
                    format!("{} (slot {slot_id}){card_owner_suffix}", quote_report_text(card_name)),
                    tile,
                )
            };
        for (deck_name, held_slots_and_cards) in &self.hands_by_deck {
            add_section(
                format!("Your hand from {}", quote_report_text(deck_name)),
                held_slots_and_cards
                    .iter()
                    .map(|(slot_id, held_card_name)| {
                        create_card_line_and_tile(*slot_id, held_card_name, "")
                    })
                    .collect(),
            );
        }
        let shown_card_entries = self.shown_cards.iter().map(
            |(PrivatelyShownCard { copy_slot_id, owner, .. }, shown_card_name)| {
                create_card_line_and_tile(
                    *copy_slot_id,
                    shown_card_name,
                    &format!(", by {}", self.scenario_options.get_side_display_name(owner)),
                )
            },
        );
        add_section(
            "Shown to you, and listed until your next turn is played".into(),
            shown_card_entries.collect(),
        );
        let secret_roll_entries = self.secret_rolls.iter().map(
            |(SecretRoll { slot, purpose, expression, .. }, roll_result)| {
                let (quoted_purpose, result_text) =
                    (quote_report_text(purpose), format_roll_total(expression, roll_result.total));
                let secret_roll_line = format!(
                    "For {quoted_purpose} (slot {slot}), {expression} rolled {}. {result_text}.",
                    roll_result.format_faces()
                );
                let roll_tile_caption = format!("{expression} for {quoted_purpose}");
                (
                    secret_roll_line,
                    DisplayTile::new(CardOrCounterTileKind::FaceUp, result_text, roll_tile_caption),
                )
            },
        );
        add_section("Your secret rolls".into(), secret_roll_entries.collect());
        if !self.hands_by_deck.is_empty() && self.hands_by_deck.values().all(Vec::is_empty) {
            document.blocks.insert(0, DocumentBlock::Paragraph("Your hand is empty.".into()));
        }
        document
    }

    pub fn to_json(&self) -> Value {
        let serialize_hands_by_deck =
            |serialize_held_card: fn(&(SlotId, &String)) -> Value| -> BTreeMap<_, Vec<_>> {
                self.hands_by_deck
                    .iter()
                    .map(|(deck_name, held_slots_and_cards)| {
                        (deck_name, held_slots_and_cards.iter().map(serialize_held_card).collect())
                    })
                    .collect()
            };
        let shown_cards_json = self.shown_cards.iter().map(|(shown_card, shown_card_name)| json!({"card": shown_card_name, "by": shown_card.owner, "slot": shown_card.copy_slot_id}));
        let secret_rolls_json = self.secret_rolls.iter().map(|(secret_roll, roll_result)| {
            json!({"for": secret_roll.purpose, "expression": secret_roll.expression, "slot": secret_roll.slot, "faces": roll_result.format_faces(), "total": roll_result.total})
        });
        json!({
            "hand": serialize_hands_by_deck(|(_, card)| json!(card)),
            "slots": serialize_hands_by_deck(|(slot, _)| json!(slot)),
            "shown": Vec::from_iter(shown_cards_json),
            "secret_rolls": Vec::from_iter(secret_rolls_json),
        })
    }
}
