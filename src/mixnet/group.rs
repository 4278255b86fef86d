//! Canonical encodings of ristretto255 points and scalars.

use curve25519_dalek::constants::{RISTRETTO_BASEPOINT_COMPRESSED, RISTRETTO_BASEPOINT_POINT};
use curve25519_dalek::ristretto::CompressedRistretto;
use curve25519_dalek::{RistrettoPoint, Scalar};

use super::ProofError;

/// The byte length of an encoded point or scalar.
pub(super) const ELEMENT_LENGTH: usize = 32;

/// A point with its canonical encoding, so that no point is compressed twice.
#[derive(Clone, Copy)]
pub(super) struct PointWithEncoding {
    pub point: RistrettoPoint,
    pub bytes: [u8; ELEMENT_LENGTH],
}

impl PointWithEncoding {
    /// The standard base point `G`.
    pub const BASE_POINT: Self =
        Self { point: RISTRETTO_BASEPOINT_POINT, bytes: RISTRETTO_BASEPOINT_COMPRESSED.0 };

    pub fn from_point(point: RistrettoPoint) -> Self {
        Self { point, bytes: point.compress().0 }
    }

    /// Decodes `bytes`, which must be exactly one canonical point.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ProofError> {
        let point_bytes = bytes.try_into().map_err(|_| ProofError::Malformed)?;
        let point = CompressedRistretto(point_bytes).decompress().ok_or(ProofError::Malformed)?;
        Ok(Self { point, bytes: point_bytes })
    }

    pub fn is_identity(&self) -> bool {
        self.bytes == [0; ELEMENT_LENGTH]
    }
}

/// Decodes `encoded_scalar`, which must be exactly one scalar below the group order.
pub(super) fn decode_scalar(encoded_scalar: &[u8]) -> Result<Scalar, ProofError> {
    let scalar_bytes = encoded_scalar.try_into().map_err(|_| ProofError::Malformed)?;
    Scalar::from_canonical_bytes(scalar_bytes).into_option().ok_or(ProofError::Malformed)
}

/// Decodes `encoded_scalar` as a decryption scalar. Zero is rejected, because its key is the identity.
pub(super) fn decode_nonzero_scalar(encoded_scalar: &[u8]) -> Result<Scalar, ProofError> {
    let scalar = decode_scalar(encoded_scalar)?;
    if scalar == Scalar::ZERO { Err(ProofError::Malformed) } else { Ok(scalar) }
}
