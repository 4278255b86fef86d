//! The entries of `actions`, which are executed in order.

use serde::{Deserialize, Serialize};

use super::components::ComponentKind;
use super::hand_operation::HandOperation;
use super::roll::{DeclaredRoll, RollDrawOrShuffle};
use crate::dice::Expression;
use crate::rules::DealInterrupted;

pub const MAX_SYMBOL_DIE_COUNT: u32 = 100;
pub const CONDITION_SYNTAX: &str = "if PURPOSE is RESULT then ACTION";
/// The results of a pass-or-fail test, indexed by its total.
pub const PASS_FAIL_RESULT_NAMES: [&str; 2] = ["failed", "passed"];
/// The words that start the short form of an action on public components.
pub const PUBLIC_ACTION_VERBS: [&str; 11] = [
    "if",
    "roll",
    "draw",
    "shuffle",
    "set",
    "reveal",
    "discard",
    "remove",
    "return",
    "reshuffle",
    "merge",
];
/// The words that start an action only on a private hand or a secret roll.
pub const HIDDEN_ACTION_VERBS: [&str; 6] = ["play", "deal", "give", "show", "steal", "open"];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Action {
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    pub condition: Option<ActionCondition>,
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    #[serde(flatten)]
    pub kind: ActionKind,
    #[serde(skip)]
    pub line_number: u32,
}

/// Holds if an earlier action of the same orders had any of `expected_results`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ActionCondition {
    /// The [`Action::get_result_label`] of that action.
    #[serde(rename = "for")]
    pub source_action_label: String,
    /// Names of results, or ranges if the source has a numeric total.
    #[serde(rename = "is")]
    pub expected_results: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ActionKind {
    Randomize(RollDrawOrShuffle),
    RollTable {
        #[serde(rename = "table")]
        table_name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "column")]
        column_name: Option<String>,
        modifier: i64,
    },
    RollSymbolDice {
        #[serde(rename = "roll")]
        die_count: u32,
        #[serde(rename = "die")]
        die_name: String,
    },
    ChangeCounter {
        #[serde(rename = "counter")]
        counter_name: String,
        #[serde(flatten)]
        change: CounterChange,
    },
    ChangeDeck {
        #[serde(rename = "deck")]
        deck_name: String,
        #[serde(flatten)]
        operation: DeckOperation,
    },
    ChangeHand {
        #[serde(rename = "deck")]
        deck_name: String,
        #[serde(flatten)]
        operation: HandOperation,
    },
    RollSecretly {
        #[serde(rename = "secret")]
        expression: Expression,
    },
    /// Makes public the acting side's secret roll for `secret_roll_purpose`.
    OpenRoll {
        #[serde(rename = "open")]
        secret_roll_purpose: String,
    },
}

impl ActionKind {
    pub fn requires_dealer(&self) -> bool {
        matches!(self, Self::ChangeHand { .. } | Self::RollSecretly { .. } | Self::OpenRoll { .. })
    }

    pub fn as_hand_operation(&self) -> Option<(&String, &HandOperation)> {
        if let Self::ChangeHand { deck_name, operation } = self {
            Some((deck_name, operation))
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CounterChange {
    Add(i64),
    Set(i64),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum DeckOperation {
    /// Moves `card_count` random cards from the draw pile to the discards.
    Reveal {
        #[serde(rename = "count")]
        card_count: u32,
    },
    /// Moves `card` from the draw pile to the discards.
    Discard { card: String },
    /// Moves `card` out of the game, from the discards or else from the draw pile.
    Remove { card: String },
    /// Moves `card` to the draw pile, from the discards or else from the removed cards.
    Return { card: String },
    /// Moves all discards to the draw pile.
    Reshuffle,
    /// Moves each pile to the same pile of `target_deck`.
    Merge {
        #[serde(rename = "into")]
        target_deck: String,
    },
}

impl DeckOperation {
    pub fn get_card(&self) -> Option<&String> {
        match self {
            Self::Discard { card } | Self::Remove { card } | Self::Return { card } => Some(card),
            _ => None,
        }
    }

    pub fn get_verb(&self) -> &'static str {
        match self {
            Self::Reveal { .. } => "reveal",
            Self::Discard { .. } => "discard",
            Self::Remove { .. } => "remove",
            Self::Return { .. } => "return",
            Self::Reshuffle => "reshuffle",
            Self::Merge { .. } => "merge",
        }
    }
}

impl Action {
    /// Returns the text by which a condition refers to this action: its purpose, or else the deck
    /// that it reveals from. An action that has no result, or a hidden one, has no label.
    pub fn get_result_label(&self) -> Option<&String> {
        match &self.kind {
            ActionKind::ChangeDeck { deck_name, operation: DeckOperation::Reveal { .. } } => {
                self.purpose.as_ref().or(Some(deck_name))
            }
            ActionKind::ChangeDeck { .. }
            | ActionKind::ChangeCounter { .. }
            | ActionKind::Randomize(RollDrawOrShuffle::Shuffle { .. }) => None,
            action_kind if action_kind.requires_dealer() => None,
            _ => self.purpose.as_ref(),
        }
    }

    /// Returns the kind and name of each component that this action uses.
    pub fn list_used_components(&self) -> Vec<(ComponentKind, &String)> {
        match &self.kind {
            ActionKind::Randomize(_)
            | ActionKind::RollSecretly { .. }
            | ActionKind::OpenRoll { .. } => Vec::new(),
            ActionKind::RollTable { table_name, .. } => vec![(ComponentKind::Table, table_name)],
            ActionKind::RollSymbolDice { die_name, .. } => {
                vec![(ComponentKind::SymbolDie, die_name)]
            }
            ActionKind::ChangeCounter { counter_name, .. } => {
                vec![(ComponentKind::Counter, counter_name)]
            }
            ActionKind::ChangeDeck {
                deck_name,
                operation: DeckOperation::Merge { target_deck },
            } => {
                vec![(ComponentKind::Deck, deck_name), (ComponentKind::Deck, target_deck)]
            }
            ActionKind::ChangeDeck { deck_name, .. } | ActionKind::ChangeHand { deck_name, .. } => {
                vec![(ComponentKind::Deck, deck_name)]
            }
        }
    }
}

impl From<DeclaredRoll> for Action {
    fn from(DeclaredRoll { purpose, kind, line_number }: DeclaredRoll) -> Self {
        Self {
            condition: None,
            purpose: Some(purpose),
            kind: ActionKind::Randomize(kind),
            line_number,
        }
    }
}

/// Why a valid action has no effect in the state that it is executed in.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum ActionFailure {
    ConditionNotMet,
    CounterOutOfBounds {
        #[serde(rename = "value")]
        attempted_value: i64,
        min: i64,
        max: i64,
    },
    #[serde(rename = "not-enough-cards")]
    NotEnoughCardsToDraw {
        #[serde(rename = "draw_count")]
        draw_pile_size: usize,
    },
    CardNotInDeck,
    CardNotInDrawPile,
    CardAlreadyRemoved,
    CardAlreadyInDrawPile,
    DeckMerged {
        #[serde(rename = "deck")]
        deck_name: String,
        merged_into: String,
    },
    #[serde(rename = "deck-too-large")]
    MergedDeckTooLarge {
        card_count: usize,
    },
    /// Some of the deck is in hands, so nobody can tell whether a card is in the draw pile.
    DrawPileHidden,
    CardNotFaceUp,
    CardNotInHand,
    #[serde(rename = "not-enough-held-cards")]
    NotEnoughCardsInHand {
        #[serde(rename = "held_count")]
        hand_size: usize,
    },
    DuplicateSecretRoll,
    TooManySecretRolls,
    UnknownSecretRoll,
}

/// Why an action ends without its event.
pub enum ExecutionError {
    ActionFailed(ActionFailure),
    DealInterrupted,
}

impl From<ActionFailure> for ExecutionError {
    fn from(failure: ActionFailure) -> Self {
        Self::ActionFailed(failure)
    }
}

impl From<DealInterrupted> for ExecutionError {
    fn from(_: DealInterrupted) -> Self {
        Self::DealInterrupted
    }
}
