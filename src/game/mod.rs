//! A game's public state: resolving, replaying, auditing and merging its turns.

mod audit;
mod bots;
mod campaign;
mod compare;
mod dealing;
mod error;
mod header_validation;
mod incident;
mod lexicon;
mod merge;
mod move_files;
mod names;
mod pending;
mod replay;
mod resolve;
mod ruling;
mod send;
mod sides;

use std::path::Path;

pub use self::audit::Audit;
pub use self::campaign::{export_army, import_armies, import_armies_if_any};
pub use self::compare::{Comparison, KnownDiceCause};
pub use self::dealing::{
    CompletedDealsSummary, DealOptions, DealStepRequest, DealTask, ProofPurpose, SlotReadingKey,
    build_proof_context,
};
pub use self::error::{
    ArmyExportError, ArmyImportError, ArmyOriginError, Error, Fork, GameSummary, InputDiagnostics,
    MergeError, MergeFailure, MergeOperation, RefereeError, RepeatedDecision, SeatError,
    SetupError, StoreError, UnknownSideError,
};
pub use self::incident::{Incident, find_turn_incidents};
pub use self::move_files::RecordedMoveFile;
pub use self::names::{find_side_id, normalize_player_name};
pub use self::pending::{PendingActions, PendingGroup};
pub use self::replay::VerifiedTurn;
use crate::format::{Flaw, GameKind, Header, Log, RawJson};
use crate::input::DomainError;
use crate::protocol::Turn;
use crate::rules::{Engine, Position, SlotKnowledge};

/// A game's public state, loaded from its file. It contains no secrets.
pub struct Game {
    pub(crate) log: Log,
    pub(crate) file_name: String,
    /// `None` if this release cannot load the game's scenario.
    pub(crate) rules_engine: Option<Box<dyn Engine>>,
    /// The turn that has no result yet.
    pub(crate) open_turn: Turn,
    /// Caches the last turn that was resolved here, so that its report need not resolve it again.
    pub(crate) cached_resolved_turn: Option<VerifiedTurn>,
    deal_lookup_cache: dealing::DealLookupCache,
    lexicon_cache: lexicon::LastLexiconCache,
}

impl Game {
    /// Returns the text of the game file, indexed by turn.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Returns the game's first record.
    pub fn header(&self) -> &Header {
        self.log.header()
    }

    /// Returns the open turn.
    pub fn turn(&self) -> &Turn {
        &self.open_turn
    }

    /// Returns the name by which orders refer to the game. A practice game uses its file's stem.
    pub fn name(&self) -> &str {
        self.header().name.as_deref().unwrap_or_else(|| get_game_file_stem(&self.file_name))
    }

    /// Whether the game has an outcome.
    pub fn is_over(&self) -> bool {
        self.open_turn.get_starting_game_state().outcome.is_some()
    }

    /// Whether this is a practice game, whose dice are derived from a public seed.
    pub fn is_practice(&self) -> bool {
        self.header().kind == GameKind::Practice
    }

    /// Whether this game, or any that it descends from, is a practice game.
    pub fn has_practice_history(&self) -> bool {
        self.is_practice() || self.header().has_practice_ancestor
    }

    /// Returns the number of pieces that each side has lost so far, in the scenario's order.
    pub fn count_losses(&self) -> Vec<u32> {
        let decoded_position = self.decode_position_any_revision(self.get_latest_position());
        let count_lost_pieces = |side| {
            decoded_position
                .as_ref()
                .map_or(0, |decoded_position| decoded_position.count_side_pieces(side).lost_count)
        };
        self.iter_side_ids().map(count_lost_pieces).collect()
    }

    /// Returns the rules, if this release has exactly the revision that the game uses.
    pub(crate) fn get_exact_revision_rules(&self) -> Option<&dyn Engine> {
        self.rules_engine
            .as_deref()
            .filter(|engine| engine.get_info().revision == self.header().rules_revision)
    }

    /// # Errors
    /// If this release lacks the game's revision of its rules.
    pub(crate) fn require_exact_revision_rules(&self) -> Result<&dyn Engine, Error> {
        self.get_exact_revision_rules().ok_or_else(|| {
            let Header { rule_set_name, rules_revision, release, .. } = self.header();
            Error::RulesUnavailable {
                rules: rule_set_name.clone(),
                revision: *rules_revision,
                release: release.clone(),
                file_name: self.file_name.clone(),
            }
        })
    }

    /// Checks that turn `turn_number` is closed. Turn 0 is the opening post.
    ///
    /// # Errors
    /// If that turn has not been played.
    pub fn require_closed_turn(&self, turn_number: u32) -> Result<(), Error> {
        if turn_number <= self.log.closed() {
            return Ok(());
        }
        Err(Error::TurnNotPlayed { turn: turn_number, pending: self.get_pending_actions() })
    }

    /// Wraps `flaw` in an [`Error::Audit`] with this game's file name.
    pub fn to_audit_error(&self, flaw: Flaw) -> Error {
        Error::from_audit_flaw(&self.file_name, flaw)
    }

    /// Returns the last closed turn's position or, before the set-up, a resumed game's start.
    pub(crate) fn get_latest_position(&self) -> Option<&RawJson> {
        self.open_turn
            .get_starting_game_state()
            .position
            .as_ref()
            .or(self.header().start_position.as_ref())
    }

    /// Decodes the position at the start of `turn_state`, for display only.
    pub(crate) fn decode_turn_position(&self, turn_state: &Turn) -> Option<Box<dyn Position + '_>> {
        self.decode_position_any_revision(turn_state.get_starting_game_state().position.as_ref())
    }

    /// Decodes `position_json` for validation and play. Returns `None` without the exact rules revision.
    pub(crate) fn decode_position(
        &self,
        position_json: Option<&RawJson>,
    ) -> Result<Option<Box<dyn Position + '_>>, DomainError> {
        self.get_exact_revision_rules()
            .zip(position_json)
            .map(|(rules, position_json)| self.load_position_from_json(rules, position_json))
            .transpose()
    }

    fn load_position_from_json<'a>(
        &self,
        rules: &'a dyn Engine,
        position_json: &RawJson,
    ) -> Result<Box<dyn Position + 'a>, DomainError> {
        let mut loaded_position = rules.load_position(position_json)?;
        if !self.has_dealer() {
            loaded_position.set_slot_knowledge(SlotKnowledge::GameHasNoDealer);
        }
        Ok(loaded_position)
    }

    /// Decodes `position_json` with any revision of the rules, for display only.
    pub(crate) fn decode_position_any_revision(
        &self,
        position_json: Option<&RawJson>,
    ) -> Option<Box<dyn Position + '_>> {
        self.load_position_from_json(self.rules_engine.as_deref()?, position_json?).ok()
    }

    /// Returns the name by which reports and errors refer to the game file.
    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    /// Returns the file name, quoted as a shell argument.
    pub(crate) fn get_shell_quoted_file_name(&self) -> String {
        quote_shell_path(&self.file_name)
    }
}

/// Quotes `path` as one shell argument.
pub fn quote_shell_path(path: &str) -> String {
    let argument_path =
        if path.starts_with('-') && path != "-" { format!("./{path}") } else { path.into() };
    shlex::try_quote(&argument_path).map_or_else(|_| "GAME".into(), Into::into)
}

/// Returns `file_name` without its extension, or both of them in `ford.turnseal.txt`.
pub fn get_game_file_stem(file_name: &str) -> &str {
    let file_stem =
        Path::new(file_name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file_name);
    file_stem.strip_suffix(".turnseal").filter(|stem| !stem.is_empty()).unwrap_or(file_stem)
}

pub fn get_path_file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
