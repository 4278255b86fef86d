//! Finds the game files that the judge referees, and their players.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::channel::ConfiguredGame;
use super::config::JudgeConfig;
use super::error::JudgeError;
use super::event::{JudgeEvent, PollReport};
use crate::dice::Digest;
use crate::format::{GameKind, SeatRole};
use crate::game::{Error, Game};
use crate::input::normalize_key;
use crate::session::Desk;

impl JudgeConfig {
    /// Returns the games to referee, with their players. Reports any that lack a file or players.
    pub fn find_games_to_referee(&self, poll_report: &mut PollReport) -> Vec<ConfiguredGame<'_>> {
        let paths_by_game_name = match group_game_paths_by_name(&self.games_directory) {
            Ok(paths_by_game_name) => paths_by_game_name,
            Err(io_error) => {
                poll_report.record_event(JudgeEvent::Failure(Error::from_file_read_error(
                    &self.games_directory,
                    io_error,
                )));
                return Vec::new();
            }
        };
        for game_name in self
            .players_by_game
            .keys()
            .filter(|game_name| !paths_by_game_name.contains_key(*game_name))
        {
            poll_report.record_event(JudgeError::MissingGameFile {
                game_name: game_name.clone(),
                games_directory: self.games_directory.clone(),
            });
        }
        let is_unfinished_hosted_game = |unconfigured_game: Game| {
            unconfigured_game.header().kind == GameKind::Hosted && !unconfigured_game.is_over()
        };
        let mut games_with_players = Vec::new();
        for (game_name, game_paths) in paths_by_game_name {
            let mut report_error =
                |error: JudgeError| poll_report.record_game_event(&game_paths[0], None, error);
            match (self.players_by_game.get(&game_name), &game_paths[..]) {
                (Some(player_addresses), [game_path]) => games_with_players.push(ConfiguredGame {
                    name: game_name,
                    game_file_path: game_path.clone(),
                    player_addresses,
                }),
                (Some(_), _) => report_error(JudgeError::NormalizedFileNameCollision),
                (None, _) if Game::read(&game_paths[0]).is_ok_and(is_unfinished_hosted_game) => {
                    report_error(JudgeError::GameWithoutPlayers);
                }
                (None, _) => {}
            }
        }
        games_with_players
    }
}

impl ConfiguredGame<'_> {
    /// Reports the problems that would block the game in `game_desk` indefinitely, and adds its id to
    /// `seen_game_ids`.
    ///
    /// # Errors
    /// If this judge cannot referee the game at all.
    pub fn validate(
        &self,
        game_desk: &Desk,
        seen_game_ids: &mut Vec<Digest>,
        poll_report: &mut PollReport,
    ) -> Result<(), Error> {
        let (game, game_id) = (&game_desk.game, game_desk.game.log().game_id());
        if game.header().kind != GameKind::Hosted {
            return Err(JudgeError::GameNotHosted.into());
        } else if game_desk.list_own_seats().is_empty() {
            return Err(JudgeError::MissingHostKey.into());
        } else if seen_game_ids.contains(&game_id) {
            return Err(JudgeError::DuplicateGameFile.into());
        }
        seen_game_ids.push(game_id);
        let mut report_error = |seat_name, error: Error| {
            poll_report.record_game_event(
                &self.game_file_path,
                Some(seat_name),
                JudgeEvent::Failure(error),
            )
        };
        for seat_name in self.player_addresses.keys() {
            if let Err(unknown_side_error) = game.find_side(seat_name) {
                report_error(seat_name, unknown_side_error);
            }
        }
        let seats = game.turn().seats();
        for seat in seats.iter().filter(|seat| seat.role == SeatRole::Guest && seat.is_in_play()) {
            if !self.player_addresses.contains_key(&seat.name) && !game.is_over() {
                report_error(&seat.name, JudgeError::SeatWithoutAddress.into());
            }
        }
        if let Some(seat_index) = game_desk.find_missing_opening() {
            report_error(&seats[seat_index].name, JudgeError::MissingSealedOrders.into());
        }
        Ok(())
    }
}

/// Returns the game files in `games_directory`, grouped by normalized file stem.
fn group_game_paths_by_name(games_directory: &Path) -> io::Result<BTreeMap<String, Vec<PathBuf>>> {
    let mut game_paths: Vec<_> = fs::read_dir(games_directory)?
        .flatten()
        .map(|directory_entry| directory_entry.path())
        .collect();
    game_paths.retain(|entry_path| {
        entry_path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("turnseal"))
    });
    game_paths.sort();
    let mut paths_by_game_name = BTreeMap::<_, Vec<_>>::new();
    for game_path in game_paths {
        let game_name = normalize_key(&game_path.file_stem().unwrap_or_default().to_string_lossy());
        paths_by_game_name.entry(game_name).or_default().push(game_path);
    }
    Ok(paths_by_game_name)
}
