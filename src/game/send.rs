//! Selects the records for a packet.

use super::Game;
use crate::format::{Flaw, GameKind, Seat, SeatRole, SignedRecord};

impl Game {
    /// Returns the file's signed lines from `from_turn` on, where 0 includes the header. With
    /// `None`, it returns those that a recipient may lack: in a peer game, all that some peer has
    /// not acknowledged by a later record, so that each packet also replaces any lost ones.
    ///
    /// # Errors
    /// If a line is malformed.
    pub fn select_packet_lines(&self, from_turn: Option<u32>) -> Result<String, Flaw> {
        let (header, open_turn_number) = (self.header(), self.open_turn.number);
        let mut recipient_seats = Vec::new();
        if from_turn.is_none() && header.kind == GameKind::Peer {
            recipient_seats.extend(
                self.open_turn
                    .seats()
                    .iter()
                    .filter(|seat_state| seat_state.role == SeatRole::Peer),
            );
            recipient_seats.retain(|recipient_seat| is_packet_recipient(recipient_seat));
        }
        let first_turn_number =
            from_turn.unwrap_or(if recipient_seats.is_empty() { open_turn_number - 1 } else { 0 });
        let mut record_lines_per_turn = Vec::new();
        let skips_acknowledged_records = !recipient_seats.is_empty();
        for turn_number in (first_turn_number.max(1)..=open_turn_number).rev() {
            let (turn_records, mut turn_text) =
                (self.log.parse_records_of_turn(turn_number)?, String::new());
            for signed_record in
                turn_records.iter().filter(|signed_record| signed_record.is_signed())
            {
                if !(skips_acknowledged_records
                    && recipient_seats.iter().all(|recipient_seat| {
                        self.is_record_acknowledged_by(recipient_seat, signed_record, &turn_records)
                    }))
                {
                    signed_record.append_line_to(&mut turn_text);
                }
            }
            record_lines_per_turn.push(turn_text);
            // Any record proves that its signer has all the previous turns.
            recipient_seats.retain(|recipient_seat| {
                !turn_records
                    .iter()
                    .any(|signed_record| is_record_signer(recipient_seat, signed_record))
            });
            if skips_acknowledged_records && recipient_seats.is_empty() {
                break;
            }
        }
        if first_turn_number == 0
            && (!skips_acknowledged_records
                || recipient_seats
                    .iter()
                    .any(|recipient_seat| recipient_seat.name != header.founder))
        {
            record_lines_per_turn.push(self.log.get_turn_text(0).into());
        }
        Ok(record_lines_per_turn.into_iter().rev().collect())
    }

    /// Whether the turn's `turn_records` prove that `recipient_seat` has `signed_record`. A reveal proves that its
    /// signer has all the records that precede the reveals.
    fn is_record_acknowledged_by(
        &self,
        recipient_seat: &Seat,
        signed_record: &SignedRecord,
        turn_records: &[SignedRecord],
    ) -> bool {
        let is_secret_revealing_record = |signed_record: &SignedRecord| {
            self.open_turn.get_record_sort_key(signed_record.record()).reveals_secret
        };
        is_record_signer(recipient_seat, signed_record)
            || (!is_secret_revealing_record(signed_record)
                && turn_records.iter().any(|other_record| {
                    is_record_signer(recipient_seat, other_record)
                        && is_secret_revealing_record(other_record)
                }))
    }
}

fn is_record_signer(candidate_seat: &Seat, signed_record: &SignedRecord) -> bool {
    signed_record.record().signer_name.as_ref() == Some(&candidate_seat.name)
}

/// Whether a peer still needs records: it is in play, or went out in the last closed turn.
fn is_packet_recipient(candidate_seat: &Seat) -> bool {
    !candidate_seat.is_out || candidate_seat.commitment.is_some()
}
