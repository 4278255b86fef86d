//! Hidden cards and secret rolls. A turn is played against its `deal` records, and stops at the
//! first that is missing. So one function finds what is owed, computes the result and audits it.

mod claims;
mod deck_secret;
mod index;
mod peer_dealer;
mod peer_slots;
mod referee_dealer;
mod request;
mod slot_key;
mod turn_dealer;

pub use self::index::{CompletedDealsSummary, DealLookupCache};
pub use self::peer_slots::{ProofPurpose, build_proof_context};
pub use self::request::{
    DealOptions, DealStepRequest, DealTask, ProofVerificationScope, TurnInterruption,
};
pub use self::slot_key::SlotReadingKey;
pub(super) use self::turn_dealer::TurnDealer;
