//! The events of a turn that are outside the rules of its game.

use crate::format::{
    Deadline, OrdersAndLuckSubmission, ProtocolEvent, RawJson, RecordBody, Ruling, SeatName,
    SeatRole, UnixTime,
};
use crate::protocol::Turn;

/// An event outside the rules of the game. Each `reason` is the host's own text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Incident {
    /// The host had rejected an earlier message from `side`, and so had seen its luck.
    Resent {
        /// The side that sent another message.
        side: SeatName,
    },
    /// The host corrected a guest's message.
    Corrected {
        /// The guest's side.
        side: SeatName,
        /// The host's reason for the correction.
        reason: String,
    },
    /// A guest replaced orders that were already committed.
    OrdersReplaced {
        /// The guest's side.
        side: SeatName,
    },
    /// Two peers claimed one turn, and the orders of `side` were not played.
    ClaimOverridden {
        /// The side with the lower priority.
        side: SeatName,
        /// The side that plays the turn.
        claiming_side: SeatName,
    },
    /// The host accepted a guest's message after its deadline, by the host's own clock. Only audits
    /// list it.
    AcceptedLate {
        /// The guest's side.
        side: SeatName,
        /// When the message was due.
        due_time: UnixTime,
    },
    /// The referee ruled that a guest missed the turn.
    Missed {
        /// The guest's side.
        side: SeatName,
        /// The referee's reason.
        reason: String,
        /// Whether the side had to order and had not, and so plays the default orders.
        plays_defaults: bool,
    },
    /// The deadline was moved or, if `until` is `None`, paused.
    Extended {
        /// The new deadline.
        until: Option<UnixTime>,
        /// The referee's reason.
        reason: String,
    },
    /// The referee closed the turn with a ruling.
    Ruled {
        /// The ruling that was made.
        ruling: Ruling,
        /// The referee's reason.
        reason: String,
        /// Whether the turn had committed orders or luck, which the ruling discards.
        voids_messages: bool,
    },
    /// A concession, a voided seal or a vote.
    ProtocolEvent(ProtocolEvent),
    /// A ruling or a vote replaced the position.
    Edited {
        /// The position before the edit.
        old_position: Option<RawJson>,
        /// The position after the edit.
        new_position: RawJson,
    },
}

/// Returns the incidents in the records of `turn_state`, and in the `protocol_events` of its result.
pub fn find_turn_incidents(turn_state: &Turn, protocol_events: &[ProtocolEvent]) -> Vec<Incident> {
    let (mut incidents, mut sides_with_orders) = (Vec::new(), Vec::new());
    for signed_record in turn_state.records() {
        match &signed_record.record().body {
            RecordBody::SubmitOrdersAndLuck(OrdersAndLuckSubmission {
                side,
                is_resent_after_rejection: is_resent,
                host_correction_reason: correction_reason,
                unsealed_orders,
                seal_hash,
                ..
            }) => {
                // After a refusal, the message may be the same one, which the host has corrected.
                if *is_resent && correction_reason.is_none() {
                    incidents.push(Incident::Resent { side: side.clone() });
                }
                if let Some(correction_reason_text) = correction_reason.clone() {
                    incidents.push(Incident::Corrected {
                        side: side.clone(),
                        reason: correction_reason_text,
                    });
                }
                if unsealed_orders.is_some() || seal_hash.is_some() {
                    if sides_with_orders.contains(&side) {
                        incidents.push(Incident::OrdersReplaced { side: side.clone() });
                    }
                    sides_with_orders.push(side);
                    let seat_index =
                        turn_state.get_starting_game_state().find_seat_index_by_name(side);
                    let prevailing_claimant_seat_index = seat_index.and_then(|seat_index| {
                        turn_state.find_claiming_seat_other_than(seat_index)
                    });
                    incidents.extend(prevailing_claimant_seat_index.map(
                        |prevailing_claimant_seat_index| Incident::ClaimOverridden {
                            side: side.clone(),
                            claiming_side:
                                turn_state.seats()[prevailing_claimant_seat_index].name.clone(),
                        },
                    ));
                }
            }
            RecordBody::MissedTurn { side, reason } => {
                let must_submit_orders = turn_state
                    .get_starting_game_state()
                    .find_seat_index_by_name(side)
                    .is_some_and(|seat_index| turn_state.must_submit_orders(seat_index));
                incidents.push(Incident::Missed {
                    side: side.clone(),
                    reason: reason.clone(),
                    plays_defaults: must_submit_orders && !sides_with_orders.contains(&side),
                });
            }
            RecordBody::ExtendDeadline { new_deadline, reason } => {
                incidents.push(Incident::Extended { until: *new_deadline, reason: reason.clone() });
            }
            RecordBody::RefereeRuling { ruling, reason, .. } => incidents.push(Incident::Ruled {
                ruling: ruling.clone(),
                reason: reason.clone(),
                voids_messages: turn_state.records().iter().any(|signed_record| {
                    matches!(signed_record.record().body, RecordBody::SubmitOrdersAndLuck(_))
                }),
            }),
            RecordBody::Join { .. }
            | RecordBody::RevealSecret { .. }
            | RecordBody::Deal(_)
            | RecordBody::Result(_) => {}
        }
    }
    incidents.extend(protocol_events.iter().cloned().map(Incident::ProtocolEvent));
    let agreed_ruling = protocol_events.iter().find_map(|protocol_event| match protocol_event {
        ProtocolEvent::Voted { opposing_sides, ruling } if opposing_sides.is_empty() => {
            Some(ruling)
        }
        _ => None,
    });
    if let Some(Ruling::Edit { position: edited_position_json }) =
        turn_state.referee_ruling().or(agreed_ruling)
    {
        let pre_edit_position_json = turn_state.get_starting_game_state().position.clone();
        incidents.push(Incident::Edited {
            old_position: pre_edit_position_json,
            new_position: edited_position_json.clone(),
        });
    }
    incidents
}

/// Returns an incident for each guest's message that `turn_state` recorded after its deadline.
pub fn find_late_submission_incidents(
    turn_state: &Turn,
    deadline_settings: Option<Deadline>,
) -> impl Iterator<Item = Incident> {
    turn_state.records().iter().enumerate().filter_map(move |(record_index, signed_record)| {
        let turn_record = signed_record.record();
        let RecordBody::SubmitOrdersAndLuck(orders_submission) = &turn_record.body else {
            return None;
        };
        let seat_index = turn_state
            .get_starting_game_state()
            .find_seat_index_by_name(&orders_submission.side)?;
        let due_time = turn_state.get_due_time_of_record(record_index, deadline_settings)?;
        (turn_state.seats()[seat_index].role == SeatRole::Guest
            && turn_record.timestamp? > due_time)
            .then(|| Incident::AcceptedLate { side: orders_submission.side.clone(), due_time })
    })
}
