//! The rules' [`Dealer`] for one turn: it numbers the slots, and passes each request to a referee's
//! or the peers' records.

use super::claims::read_claimed_values;
use super::peer_dealer::PeerDealer;
use super::referee_dealer::RefereeDealer;
use super::request::{DealBackend, DealOptions, Shufflers, TurnInterruption};
use crate::format::{CardReference, DealViolation, GameKind, SlotId};
use crate::game::Game;
use crate::protocol::Turn;
use crate::rules::{DealInterrupted, Dealer, SideId, SlotValues};

pub struct TurnDealer<'a> {
    game: &'a Game,
    turn: &'a Turn,
    /// `None` if the game has no dealer.
    deal_backend: Option<Box<dyn DealBackend + 'a>>,
    allocated_slot_count: u32,
    verified_claimed_values: SlotValues,
    interruption: Option<TurnInterruption>,
}

impl<'a> TurnDealer<'a> {
    pub fn new(game: &'a Game, turn_state: &'a Turn, deal_options: DealOptions<'a>) -> Self {
        let deal_backend = game.has_dealer().then(|| -> Box<dyn DealBackend> {
            match turn_state.game_kind {
                GameKind::Peer => Box::new(PeerDealer::new(
                    game,
                    turn_state,
                    deal_options.proof_verification_scope,
                )),
                _ => Box::new(RefereeDealer::new(game, turn_state, deal_options.deck_secret)),
            }
        });
        Self {
            game,
            turn: turn_state,
            deal_backend,
            allocated_slot_count: 0,
            verified_claimed_values: read_claimed_values(turn_state),
            interruption: None,
        }
    }

    /// # Errors
    /// If the rules were interrupted, so that their state must be discarded.
    pub fn check_not_interrupted(&mut self) -> Result<(), TurnInterruption> {
        self.interruption.take().map_or(Ok(()), Err)
    }

    /// Checks that the turn has exactly the deals that it needs.
    pub fn finish_turn_deals(self, is_game_over: bool) -> Result<(), TurnInterruption> {
        match (self.deal_backend, self.turn.iter_deals().next()) {
            (Some(mut deal_backend), _) => deal_backend.finish_turn_deals(is_game_over),
            (None, Some((signer_name, ..))) if self.game.get_exact_revision_rules().is_some() => {
                Err(TurnInterruption::from_violation(signer_name, DealViolation::UnexpectedDeal))
            }
            (None, _) => Ok(()),
        }
    }

    fn call_deal_backend<T>(
        &mut self,
        run_backend_operation: impl FnOnce(&mut (dyn DealBackend + 'a)) -> Result<T, TurnInterruption>,
    ) -> Result<T, DealInterrupted> {
        // Only a forged position has hidden cards in a game with no dealer.
        let deal_backend =
            self.deal_backend.as_deref_mut().ok_or_else(TurnInterruption::from_nonexistent_slot);
        deal_backend.and_then(run_backend_operation).map_err(|interruption| {
            self.interruption = Some(interruption);
            DealInterrupted
        })
    }

    fn allocate_slot_ids(&mut self, slot_count: usize) -> Vec<SlotId> {
        let create_slot = |_| {
            self.allocated_slot_count += 1;
            SlotId { turn_number: self.turn.number, number_in_turn: self.allocated_slot_count }
        };
        (0..slot_count).map(create_slot).collect()
    }

    fn shuffle_into_new_slots(
        &mut self,
        card_references: &[CardReference],
        shuffler_selection: Shufflers,
    ) -> Result<Vec<SlotId>, DealInterrupted> {
        let new_slot_ids = self.allocate_slot_ids(card_references.len());
        if let Some(&first_slot_id) = new_slot_ids.first() {
            self.call_deal_backend(|deal_backend| {
                deal_backend.shuffle_cards(card_references, first_slot_id, shuffler_selection)
            })?;
        }
        Ok(new_slot_ids)
    }
}

impl Dealer for TurnDealer<'_> {
    fn shuffle_cards(
        &mut self,
        card_references: &[CardReference],
        acting_side: SideId,
    ) -> Result<Vec<SlotId>, DealInterrupted> {
        self.shuffle_into_new_slots(
            card_references,
            Shufflers::AllStartingAfter(self.game.get_seat_index(acting_side)),
        )
    }

    fn copy_cards_to_new_slots(
        &mut self,
        source_slot_ids: &[SlotId],
        owner_side: SideId,
    ) -> Result<Vec<SlotId>, DealInterrupted> {
        let card_references: Vec<_> =
            source_slot_ids.iter().copied().map(CardReference::Hidden).collect();
        self.shuffle_into_new_slots(
            &card_references,
            Shufflers::Owner(self.game.get_seat_index(owner_side)),
        )
    }

    fn open_cards(
        &mut self,
        slot_ids: &[SlotId],
        possible_cards: &[&String],
    ) -> Result<Vec<String>, DealInterrupted> {
        self.call_deal_backend(|deal_backend| deal_backend.open_cards(slot_ids, possible_cards))
    }

    fn disclose_cards_privately(
        &mut self,
        slot_ids: &[SlotId],
        recipient_side: SideId,
    ) -> Result<(), DealInterrupted> {
        let recipient_index = self.game.get_seat_index(recipient_side);
        self.call_deal_backend(|deal_backend| {
            slot_ids
                .iter()
                .try_for_each(|&slot_id| deal_backend.disclose_card(slot_id, recipient_index))
        })
    }

    fn create_secret_roll(&mut self) -> Result<SlotId, DealInterrupted> {
        let slot_id = self.allocate_slot_ids(1)[0];
        self.call_deal_backend(|deal_backend| deal_backend.create_secret_roll(slot_id))
            .map(|()| slot_id)
    }

    fn get_revealed_claim_values(&self) -> &SlotValues {
        &self.verified_claimed_values
    }
}
