//! Looks up sides by name, and validates players' names.

use super::error::{Error, UnknownSideError};
use crate::document::to_single_line;
use crate::format::SeatName;
use crate::rules::SideId;

const MAX_PLAYER_NAME_LENGTH: usize = 40;

/// Returns the side called `side_name`, where `side_names` has the names in the scenario's order.
///
/// # Errors
/// If `side_names` does not contain `side_name`.
pub fn find_side_id<'a>(
    side_names: impl IntoIterator<Item = &'a SeatName> + Clone,
    side_name: &SeatName,
) -> Result<SideId, UnknownSideError> {
    side_names
        .clone()
        .into_iter()
        .position(|candidate_name| candidate_name == side_name)
        .map(SideId::new)
        .ok_or_else(|| UnknownSideError {
            side: side_name.clone(),
            known_sides: side_names.into_iter().cloned().collect(),
        })
}

/// Normalizes the whitespace of `raw_name`, and validates its length.
pub fn normalize_player_name(raw_name: &str) -> Result<String, Error> {
    let normalized_name = to_single_line(raw_name).split_whitespace().collect::<Vec<_>>().join(" ");
    let is_length_valid = (1..=MAX_PLAYER_NAME_LENGTH).contains(&normalized_name.chars().count());
    if is_length_valid {
        Ok(normalized_name)
    } else {
        Err(Error::InvalidPlayerName {
            player: normalized_name,
            max_length: MAX_PLAYER_NAME_LENGTH,
        })
    }
}

/// Whether `player_name`, from a received record, is absent or is a valid, normalized name.
pub fn is_valid_player_name(player_name: Option<&str>) -> bool {
    player_name.is_none_or(|player_name| {
        normalize_player_name(player_name)
            .is_ok_and(|normalized_name| normalized_name == player_name)
    })
}
