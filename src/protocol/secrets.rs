//! A machine's private data for a game, which must not appear in the game file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::master_secret::MasterSecret;
use super::turn::Turn;
use crate::dice::{Digest, Luck};
use crate::format::{SealOpening, SeatName};

/// The master secrets, sealed orders and exposed luck of one game on one machine.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GameSecrets {
    #[serde(rename = "masters")]
    pub master_secrets: BTreeMap<SeatName, MasterSecret>,
    /// The openings of unrevealed seals, each with its turn.
    #[serde(rename = "sealed")]
    seal_openings: Vec<(u32, SealOpening)>,
    #[serde(rename = "heard")]
    luck_seen_by_host: Vec<LuckSeenByHost>,
}

/// Luck that reached the host in a message that was rejected, or held for confirmation.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LuckSeenByHost {
    #[serde(rename = "luck")]
    pub luck_text: Luck,
    #[serde(rename = "side")]
    pub sender_side: Option<SeatName>,
    /// The turn that was open, if the host's commitment and orders for it were already recorded. In
    /// any other turn the host could have chosen those with knowledge of this luck.
    #[serde(rename = "good_for")]
    pub valid_turn_number: Option<u32>,
    /// The hash of the orders, if they were legal and the judge held them for confirmation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(rename = "held_orders")]
    pub held_orders_hash: Option<Digest>,
}

impl GameSecrets {
    pub fn add_seal_opening(&mut self, turn_number: u32, seal_opening: SealOpening) {
        self.seal_openings.push((turn_number, seal_opening));
    }

    /// Returns the opening of `seal_hash`, if this machine has it.
    pub fn find_seal_opening(&self, turn_state: &Turn, seal_hash: &Digest) -> Option<&SealOpening> {
        self.iter_seal_openings().find(|seal_opening| {
            seal_opening.compute_seal(&turn_state.game_id, turn_state.number) == *seal_hash
        })
    }

    pub fn iter_seal_openings(&self) -> impl Iterator<Item = &SealOpening> {
        self.seal_openings.iter().map(|(_, seal_opening)| seal_opening)
    }

    /// Removes the openings of turns before `turn_number`.
    pub fn remove_seal_openings_before_turn(&mut self, turn_number: u32) {
        self.seal_openings.retain(|(opening_turn_number, _)| *opening_turn_number >= turn_number);
    }

    pub fn add_luck_seen_by_host(&mut self, seen_luck: LuckSeenByHost) {
        if !self.luck_seen_by_host.contains(&seen_luck) {
            self.luck_seen_by_host.push(seen_luck);
        }
    }

    /// Invalidates all exposed luck, as a missed turn does with the luck in the game file.
    pub fn invalidate_luck_seen_by_host(&mut self) {
        self.luck_seen_by_host.iter_mut().for_each(|seen_luck| seen_luck.valid_turn_number = None);
    }

    /// Whether the host saw `submitted_luck` too early for it to be valid in `turn_number`.
    pub fn was_luck_exposed_early(&self, submitted_luck: &Luck, turn_number: u32) -> bool {
        self.luck_seen_by_host.iter().any(|seen_luck| {
            seen_luck.luck_text == *submitted_luck
                && seen_luck.valid_turn_number != Some(turn_number)
        })
    }

    /// Whether the host has seen, and not recorded, luck from `side` that is valid in `turn_number`.
    pub fn has_seen_valid_luck_from(&self, side: &SeatName, turn_number: u32) -> bool {
        self.luck_seen_by_host.iter().any(|seen_luck| {
            seen_luck.sender_side.as_ref() == Some(side)
                && seen_luck.valid_turn_number == Some(turn_number)
        })
    }

    /// Whether the host has seen, and not recorded, a message from `side` whose luck was valid in
    /// `turn_number`. `confirmed_luck_with_orders_hash` is the luck and the orders hash of a held message
    /// that is now being recorded; that message is excluded.
    pub fn has_unrecorded_message_from(
        &self,
        side: &SeatName,
        turn_number: u32,
        confirmed_luck_with_orders_hash: Option<(&Luck, Digest)>,
    ) -> bool {
        self.luck_seen_by_host.iter().any(|seen_luck| {
            let held_luck_with_orders_hash =
                seen_luck.held_orders_hash.map(|orders_hash| (&seen_luck.luck_text, orders_hash));
            seen_luck.sender_side.as_ref().is_none_or(|sender_side| sender_side == side)
                && seen_luck.valid_turn_number == Some(turn_number)
                && (held_luck_with_orders_hash.is_none()
                    || held_luck_with_orders_hash != confirmed_luck_with_orders_hash)
        })
    }
}
