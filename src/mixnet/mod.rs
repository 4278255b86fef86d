//! Threshold ElGamal on ristretto255, with verifiable shuffles, decryption shares and a VRF.
//!
//! Every function is deterministic. A `proof_context` parameter names the game, turn, signer and
//! purpose; a proof verifies only under the `proof_context` that it was created with.
//! `docs/cryptography.md` specifies the equations and byte layouts. This code has had no outside
//! audit.

mod elgamal;
mod group;
mod hash;
mod keys;
mod schnorr;
mod share;
mod shuffle;
#[cfg(test)]
mod tests;
mod vrf;

pub use self::elgamal::{Ciphertext, DecryptionSharePoint, Plaintext};
pub use self::keys::{JointKey, MixnetPublicKey, SecretKey};
pub use self::vrf::decode_unverified_vrf_output;

/// The reason that a key, ciphertext or proof was rejected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ProofError {
    /// The bytes do not decode, or a key is the identity.
    #[error("malformed encoding: wrong length, non-canonical value or identity key")]
    Malformed,
    /// The bytes decode, but do not prove the statement.
    #[error("invalid proof")]
    Invalid,
}
