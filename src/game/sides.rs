//! Maps a rule set's sides to a game's seats. Each side has one seat and any referee's seat is
//! last, so the indices are equal. No other module may assume that.

use super::Game;
use super::error::Error;
use super::names::find_side_id;
use crate::format::{SeatIndex, SeatName};
use crate::rules::SideId;

impl Game {
    /// Returns the index of the seat that plays `side`.
    pub fn get_seat_index(&self, side: SideId) -> SeatIndex {
        SeatIndex::new(side.index())
    }

    /// Returns the side that the seat at `seat_index` plays. That seat must not be the referee's.
    pub(crate) fn get_side_id_of_seat(&self, seat_index: SeatIndex) -> SideId {
        SideId::new(seat_index.index())
    }

    /// Returns the side called `side_name`.
    ///
    /// # Errors
    /// If the game has no such side.
    pub fn find_side(&self, side_name: &SeatName) -> Result<SideId, Error> {
        Ok(find_side_id(self.iter_side_names(), side_name)?)
    }

    /// Returns the index of the seat that plays the side called `side_name`.
    ///
    /// # Errors
    /// If the game has no such side. The referee is not a side.
    pub(crate) fn find_seat_index_of_side(&self, side_name: &SeatName) -> Result<SeatIndex, Error> {
        self.find_side(side_name).map(|side| self.get_seat_index(side))
    }

    /// Returns `seat_name`, as a record has it, with the scenario's display name.
    pub(crate) fn get_scenario_seat_name<'a>(&'a self, seat_name: &'a SeatName) -> &'a SeatName {
        seat_name.with_display_name_from(self.iter_side_names())
    }

    pub(crate) fn get_seat_display_name(&self, seat_name: &SeatName) -> String {
        self.get_scenario_seat_name(seat_name).to_display_name()
    }

    /// Returns the sides in the scenario's order.
    pub(crate) fn iter_side_ids(&self) -> impl Iterator<Item = SideId> + use<> {
        SideId::iter_all(self.iter_side_names().count())
    }

    /// Returns the sides' names in the scenario's order.
    pub(crate) fn iter_side_names(&self) -> impl Iterator<Item = &SeatName> + Clone {
        self.open_turn
            .seats()
            .iter()
            .map(|seat_state| &seat_state.name)
            .filter(|seat_name| !seat_name.is_referee())
    }
}
