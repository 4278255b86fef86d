//! The errors that abort a command. An unreadable file, illegal orders and a failed audit are
//! separate variants; a legal order that fails in play is an event, not an error.

mod army;
mod input;
mod merge;
mod session;
mod store;

use std::path::Path;
use std::{fmt, io};

pub use self::army::{ArmyExportError, ArmyImportError, ArmyOriginError};
pub use self::input::InputDiagnostics;
pub use self::merge::{Fork, MergeError, MergeFailure, MergeOperation};
pub use self::session::{RefereeError, RepeatedDecision, SeatError, SetupError};
pub use self::store::{GameSummary, StoreError};
use super::pending::PendingActions;
use crate::format::{Flaw, PacketError, SeatName};
use crate::input::{Diagnostic, DomainError, PlayerConfirmationQuery, ReadError, Source};

/// Why an operation failed. `Display` writes the message, with a hint.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A file or another input cannot be read.
    Unreadable {
        /// The path or the name of the input.
        name: String,
        /// Why reading failed.
        cause: ReadError,
    },
    /// A file or a directory cannot be written.
    Unwritable {
        /// Its path.
        name: String,
        /// Why writing failed.
        cause: io::Error,
    },
    /// Orders or a scenario with errors.
    InvalidInput(Vec<InputDiagnostics>),
    /// A game fails its audit.
    Audit {
        /// The name of the game file.
        name: String,
        /// The first error that the audit found.
        flaw: Flaw,
    },
    /// Records cannot be merged into the game.
    Merge(Box<MergeFailure>),
    /// The only packet in an input cannot be decoded.
    Packet {
        /// The name of the input.
        name: String,
        /// Why decoding failed.
        cause: PacketError,
    },
    /// The open turn does not accept a record that this machine has just signed.
    RecordRejected(Flaw),
    /// This release lacks the game's revision of its rules.
    RulesUnavailable {
        /// The name of the rule set.
        rules: String,
        /// The revision that the game uses.
        revision: u32,
        /// The release that started the game, if the header records it.
        release: Option<String>,
        /// The name of the game file.
        file_name: String,
    },
    /// The game has no such side.
    UnknownSide(UnknownSideError),
    /// `player` is empty, or has more than `max_length` characters.
    InvalidPlayerName {
        /// The name, with its whitespace normalized.
        player: String,
        /// The maximum length, in characters.
        max_length: usize,
    },
    /// The requested turn is not closed.
    TurnNotPlayed {
        /// The requested turn.
        turn: u32,
        /// The actions that the game is waiting for.
        pending: Box<PendingActions>,
    },
    /// An order form is requested for a side that has nothing to send now.
    NothingToSend {
        /// The requested side.
        side: SeatName,
        /// The actions that the game is waiting for.
        pending: Box<PendingActions>,
    },
    /// The game to simulate is over.
    NothingToSimulate {
        /// The name of the game.
        name: String,
        /// The name of the game file.
        file_name: String,
    },
    /// An army cannot be exported from a game.
    ArmyExport {
        /// The name of the source game's file.
        file_name: String,
        /// Why the export failed.
        cause: ArmyExportError,
    },
    /// Armies cannot be imported into the scenario.
    ArmyImport(ArmyImportError),
    /// A game cannot be started or resumed.
    Setup(SetupError),
    /// A seat cannot be joined, imported or signed for.
    Seat(SeatError),
    /// A referee's decision is rejected.
    Referee(RefereeError),
    /// A game file cannot be created or restored.
    Store(StoreError),
    /// An error of a rule set, an analysis, the judge or the command line.
    Domain(DomainError),
}

/// `side` is not one of the game's `known_sides`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownSideError {
    /// The unknown name.
    pub side: SeatName,
    /// The names of the game's sides, in seat order.
    pub known_sides: Vec<SeatName>,
}

// `thiserror`'s `#[from]` would also make the cause the `source`, so its message would print twice.
macro_rules! impl_from {
    ($($variant:ident($cause:ty)),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::$variant(cause)
            }
        }
    )*};
}

impl_from!(
    UnknownSide(UnknownSideError),
    ArmyImport(ArmyImportError),
    Setup(SetupError),
    Seat(SeatError),
    Referee(RefereeError),
    Store(StoreError),
    Domain(DomainError)
);

impl Error {
    /// Creates an [`Error::Unreadable`] for the file at `path`.
    pub(crate) fn from_file_read_error(path: &Path, read_error: impl Into<ReadError>) -> Self {
        Self::Unreadable { name: path.display().to_string(), cause: read_error.into() }
    }

    /// Creates an [`Error::Unreadable`] for an `oversized_source` that exceeds its size limit.
    pub(crate) fn from_oversized_source(
        oversized_source: &Source,
        size_limit_error: ReadError,
    ) -> Self {
        Self::Unreadable { name: oversized_source.name.clone(), cause: size_limit_error }
    }

    /// Creates an [`Error::Unwritable`] for the file at `path`.
    pub(crate) fn from_file_write_error(path: &Path, io_error: io::Error) -> Self {
        Self::Unwritable { name: path.display().to_string(), cause: io_error }
    }

    /// Creates an [`Error::InvalidInput`] with the `diagnostics` of `input_source`.
    pub(crate) fn from_diagnostics(input_source: &Source, diagnostics: Vec<Diagnostic>) -> Self {
        Self::InvalidInput(vec![InputDiagnostics::new(input_source, diagnostics)])
    }

    /// Returns an [`Error::InvalidInput`] for `confirmation_queries`, or `None` if there are none.
    pub(crate) fn from_confirmation_queries(
        confirmation_queries: &[PlayerConfirmationQuery],
    ) -> Option<Self> {
        let to_input_diagnostics = |confirmation_query: &PlayerConfirmationQuery| {
            InputDiagnostics::new(
                &confirmation_query.single_line_source,
                vec![confirmation_query.diagnostic.clone()],
            )
        };
        (!confirmation_queries.is_empty()).then(|| {
            Self::InvalidInput(confirmation_queries.iter().map(to_input_diagnostics).collect())
        })
    }

    /// Combines this error with `earlier_error`. Two [`Error::InvalidInput`] lists are
    /// concatenated; otherwise `earlier_error` takes precedence.
    #[must_use]
    pub(crate) fn combine_with_earlier(self, earlier_error: Option<Self>) -> Self {
        match (earlier_error, self) {
            (
                Some(Self::InvalidInput(mut input_diagnostics)),
                Self::InvalidInput(later_input_diagnostics),
            ) => {
                input_diagnostics.extend(later_input_diagnostics);
                Self::InvalidInput(input_diagnostics)
            }
            (earlier_error, later_error) => earlier_error.unwrap_or(later_error),
        }
    }

    /// Replaces the hints that name a command or a flag, for a player who has only mail.
    pub(crate) fn adapt_hints_for_guest(&mut self) {
        if let Self::InvalidInput(diagnostics_by_input) = self {
            diagnostics_by_input
                .iter_mut()
                .flat_map(|input_diagnostics| &mut input_diagnostics.diagnostics)
                .for_each(Diagnostic::enable_guest_hints);
        }
    }

    /// Creates an [`Error::Audit`] for `flaw` in the game file `file_name`.
    pub(crate) fn from_audit_flaw(file_name: impl fmt::Display, flaw: Flaw) -> Self {
        Self::Audit { name: file_name.to_string(), flaw }
    }
}
