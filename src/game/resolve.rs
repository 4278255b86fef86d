//! Computes a complete turn's result. Playing a turn and auditing it both use this code.

use super::Game;
use super::dealing::{DealOptions, TurnDealer, TurnInterruption};
use crate::dice::{DiceStream, Digest, MAX_DIE_SIDE_COUNT};
use crate::format::{
    AuditErrorKind, EndReason, GameKind, GameState, Orders, Outcome, ProtocolEvent, RawJson,
    RolledDie, Ruling, RulingProposal, SeatIndex, SeatRole, TurnResult,
};
use crate::protocol::{CommittedOrders, Turn};
use crate::rules::{Position, PositionRestartCause, SideId, TurnDiceAndEvents, Verdict};

/// A turn's result under construction.
struct TurnResultBuilder<'a> {
    game_state_after_turn: GameState,
    /// `None` before the set-up, and always if this release lacks the game's rules.
    position: Option<Box<dyn Position + 'a>>,
    roll_log: TurnDiceAndEvents,
    protocol_events: Vec<ProtocolEvent>,
}

impl Game {
    /// Computes the result of `turn_state`. Values are copied from `recorded_result_if_rules_missing`
    /// only if this release lacks the game's rules, and the dice's faces are recomputed even then.
    pub(crate) fn resolve_turn(
        &self,
        turn_state: &Turn,
        recorded_result_if_rules_missing: Option<&TurnResult>,
        deal_options: DealOptions,
    ) -> Result<TurnResult, TurnInterruption> {
        let mut turn_dealer = TurnDealer::new(self, turn_state, deal_options);
        let recorded_result_if_rules_missing =
            recorded_result_if_rules_missing.filter(|_| self.get_exact_revision_rules().is_none());
        let mut result_builder = TurnResultBuilder {
            game_state_after_turn: GameState {
                pending_proposal: None,
                outcome: None,
                is_first_come_first_served: false,
                sides_due_to_order: Vec::new(),
                ..turn_state.get_starting_game_state().clone()
            },
            position: self
                .decode_position(turn_state.get_starting_game_state().position.as_ref())
                .map_err(AuditErrorKind::InvalidPosition)?,
            roll_log: TurnDiceAndEvents::empty(),
            protocol_events: Vec::new(),
        };
        for (seat_index, seat_state) in
            turn_state.iter_seat_indices().zip(&mut result_builder.game_state_after_turn.seats)
        {
            seat_state.commitment = turn_state.get_next_commitment(seat_index);
        }
        let seed_text = turn_state.referee_ruling().is_none().then(|| turn_state.build_seed_text());
        let ruling_to_apply = match &seed_text {
            Some(seed_text) => self.play_orders_or_tally_vote(
                turn_state,
                &mut result_builder,
                &mut DiceStream::new(Digest::from_text(seed_text)),
                &mut turn_dealer,
                recorded_result_if_rules_missing,
            )?,
            None => turn_state.referee_ruling().cloned(),
        };
        turn_dealer.check_not_interrupted()?;
        if let Some(ruling_to_apply) = &ruling_to_apply {
            self.apply_ruling(turn_state, ruling_to_apply, &mut result_builder)?;
        }
        set_position_and_outcome(self, &mut result_builder, recorded_result_if_rules_missing);
        turn_dealer.finish_turn_deals(result_builder.game_state_after_turn.outcome.is_some())?;
        let TurnResultBuilder {
            game_state_after_turn: game_state,
            roll_log: TurnDiceAndEvents { dice, events_json },
            protocol_events,
            ..
        } = result_builder;
        Ok(TurnResult {
            dice,
            rule_set_events: events_json,
            protocol_events,
            seed_preimage_text: seed_text,
            game_state_after_turn: game_state,
        })
    }

    /// Returns the orders that `seat_index` plays, or `None` if its sealed orders were illegal.
    pub(crate) fn get_effective_orders(
        &self,
        turn_state: &Turn,
        seat_index: SeatIndex,
    ) -> Option<Orders> {
        let decoded_position = self.decode_position(
            turn_state
                .get_starting_game_state()
                .position
                .as_ref()
                .filter(|_| turn_state.is_sealed()),
        );
        self.get_effective_orders_in_position(
            turn_state,
            decoded_position.ok()?.as_deref(),
            seat_index,
        )
    }

    fn get_effective_orders_in_position(
        &self,
        turn_state: &Turn,
        decoded_position: Option<&dyn Position>,
        seat_index: SeatIndex,
    ) -> Option<Orders> {
        match turn_state.get_committed_orders(seat_index) {
            Some(CommittedOrders::Unsealed(orders_json)) => orders_json.decode().ok(),
            Some(CommittedOrders::Revealed(orders_json)) => self
                .validate_orders_in_position(turn_state, decoded_position, seat_index, orders_json)
                .ok(),
            _ => Some(Orders::default()),
        }
    }

    /// Returns the orders of each due side, and records an event for any that are void or concede.
    fn collect_effective_orders(
        &self,
        turn_state: &Turn,
        result_builder: &mut TurnResultBuilder,
        recorded_result_if_rules_missing: Option<&TurnResult>,
    ) -> Vec<(SeatIndex, Orders)> {
        let mut orders_by_seat = Vec::new();
        for seat_index in
            turn_state.filter_seat_indices(|seat_index| turn_state.must_submit_orders(seat_index))
        {
            let side_name = turn_state.seats()[seat_index].name.clone();
            let voided_event = ProtocolEvent::Voided { side: side_name.clone() };
            let is_recorded_as_void =
                recorded_result_if_rules_missing.is_some_and(|recorded_result| {
                    recorded_result.protocol_events.contains(&voided_event)
                });
            let seat_orders_if_legal = self
                .get_effective_orders_in_position(
                    turn_state,
                    result_builder.position.as_deref(),
                    seat_index,
                )
                .filter(|_| !is_recorded_as_void);
            result_builder
                .protocol_events
                .extend(seat_orders_if_legal.is_none().then_some(voided_event));
            let effective_orders = seat_orders_if_legal.unwrap_or_default();
            if effective_orders.concedes {
                result_builder.game_state_after_turn.seats[seat_index].is_out = true;
                result_builder.protocol_events.push(ProtocolEvent::Conceded { side: side_name });
            }
            orders_by_seat.push((seat_index, effective_orders));
        }
        orders_by_seat
    }

    /// Plays the turn's orders. Returns the proposed ruling if the turn is a vote that passes.
    fn play_orders_or_tally_vote<'a>(
        &'a self,
        turn_state: &Turn,
        result_builder: &mut TurnResultBuilder<'a>,
        dice_stream: &mut DiceStream,
        turn_dealer: &mut TurnDealer,
        recorded_result_if_rules_missing: Option<&TurnResult>,
    ) -> Result<Option<Ruling>, AuditErrorKind> {
        let orders_by_seat = self.collect_effective_orders(
            turn_state,
            result_builder,
            recorded_result_if_rules_missing,
        );
        let get_seat_name = |seat_index: SeatIndex| turn_state.seats()[seat_index].name.clone();
        if let Some(RulingProposal { ruling, .. }) =
            &turn_state.get_starting_game_state().pending_proposal
        {
            let dissenting_seats_and_orders = orders_by_seat
                .iter()
                .filter(|(_, seat_orders)| !seat_orders.has_agreed_to_proposal);
            let sides_voting_against: Vec<_> = dissenting_seats_and_orders
                .map(|&(seat_index, _)| get_seat_name(seat_index))
                .collect();
            let accepted_ruling = sides_voting_against.is_empty().then(|| ruling.clone());
            result_builder.protocol_events.push(ProtocolEvent::Voted {
                opposing_sides: sides_voting_against,
                ruling: ruling.clone(),
            });
            return Ok(accepted_ruling);
        }
        result_builder.game_state_after_turn.pending_proposal = orders_by_seat
            .iter()
            .filter(|(_, seat_orders)| !seat_orders.concedes)
            .find_map(|(seat_index, seat_orders)| {
                Some(RulingProposal {
                    proposing_side: get_seat_name(*seat_index),
                    ruling: seat_orders.proposed_ruling.clone()?,
                })
            });
        let roll_die = &mut |face_count| dice_stream.roll_die(face_count);
        if let Some(recorded_result) = recorded_result_if_rules_missing {
            let recompute_recorded_die = |recorded_die: &RolledDie| RolledDie {
                rolled_face: roll_die(recorded_die.face_count.min(MAX_DIE_SIDE_COUNT)),
                ..recorded_die.clone()
            };
            result_builder.roll_log = TurnDiceAndEvents {
                dice: recorded_result.dice.iter().map(recompute_recorded_die).collect(),
                events_json: recorded_result.rule_set_events.clone(),
            };
        } else if let Some(current_position) = &mut result_builder.position {
            if result_builder
                .game_state_after_turn
                .seats
                .iter()
                .filter(|seat_state| seat_state.is_in_play())
                .count()
                > 1
            {
                let orders_by_side: Vec<_> = orders_by_seat
                    .iter()
                    .map(|(seat_index, seat_orders)| {
                        (
                            self.get_side_id_of_seat(*seat_index),
                            seat_orders.rule_set_orders.as_ref(),
                        )
                    })
                    .collect();
                result_builder.roll_log = current_position
                    .play_turn_with_dealer(&orders_by_side, roll_die, Some(turn_dealer))
                    .map_err(AuditErrorKind::InvalidPosition)?;
            }
        } else if let Some(start_position) = &self.header().start_position {
            result_builder.position = self
                .decode_and_restart_position(Some(start_position), PositionRestartCause::Resume)?;
        } else if let Some(rules) = self.get_exact_revision_rules() {
            let (initial_position, roll_log) = rules.create_initial_position(roll_die);
            (result_builder.position, result_builder.roll_log) = (Some(initial_position), roll_log);
        }
        Ok(None)
    }

    fn decode_and_restart_position(
        &self,
        position_json: Option<&RawJson>,
        restart_cause: PositionRestartCause,
    ) -> Result<Option<Box<dyn Position + '_>>, AuditErrorKind> {
        let mut decoded_position =
            self.decode_position(position_json).map_err(AuditErrorKind::InvalidPosition)?;
        decoded_position
            .iter_mut()
            .for_each(|decoded_position| decoded_position.reset_hidden_slots(restart_cause));
        Ok(decoded_position)
    }

    fn apply_ruling<'a>(
        &'a self,
        turn_state: &Turn,
        ruling: &Ruling,
        result_builder: &mut TurnResultBuilder<'a>,
    ) -> Result<(), AuditErrorKind> {
        let seats_after_turn = &mut result_builder.game_state_after_turn.seats;
        match ruling {
            Ruling::Draw => {
                result_builder.game_state_after_turn.outcome =
                    Some(Outcome { end_reason: EndReason::DrawRuling, winner: None })
            }
            Ruling::Forfeit { side } => {
                seats_after_turn
                    .iter_mut()
                    .for_each(|seat_state| seat_state.is_out |= seat_state.name == *side);
            }
            Ruling::Replace { side, is_bot, player } => {
                for seat_state in
                    seats_after_turn.iter_mut().filter(|seat_state| seat_state.name == *side)
                {
                    (seat_state.role, seat_state.player) =
                        (if *is_bot { SeatRole::Bot } else { SeatRole::Guest }, player.clone());
                }
            }
            Ruling::Edit { position: edited_position_json } => {
                result_builder.position = self
                    .decode_position(Some(edited_position_json))
                    .map_err(AuditErrorKind::InvalidPosition)?
            }
            Ruling::Rewind { target_turn } => {
                let rewind_target_game_state =
                    self.read_recorded_state_after(*target_turn).map_err(|flaw| flaw.kind)?;
                // Only a referee can restore a side: a peer that is out has no commitment.
                if turn_state.has_referee() {
                    seats_after_turn.iter_mut().zip(&rewind_target_game_state.seats).for_each(
                        |(seat_state, target_turn_seat)| {
                            seat_state.is_out = target_turn_seat.is_out
                        },
                    );
                }
                result_builder.position = self.decode_and_restart_position(
                    rewind_target_game_state.position.as_ref(),
                    PositionRestartCause::Rewind,
                )?;
            }
        }
        Ok(())
    }
}

/// Sets the position, the due sides and the outcome in the game state of `result_builder`.
fn set_position_and_outcome(
    game: &Game,
    result_builder: &mut TurnResultBuilder,
    recorded_result_if_rules_missing: Option<&TurnResult>,
) {
    let TurnResultBuilder { game_state_after_turn: game_state, position, .. } = result_builder;
    let get_seat_name = |side: SideId| game_state.seats[game.get_seat_index(side)].name.clone();
    let mut rule_set_outcome = None;
    game_state.position = None;
    if let Some(position_after_turn) = position {
        game.iter_side_ids()
            .filter(|&side| game_state.seats[game.get_seat_index(side)].is_out)
            .for_each(|side| position_after_turn.withdraw_side(side));
        rule_set_outcome = position_after_turn.get_verdict().map(|rule_set_verdict| Outcome {
            end_reason: EndReason::Rules,
            winner: if let Verdict::Won(side) = rule_set_verdict {
                Some(get_seat_name(side))
            } else {
                None
            },
        });
        game_state.sides_due_to_order =
            position_after_turn.list_due_sides().into_iter().map(get_seat_name).collect();
        game_state.is_first_come_first_served = position_after_turn.is_first_come();
        game_state.position = Some(position_after_turn.to_json());
    }
    if let Some(TurnResult { game_state_after_turn: recorded_state, .. }) =
        recorded_result_if_rules_missing
    {
        rule_set_outcome = recorded_state
            .outcome
            .clone()
            .filter(|recorded_outcome| recorded_outcome.end_reason == EndReason::Rules);
        (game_state.sides_due_to_order, game_state.position) =
            (recorded_state.sides_due_to_order.clone(), recorded_state.position.clone());
        game_state.is_first_come_first_served = recorded_state.is_first_come_first_served;
    }
    let seats_in_play: Vec<_> =
        game_state.seats.iter().filter(|seat_state| seat_state.is_in_play()).collect();
    let last_side_outcome = (seats_in_play.len() < 2).then(|| Outcome {
        end_reason: EndReason::LastSide,
        winner: seats_in_play.first().map(|seat_state| seat_state.name.clone()),
    });
    let has_no_guest_left = game.header().kind != GameKind::Peer
        && game_state.seats.iter().any(|seat_state| seat_state.is_out)
        && seats_in_play.iter().all(|seat_state| seat_state.role != SeatRole::Guest);
    let no_guest_outcome =
        has_no_guest_left.then_some(Outcome { end_reason: EndReason::NoGuest, winner: None });
    game_state.outcome =
        game_state.outcome.take().or(last_side_outcome).or(rule_set_outcome).or(no_guest_outcome);
    if game_state.outcome.is_some() {
        (game_state.sides_due_to_order, game_state.pending_proposal) = (Vec::new(), None);
        game_state.is_first_come_first_served = false;
    }
}
