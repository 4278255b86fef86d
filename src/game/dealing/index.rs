//! The keys, shuffles, shares and commitments of the closed turns, by slot.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use crate::dice::{Digest, SeedSecret};
use crate::format::{
    DealContent, GameKind, PublishedDealingKeyMaterial, RawJson, Record, RecordBody,
    RefereeDealRecord, SeatIndex, SeatName, SlotId,
};
use crate::game::Game;
use crate::mixnet::MixnetPublicKey;

/// An audit builds this before it has verified the later turns, so no record can replace an entry
/// of an earlier turn.
#[derive(Clone, Default)]
pub struct DealLookup {
    indexed_turn_count: u32,
    pub deck_secret_commitment: Option<Digest>,
    /// With the turn that published it.
    pub publication_turn_and_deck_secret: Option<(u32, SeedSecret)>,
    /// Each with its turn, in order.
    pub referee_deals: Vec<(u32, RefereeDealRecord)>,
    pub commitments_by_slot: BTreeMap<SlotId, Digest>,
    pub public_keys: BTreeMap<SeatName, MixnetPublicKey>,
    /// Each with the turn that published it.
    pub released_keys_by_seat: BTreeMap<SeatName, (u32, [u8; 32])>,
    /// The output of each shuffle's last pass, by its first slot.
    pub shuffled_ciphertexts_by_first_slot: BTreeMap<SlotId, Vec<u8>>,
    pub encoded_shares_with_proofs: BTreeMap<(SlotId, SeatName), Vec<u8>>,
    shuffle_pass_count: usize,
}

impl DealLookup {
    fn add_record(&mut self, turn_number: u32, Record { body, signer_name, .. }: Record) {
        let Some(signer_name) = signer_name else { return };
        match body {
            RecordBody::RevealSecret {
                dealing_key_material: Some(dealing_key_material), ..
            } => match dealing_key_material {
                PublishedDealingKeyMaterial::DeckSecretCommitment(secret_commitment_hash) => {
                    _ = self.deck_secret_commitment.get_or_insert(secret_commitment_hash)
                }
                PublishedDealingKeyMaterial::PeerPublicKey {
                    public_key: public_key_bytes, ..
                } => {
                    if let Ok(public_key) = MixnetPublicKey::from_bytes(&public_key_bytes.0) {
                        self.public_keys.entry(signer_name).or_insert(public_key);
                    }
                }
                PublishedDealingKeyMaterial::ReleasedDecryptionKey(decryption_key) => {
                    _ = self
                        .released_keys_by_seat
                        .entry(signer_name)
                        .or_insert((turn_number, decryption_key.0))
                }
            },
            RecordBody::Deal(deal_step) => match deal_step.content {
                DealContent::Referee(referee_deal) => {
                    for slot_commitment in &referee_deal.commitments {
                        self.commitments_by_slot
                            .entry(slot_commitment.slot)
                            .or_insert(slot_commitment.hash);
                    }
                    self.publication_turn_and_deck_secret =
                        self.publication_turn_and_deck_secret.or(referee_deal
                            .deck_secret
                            .map(|published_deck_secret| (turn_number, published_deck_secret)));
                    self.referee_deals.push((turn_number, referee_deal));
                }
                DealContent::Shuffle(shuffle_pass)
                    if shuffle_pass.first_slot_id.turn_number == turn_number =>
                {
                    self.shuffled_ciphertexts_by_first_slot
                        .insert(shuffle_pass.first_slot_id, shuffle_pass.ciphertexts.0);
                    self.shuffle_pass_count += 1;
                }
                DealContent::Shuffle(_) => {}
                DealContent::Shares(decryption_shares) => {
                    for decryption_share in decryption_shares {
                        self.encoded_shares_with_proofs
                            .entry((decryption_share.slot, signer_name.clone()))
                            .or_insert(decryption_share.share_with_proof.0);
                    }
                }
            },
            _ => {}
        }
    }

    pub fn iter_referee_deals_before(
        &self,
        turn_number: u32,
    ) -> impl Iterator<Item = &RefereeDealRecord> {
        self.referee_deals
            .iter()
            .filter(move |(deal_turn_number, _)| *deal_turn_number < turn_number)
            .map(|(_, referee_deal)| referee_deal)
    }
}

/// Built on first use, since most games have nothing hidden.
#[derive(Default)]
pub struct DealLookupCache(Mutex<Arc<DealLookup>>);

/// How much the closed turns of a game have hidden.
#[derive(Clone, Copy, Serialize)]
#[serde(tag = "dealer", rename_all = "kebab-case")]
pub enum CompletedDealsSummary {
    /// A referee dealt.
    Referee {
        /// The number of cards and rolls that it disclosed or turned face up.
        #[serde(rename = "slot_count")]
        disclosed_or_opened_slot_count: usize,
        /// Whether it has published the secret that proves them.
        #[serde(rename = "audited")]
        is_secret_published: bool,
    },
    /// The peers dealt.
    Peers {
        /// The number of proved passes of shuffles.
        #[serde(rename = "shuffle_pass_count")]
        completed_shuffle_pass_count: usize,
        /// The number of proved decryption shares.
        #[serde(rename = "share_count")]
        published_share_count: usize,
    },
}

impl Game {
    /// Whether the rules can hide cards and rolls, and a referee or the peers together can deal them.
    pub(crate) fn has_dealer(&self) -> bool {
        self.get_exact_revision_rules().is_some_and(|rules| rules.uses_dealer())
            && (self.header().kind == GameKind::Peer || self.open_turn.has_referee())
    }

    /// Returns the slots that the side at `seat_index` may read in `position_json`.
    pub(crate) fn list_private_slots(
        &self,
        position_json: Option<&RawJson>,
        seat_index: SeatIndex,
    ) -> Vec<SlotId> {
        let game_position =
            self.has_dealer().then(|| self.decode_position_any_revision(position_json)).flatten();
        game_position
            .map(|game_position| {
                game_position.list_private_slots(self.get_side_id_of_seat(seat_index))
            })
            .unwrap_or_default()
    }

    pub(super) fn get_deal_lookup(&self) -> Arc<DealLookup> {
        let mut cached_deal_lookup =
            self.deal_lookup_cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        for turn_number in cached_deal_lookup.indexed_turn_count + 1..=self.log.closed() {
            let deal_lookup = Arc::make_mut(&mut cached_deal_lookup);
            self.log
                .iter_dealing_records(turn_number)
                .for_each(|dealing_record| deal_lookup.add_record(turn_number, dealing_record));
            deal_lookup.indexed_turn_count = turn_number;
        }
        Arc::clone(&cached_deal_lookup)
    }

    /// Returns the referee's deck secret, if a turn before `turn_number` published it.
    pub(crate) fn find_deck_secret_published_before(&self, turn_number: u32) -> Option<SeedSecret> {
        let (publishing_turn_number, deck_secret) =
            self.has_dealer().then(|| self.get_deal_lookup())?.publication_turn_and_deck_secret?;
        (publishing_turn_number < turn_number).then_some(deck_secret)
    }

    /// Returns the first turn in which the referee dealt, while its deck secret is unpublished.
    #[cfg(feature = "judge")]
    pub(crate) fn find_first_secret_deal_turn(&self) -> Option<u32> {
        let deal_lookup = self.has_dealer().then(|| self.get_deal_lookup())?;
        deal_lookup
            .referee_deals
            .first()
            .filter(|_| deal_lookup.publication_turn_and_deck_secret.is_none())
            .map(|(turn_number, _)| *turn_number)
    }

    /// Returns `None` if no closed turn has a `deal`.
    pub(crate) fn summarize_completed_deals(&self) -> Option<CompletedDealsSummary> {
        let deal_lookup = self.has_dealer().then(|| self.get_deal_lookup())?;
        let opened_count: usize = deal_lookup
            .referee_deals
            .iter()
            .map(|(_, referee_deal)| referee_deal.opened_cards.len())
            .sum();
        match deal_lookup.shuffle_pass_count {
            0 if deal_lookup.referee_deals.is_empty() => None,
            0 => Some(CompletedDealsSummary::Referee {
                disclosed_or_opened_slot_count: deal_lookup.commitments_by_slot.len()
                    + opened_count,
                is_secret_published: deal_lookup.publication_turn_and_deck_secret.is_some(),
            }),
            shuffle_pass_count => Some(CompletedDealsSummary::Peers {
                completed_shuffle_pass_count: shuffle_pass_count,
                published_share_count: deal_lookup.encoded_shares_with_proofs.len(),
            }),
        }
    }

    /// Returns the seed of the closed `turn_number`, unless a ruling closed it.
    pub(super) fn find_turn_seed(&self, turn_number: u32) -> Option<Digest> {
        match self.log.parse_records_of_turn(turn_number).ok()?.pop()?.into_record().body {
            RecordBody::Result(turn_result) => {
                turn_result.seed_preimage_text.as_deref().map(Digest::from_text)
            }
            _ => None,
        }
    }
}
