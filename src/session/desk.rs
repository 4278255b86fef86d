//! A game and the keys that sign its records. All state is in memory;
//! [`crate::storage::GameFile`] persists it.

use crate::dice::Digest;
use crate::env::ClockAndEntropyEnvironment;
use crate::format::{
    ActionKind, Orders, OrdersAndLuckSubmission, RawJson, RecordBody, SealOpening, SeatIndex,
    SeatRole, SignedRecord, UnixTime,
};
use crate::game::{DealOptions, Error, Game, SeatError, SetupError};
use crate::input::Keyword;
use crate::protocol::{CommittedOrders, GameSecrets, MasterSecret};
use crate::rules::Bot;

const MAX_TURNS_PER_ADVANCE: u32 = 1000;

/// One user's session of a game: the game, and the secrets that sign for that user's seats.
pub struct Desk {
    /// The game, including every record that this desk has signed.
    pub game: Game,
    pub(crate) secrets: GameSecrets,
    /// The turn whose commitment and host's orders have been published. Luck is valid in no other
    /// turn, because its sender cannot have seen them.
    pub(crate) turn_number_accepting_luck: Option<u32>,
    pub(crate) clock_and_entropy: ClockAndEntropyEnvironment,
}

impl Desk {
    pub(crate) fn new(
        game: Game,
        mut game_secrets: GameSecrets,
        clock_and_entropy: ClockAndEntropyEnvironment,
    ) -> Self {
        if let Some(practice_seed) = &game.header().practice_seed {
            game_secrets.master_secrets.insert(
                game.header().founder.clone(),
                MasterSecret::from_practice_seed(practice_seed),
            );
        }
        game_secrets.remove_seal_openings_before_turn(game.open_turn.number);
        let mut new_desk = Self {
            game,
            secrets: game_secrets,
            turn_number_accepting_luck: None,
            clock_and_entropy,
        };
        new_desk.mark_published();
        new_desk
    }

    /// Creates a desk with no key except a practice game's, which is enough to validate orders.
    #[doc(hidden)]
    pub fn without_keys(game: Game, clock_and_entropy: ClockAndEntropyEnvironment) -> Self {
        Self::new(game, GameSecrets::default(), clock_and_entropy)
    }

    /// Records that the guests have seen the current state, so that their luck is now valid.
    /// Opening a [`crate::storage::GameFile`] implies it.
    pub fn mark_published(&mut self) {
        self.turn_number_accepting_luck =
            self.game.open_turn.is_ready_for_guest_luck().then_some(self.game.open_turn.number);
    }

    /// Returns the indices of the seats whose keys this desk has.
    pub fn list_own_seats(&self) -> Vec<SeatIndex> {
        self.game
            .open_turn
            .filter_seat_indices(|seat_index| self.get_master_secret(seat_index).is_some())
            .collect()
    }

    pub(crate) fn get_master_secret(&self, seat_index: SeatIndex) -> Option<&MasterSecret> {
        let seat_details = &self.game.open_turn.seats()[seat_index];
        self.secrets
            .master_secrets
            .get(&seat_details.name)
            .filter(|_| seat_details.public_key.is_some())
    }

    pub(crate) fn require_master_secret(
        &self,
        seat_index: SeatIndex,
    ) -> Result<MasterSecret, Error> {
        self.get_master_secret(seat_index).cloned().ok_or_else(|| {
            let seat_name = self.game.open_turn.seats()[seat_index].name.clone();
            SeatError::MissingKey { seat: seat_name, file_name: self.game.file_name.clone() }.into()
        })
    }

    pub(crate) fn sign_and_append_record(
        &mut self,
        signer_index: SeatIndex,
        master_secret: &MasterSecret,
        record_body: RecordBody,
    ) -> Result<(), Error> {
        let (turn_number, timestamp) = (
            self.game.open_turn.number,
            (!self.game.is_practice()).then(|| UnixTime::now(&self.clock_and_entropy)),
        );
        let signed_record = SignedRecord::serialize_and_sign(
            self.game.open_turn.create_record(record_body, Some(signer_index), timestamp),
            Some(&master_secret.derive_signing_key()),
        );
        self.game
            .add_record_to_open_turn(signed_record)
            .map_err(|error_kind| Error::RecordRejected(error_kind.into_flaw_at_turn(turn_number)))
    }

    /// Returns the opening of the recorded seal of `seat_index`, if `orders_json` are the sealed orders.
    pub(super) fn reconstruct_seal_opening(
        &self,
        seat_index: SeatIndex,
        orders_json: RawJson,
    ) -> Option<SealOpening> {
        let open_turn = &self.game.open_turn;
        let Some(&CommittedOrders::Sealed(seal_hash, sequence_number)) =
            open_turn.get_committed_orders(seat_index)
        else {
            return None;
        };
        let seal_salt = self
            .get_master_secret(open_turn.get_signer_index_for_side(seat_index))?
            .derive_salt(open_turn.number, sequence_number);
        let seal_opening = SealOpening {
            orders_json,
            salt: seal_salt,
            side: open_turn.seats()[seat_index].name.clone(),
        };
        (seal_opening.compute_seal(&open_turn.game_id, open_turn.number) == seal_hash)
            .then_some(seal_opening)
    }

    pub(crate) fn append_orders_record(
        &mut self,
        seat_index: SeatIndex,
        mut orders_record_body: OrdersAndLuckSubmission,
        orders: Option<&Orders>,
    ) -> Result<(), Error> {
        let open_turn = &self.game.open_turn;
        let signer_index = open_turn.get_signer_index_for_side(seat_index);
        let master_secret = self.require_master_secret(signer_index)?;
        orders_record_body.unsealed_orders = orders.map(RawJson::from_value);
        if let Some(orders_json) =
            orders_record_body.unsealed_orders.take_if(|_| open_turn.is_sealed())
        {
            let seal_salt = master_secret
                .derive_salt(open_turn.number, open_turn.get_next_sequence_number(signer_index));
            let seal_opening =
                SealOpening { orders_json, salt: seal_salt, side: orders_record_body.side.clone() };
            orders_record_body.seal_hash =
                Some(seal_opening.compute_seal(&open_turn.game_id, open_turn.number));
            self.secrets.add_seal_opening(open_turn.number, seal_opening);
        }
        self.sign_and_append_record(
            signer_index,
            &master_secret,
            RecordBody::SubmitOrdersAndLuck(orders_record_body),
        )
    }

    /// Runs bot orders, reveals, deals and results for this desk's seats until the turn needs player input.
    ///
    /// # Errors
    /// If the game uses rules that this release does not have.
    pub fn advance(&mut self) -> Result<(), Error> {
        self.game.require_exact_revision_rules()?;
        // A game of only bots could run to any round limit, so the turns per call are limited.
        let stop_turn_number = self.game.open_turn.number.saturating_add(MAX_TURNS_PER_ADVANCE);
        while self.game.open_turn.number < stop_turn_number && self.run_next_automatic_step()? {}
        Ok(())
    }

    fn run_next_automatic_step(&mut self) -> Result<bool, Error> {
        let open_turn = &self.game.open_turn;
        if open_turn.are_all_secrets_revealed() {
            let host_master_secret = open_turn
                .find_host_index()
                .map(|host_index| self.require_master_secret(host_index))
                .transpose()?;
            let deal_options = DealOptions {
                deck_secret: host_master_secret.as_ref().map(MasterSecret::derive_deck_secret),
                ..DealOptions::default()
            };
            let host_signing_key =
                host_master_secret.as_ref().map(MasterSecret::derive_signing_key);
            let deal_requests = (self.game.resolve_open_turn(
                open_turn.clone(),
                host_signing_key.as_ref(),
                deal_options,
            ))
            .map_err(|flaw| Error::from_audit_flaw(&self.game.file_name, flaw))?;
            return Ok(deal_requests.is_empty() || self.sign_first_pending_deal(deal_requests)?);
        }
        for (seat_index, action_kind) in open_turn.list_pending_seats() {
            let Some(master_secret) =
                self.get_master_secret(open_turn.get_signer_index_for_side(seat_index)).cloned()
            else {
                continue;
            };
            if action_kind == ActionKind::Orders
                && open_turn.seats()[seat_index].role == SeatRole::Bot
            {
                let bot_orders_record_body =
                    OrdersAndLuckSubmission::new_empty(open_turn.seats()[seat_index].name.clone());
                let bot_orders = self.generate_bot_orders(Bot::Strong, seat_index, &master_secret);
                return self
                    .append_orders_record(seat_index, bot_orders_record_body, Some(&bot_orders))
                    .map(|()| true);
            }
            if action_kind == ActionKind::Yield && self.should_yield_to_claimant(seat_index) {
                return self.yield_turn_to_claimant(seat_index).map(|()| true);
            }
            if let (ActionKind::Reveal, Ok(seal_openings)) =
                (action_kind, self.collect_seal_openings(seat_index))
            {
                let (turn_secret, next_commitment) = (
                    master_secret.derive_turn_secret(open_turn.number),
                    master_secret.derive_turn_secret(open_turn.number + 1).compute_commitment(),
                );
                let (key_material_to_publish, claims) =
                    self.create_card_key_and_claims(seat_index, &master_secret, &seal_openings);
                let reveal_record_body = RecordBody::RevealSecret {
                    dealing_key_material: key_material_to_publish,
                    slot_claims: claims,
                    pre_reveal_records_hash: open_turn.hash_committed_records(),
                    seal_openings,
                    next_commitment,
                    secret: turn_secret,
                };
                return self
                    .sign_and_append_record(seat_index, &master_secret, reveal_record_body)
                    .map(|()| true);
            }
        }
        Ok(false)
    }

    fn generate_bot_orders(
        &self,
        bot: Bot,
        seat_index: SeatIndex,
        master_secret: &MasterSecret,
    ) -> Orders {
        let open_turn = &self.game.open_turn;
        self.game.generate_bot_orders(
            bot,
            self.game.get_side_id_of_seat(seat_index),
            master_secret.derive_bot_seed(open_turn.number, &open_turn.seats()[seat_index].name),
        )
    }

    /// Returns the openings of all seals by `signer_index`, or the first seat that has none.
    fn collect_seal_openings(
        &self,
        signer_index: SeatIndex,
    ) -> Result<Vec<SealOpening>, SeatIndex> {
        let open_turn = &self.game.open_turn;
        let find_opening_for_seal = |(seat_index, seal_hash): (SeatIndex, Digest)| {
            // A seal does not identify the bot that made it, so each bot is tried.
            let reconstruct_bot_opening = |&bot: &Bot| {
                self.reconstruct_seal_opening(
                    seat_index,
                    RawJson::from_value(&self.generate_bot_orders(
                        bot,
                        seat_index,
                        self.get_master_secret(signer_index)?,
                    )),
                )
            };
            let stored_opening = self.secrets.find_seal_opening(open_turn, &seal_hash).cloned();
            stored_opening
                .or_else(|| Bot::ALL.iter().find_map(reconstruct_bot_opening))
                .ok_or(seat_index)
        };
        open_turn.iter_seals_of_signer(signer_index).map(find_opening_for_seal).collect()
    }

    /// Checks that abandoning the open turn would not discard dice that this desk can compute.
    ///
    /// # Errors
    /// If it has, or has seen, every contribution to the turn's seed, and can play the turn.
    pub fn require_unknown_dice(&self) -> Result<(), Error> {
        let (game, open_turn) = (&self.game, &self.game.open_turn);
        let has_every_secret = open_turn.iter_seat_indices().all(|seat_index| {
            !open_turn.seats()[seat_index].is_keyholder()
                || open_turn.get_revealed_secret(seat_index).is_some()
                || self.get_master_secret(seat_index).is_some()
        });
        let has_every_other_input =
            open_turn.list_pending_seats().into_iter().all(|(seat_index, action_kind)| {
                let pending_seat_details = &open_turn.seats()[seat_index];
                action_kind == ActionKind::Reveal
                    || (action_kind == ActionKind::Deal
                        && self.get_master_secret(seat_index).is_some())
                    || self
                        .secrets
                        .has_seen_valid_luck_from(&pending_seat_details.name, open_turn.number)
            });
        let is_turn_playable_locally = !game.is_over()
            && game.get_exact_revision_rules().is_some()
            && self.find_missing_opening().is_none();
        let has_every_other_input = has_every_other_input || self.has_seen_luck_to_complete_claim();
        if has_every_secret && has_every_other_input && is_turn_playable_locally {
            let game_file_name = game.file_name.clone();
            return Err(SetupError::TurnCanBeFinished {
                file_name: game_file_name,
                turn: open_turn.number,
            }
            .into());
        }
        Ok(())
    }

    /// Returns a seat whose sealed orders this desk must reveal but does not have.
    pub fn find_missing_opening(&self) -> Option<SeatIndex> {
        self.list_own_seats()
            .into_iter()
            .find_map(|signer_index| self.collect_seal_openings(signer_index).err())
    }
}
