//! Computes the standings of a campaign or league from audited games.

mod error;
mod player;
mod remarks;
mod selection;

use std::collections::BTreeMap;

pub use self::error::{AwardError, StandingsError};
pub use self::player::{PlayerId, PlayerTotals};
pub use self::remarks::{ExcludedGame, ExclusionReason, StandingsNote, StandingsWarning};
use self::selection::{AuditedGame, StandingsGamePartition, select_counted_games};
use super::awaited_seats::list_awaited_seats;
use super::thread_audit::{AuditReportRenderer, Thread};
use crate::format::SeatName;
use crate::game::{Error, Game};
use crate::input::ReadError;

/// A game file that has been read, but not parsed or audited.
pub struct RawGameFile {
    /// The path, as the user typed it.
    pub path: String,
    /// The last component of the path.
    pub file_name: String,
    pub read_result: Result<String, ReadError>,
}

/// An organiser's decision on a game that will not be finished.
#[derive(Clone)]
pub struct OrganiserResultAward {
    /// The game's file, or its name.
    pub game_name_or_path: String,
    /// The winner, or `draw`.
    pub winning_side_or_draw: SeatName,
}

#[derive(Default)]
pub struct Standings {
    /// In order of first appearance. [`PlayerTotals::get_ranking_sort_key`] ranks them.
    pub player_totals: Vec<(PlayerId, PlayerTotals)>,
    pub counted_games: Vec<CountedGame>,
    pub excluded_games: Vec<ExcludedGame>,
    pub warnings: Vec<StandingsWarning>,
    pub notes: Vec<StandingsNote>,
}

pub struct CountedGame {
    pub path: String,
    pub game: Game,
    /// In seat order.
    pub player_ids: Vec<PlayerId>,
    pub is_decided_by_organiser: bool,
    /// The side that won, in play or by award.
    pub winning_side: Option<SeatName>,
}

impl Standings {
    /// Audits `game_files` in parallel, and counts those that pass. `is_same_file` returns whether
    /// two paths refer to one file, so that an award may use a different path. Resumptions are
    /// checked against the thread, if there is one.
    ///
    /// # Errors
    /// If a game is listed twice and neither copy is the newer, or an award is invalid.
    pub fn from_game_files(
        game_files: Vec<RawGameFile>,
        organiser_result_awards: &[OrganiserResultAward],
        thread_and_renderer: Option<(&Thread, &dyn AuditReportRenderer)>,
        is_same_file: impl Fn(&str, &str) -> bool,
    ) -> Result<Self, Error> {
        let StandingsGamePartition { counted_games, excluded_games, warnings, notes } =
            select_counted_games(game_files, thread_and_renderer)?;
        let mut standings = Self { excluded_games, warnings, notes, ..Self::default() };
        let mut winners_by_game_index = BTreeMap::new();
        for result_award in organiser_result_awards {
            let (game_index, awarded_winner_name) = standings
                .find_award_game_index_and_winner(result_award, &counted_games, &is_same_file)
                .map_err(|error| {
                    let awarded_game_name = result_award.game_name_or_path.clone();
                    Error::Domain(
                        StandingsError::InvalidAward {
                            game_name: awarded_game_name,
                            award_error: error,
                        }
                        .into(),
                    )
                })?;
            if winners_by_game_index
                .insert(game_index, awarded_winner_name.clone())
                .is_some_and(|previous_winner| previous_winner != awarded_winner_name)
            {
                let awarded_game_name = result_award.game_name_or_path.clone();
                return Err(Error::Domain(
                    StandingsError::ConflictingAwards { game_name: awarded_game_name }.into(),
                ));
            }
        }
        for (game_index, audited_game) in counted_games.into_iter().enumerate() {
            standings.add_game_result(audited_game, winners_by_game_index.remove(&game_index));
        }
        if standings
            .player_totals
            .iter()
            .any(|(player_id, _)| matches!(player_id, PlayerId::UnnamedPlayer { .. }))
        {
            standings.notes.push(StandingsNote::MissingPlayerName);
        }
        Ok(standings)
    }

    /// Returns the index in `audited_games` of the game that `result_award` names, and its winner.
    fn find_award_game_index_and_winner(
        &self,
        result_award: &OrganiserResultAward,
        audited_games: &[AuditedGame],
        is_same_file: impl Fn(&str, &str) -> bool,
    ) -> Result<(usize, Option<SeatName>), AwardError> {
        let mut matching_games = audited_games.iter().enumerate().filter(
            |(_, AuditedGame { path: game_path, game, .. })| {
                [game_path, game.file_name(), game.name()]
                    .contains(&result_award.game_name_or_path.as_str())
                    || is_same_file(&result_award.game_name_or_path, game_path)
            },
        );
        let (game_index, AuditedGame { game, .. }) =
            match (matching_games.next(), matching_games.next()) {
                (Some(only_match), None) => only_match,
                (Some(_), Some(_)) => return Err(AwardError::AmbiguousGame),
                (None, _) => {
                    let excluded_game = self
                        .excluded_games
                        .iter()
                        .find(|excluded_game| excluded_game.path == result_award.game_name_or_path);
                    return Err(excluded_game.map_or(AwardError::UnknownGame, |excluded_game| {
                        AwardError::GameIsExcluded(excluded_game.reason.clone())
                    }));
                }
            };
        let game_seats = game.turn().seats();
        if let Some(game_outcome) = game.turn().get_starting_game_state().outcome.clone() {
            return Err(AwardError::GameIsOver {
                outcome: game_outcome,
                game_seats: game_seats.into(),
            });
        }
        match game.find_seat_index_of_side(&result_award.winning_side_or_draw) {
            Ok(seat_index) if game_seats[seat_index].is_out => {
                Err(AwardError::SideIsEliminated(result_award.winning_side_or_draw.clone()))
            }
            Ok(_) => Ok((game_index, Some(result_award.winning_side_or_draw.clone()))),
            Err(_) if result_award.winning_side_or_draw.as_str() == "draw" => {
                Ok((game_index, None))
            }
            Err(error) => Err(AwardError::UnknownWinningSide(Box::new(error))),
        }
    }

    fn add_game_result(
        &mut self,
        AuditedGame { path: game_path, game, .. }: AuditedGame,
        organiser_awarded_winner: Option<Option<SeatName>>,
    ) {
        let (is_awarded, game_outcome) = (
            organiser_awarded_winner.is_some(),
            game.turn().get_starting_game_state().outcome.as_ref(),
        );
        let decided_winner = organiser_awarded_winner
            .or(game_outcome.map(|game_outcome| game_outcome.winner.clone()));
        let (loss_counts_by_side, awaited_seats) = (game.count_losses(), list_awaited_seats(&game));
        let mut player_ids = Vec::new();
        for side in game.iter_side_ids() {
            let side_seat = &game.turn().seats()[game.get_seat_index(side)];
            let (player_id, player_totals) =
                self.get_or_insert_player(PlayerId::from_seat(side_seat, &game_path));
            player_ids.push(player_id.clone());
            let Some(winner_name) = &decided_winner else {
                player_totals.open_game_count += 1;
                let is_awaited = awaited_seats.iter().any(|awaited_seat| {
                    awaited_seat.seat == side_seat.name && !awaited_seat.is_optional
                });
                player_totals.awaiting_game_paths.extend(is_awaited.then(|| game_path.clone()));
                continue;
            };
            player_totals.add_game_result(side_seat, winner_name.as_ref());
            player_totals.organiser_decided_game_count += u32::from(is_awarded);
            player_totals.suffered_piece_loss_count += loss_counts_by_side[side.index()];
            player_totals.inflicted_piece_loss_count +=
                loss_counts_by_side.iter().sum::<u32>() - loss_counts_by_side[side.index()];
        }
        let is_duplicate_player = |&(player_index, player_id): &(usize, &PlayerId)| {
            player_ids[..player_index].contains(player_id) && *player_id != PlayerId::Bot
        };
        if let Some((_, player_id)) = player_ids.iter().enumerate().find(is_duplicate_player) {
            self.warnings.push(StandingsWarning::PlayerOnSeveralSides {
                player_id: player_id.clone(),
                game_path: game_path.clone(),
            });
        }
        self.counted_games.push(CountedGame {
            path: game_path,
            game,
            player_ids,
            is_decided_by_organiser: is_awarded,
            winning_side: decided_winner.flatten(),
        });
    }

    fn get_or_insert_player(&mut self, player_id: PlayerId) -> &mut (PlayerId, PlayerTotals) {
        match self
            .player_totals
            .iter()
            .position(|(other_player_id, _)| other_player_id.is_same_player(&player_id))
        {
            Some(player_index) => &mut self.player_totals[player_index],
            None => self.player_totals.push_mut((player_id, PlayerTotals::default())),
        }
    }
}
