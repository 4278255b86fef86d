//! The public methods that combine several layers, or that use the system's clock and randomness.

use std::io::{self, Write};
use std::path::Path;

use crate::document::Document;
use crate::format::{Flaw, Ruling};
use crate::game::{Audit, Error, Game};
use crate::input::Source;
use crate::render::{PostStyle, measure_post_length, write_replay};
use crate::report::{
    MAX_BRIEF_REPORT_LENGTH, PrivateView, View, create_game_view, create_private_view,
    render_brief_reports, render_order_form, render_scenario_yaml_after_turn, render_turn_reports,
};
use crate::rules::{Bot, Engine, SideId};
use crate::session::{ArmyImport, Desk, Setup, SlotReader, read_edit_ruling};
use crate::storage::{audit_game_file, get_system_clock_and_entropy, read_game};

impl Setup {
    /// Starts a game of the scenario in `rules`. `game_path` is the future path of the game file.
    ///
    /// # Errors
    /// If the seat assignment is invalid, such as a hosted game with no guest.
    pub fn start(&self, game_path: &Path, rules: &dyn Engine) -> Result<Desk, Error> {
        self.start_with_environment(game_path, rules, &get_system_clock_and_entropy())
    }

    /// Starts a game with armies imported from finished games. Each army keeps its player unless
    /// `self.players` names another.
    ///
    /// # Errors
    /// If an army cannot be exported or is invalid in `rules`, or the seats are invalid.
    pub fn start_with_armies(
        &self,
        game_path: &Path,
        rules: &dyn Engine,
        army_imports: &[ArmyImport],
    ) -> Result<Desk, Error> {
        self.create_game_with_armies(
            game_path,
            rules,
            army_imports,
            &get_system_clock_and_entropy(),
        )
    }

    /// Starts a game from the last closed position of `parent_game`. It inherits the deadline,
    /// players and bots unless `self` overrides them.
    ///
    /// # Errors
    /// If `parent_game` is over or cannot be read, or the seats are invalid.
    pub fn resume(&self, new_game_path: &Path, parent_game: &Game) -> Result<Desk, Error> {
        self.resume_with_clock_and_entropy(
            new_game_path,
            parent_game,
            &get_system_clock_and_entropy(),
        )
    }
}

impl Desk {
    /// Creates a desk for an existing game, with no key except a practice game's. Add a key with
    /// [`Desk::join_game`] or [`Desk::import_backup`].
    pub fn from_game(game: Game) -> Self {
        Self::without_keys(game, get_system_clock_and_entropy())
    }

    /// Returns the hidden cards and secret rolls of `side` after the last closed turn.
    ///
    /// # Errors
    /// If the game hides nothing, or this desk is neither the referee's nor that peer's.
    pub fn get_private_view(&self, side: SideId) -> Result<PrivateView, Error> {
        create_private_view(
            &self.game,
            &SlotReader::new(&self.secrets),
            side,
            self.game.log.closed(),
        )
    }
}

impl Game {
    /// Returns the game's state after the closed turn `last_turn`, with the details of turns
    /// `first_turn` to `last_turn`.
    ///
    /// # Errors
    /// If one of those turns fails its audit.
    pub fn view(&self, first_turn: u32, last_turn: u32) -> Result<View, Flaw> {
        create_game_view(self, first_turn, last_turn)
    }

    /// Calls [`Game::open`] on the file at `game_path`. It never uses the store.
    ///
    /// # Errors
    /// If the file cannot be read, or fails those checks.
    pub fn read(game_path: &Path) -> Result<Self, Error> {
        read_game(game_path)
    }

    /// Calls [`Game::audit`] on the file at `game_path`. It never uses the store.
    ///
    /// # Errors
    /// If the file cannot be read, or fails its audit.
    pub fn verify(game_path: &Path) -> Result<(Self, Audit), Error> {
        audit_game_file(game_path)
    }

    /// Returns the sides that must send orders or luck now.
    pub fn sides_to_answer(&self) -> Vec<SideId> {
        let seat_indices = self.open_turn.list_seats_due_to_submit();
        seat_indices.into_iter().map(|seat_index| self.get_side_id_of_seat(seat_index)).collect()
    }

    /// Renders the reports of the closed turns from `first_turn` to `last_turn`, where turn 0 is
    /// the opening post. If `last_turn` is the latest, the document ends with the open turn and
    /// its pending actions, and the range may then be empty.
    ///
    /// # Errors
    /// If one of those turns fails its audit.
    pub fn report(&self, first_turn: u32, last_turn: u32) -> Result<Document, Flaw> {
        render_turn_reports(self, None, first_turn, last_turn)
    }

    /// Renders what [`Game::report`] does as one post for each turn, of at most 2,000 characters:
    /// the summary, the proof of the dice, the next step and the form.
    ///
    /// # Errors
    /// If one of those turns fails its audit.
    pub fn brief_reports(
        &self,
        first_turn: u32,
        last_turn: u32,
        post_style: impl Into<PostStyle>,
    ) -> Result<Vec<String>, Flaw> {
        let post_style = post_style.into();
        let is_short_enough = |report_document: &Document| {
            measure_post_length(&report_document.to_markup(post_style)) <= MAX_BRIEF_REPORT_LENGTH
        };
        let brief_report_documents =
            render_brief_reports(self, first_turn, last_turn, &is_short_enough)?;
        Ok(brief_report_documents
            .iter()
            .map(|report_document| report_document.to_markup(post_style))
            .collect())
    }

    /// Renders a scenario that starts from the position after the closed turn `turn_number`.
    ///
    /// # Errors
    /// If that turn fails its audit, or this release cannot load the scenario.
    pub fn export_scenario_after(&self, turn_number: u32) -> Result<String, Error> {
        render_scenario_yaml_after_turn(self, turn_number)
    }

    /// Writes an HTML page that replays the closed turns, and opens at `initial_turn`.
    ///
    /// # Errors
    /// If writing to `html_writer` fails, or a turn fails its audit.
    pub fn write_replay(&self, initial_turn: u32, html_writer: &mut dyn Write) -> io::Result<()> {
        write_replay(self, initial_turn, html_writer)
    }

    /// Parses `position_source`, a position in scenario format, into a [`Ruling::Edit`].
    ///
    /// # Errors
    /// Returns every diagnostic for `position_source`.
    pub fn read_edit(&self, position_source: &Source) -> Result<Ruling, Error> {
        read_edit_ruling(self, position_source)
    }

    /// Returns the order form for `side` in the open turn, with the orders of `suggesting_bot` if
    /// there is one. `luck` is always blank: whoever could guess it could predict the dice.
    ///
    /// # Errors
    /// If the side has nothing to send now.
    pub fn form(&self, side: SideId, suggesting_bot: Option<Bot>) -> Result<String, Error> {
        render_order_form(self, side, suggesting_bot, &get_system_clock_and_entropy())
    }
}
