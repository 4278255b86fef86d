//! Creates a game: from a scenario, with imported armies, or by resuming another game.

use std::path::Path;

use super::campaign::ArmyImport;
use super::desk::Desk;
use crate::dice::HexBytes;
use crate::document::to_single_line;
use crate::env::ClockAndEntropyEnvironment;
use crate::format::{
    Deadline, FILE_FORMAT_VERSION, GameKind, Header, ImportedArmy, Log, ParentGameLink, Seat,
    SeatName, SeatRole, SignedRecord, UnixTime,
};
use crate::game::{
    ArmyImportError, Error, Game, SetupError, find_side_id, get_game_file_stem, get_path_file_name,
    import_armies, normalize_player_name,
};
use crate::protocol::{GameSecrets, MasterSecret};
use crate::rules::Engine;

/// The seats and options of a new game. The default is a refereed game between guests.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The creator's side, if the creator plays.
    pub seat: Option<SeatName>,
    /// The sides that guests play. Listing any guest or bot makes a playing creator the host, and
    /// all other sides its guests.
    pub guests: Vec<SeatName>,
    /// The sides that the bot plays.
    pub bots: Vec<SeatName>,
    /// Pairs of a side and its player's name. The last pair for a side takes precedence.
    pub players: Vec<(SeatName, String)>,
    /// A public seed for the dice. Setting it makes the game a practice game.
    pub seed: Option<String>,
    /// The time limit for each response. It is ignored in a practice game.
    pub deadline: Option<Deadline>,
}

/// What a new game takes from earlier ones.
#[derive(Default)]
struct InheritedGameData<'a> {
    parent_game: Option<&'a Game>,
    imported_armies: Vec<ImportedArmy>,
    has_practice_ancestor: bool,
}

impl Setup {
    /// [`Setup::start`], with the keys and the time from `clock_and_entropy`.
    #[doc(hidden)]
    pub fn start_with_environment(
        &self,
        game_path: &Path,
        rules_engine: &dyn Engine,
        clock_and_entropy: &ClockAndEntropyEnvironment,
    ) -> Result<Desk, Error> {
        self.create_game_in_memory(
            game_path,
            rules_engine,
            InheritedGameData::default(),
            clock_and_entropy,
        )
    }

    /// [`Setup::start_with_armies`], with the keys and the time from `clock_and_entropy`.
    pub(crate) fn create_game_with_armies(
        &self,
        game_path: &Path,
        rules_engine: &dyn Engine,
        army_imports: &[ArmyImport],
        clock_and_entropy: &ClockAndEntropyEnvironment,
    ) -> Result<Desk, Error> {
        if army_imports.iter().any(|newer_import| {
            army_imports.iter().any(|older_import| newer_import.was_imported_from(older_import))
        }) {
            return Err(ArmyImportError::RelatedArmies.into());
        }
        let imported_armies = army_imports
            .iter()
            .map(|army_import| army_import.to_imported_army(rules_engine, self.seed.is_some()));
        let mut imported_armies = imported_armies.collect::<Result<Vec<_>, _>>()?;
        imported_armies.sort_by_key(|imported_army| {
            rules_engine.sides().iter().position(|side| *side == imported_army.side)
        });
        let rules_engine = import_armies(rules_engine, &imported_armies)?;
        let non_bot_imports =
            army_imports.iter().filter(|army_import| !self.bots.contains(&army_import.side));
        let sides_and_player_names = non_bot_imports
            .filter_map(ArmyImport::get_new_side_and_player)
            .chain(self.players.clone())
            .collect();
        Self { players: sides_and_player_names, ..self.clone() }.create_game_in_memory(
            game_path,
            &*rules_engine,
            InheritedGameData {
                parent_game: None,
                imported_armies,
                has_practice_ancestor: army_imports
                    .iter()
                    .any(|army_import| army_import.source_game.has_practice_history()),
            },
            clock_and_entropy,
        )
    }

    /// [`Setup::resume`], with the keys and the time from `clock_and_entropy`.
    pub(crate) fn resume_with_clock_and_entropy(
        &self,
        new_game_path: &Path,
        parent_game: &Game,
        clock_and_entropy: &ClockAndEntropyEnvironment,
    ) -> Result<Desk, Error> {
        if parent_game.is_over() {
            return Err(SetupError::NothingToResume { name: parent_game.name().into() }.into());
        }
        let imported_armies = parent_game.header().imported_armies.clone();
        if parent_game.is_practice() && self.seed.is_none() && !imported_armies.is_empty() {
            return Err(SetupError::PracticeArmies.into());
        }
        let create_unsupported_scenario_error =
            || SetupError::UnsupportedScenario { file_name: parent_game.file_name.clone() };
        let mut inherited_setup =
            Self { deadline: self.deadline.or(parent_game.header().deadline), ..self.clone() };
        if self.get_game_kind() != GameKind::Peer && self.guests.is_empty() && self.bots.is_empty()
        {
            let bot_seats = parent_game
                .open_turn
                .seats()
                .iter()
                .filter(|seat_details| seat_details.role == SeatRole::Bot);
            inherited_setup.bots.extend(bot_seats.map(|bot_seat| bot_seat.name.clone()));
        }
        inherited_setup.create_game_in_memory(
            new_game_path,
            parent_game.rules_engine.as_deref().ok_or_else(create_unsupported_scenario_error)?,
            InheritedGameData {
                parent_game: Some(parent_game),
                imported_armies,
                has_practice_ancestor: parent_game.has_practice_history(),
            },
            clock_and_entropy,
        )
    }

    fn get_game_kind(&self) -> GameKind {
        let founder_plays_side =
            self.seat.as_ref().is_some_and(|seat_name| !seat_name.is_referee());
        match (&self.seed, founder_plays_side && self.guests.is_empty() && self.bots.is_empty()) {
            (Some(_), _) => GameKind::Practice,
            (None, true) => GameKind::Peer,
            (None, false) => GameKind::Hosted,
        }
    }

    fn create_game_in_memory(
        &self,
        game_path: &Path,
        rules_engine: &dyn Engine,
        InheritedGameData { parent_game, imported_armies, has_practice_ancestor }: InheritedGameData,
        clock_and_entropy: &ClockAndEntropyEnvironment,
    ) -> Result<Desk, Error> {
        let (game_kind, file_name) = (self.get_game_kind(), get_path_file_name(game_path));
        let master_secret = self.seed.as_deref().map_or_else(
            || MasterSecret::generate_random(clock_and_entropy),
            MasterSecret::from_practice_seed,
        );
        let founder_seat_name = self
            .seat
            .clone()
            .filter(|_| game_kind != GameKind::Practice)
            .unwrap_or_else(SeatName::referee);
        let mut seats = self.create_seats(rules_engine.sides(), &founder_seat_name, parent_game)?;
        for founder_seat in
            seats.iter_mut().filter(|seat_details| seat_details.name == founder_seat_name)
        {
            (founder_seat.public_key, founder_seat.commitment) = (
                Some(master_secret.derive_signing_key().to_public_key()),
                Some(master_secret.derive_turn_secret(1).compute_commitment()),
            );
        }
        let is_real_game = game_kind != GameKind::Practice;
        let header = Header {
            format_version: FILE_FORMAT_VERSION,
            kind: game_kind,
            rule_set_name: rules_engine.get_info().name.into(),
            rules_revision: rules_engine.get_info().revision,
            scenario: rules_engine.serialize_scenario(),
            seats,
            founder: founder_seat_name.clone(),
            practice_seed: self.seed.clone(),
            name: is_real_game.then(|| to_single_line(get_game_file_stem(&file_name))),
            release: is_real_game.then(|| env!("CARGO_PKG_VERSION").into()),
            nonce: is_real_game.then(|| HexBytes(clock_and_entropy.generate_random_bytes())),
            timestamp: is_real_game.then(|| UnixTime::now(clock_and_entropy)),
            deadline: self.deadline.filter(|_| is_real_game),
            parent_games: parent_game.map(create_parent_link).into_iter().collect(),
            has_practice_ancestor: has_practice_ancestor && is_real_game,
            start_position: parent_game.and_then(Game::get_latest_position).cloned(),
            imported_armies,
        };
        let game_log = Log::from_header(SignedRecord::serialize_and_sign(
            header,
            Some(&master_secret.derive_signing_key()),
        ));
        let game = Game::from_header(game_log, &file_name)
            .map_err(|flaw| SetupError::InvalidHeader(flaw.kind))?;
        let mut game_secrets = GameSecrets::default();
        game_secrets.master_secrets.insert(founder_seat_name, master_secret);
        let mut founder_session = Desk::new(game, game_secrets, clock_and_entropy.clone());
        founder_session.advance()?;
        Ok(founder_session)
    }

    /// Checks that every name is in `side_names`, and that no side has two roles.
    fn validate_side_names_and_roles(
        &self,
        side_names: &[SeatName],
        founder_seat_name: &SeatName,
    ) -> Result<(), Error> {
        let sides_with_players = self.players.iter().map(|(side, _)| side);
        let named_sides =
            self.seat.iter().chain(sides_with_players).filter(|side_name| {
                *side_name != founder_seat_name || !founder_seat_name.is_referee()
            });
        for side_name in named_sides.chain(&self.guests).chain(&self.bots) {
            find_side_id(side_names, side_name)?;
        }
        let role_conflict_predicate = |side: &&SeatName| {
            *side == founder_seat_name || (self.guests.contains(side) && self.bots.contains(side))
        };
        self.guests
            .iter()
            .chain(&self.bots)
            .find(role_conflict_predicate)
            .map_or(Ok(()), |side| Err(SetupError::ConflictingRoles { side: side.clone() }.into()))
    }

    fn create_seats(
        &self,
        side_names: &[SeatName],
        founder_seat_name: &SeatName,
        parent_game: Option<&Game>,
    ) -> Result<Vec<Seat>, Error> {
        self.validate_side_names_and_roles(side_names, founder_seat_name)?;
        let create_seat = |seat_name: &SeatName| -> Result<Seat, Error> {
            let parent_seat = parent_game.and_then(|parent_game| {
                parent_game
                    .open_turn
                    .seats()
                    .iter()
                    .find(|seat_details| seat_details.name == *seat_name)
            });
            let side_and_player_name = self.players.iter().rfind(|(side, _)| side == seat_name);
            let player_name = side_and_player_name
                .map(|(_, player_name)| normalize_player_name(player_name))
                .transpose()?;
            let role = match self.get_game_kind() {
                GameKind::Peer => SeatRole::Peer,
                _ if seat_name == founder_seat_name => SeatRole::Host,
                _ if self.bots.contains(seat_name) => SeatRole::Bot,
                _ => SeatRole::Guest,
            };
            let player_name = player_name
                .or(parent_seat.and_then(|parent_seat_details| parent_seat_details.player.clone()));
            let is_out = parent_seat.is_some_and(|parent_seat_details| parent_seat_details.is_out);
            Ok(Seat {
                name: seat_name.clone(),
                role,
                player: player_name,
                public_key: None,
                commitment: None,
                is_out,
            })
        };
        let referee_seat_name =
            Some(founder_seat_name).filter(|founder_seat_name| founder_seat_name.is_referee());
        let seats = side_names
            .iter()
            .chain(referee_seat_name)
            .map(create_seat)
            .collect::<Result<Vec<_>, _>>()?;
        let has_no_guest = !seats
            .iter()
            .any(|seat_details| seat_details.role == SeatRole::Guest && seat_details.is_in_play());
        match self.get_game_kind() {
            _ if seats.iter().any(|seat_details| {
                seat_details.name == *founder_seat_name && seat_details.is_out
            }) =>
            {
                Err(SetupError::FounderIsOut { side: founder_seat_name.clone() }.into())
            }
            GameKind::Hosted if has_no_guest => Err(SetupError::NoGuest.into()),
            _ => Ok(seats),
        }
    }
}

fn create_parent_link(parent_game: &Game) -> ParentGameLink {
    let last_closed_turn_number = parent_game.log.closed();
    ParentGameLink {
        game_id: parent_game.log.game_id(),
        last_closed_turn: last_closed_turn_number,
        last_closed_turn_hash: parent_game.log.hash_turn(last_closed_turn_number),
        pending_actions: parent_game.open_turn.list_pending_actions(),
    }
}
