//! Domain-separated SHA-512 over length-prefixed fields.

use curve25519_dalek::{RistrettoPoint, Scalar};
use sha2::{Digest, Sha512};

use super::group::PointWithEncoding;

const PROTOCOL_LABEL: &[u8] = b"turnseal/1 mixnet";

/// A hash state. Each field is preceded by its byte length, as a little-endian `u64`.
#[derive(Clone)]
pub(super) struct Transcript(Sha512);

impl Transcript {
    /// Starts a transcript whose first fields are the protocol label and `domain_separation_label`.
    pub fn new(domain_separation_label: &str) -> Self {
        Self(Sha512::new())
            .append_bytes(PROTOCOL_LABEL)
            .append_bytes(domain_separation_label.as_bytes())
    }

    pub fn append_bytes(mut self, field_bytes: &[u8]) -> Self {
        self.0.update((field_bytes.len() as u64).to_le_bytes());
        self.0.update(field_bytes);
        self
    }

    /// Appends `index` as one field of 8 little-endian bytes.
    pub fn append_index(self, index: usize) -> Self {
        self.append_bytes(&(index as u64).to_le_bytes())
    }

    /// Appends the concatenated encodings of `curve_points` as one field.
    pub fn append_points(self, curve_points: &[PointWithEncoding]) -> Self {
        let encoded_points: Vec<_> = curve_points.iter().map(|point| point.bytes).collect();
        self.append_bytes(encoded_points.as_flattened())
    }

    pub fn into_digest(self) -> [u8; 64] {
        self.0.finalize().into()
    }

    pub fn into_scalar(self) -> Scalar {
        Scalar::from_bytes_mod_order_wide(&self.into_digest())
    }

    /// Returns a point whose discrete logarithm is unknown.
    pub fn into_point(self) -> RistrettoPoint {
        RistrettoPoint::from_uniform_bytes(&self.into_digest())
    }

    /// Returns one scalar for each index below `scalar_count`, by appending that index.
    pub fn into_scalars(self, scalar_count: usize) -> Vec<Scalar> {
        (0..scalar_count)
            .map(|scalar_index| self.clone().append_index(scalar_index).into_scalar())
            .collect()
    }
}
