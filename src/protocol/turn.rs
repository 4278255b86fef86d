//! The records of one turn so far, and the state that they commit to.

use crate::dice::{self, Digest, Luck, SeedSecret};
use crate::format::{
    DealStep, GameKind, GameState, OrdersAndLuckSubmission, RawJson, Record, RecordBody, Ruling,
    SealOpening, Seat, SeatIndex, SeatName, SeatRole, SignedRecord, UnixTime, impl_index,
};

/// A turn before its result. Every record is validated when it is added.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The hash of the game's header.
    pub game_id: Digest,
    /// The value of `turn` in orders. The first turn is 1.
    pub number: u32,
    /// The hash of the previous turn, which this turn's records are chained to.
    pub previous_hash: Digest,
    /// Which seats have signing keys.
    pub game_kind: GameKind,
    pub(super) start_time: Option<UnixTime>,
    pub(super) game_state: GameState,
    pub(super) records: Vec<SignedRecord>,
    /// One for each seat, in seat order.
    pub(super) seat_states: Vec<SeatTurnState>,
    pub(super) referee_ruling: Option<Ruling>,
    /// The peers whose `deal` a complete turn waits for. Only playing the turn determines them.
    pub(crate) seats_due_to_deal: Vec<SeatIndex>,
}

/// One seat's state in a turn.
#[derive(Clone, Debug, Default)]
pub(super) struct SeatTurnState {
    pub signed_record_count: u32,
    pub committed_orders: Option<CommittedOrders>,
    pub guest_luck: Option<Luck>,
    pub has_missed_turn: bool,
    /// This turn's secret and the commitment to the next turn's.
    pub secret_and_next_commitment: Option<(SeedSecret, Digest)>,
}

impl_index!(SeatIndex => SeatTurnState);

/// A side's orders, once committed.
#[derive(Clone, Debug, PartialEq)]
pub enum CommittedOrders {
    Unsealed(RawJson),
    /// A seal, and the sequence number of the record that contains it.
    Sealed(Digest, u32),
    /// The orders that a seal was opened to. Only their signer has validated them.
    Revealed(RawJson),
    /// The side missed the turn.
    MissedTurnDefaults,
}

/// A record's order in a turn, regardless of arrival order: all other records, then reveals, then
/// each step of dealing, then the result; within each group, by signer in seat order and then by
/// sequence number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct RecordSortKey {
    is_result: bool,
    /// Whether it publishes a secret, as a reveal, a referee's ruling and a deal do.
    pub reveals_secret: bool,
    deal_step_number: Option<u32>,
    signer_index: Option<SeatIndex>,
    signer_sequence_number: u32,
}

impl Turn {
    /// Creates turn `turn_number`. The previous turn has `previous_turn_hash`, and ended in
    /// `game_state_at_turn_start`.
    pub(crate) fn new(
        game_id: Digest,
        game_kind: GameKind,
        turn_number: u32,
        previous_turn_hash: Digest,
        game_state_at_turn_start: GameState,
        turn_start_time: Option<UnixTime>,
    ) -> Self {
        let seat_states = vec![SeatTurnState::default(); game_state_at_turn_start.seats.len()];
        Self {
            game_id,
            number: turn_number,
            previous_hash: previous_turn_hash,
            game_kind,
            start_time: turn_start_time,
            game_state: game_state_at_turn_start,
            records: Vec::new(),
            seat_states,
            referee_ruling: None,
            seats_due_to_deal: Vec::new(),
        }
    }

    /// Returns the state at the start of the turn, updated with any peers that have since joined.
    pub(crate) fn get_starting_game_state(&self) -> &GameState {
        &self.game_state
    }

    /// Returns the sides in the scenario's order, then the referee if there is one.
    pub fn seats(&self) -> &[Seat] {
        &self.game_state.seats
    }

    /// Returns the turn's records, in canonical order.
    pub(crate) fn records(&self) -> &[SignedRecord] {
        &self.records
    }

    /// Returns each commit of orders or luck for the side at `seat_index`, with its record's index.
    pub(crate) fn iter_submissions_of_seat(
        &self,
        seat_index: SeatIndex,
    ) -> impl Iterator<Item = (usize, &OrdersAndLuckSubmission)> {
        let side_name = &self.seats()[seat_index].name;
        self.records.iter().enumerate().filter_map(move |(record_index, signed_record)| {
            match &signed_record.record().body {
                RecordBody::SubmitOrdersAndLuck(submission_body)
                    if submission_body.side == *side_name =>
                {
                    Some((record_index, submission_body))
                }
                _ => None,
            }
        })
    }

    /// Returns each deal with its signer and its record, in order.
    pub(crate) fn iter_deals(&self) -> impl Iterator<Item = (&SeatName, &DealStep, &SignedRecord)> {
        self.records.iter().filter_map(|signed_record| {
            let Record { signer_name, body, .. } = signed_record.record();
            Some((signer_name.as_ref()?, body.as_deal()?, signed_record))
        })
    }

    /// Returns the host's seat index, or `None` in a peer game.
    pub(crate) fn find_host_index(&self) -> Option<SeatIndex> {
        self.seats().iter().position(|seat| seat.role == SeatRole::Host).map(SeatIndex::new)
    }

    /// Whether the game's host plays no side.
    pub fn has_referee(&self) -> bool {
        self.seats().iter().any(|seat| seat.name.is_referee())
    }

    /// Returns the index of the seat that signs for the side at `seat_index`.
    pub(crate) fn get_signer_index_for_side(&self, seat_index: SeatIndex) -> SeatIndex {
        self.find_host_index().unwrap_or(seat_index)
    }

    /// Whether this turn creates the initial position, and so has no orders.
    pub fn is_setup_turn(&self) -> bool {
        self.game_state.position.is_none()
    }

    /// Whether the side at `seat_index` must submit orders in this turn. In a first-come turn, that
    /// holds for every candidate until one claims the turn.
    pub(crate) fn must_submit_orders(&self, seat_index: SeatIndex) -> bool {
        let (game_state, seat) = (&self.game_state, &self.seats()[seat_index]);
        let are_orders_due = match game_state.pending_proposal {
            Some(_) => seat.role != SeatRole::Bot,
            None if game_state.is_first_come_first_served => {
                self.is_eligible_to_claim(seat_index)
                    && self.find_claiming_seat_other_than(seat_index).is_none()
            }
            None => game_state.sides_due_to_order.contains(&seat.name),
        };
        are_orders_due && seat.is_in_play() && game_state.outcome.is_none()
    }

    /// Whether several sides order simultaneously, so that their orders must be sealed.
    pub fn is_sealed(&self) -> bool {
        self.game_kind != GameKind::Practice
            && !self.is_first_come()
            && self.filter_seat_indices(|seat_index| self.must_submit_orders(seat_index)).count()
                > 1
    }

    pub(crate) fn get_committed_orders(&self, seat_index: SeatIndex) -> Option<&CommittedOrders> {
        self.seat_states[seat_index].committed_orders.as_ref()
    }

    pub(crate) fn get_luck_of_seat(&self, seat_index: SeatIndex) -> Option<&Luck> {
        self.seat_states[seat_index].guest_luck.as_ref()
    }

    pub(crate) fn get_revealed_secret(&self, seat_index: SeatIndex) -> Option<SeedSecret> {
        self.seat_states[seat_index].secret_and_next_commitment.map(|(seed_secret, _)| seed_secret)
    }

    pub(crate) fn get_next_commitment(&self, seat_index: SeatIndex) -> Option<Digest> {
        self.seat_states[seat_index]
            .secret_and_next_commitment
            .map(|(_, next_commitment_hash)| next_commitment_hash)
    }

    pub(crate) fn has_missed_turn(&self, seat_index: SeatIndex) -> bool {
        self.seat_states[seat_index].has_missed_turn
    }

    /// Whether `seat_index` has sealed orders that a missed turn has made final: a replacement could
    /// exploit the late side's default orders. Files of release 0.1.0 may contain such a replacement,
    /// so this restricts new submissions and not stored records.
    pub(crate) fn has_final_sealed_orders(&self, seat_index: SeatIndex) -> bool {
        matches!(self.get_committed_orders(seat_index), Some(CommittedOrders::Sealed(..)))
            && self.seat_states.iter().any(|seat_state| seat_state.has_missed_turn)
    }

    /// Returns the referee's ruling that closes this turn with no dice, if there is one.
    pub(crate) fn referee_ruling(&self) -> Option<&Ruling> {
        self.referee_ruling.as_ref()
    }

    /// Returns the index of every seat, in seat order.
    pub(crate) fn iter_seat_indices(&self) -> impl Iterator<Item = SeatIndex> + use<> {
        SeatIndex::iter_all(self.seat_states.len())
    }

    /// Returns the seat indices that satisfy `predicate`, in seat order.
    pub(crate) fn filter_seat_indices(
        &self,
        predicate: impl Fn(SeatIndex) -> bool,
    ) -> impl Iterator<Item = SeatIndex> {
        self.iter_seat_indices().filter(move |&seat_index| predicate(seat_index))
    }

    /// Returns the seat index and seal of each side whose orders `signer_index` must reveal.
    pub(crate) fn iter_seals_of_signer(
        &self,
        signer_index: SeatIndex,
    ) -> impl Iterator<Item = (SeatIndex, Digest)> {
        let signed_for_seat_indices = self.filter_seat_indices(move |seat_index| {
            self.get_signer_index_for_side(seat_index) == signer_index
        });
        signed_for_seat_indices.filter_map(|seat_index| {
            match self.get_committed_orders(seat_index) {
                Some(CommittedOrders::Sealed(seal_hash, _)) => Some((seat_index, *seal_hash)),
                _ => None,
            }
        })
    }

    /// Computes the hash of all records that precede the reveals. It covers keys and commitments
    /// through each record's `previous_turn_hash`.
    pub(crate) fn hash_committed_records(&self) -> Digest {
        SignedRecord::hash_records(
            self.records
                .iter()
                .filter(|signed_record| !is_revealing_record(signed_record.record())),
        )
    }

    /// Computes the hash of all records but the deals from `deal_step_number` on.
    pub(crate) fn hash_records_before_deal_step(&self, deal_step_number: u32) -> Digest {
        SignedRecord::hash_records(self.records.iter().filter(|signed_record| {
            signed_record
                .record()
                .body
                .as_deal()
                .is_none_or(|deal_step| deal_step.step_number < deal_step_number)
        }))
    }

    /// Whether every keyholder has revealed its secret, so that the dice are known.
    pub(crate) fn are_all_secrets_revealed(&self) -> bool {
        let mut signing_seat_indices = self
            .filter_seat_indices(|seat_index| self.seats()[seat_index].is_keyholder())
            .peekable();
        signing_seat_indices.peek().is_some()
            && signing_seat_indices
                .all(|seat_index| self.seat_states[seat_index].secret_and_next_commitment.is_some())
    }

    /// Builds the seed text of a complete turn.
    pub(crate) fn build_seed_text(&self) -> String {
        let seed_contributions =
            self.seats().iter().zip(&self.seat_states).filter_map(|(seat, seat_state)| {
                let secret_text = seat_state
                    .secret_and_next_commitment
                    .map(|(secret_text, _)| secret_text.to_string());
                Some((
                    &seat.name,
                    secret_text.or_else(|| seat_state.guest_luck.as_ref().map(Luck::to_string))?,
                ))
            });
        dice::build_seed_text(&self.game_id, self.number, seed_contributions)
    }

    /// Returns a copy of this turn with no ruling and no records, in which each seat has the orders
    /// and luck in `orders_and_luck_by_seat`. It is used to show hypothetical results.
    #[must_use]
    pub(crate) fn with_hypothetical_inputs(
        &self,
        orders_and_luck_by_seat: Vec<(Option<RawJson>, Option<Luck>)>,
    ) -> Self {
        let to_seat_state =
            |((orders_json, guest_luck), seat_state): ((Option<RawJson>, _), &SeatTurnState)| {
                SeatTurnState {
                    committed_orders: orders_json.map(CommittedOrders::Unsealed),
                    guest_luck,
                    secret_and_next_commitment: seat_state.secret_and_next_commitment,
                    ..SeatTurnState::default()
                }
            };
        let seat_states =
            orders_and_luck_by_seat.into_iter().zip(&self.seat_states).map(to_seat_state).collect();
        Self { seat_states, referee_ruling: None, records: Vec::new(), ..self.clone() }
    }

    /// Returns a copy of this turn in which the orders of `seal_openings` are revealed.
    #[must_use]
    pub(crate) fn with_opened_seals(&self, seal_openings: &[SealOpening]) -> Self {
        let mut turn_with_revealed_orders = self.clone();
        for SealOpening { side, orders_json, .. } in seal_openings {
            if let Some(seat_index) = self.game_state.find_seat_index_by_name(side) {
                turn_with_revealed_orders.seat_states[seat_index].committed_orders =
                    Some(CommittedOrders::Revealed(orders_json.clone()));
            }
        }
        turn_with_revealed_orders
    }

    /// Returns the sequence number for the next record of the seat at `signer_index`.
    pub(crate) fn get_next_sequence_number(&self, signer_index: SeatIndex) -> u32 {
        self.seat_states[signer_index].signed_record_count + 1
    }

    /// Wraps `record_body` as the next record of the seat at `signer_index`, or as an unsigned record.
    pub(crate) fn create_record(
        &self,
        record_body: RecordBody,
        signer_index: Option<SeatIndex>,
        timestamp: Option<UnixTime>,
    ) -> Record {
        Record {
            body: record_body,
            timestamp,
            signer_name: signer_index.map(|seat_index| self.seats()[seat_index].name.clone()),
            game_id: self.game_id,
            sequence_number: signer_index
                .map_or(0, |seat_index| self.get_next_sequence_number(seat_index)),
            previous_turn_hash: self.previous_hash,
            turn_number: self.number,
        }
    }

    pub(crate) fn get_record_sort_key(&self, record: &Record) -> RecordSortKey {
        RecordSortKey {
            is_result: matches!(record.body, RecordBody::Result(_)),
            reveals_secret: is_revealing_record(record),
            deal_step_number: record.body.as_deal().map(|deal_step| deal_step.step_number),
            signer_index: record
                .signer_name
                .as_ref()
                .and_then(|signer_name| self.game_state.find_seat_index_by_name(signer_name)),
            signer_sequence_number: record.sequence_number,
        }
    }
}

fn is_revealing_record(record: &Record) -> bool {
    matches!(
        record.body,
        RecordBody::RevealSecret { .. } | RecordBody::RefereeRuling { .. } | RecordBody::Deal(_)
    )
}
