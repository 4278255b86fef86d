//! ElGamal plaintexts, ciphertexts and decryption.

use curve25519_dalek::traits::Identity;
use curve25519_dalek::{RistrettoPoint, Scalar};

use super::group::{ELEMENT_LENGTH, PointWithEncoding};
use super::hash::Transcript;
use super::{JointKey, ProofError};

/// A message point `M`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plaintext(RistrettoPoint);

impl Plaintext {
    /// Hashes `label_bytes` to a point.
    pub fn from_label(label_bytes: &[u8]) -> Self {
        Self(Transcript::new("plaintext").append_bytes(label_bytes).into_point())
    }
}

/// One peer's decryption share `xA` of a ciphertext.
#[derive(Clone, Copy)]
pub struct DecryptionSharePoint(pub(super) RistrettoPoint);

/// The pair `(A, B) = (rG, M + rY)`.
#[derive(Clone, Copy)]
pub struct Ciphertext {
    pub(super) ephemeral_key: PointWithEncoding,
    pub(super) masked_message: PointWithEncoding,
}

impl Ciphertext {
    /// The byte length of an encoded ciphertext.
    pub const ENCODED_LENGTH: usize = 2 * ELEMENT_LENGTH;

    /// Returns `(identity, M)`, which hides nothing until it is shuffled.
    pub fn from_plaintext(message_point: Plaintext) -> Self {
        Self::from_points(RistrettoPoint::identity(), message_point.0)
    }

    /// Decodes `A`, then `B`. Either may be the identity.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ProofError> {
        let (key_bytes, message_bytes) =
            bytes.split_at_checked(ELEMENT_LENGTH).ok_or(ProofError::Malformed)?;
        Ok(Self {
            ephemeral_key: PointWithEncoding::from_bytes(key_bytes)?,
            masked_message: PointWithEncoding::from_bytes(message_bytes)?,
        })
    }

    /// Subtracts `decryption_shares` from `B`. The result is `M` only with exactly one share from each peer.
    pub fn decrypt(
        &self,
        decryption_shares: impl IntoIterator<Item = DecryptionSharePoint>,
    ) -> Plaintext {
        let mask_point: RistrettoPoint =
            decryption_shares.into_iter().map(|decryption_share| decryption_share.0).sum();
        Plaintext(self.masked_message.point - mask_point)
    }

    pub(super) fn from_points(
        ephemeral_key: RistrettoPoint,
        masked_message: RistrettoPoint,
    ) -> Self {
        Self {
            ephemeral_key: PointWithEncoding::from_point(ephemeral_key),
            masked_message: PointWithEncoding::from_point(masked_message),
        }
    }

    /// Adds an encryption of the identity with `randomizer`, in constant time.
    pub(super) fn rerandomize(&self, joint_key: &JointKey, randomizer: &Scalar) -> Self {
        Self::from_points(
            self.ephemeral_key.point + RistrettoPoint::mul_base(randomizer),
            self.masked_message.point + joint_key.0.point * randomizer,
        )
    }
}

/// Concatenates the encodings of `ciphertexts`.
pub(super) fn encode_ciphertexts(ciphertexts: &[Ciphertext]) -> Vec<u8> {
    let encoded_point_pairs = ciphertexts
        .iter()
        .map(|ciphertext| [ciphertext.ephemeral_key.bytes, ciphertext.masked_message.bytes]);
    encoded_point_pairs.collect::<Vec<_>>().into_flattened().into_flattened()
}
