//! One row of the standings.

use std::cmp::Reverse;

use serde::Serialize;

use crate::format::{Seat, SeatName, SeatRole};

#[derive(Clone, PartialEq)]
pub enum PlayerId {
    Named(String),
    Bot,
    /// A side with no player name. Red in one game need not be Red in another.
    UnnamedPlayer {
        side: SeatName,
        game_path: String,
    },
}

impl PlayerId {
    pub(super) fn from_seat(player_seat: &Seat, game_path: &str) -> Self {
        match (&player_seat.player, player_seat.role) {
            (Some(player_name), _) => Self::Named(player_name.clone()),
            (None, SeatRole::Bot) => Self::Bot,
            (None, _) => {
                Self::UnnamedPlayer { side: player_seat.name.clone(), game_path: game_path.into() }
            }
        }
    }

    /// Names are compared case-insensitively.
    pub(super) fn is_same_player(&self, other_player_id: &Self) -> bool {
        match (self, other_player_id) {
            (Self::Named(own_name), Self::Named(other_name)) => {
                own_name.to_lowercase() == other_name.to_lowercase()
            }
            _ => self == other_player_id,
        }
    }
}

#[derive(Default, Serialize)]
pub struct PlayerTotals {
    /// Finished and awarded games.
    #[serde(rename = "played")]
    pub played_game_count: u32,
    #[serde(rename = "won")]
    pub win_count: u32,
    #[serde(rename = "drawn")]
    pub draw_count: u32,
    #[serde(rename = "lost")]
    pub defeat_count: u32,
    /// How many of the games played were awarded.
    #[serde(rename = "awarded")]
    pub organiser_decided_game_count: u32,
    /// Counted in figures or units, over the games played.
    #[serde(rename = "inflicted")]
    pub inflicted_piece_loss_count: u32,
    #[serde(rename = "suffered")]
    pub suffered_piece_loss_count: u32,
    #[serde(rename = "open")]
    pub open_game_count: u32,
    /// The files of the open games that wait for this player.
    #[serde(rename = "holding_up")]
    pub awaiting_game_paths: Vec<String>,
}

impl PlayerTotals {
    /// Returns a key that sorts the best player first: by points, and then by the margin of losses.
    pub fn get_ranking_sort_key(&self) -> impl Ord + use<> {
        Reverse((
            2 * self.win_count + self.draw_count,
            i64::from(self.inflicted_piece_loss_count) - i64::from(self.suffered_piece_loss_count),
        ))
    }

    /// A side that had left a drawn game has lost it.
    pub(super) fn add_game_result(&mut self, player_seat: &Seat, winner_name: Option<&SeatName>) {
        self.played_game_count += 1;
        match winner_name {
            Some(winner_name) if *winner_name == player_seat.name => self.win_count += 1,
            None if !player_seat.is_out => self.draw_count += 1,
            _ => self.defeat_count += 1,
        }
    }
}
