//! The stored data of hidden cards and secret rolls.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::slot_id::SlotId;
use crate::dice::{Digest, HexBytes, SeedSecret};

/// Bytes that are written in base64 with no padding.
#[derive(Clone, Debug, PartialEq)]
pub struct Base64Bytes(pub Vec<u8>);

impl Serialize for Base64Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD_NO_PAD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Base64Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let base64_text = <&str>::deserialize(deserializer)?;
        STANDARD_NO_PAD.decode(base64_text).map(Self).map_err(de::Error::custom)
    }
}

/// A card in a face-down pile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum CardReference {
    Hidden(SlotId),
    /// A card that has not been shuffled since everybody saw it.
    Known {
        #[serde(rename = "card")]
        card_name: String,
    },
}

/// What a reveal publishes about its signer's key for hidden values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PublishedDealingKeyMaterial {
    /// In the set-up turn, the referee's commitment to its deck secret.
    #[serde(rename = "promise")]
    DeckSecretCommitment(Digest),
    /// In the set-up turn, a peer's public key and its proof of possession.
    #[serde(rename = "public")]
    PeerPublicKey {
        #[serde(rename = "key")]
        public_key: HexBytes<64>,
        #[serde(rename = "proof")]
        possession_proof: Base64Bytes,
    },
    /// The decryption key of a peer that concedes, so that the others can continue without it.
    #[serde(rename = "released")]
    ReleasedDecryptionKey(HexBytes<32>),
}

/// Opens a slot that the orders play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlotClaim {
    /// `None` for a secret roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "card")]
    pub card_name: Option<String>,
    /// The referee's salt, or a peer's decryption share or VRF proof.
    #[serde(rename = "proof")]
    pub slot_value_proof: Base64Bytes,
    pub slot: SlotId,
}

/// One keyholder's part in one step of dealing, which follows the turn's reveals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DealStep {
    /// From 1 in each turn.
    #[serde(rename = "step")]
    pub step_number: u32,
    /// The hash of the turn's records before this step.
    #[serde(rename = "after")]
    pub preceding_records_hash: Digest,
    #[serde(flatten)]
    pub content: DealContent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DealContent {
    Referee(RefereeDealRecord),
    Shuffle(ShufflePass),
    Shares(Vec<DecryptionShare>),
}

/// Everything that a referee dealt in one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RefereeDealRecord {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shuffles: Vec<RefereeShuffleInput>,
    /// The slots that were turned face up at random.
    #[serde(default, rename = "opened", skip_serializing_if = "Vec::is_empty")]
    pub opened_cards: Vec<FaceUpSlotCard>,
    /// The slots that were disclosed to one side.
    #[serde(default, rename = "hashes", skip_serializing_if = "Vec::is_empty")]
    pub commitments: Vec<SlotCommitment>,
    /// Published by the turn that ends the game.
    #[serde(rename = "secret", skip_serializing_if = "Option::is_none")]
    pub deck_secret: Option<SeedSecret>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RefereeShuffleInput {
    #[serde(rename = "cards")]
    pub input_cards: Vec<CardReference>,
    #[serde(rename = "slot")]
    pub first_slot_id: SlotId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FaceUpSlotCard {
    #[serde(rename = "card")]
    pub card_name: String,
    pub slot: SlotId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlotCommitment {
    pub hash: Digest,
    pub slot: SlotId,
}

/// One peer's permutation and re-encryption of some cards. The last pass defines the new slots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShufflePass {
    #[serde(rename = "cards")]
    pub ciphertexts: Base64Bytes,
    #[serde(rename = "proof")]
    pub shuffle_proof: Base64Bytes,
    #[serde(rename = "slot")]
    pub first_slot_id: SlotId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DecryptionShare {
    /// The share, followed by its proof.
    #[serde(rename = "share")]
    pub share_with_proof: Base64Bytes,
    pub slot: SlotId,
}
