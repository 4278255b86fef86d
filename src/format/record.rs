//! The records that make up a turn.

use serde::{Deserialize, Serialize};

use super::canonical::RawJson;
use super::deal::{DealStep, PublishedDealingKeyMaterial, SlotClaim};
use super::is_default;
use super::keys::PublicKey;
use super::move_file::MoveFileReference;
use super::result::TurnResult;
use super::ruling::Ruling;
use super::seat_name::SeatName;
use super::time::UnixTime;
use crate::dice::{Digest, Luck, SeedSecret};

/// One protocol action, bound to its game, its turn and the hash of the previous turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(rename = "act")]
    pub body: RecordBody,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "at")]
    pub timestamp: Option<UnixTime>,
    /// `None` only in the result of a peer game's turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "by")]
    pub signer_name: Option<SeatName>,
    #[serde(rename = "game")]
    pub game_id: Digest,
    /// The record's number among its signer's in this turn, from 1; 0 if it has no signer.
    #[serde(rename = "n")]
    pub sequence_number: u32,
    /// The previous turn's hash, or the game's id in turn 1.
    #[serde(rename = "prev")]
    pub previous_turn_hash: Digest,
    #[serde(rename = "turn")]
    pub turn_number: u32,
}

/// The payload of a record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RecordBody {
    /// A peer takes its seat.
    Join {
        #[serde(rename = "key")]
        public_key: PublicKey,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "player")]
        player_name: Option<String>,
        #[serde(rename = "promise")]
        first_secret_commitment: Digest,
    },
    /// Commits a side's orders, its luck, or both.
    #[serde(rename = "fix")]
    SubmitOrdersAndLuck(OrdersAndLuckSubmission),
    /// The referee rules that a guest is too late for this turn.
    #[serde(rename = "miss")]
    MissedTurn {
        side: SeatName,
        #[serde(rename = "why")]
        reason: String,
    },
    /// The referee moves this turn's deadline or, if `new_deadline` is `None`, pauses it.
    #[serde(rename = "extend")]
    ExtendDeadline {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "until")]
        new_deadline: Option<UnixTime>,
        #[serde(rename = "why")]
        reason: String,
    },
    /// A keyholder publishes its secret, once nothing else in the turn can change.
    #[serde(rename = "reveal")]
    RevealSecret {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "card_key")]
        dealing_key_material: Option<PublishedDealingKeyMaterial>,
        /// The hidden cards and secret rolls that the signer's sides play, in seat order.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[serde(rename = "claims")]
        slot_claims: Vec<SlotClaim>,
        /// The hash of all the turn's records that precede the reveals.
        #[serde(rename = "fixed")]
        pre_reveal_records_hash: Digest,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[serde(rename = "opens")]
        seal_openings: Vec<SealOpening>,
        /// The commitment to the next turn's secret.
        #[serde(rename = "promise")]
        next_commitment: Digest,
        secret: SeedSecret,
    },
    /// The referee closes the turn with no dice. `secret` shows what the dice would have been.
    #[serde(rename = "rule")]
    RefereeRuling {
        #[serde(rename = "promise")]
        next_commitment: Digest,
        ruling: Ruling,
        secret: SeedSecret,
        #[serde(rename = "why")]
        reason: String,
    },
    /// A keyholder shuffles or discloses hidden cards, once the turn's dice are known.
    Deal(DealStep),
    /// The turn's last record.
    Result(Box<TurnResult>),
}

impl RecordBody {
    pub fn as_deal(&self) -> Option<&DealStep> {
        if let Self::Deal(deal_step) = self { Some(deal_step) } else { None }
    }

    /// Returns the referee's reason, if this record has one.
    pub fn get_referee_reason(&self) -> Option<&str> {
        match self {
            Self::MissedTurn { reason, .. }
            | Self::ExtendDeadline { reason, .. }
            | Self::RefereeRuling { reason, .. } => Some(reason),
            _ => None,
        }
    }
}

/// The data that is recorded from one message of a side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrdersAndLuckSubmission {
    /// Why the host corrected the guest's message.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "corrected")]
    pub host_correction_reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub luck: Option<Luck>,
    /// Unsealed [`Orders`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "orders")]
    pub unsealed_orders: Option<RawJson>,
    /// Whether the host had rejected an earlier message from this guest, and so had seen its luck.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "resent")]
    pub is_resent_after_rejection: bool,
    /// The player's comment, if the message had luck and no orders.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "say")]
    pub player_comment: Option<String>,
    /// The salted hash of sealed orders.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "seal")]
    pub seal_hash: Option<Digest>,
    pub side: SeatName,
}

impl OrdersAndLuckSubmission {
    /// Creates an empty submission for `side`.
    pub fn new_empty(side: SeatName) -> Self {
        Self {
            host_correction_reason: None,
            luck: None,
            unsealed_orders: None,
            is_resent_after_rejection: false,
            player_comment: None,
            seal_hash: None,
            side,
        }
    }
}

/// The preimage of a seal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SealOpening {
    #[serde(rename = "orders")]
    pub orders_json: RawJson,
    pub salt: Digest,
    pub side: SeatName,
}

impl SealOpening {
    /// Computes the seal that this opens. The salt prevents a brute-force search of likely orders.
    pub fn compute_seal(&self, game_id: &Digest, turn_number: u32) -> Digest {
        let Self { orders_json, salt, side } = self;
        Digest::from_text(&format!(
            "turnseal/1 seal {game_id} {turn_number} {side} {salt} {}",
            orders_json.as_str()
        ))
    }
}

/// One side's orders for one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "agree")]
    pub has_agreed_to_proposal: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "concede")]
    pub concedes: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "files")]
    pub move_files: Vec<MoveFileReference>,
    /// The rule set's orders; `None` if they are all defaults.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "play")]
    pub rule_set_orders: Option<RawJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "propose")]
    pub proposed_ruling: Option<Ruling>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "say")]
    pub player_comment: Option<String>,
}

impl Orders {
    /// Returns the hash that a brief report gives for open orders of `side` that it has no room for.
    pub fn compute_hash(&self, game_id: &Digest, turn_number: u32, side: &SeatName) -> Digest {
        let orders_json = RawJson::from_value(self);
        Digest::from_text(&format!(
            "turnseal/1 orders {game_id} {turn_number} {side} {}",
            orders_json.as_str()
        ))
    }
}
