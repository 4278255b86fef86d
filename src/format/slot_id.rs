//! The public identifier of a hidden card or a secret roll.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize, Serializer};

/// Identifies a hidden value without telling what it is. It is written `TURN.NUMBER`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct SlotId {
    /// The turn that created the slot.
    pub turn_number: u32,
    /// The slot's number among those that the turn created, from 1.
    pub number_in_turn: u32,
}

impl SlotId {
    /// Returns the entry of `ranges_by_first_slot` that may contain this slot, and its index there.
    pub(crate) fn find_entry_and_offset<T>(
        self,
        ranges_by_first_slot: &BTreeMap<Self, T>,
    ) -> Option<(&T, usize)> {
        let (first_slot, range_entry) = ranges_by_first_slot.range(..=self).next_back()?;
        (first_slot.turn_number == self.turn_number)
            .then(|| (range_entry, (self.number_in_turn - first_slot.number_in_turn) as usize))
    }
}

/// Text that is not a [`SlotId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a slot such as `3.17`")]
pub struct SlotIdError;

impl FromStr for SlotId {
    type Err = SlotIdError;

    fn from_str(slot_text: &str) -> Result<Self, SlotIdError> {
        let (turn_text, number_text) = slot_text.split_once('.').ok_or(SlotIdError)?;
        let parse_number = |digits_text: &str| digits_text.parse().map_err(|_| SlotIdError);
        Ok(Self {
            turn_number: parse_number(turn_text)?,
            number_in_turn: parse_number(number_text)?,
        })
    }
}

impl TryFrom<String> for SlotId {
    type Error = SlotIdError;

    fn try_from(slot_text: String) -> Result<Self, SlotIdError> {
        slot_text.parse()
    }
}

impl fmt::Display for SlotId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.turn_number, self.number_in_turn)
    }
}

impl Serialize for SlotId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
