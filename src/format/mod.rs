//! The game file: records, their canonical encoding, their signatures, and packets of them.
//!
//! `docs/file-format.md` specifies all of it. Stored types only ever gain variants and optional
//! fields, so that every release reads every older game.

mod audit_error;
mod canonical;
mod deal;
mod header;
mod keys;
mod log;
mod move_file;
pub mod packet;
mod record;
mod result;
mod ruling;
mod seat_index;
mod seat_name;
mod signed_record;
mod slot_id;
mod time;

pub use self::audit_error::{
    AuditErrorKind, DealViolation, Flaw, HeaderError, OrdersError, RecordError, ResultField,
    Violation,
};
pub use self::canonical::{JsonError, RawJson};
pub use self::deal::{
    Base64Bytes, CardReference, DealContent, DealStep, DecryptionShare, FaceUpSlotCard,
    PublishedDealingKeyMaterial, RefereeDealRecord, RefereeShuffleInput, ShufflePass, SlotClaim,
    SlotCommitment,
};
pub use self::header::{
    ActionKind, ArmyOrigin, Deadline, FILE_FORMAT_VERSION, GameKind, Header, ImportedArmy,
    ParentGameLink, PendingAction, Seat, SeatRole,
};
pub use self::keys::{PublicKey, SigningKey};
pub use self::log::{Fingerprint, FingerprintError, Log};
pub use self::move_file::MoveFileReference;
pub use self::packet::PacketError;
pub use self::record::{Orders, OrdersAndLuckSubmission, Record, RecordBody, SealOpening};
pub use self::result::{
    EndReason, GameState, Outcome, ProtocolEvent, RolledDie, RulingProposal, TurnResult,
};
pub use self::ruling::{Ruling, RulingError};
pub use self::seat_index::SeatIndex;
pub(crate) use self::seat_index::impl_index;
pub use self::seat_name::{SeatName, SeatNameError};
pub use self::signed_record::SignedRecord;
pub use self::slot_id::{SlotId, SlotIdError};
pub use self::time::{DurationError, UnixTime, parse_duration_seconds};

/// For `skip_serializing_if`: omits a field that has its default value.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
