//! The events of a turn.

use serde::{Deserialize, Serialize};

use super::action::{Action, ActionFailure};
use super::hidden_state::SecretRoll;
use crate::dice::Expression;
use crate::format::{SeatName, SlotId, is_default};

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    /// The turn passed to a side, or to `everyone`.
    #[serde(rename = "passed")]
    NextSideChosen {
        #[serde(rename = "to")]
        next_side: SeatName,
        /// Whether sealed orders named different sides, so that none of them counted.
        #[serde(rename = "disputed")]
        is_disputed: bool,
    },
    #[serde(rename = "rolled")]
    DiceRolled {
        side: SeatName,
        #[serde(rename = "for")]
        purpose: String,
        expression: Expression,
        total: i64,
    },
    /// `drawn_list_items` were drawn, in this order, from a list of `source_list_length` items.
    #[serde(rename = "drew")]
    ItemsDrawn {
        side: SeatName,
        #[serde(rename = "for")]
        purpose: String,
        #[serde(rename = "items")]
        drawn_list_items: Vec<String>,
        #[serde(rename = "of")]
        source_list_length: usize,
    },
    #[serde(rename = "shuffled")]
    ItemsShuffled {
        side: SeatName,
        #[serde(rename = "for")]
        purpose: String,
        #[serde(rename = "items")]
        shuffled_items: Vec<String>,
    },
    #[serde(rename = "table")]
    TableRolled {
        side: SeatName,
        #[serde(rename = "for")]
        purpose: String,
        #[serde(rename = "table")]
        table_name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "column")]
        column_name: Option<String>,
        expression: Expression,
        modifier: i64,
        /// The total of `expression`, plus `modifier`.
        #[serde(rename = "total")]
        modified_total: i64,
        #[serde(rename = "result")]
        table_result: String,
    },
    #[serde(rename = "symbols")]
    SymbolDiceRolled {
        side: SeatName,
        #[serde(rename = "for")]
        purpose: String,
        #[serde(rename = "die")]
        die_name: String,
        symbols: Vec<String>,
    },
    #[serde(rename = "counter")]
    CounterChanged {
        side: SeatName,
        action: Action,
        #[serde(rename = "from")]
        previous_value: i64,
        #[serde(rename = "to")]
        new_value: i64,
    },
    #[serde(rename = "revealed")]
    CardsRevealed {
        side: SeatName,
        #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
        purpose: Option<String>,
        #[serde(rename = "deck")]
        deck_name: String,
        cards: Vec<String>,
        #[serde(rename = "of")]
        previous_draw_pile_size: usize,
        #[serde(default, rename = "hidden", skip_serializing_if = "is_default")]
        is_from_hidden_pile: bool,
    },
    /// A deck operation that rolls no dice. After a merge, `draw_pile_size` is the target deck's.
    #[serde(rename = "moved")]
    PublicCardsMoved {
        side: SeatName,
        action: Action,
        #[serde(rename = "draw_count")]
        draw_pile_size: usize,
    },
    /// `randomly_discarded_cards` are those of a random discard, and `hand_size` is the size of the acting
    /// side's hand afterwards.
    #[serde(rename = "hand")]
    HandChanged {
        side: SeatName,
        action: Action,
        #[serde(default, rename = "cards", skip_serializing_if = "Vec::is_empty")]
        randomly_discarded_cards: Vec<String>,
        #[serde(rename = "held_count")]
        hand_size: usize,
        #[serde(rename = "draw_count")]
        draw_pile_size: usize,
    },
    #[serde(rename = "secret")]
    RolledSecretly { side: SeatName, action: Action, slot: SlotId },
    /// `faces_text` is in the notation of the combat log. They are not among the turn's dice.
    #[serde(rename = "opened")]
    SecretRollOpened {
        #[serde(flatten)]
        secret_roll: SecretRoll,
        #[serde(rename = "faces")]
        faces_text: String,
        total: i64,
    },
    #[serde(rename = "skipped")]
    ActionFailedOrSkipped {
        side: SeatName,
        action: Action,
        #[serde(flatten)]
        failure: ActionFailure,
    },
}
