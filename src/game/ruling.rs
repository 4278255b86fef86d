//! Which rulings a referee may make, and which a side may propose.

use super::Game;
use crate::format::{RawJson, Ruling, RulingError, SeatName, SeatRole};
use crate::input::{self, Diagnostics, FieldReader};
use crate::protocol::Turn;
use crate::rules::Position;

impl Game {
    /// # Errors
    /// If `ruling` cannot be made in `turn_state`.
    pub(crate) fn validate_ruling(
        &self,
        turn_state: &Turn,
        ruling: &Ruling,
    ) -> Result<(), RulingError> {
        let find_seat_in_play = |side: &SeatName| {
            let matching_seat_in_play = turn_state.seats().iter().find(|matching_seat_in_play| {
                matching_seat_in_play.name == *side && matching_seat_in_play.is_in_play()
            });
            matching_seat_in_play.ok_or_else(|| RulingError::SideNotInPlay { side: side.clone() })
        };
        match ruling {
            _ if turn_state.get_starting_game_state().outcome.is_some()
                && self.find_deck_secret_published_before(turn_state.number).is_some() =>
            {
                Err(RulingError::DeckSecretPublished)
            }
            Ruling::Forfeit { .. } if self.needs_key_of_leaving_peer(turn_state) => {
                Err(RulingError::ForfeitWithDecks)
            }
            Ruling::Rewind { target_turn } if (1..turn_state.number).contains(target_turn) => {
                Ok(())
            }
            Ruling::Rewind { target_turn } => Err(RulingError::TurnNotClosed {
                turn: *target_turn,
                last_closed_turn: turn_state.number - 1,
            }),
            Ruling::Edit { .. } if turn_state.is_setup_turn() => Err(RulingError::NoPosition),
            Ruling::Edit { position: position_json } => {
                let edited_position = self
                    .decode_position(Some(position_json))
                    .map_err(RulingError::InvalidPosition)?;
                // Voters see the position as a scenario, so an edit may have no state that it omits.
                let edit_survives_round_trip = edited_position.is_none_or(|edited_position| {
                    self.round_trip_position(turn_state, &*edited_position).as_ref()
                        == Some(position_json)
                });
                if edit_survives_round_trip { Ok(()) } else { Err(RulingError::HiddenState) }
            }
            _ if turn_state.get_starting_game_state().outcome.is_some() => {
                Err(RulingError::GameOver)
            }
            Ruling::Draw => Ok(()),
            Ruling::Forfeit { side } | Ruling::Replace { side, is_bot: false, .. } => {
                find_seat_in_play(side).map(drop)
            }
            Ruling::Replace { side, is_bot: true, .. } => {
                let mut other_seats_in_play = turn_state
                    .seats()
                    .iter()
                    .filter(|seat_state| seat_state.name != *side && seat_state.is_in_play());
                if find_seat_in_play(side)?.role != SeatRole::Guest {
                    Err(RulingError::AlreadyBot { side: side.clone() })
                } else if other_seats_in_play.any(|seat_state| seat_state.role == SeatRole::Guest) {
                    Ok(())
                } else {
                    Err(RulingError::LastGuest { side: side.clone() })
                }
            }
        }
    }

    /// # Errors
    /// If a side cannot put `proposed_ruling` to a vote in `turn_state`.
    pub(crate) fn validate_proposal(
        &self,
        turn_state: &Turn,
        proposed_ruling: &Ruling,
    ) -> Result<(), RulingError> {
        if turn_state.has_referee() {
            Err(RulingError::ProposalWithReferee)
        } else if matches!(proposed_ruling, Ruling::Replace { .. }) {
            Err(RulingError::ProposedReplacement)
        } else {
            self.validate_ruling(turn_state, proposed_ruling)
        }
    }

    /// Serializes `edited_position` as a scenario, and deserializes that as an edit in `turn_state`.
    fn round_trip_position(
        &self,
        turn_state: &Turn,
        edited_position: &dyn Position,
    ) -> Option<RawJson> {
        let mut diagnostics = Diagnostics::default();
        let root_node = input::parse_yaml(
            &input::escape_notes_entry(&edited_position.write_scenario_yaml()),
            &mut diagnostics,
        )
        .ok()?;
        let mut field_reader = FieldReader::new(&root_node).ok()?;
        field_reader.get("rules");
        let reparsed_position_json = self
            .decode_turn_position(turn_state)?
            .read_position_edit(&mut field_reader, &mut diagnostics);
        field_reader.diagnose_unknown_keys(&mut diagnostics);
        reparsed_position_json.filter(|_| diagnostics.is_empty())
    }
}
