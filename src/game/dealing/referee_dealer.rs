//! Plays a turn against a referee's one `deal` record, or composes that record from its secret.

use super::deck_secret::{RefereeSlotCardTable, compute_slot_commitment};
use super::request::{DealBackend, DealStepRequest, DealTask, Shufflers, TurnInterruption};
use crate::dice::{Digest, SeedSecret};
use crate::format::{
    CardReference, DealContent, DealViolation, FaceUpSlotCard, RefereeDealRecord,
    RefereeShuffleInput, SeatIndex, SeatName, SlotCommitment, SlotId,
};
use crate::game::Game;
use crate::protocol::Turn;

pub struct RefereeDealer<'a> {
    game: &'a Game,
    turn: &'a Turn,
    recorded_deal: Option<&'a RefereeDealRecord>,
    /// `None` if the deal is recorded, or the secret is unknown.
    deck_secret: Option<SeedSecret>,
    /// Built from `deck_secret` on first use.
    slot_table: Option<RefereeSlotCardTable>,
    /// The record that the requests so far call for.
    recomputed_deal: RefereeDealRecord,
}

fn create_violation_interruption(violation: DealViolation) -> TurnInterruption {
    TurnInterruption::from_violation(&SeatName::referee(), violation)
}

impl<'a> RefereeDealer<'a> {
    pub fn new(game: &'a Game, turn_state: &'a Turn, deck_secret: Option<SeedSecret>) -> Self {
        let recorded_deal = turn_state.iter_deals().find_map(|(_, deal_step, _)| match &deal_step
            .content
        {
            DealContent::Referee(referee_deal) if deal_step.step_number == 1 => Some(referee_deal),
            _ => None,
        });
        let deck_secret = deck_secret.filter(|_| recorded_deal.is_none());
        Self {
            game,
            turn: turn_state,
            recorded_deal,
            deck_secret,
            slot_table: None,
            recomputed_deal: RefereeDealRecord::default(),
        }
    }

    fn create_waiting_interruption(
        &self,
        deal_awaiting_referee_signature: Option<RefereeDealRecord>,
    ) -> TurnInterruption {
        let create_referee_deal_request = |seat_index| DealStepRequest {
            seat_index,
            step_number: 1,
            task: DealTask::Referee(deal_awaiting_referee_signature),
        };
        TurnInterruption::AwaitingDeals(Vec::from_iter(
            self.turn.find_host_index().map(create_referee_deal_request),
        ))
    }

    fn get_slot_table(&mut self) -> Result<&mut RefereeSlotCardTable, TurnInterruption> {
        let deck_secret = self.deck_secret.ok_or_else(|| self.create_waiting_interruption(None))?;
        Ok(self.slot_table.get_or_insert_with(|| {
            RefereeSlotCardTable::new(
                deck_secret,
                self.game.get_deal_lookup().iter_referee_deals_before(self.turn.number),
            )
        }))
    }

    fn commit_to_slot(&mut self, slot_id: SlotId) -> Result<(), TurnInterruption> {
        let (game, turn_state) = (self.game, self.turn);
        let commitment_hash = match self.recorded_deal {
            Some(recorded_deal) => recorded_deal
                .commitments
                .get(self.recomputed_deal.commitments.len())
                .map(|slot_commitment| slot_commitment.hash),
            None => {
                compute_expected_slot_commitment(game, turn_state, self.get_slot_table()?, slot_id)
            }
        };
        let commitment_hash = commitment_hash
            .ok_or_else(|| create_violation_interruption(DealViolation::UnexpectedDeal))?;
        self.recomputed_deal
            .commitments
            .push(SlotCommitment { hash: commitment_hash, slot: slot_id });
        Ok(())
    }

    /// Checks every deal of the game, this turn's included, against the published `deck_secret`.
    fn audit_all_deals(&self, deck_secret: SeedSecret) -> Result<(), DealViolation> {
        let deal_lookup = self.game.get_deal_lookup();
        if deal_lookup.deck_secret_commitment != Some(deck_secret.compute_commitment()) {
            return Err(DealViolation::WrongDeckSecret);
        }
        let iter_deals = || {
            deal_lookup.iter_referee_deals_before(self.turn.number).chain([&self.recomputed_deal])
        };
        let slot_table = RefereeSlotCardTable::new(deck_secret, iter_deals());
        for referee_deal in iter_deals() {
            let wrong_commitments = (referee_deal.commitments.iter()).filter(|slot_commitment| {
                compute_expected_slot_commitment(
                    self.game,
                    self.turn,
                    &slot_table,
                    slot_commitment.slot,
                ) != Some(slot_commitment.hash)
            });
            let wrong_cards = referee_deal.opened_cards.iter().filter(|opened_card| {
                slot_table.find_card_in_slot(opened_card.slot) != Some(&opened_card.card_name)
            });
            if let Some(slot_id) = wrong_commitments
                .map(|slot_commitment| slot_commitment.slot)
                .chain(wrong_cards.map(|opened_card| opened_card.slot))
                .min()
            {
                return Err(DealViolation::WrongSlotValue(slot_id));
            }
        }
        Ok(())
    }
}

fn compute_expected_slot_commitment(
    game: &Game,
    turn_state: &Turn,
    slot_table: &RefereeSlotCardTable,
    slot_id: SlotId,
) -> Option<Digest> {
    let (slot_value, commitment_salt) = slot_table.get_value_and_salt(slot_id, |turn_number| {
        match turn_number == turn_state.number {
            true => Some(Digest::from_text(&turn_state.build_seed_text())),
            false => game.find_turn_seed(turn_number),
        }
    })?;
    Some(compute_slot_commitment(
        turn_state.game_id,
        slot_id,
        commitment_salt,
        slot_value.as_card(),
    ))
}

impl DealBackend for RefereeDealer<'_> {
    fn shuffle_cards(
        &mut self,
        card_references: &[CardReference],
        first_slot_id: SlotId,
        _: Shufflers,
    ) -> Result<(), TurnInterruption> {
        let shuffle_input =
            RefereeShuffleInput { input_cards: card_references.to_vec(), first_slot_id };
        if self.recorded_deal.is_none() {
            self.get_slot_table()?.add_shuffle(&shuffle_input);
        }
        self.recomputed_deal.shuffles.push(shuffle_input);
        Ok(())
    }

    fn open_cards(
        &mut self,
        slot_ids: &[SlotId],
        possible_cards: &[&String],
    ) -> Result<Vec<String>, TurnInterruption> {
        let mut remaining_cards = possible_cards.to_vec();
        let open_card = |&slot_id: &SlotId| {
            let card_name = match self.recorded_deal {
                Some(recorded_deal) => recorded_deal
                    .opened_cards
                    .get(self.recomputed_deal.opened_cards.len())
                    .map(|opened_card| &opened_card.card_name),
                None => self.get_slot_table()?.find_card_in_slot(slot_id),
            };
            let remaining_card_index = remaining_cards
                .iter()
                .position(|remaining_card| Some(*remaining_card) == card_name);
            let remaining_card_index = remaining_card_index.ok_or_else(|| {
                create_violation_interruption(DealViolation::ImpossibleCard(slot_id))
            })?;
            let card_name = remaining_cards.swap_remove(remaining_card_index).clone();
            self.recomputed_deal
                .opened_cards
                .push(FaceUpSlotCard { card_name: card_name.clone(), slot: slot_id });
            Ok(card_name)
        };
        slot_ids.iter().map(open_card).collect()
    }

    fn disclose_card(&mut self, slot_id: SlotId, _: SeatIndex) -> Result<(), TurnInterruption> {
        self.commit_to_slot(slot_id)
    }

    fn create_secret_roll(&mut self, slot_id: SlotId) -> Result<(), TurnInterruption> {
        self.commit_to_slot(slot_id)
    }

    fn finish_turn_deals(&mut self, is_game_over: bool) -> Result<(), TurnInterruption> {
        let has_any_earlier_deal = || {
            self.game.get_deal_lookup().iter_referee_deals_before(self.turn.number).next().is_some()
        };
        let is_deal_empty = self.recomputed_deal == RefereeDealRecord::default();
        let must_publish_secret = is_game_over && (!is_deal_empty || has_any_earlier_deal());
        if must_publish_secret {
            self.recomputed_deal.deck_secret = self
                .recorded_deal
                .map_or(self.deck_secret, |recorded_deal| recorded_deal.deck_secret);
        }
        let is_deal_required = must_publish_secret || !is_deal_empty;
        match (self.turn.iter_deals().count(), is_deal_required) {
            (0, false) => Ok(()),
            (0, true) => Err(self.create_waiting_interruption(
                self.deck_secret.map(|_| self.recomputed_deal.clone()),
            )),
            (1, true) if self.recorded_deal == Some(&self.recomputed_deal) => {
                match self.recomputed_deal.deck_secret {
                    Some(deck_secret) => {
                        self.audit_all_deals(deck_secret).map_err(create_violation_interruption)
                    }
                    None if must_publish_secret => {
                        Err(create_violation_interruption(DealViolation::WrongDeckSecret))
                    }
                    None => Ok(()),
                }
            }
            _ => Err(create_violation_interruption(DealViolation::UnexpectedDeal)),
        }
    }
}
