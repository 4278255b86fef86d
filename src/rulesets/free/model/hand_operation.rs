//! The actions that move cards into and out of private hands.

use serde::{Deserialize, Serialize};

use crate::format::{SeatName, SlotId};

/// A card that stays hidden is identified by its slot, since orders are public.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum HandOperation {
    /// Moves `card_count` random cards from the draw pile to the acting side's hand.
    Draw {
        #[serde(rename = "count")]
        card_count: u32,
    },
    /// Draws `card_count` cards for `recipient`, or else for each side in play.
    Deal {
        #[serde(rename = "count")]
        card_count: u32,
        #[serde(rename = "to", skip_serializing_if = "Option::is_none")]
        recipient: Option<SeatName>,
    },
    /// Moves `card` from the hand to the discards.
    Play {
        card: String,
    },
    /// The same move as `Play`, which the players' own rules may treat differently.
    DiscardHeld {
        card: String,
    },
    RemoveHeld {
        card: String,
    },
    /// Moves `card_count` random cards from the hand to the discards.
    DiscardRandom {
        #[serde(rename = "count")]
        card_count: u32,
    },
    DiscardFaceDown {
        slot: SlotId,
    },
    /// Moves a card from the hand to the draw pile.
    ReturnHeld {
        slot: SlotId,
    },
    Give {
        slot: SlotId,
        #[serde(rename = "to")]
        recipient: SeatName,
    },
    #[serde(rename = "show")]
    ShowPrivately {
        slot: SlotId,
        #[serde(rename = "to")]
        recipient: SeatName,
    },
    #[serde(rename = "show-hand")]
    ShowHandPrivately {
        #[serde(rename = "to")]
        recipient: SeatName,
    },
    /// Moves `card_count` random cards from the hand of `owner` to the acting side's hand.
    Steal {
        #[serde(rename = "count")]
        card_count: u32,
        #[serde(rename = "from")]
        owner: SeatName,
    },
}

impl HandOperation {
    /// Returns the card that this operation takes from the hand face up.
    pub fn get_face_up_card(&self) -> Option<&String> {
        match self {
            Self::Play { card } | Self::DiscardHeld { card } | Self::RemoveHeld { card } => {
                Some(card)
            }
            _ => None,
        }
    }

    pub fn get_slot(&self) -> Option<SlotId> {
        match self {
            Self::ShowPrivately { slot, .. } => Some(*slot),
            _ => self.get_vacated_slot(),
        }
    }

    /// Returns the slot that this operation takes from the hand face down.
    pub fn get_vacated_slot(&self) -> Option<SlotId> {
        match self {
            Self::DiscardFaceDown { slot }
            | Self::ReturnHeld { slot }
            | Self::Give { slot, .. } => Some(*slot),
            _ => None,
        }
    }

    pub fn get_card_count(&self) -> Option<u32> {
        match self {
            Self::Draw { card_count }
            | Self::Deal { card_count, .. }
            | Self::DiscardRandom { card_count }
            | Self::Steal { card_count, .. } => Some(*card_count),
            _ => None,
        }
    }

    /// Returns the side that this operation names.
    pub fn get_target_side(&self) -> Option<&SeatName> {
        match self {
            Self::Deal { recipient, .. } => recipient.as_ref(),
            Self::Give { recipient: side, .. }
            | Self::ShowPrivately { recipient: side, .. }
            | Self::ShowHandPrivately { recipient: side }
            | Self::Steal { owner: side, .. } => Some(side),
            _ => None,
        }
    }
}
