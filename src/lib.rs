//! Referees wargames played by email or on a forum, with dice that anyone can verify.
//!
//! | To | Use |
//! |---|---|
//! | choose the rules | [`load_scenario`] |
//! | start a game | [`Setup::start`], which gives the founder's [`Desk`] |
//! | continue a game or its armies | [`Setup::resume`], [`Setup::start_with_armies`] |
//! | join a peer game | [`Desk::from_game`], then [`Desk::join_game`] |
//! | play a turn in memory | [`Desk::apply`] |
//! | exchange records with a peer | [`Game::merge`], then [`Desk::advance`]; [`Game::compare`] |
//! | make a ruling | [`Desk::record_decision`] |
//! | back up or restore a key | [`Desk::create_backups`], [`Desk::import_backup`] |
//! | keep a game and its keys on disk, safe from crashes | [`GameFile`], with a [`Store`] |
//! | read or audit one | [`Game::read`], [`Game::verify`], [`Game::audit`] |
//! | print it | [`Game::report`], [`Game::brief_reports`] and [`Game::form`], or [`Game::view`] for data |
//! | choose an output format | [`Document`], [`PostStyle`], [`Picture`], [`Game::write_replay`] |
//! | handle a failure | [`Error`], [`Diagnostic`] for orders, [`Flaw`] for an audit |
//! | roll dice notation, or get its odds | [`Expression`], and [`RollList`] for repeats, lists and labels |
//!
//! What is named at the top level is the whole API.
//!
//! # Cargo features
//!
//! These are on by default. With `default-features = false`, the API lacks only `Picture::to_png`.
//!
//! | Feature | Adds | Enables |
//! |---|---|---|
//! | `png` | `Picture::to_png`, with its rasterizer and font | |
//! | `cli` | the `turnseal` binary | `png` |
//! | `relay` | the binary's HTTPS requests to drand relays | `cli` |
//! | `judge` | the binary's `judge` command, with IMAP and SMTP | `relay` |
//!
//! One more feature, `fuzzing`, only builds the repository's fuzz targets.
//!
//! # Example
//!
//! ```
#![doc = include_str!("../examples/play.rs")]
//! ```

// Much of the crate serves only the commands, and is unused where they are left out.
#![cfg_attr(not(feature = "judge"), allow(unused))]
// Only rustdoc omits `internals`, which would extend the lint to items outside the API.
#![cfg_attr(doc, deny(missing_docs))]

mod analysis;
mod api;
#[cfg(feature = "cli")]
mod cli;
mod dice;
mod document;
mod domain_error;
mod env;
mod format;
mod game;
mod input;
#[cfg(feature = "judge")]
mod judge;
mod mixnet;
#[cfg(feature = "cli")]
mod network;
mod protocol;
mod render;
mod report;
mod rules;
mod rulesets;
mod session;
mod storage;
#[cfg(feature = "cli")]
mod ticket;

#[cfg(not(doc))]
#[doc(hidden)]
pub mod internals;

pub use analysis::AwaitedSeat;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use dice::{
    Digest, ExpectedSyntax, Expression, Fraction, HexBytes, HexError, LuckError, Meaning,
    NotationError, NotationErrorKind, Odds, OddsError, RollList, RollListItem, RollResult,
};
pub use document::Document;
pub use domain_error::DomainError;
pub use format::{
    ActionKind, AuditErrorKind, Deadline, DealViolation, EndReason, Fingerprint, FingerprintError,
    Flaw, GameKind, Header, HeaderError, JsonError, Log, OrdersError, Outcome, PacketError,
    PendingAction, ProtocolEvent, PublicKey, RawJson, RecordError, ResultField, Ruling,
    RulingError, Seat, SeatIndex, SeatName, SeatNameError, SeatRole, SlotId, SlotIdError, UnixTime,
    Violation,
};
pub use game::{
    ArmyExportError, ArmyImportError, ArmyOriginError, Audit, Comparison, Error, Fork, Game,
    GameSummary, Incident, InputDiagnostics, KnownDiceCause, MergeError, MergeFailure,
    MergeOperation, PendingActions, PendingGroup, RefereeError, RepeatedDecision, SeatError,
    SetupError, StoreError, UnknownSideError,
};
pub use input::{
    AttachedFile, AttachmentNames, Diagnostic, DiagnosticKind, DiscordMetadata, InputKind,
    LineRange, MailMetadata, MarkupKind, OrderSet, OrderSets, ReadError, SizeLimit, Source,
};
pub use protocol::{KeyBackup, Turn};
pub use render::{ColourMode, Forum, Markup, Picture, PostStyle};
pub use report::{PrivateView, TurnView, View};
pub use rules::{Bot, Engine, RuleSetInfo, SideId};
pub use session::{
    ArmyImport, Decision, Desk, Handling, Pick, PickError, Reinforcements, Setup, load_scenario,
};
pub use storage::{GameFile, Store};
