//! Ed25519 keys and signatures.

use std::cell::Cell;

use ed25519_dalek::{Signer, VerifyingKey};
use serde::{Deserialize, Serialize};

use crate::dice::{Digest, HexBytes};

pub type Signature = HexBytes<64>;

/// The key that signs one seat's records in one game.
pub struct SigningKey(ed25519_dalek::SigningKey);

impl SigningKey {
    pub fn new(key_seed: Digest) -> Self {
        Self(ed25519_dalek::SigningKey::from_bytes(&key_seed.0))
    }

    pub fn to_public_key(&self) -> PublicKey {
        PublicKey(HexBytes(self.0.verifying_key().to_bytes()))
    }

    pub(super) fn sign(&self, signed_text: &str) -> Signature {
        HexBytes(self.0.sign(signed_text.as_bytes()).to_bytes())
    }
}

/// The key that verifies one seat's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublicKey(pub HexBytes<32>);

impl PublicKey {
    /// Returns the prefix of the key that players compare to confirm who has a seat.
    pub fn to_fingerprint(self) -> String {
        self.0.to_short_hex()
    }

    /// Verification is strict: it rejects weak keys, for which one signature matches many texts.
    pub(super) fn is_valid_signature(&self, signed_text: &str, signature: &Signature) -> bool {
        let dalek_signature = ed25519_dalek::Signature::from_bytes(&signature.0);
        // Decompressing a key costs a tenth of a verification, and consecutive records share keys.
        thread_local!(static LAST_VERIFYING_KEY: Cell<Option<VerifyingKey>> = const { Cell::new(None) });
        let cached_key =
            LAST_VERIFYING_KEY.get().filter(|verifying_key| *verifying_key.as_bytes() == self.0.0);
        let verifying_key = cached_key.or_else(|| VerifyingKey::from_bytes(&self.0.0).ok());
        LAST_VERIFYING_KEY.set(verifying_key);
        verifying_key.is_some_and(|verifying_key| {
            verifying_key.verify_strict(signed_text.as_bytes(), &dalek_signature).is_ok()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rejects_signature_of_weak_key() {
        // With the identity point as both key and R, and S = 0, non-strict verification passes.
        let (mut key_bytes, mut signature_bytes) = ([0; 32], [0; 64]);
        (key_bytes[0], signature_bytes[0]) = (1, 1);
        assert!(
            !PublicKey(HexBytes(key_bytes))
                .is_valid_signature("anything", &HexBytes(signature_bytes))
        );
    }
}
