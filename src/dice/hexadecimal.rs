//! Hashes, keys and signatures, each with exactly one text encoding.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest as _, Sha256};

/// `N` bytes, written as lower-case hex digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct HexBytes<const N: usize>(pub [u8; N]);

/// Text that is not the expected number of lower-case hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexError {
    /// Twice the number of bytes in the value.
    pub expected_digit_count: usize,
}

impl std::error::Error for HexError {}

/// A SHA-256 hash.
pub type Digest = HexBytes<32>;

impl Digest {
    /// Returns the hash of `text_to_hash`.
    #[doc(hidden)]
    pub fn from_text(text_to_hash: &str) -> Self {
        Self::hash_lines([text_to_hash])
    }

    /// Returns the hash of `bytes_to_hash`.
    pub(crate) fn hash_bytes(bytes_to_hash: &[u8]) -> Self {
        Self(Sha256::digest(bytes_to_hash).into())
    }

    /// Returns the hash of `lines_to_hash`, joined by line feeds.
    pub(crate) fn hash_lines<'a>(lines_to_hash: impl IntoIterator<Item = &'a str>) -> Self {
        let mut hasher = Sha256::new();
        for (line_index, line) in lines_to_hash.into_iter().enumerate() {
            if line_index > 0 {
                hasher.update("\n");
            }
            hasher.update(line);
        }
        Self(hasher.finalize().into())
    }

    /// Returns the first 32 digits: short enough to compare visually, too long to forge.
    pub fn to_short_hex(self) -> String {
        hex::encode(&self.0[..16])
    }
}

impl<const N: usize> fmt::Display for HexBytes<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut output_digit_pairs = [[0; 2]; N];
        let hex_digit_buffer = output_digit_pairs.as_flattened_mut();
        hex::encode_to_slice(self.0, hex_digit_buffer).map_err(|_| fmt::Error)?;
        f.write_str(str::from_utf8(hex_digit_buffer).map_err(|_| fmt::Error)?)
    }
}

impl<const N: usize> fmt::Debug for HexBytes<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<const N: usize> FromStr for HexBytes<N> {
    type Err = HexError;

    fn from_str(hex_text: &str) -> Result<Self, HexError> {
        let mut decoded_bytes = [0; N];
        let is_lower_case = !hex_text.bytes().any(|byte| byte.is_ascii_uppercase());
        match hex::decode_to_slice(hex_text, &mut decoded_bytes) {
            Ok(()) if is_lower_case => Ok(Self(decoded_bytes)),
            _ => Err(HexError { expected_digit_count: 2 * N }),
        }
    }
}

impl<const N: usize> Serialize for HexBytes<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, const N: usize> Deserialize<'de> for HexBytes<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
