//! drand's quicknet, which publishes a BLS signature of a round's number every three seconds.

use std::fmt;
use std::ops::RangeInclusive;

use blst::BLST_ERROR;
use blst::min_sig::{PublicKey, Signature};
use jiff::Timestamp;
use sha2::{Digest as _, Sha256};

use crate::dice::{Digest, HexBytes};
use crate::format::UnixTime;

/// Identifies quicknet in a relay's URLs.
pub const CHAIN_HASH: &str = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
pub const DEFAULT_RELAY_URLS: [&str; 4] = [
    "https://api.drand.sh",
    "https://api2.drand.sh",
    "https://api3.drand.sh",
    "https://drand.cloudflare.com",
];
/// The allowed time between the creation of a ticket and its round.
pub const DELAY_SECONDS_RANGE: RangeInclusive<u32> = 30..=30 * 24 * 3600;

const PUBLIC_KEY_HEX: &str = "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c\
                              8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb\
                              5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";
const DOMAIN_SEPARATION_TAG: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
const GENESIS_UNIX_TIME: i64 = 1_692_803_367;
const ROUND_PERIOD_SECONDS: u64 = 3;
/// Ten digits last for over 900 years.
const MAX_BEACON_ROUND_NUMBER: u64 = 9_999_999_999;

/// A compressed point of G1, not yet verified.
pub type RoundSignature = HexBytes<48>;

/// The number of a round, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BeaconRoundNumber(u64);

/// A time that is displayed to the second, since rounds are seconds apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SecondPrecisionTime(pub UnixTime);

/// A round with its valid signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VerifiedRound {
    round_number: BeaconRoundNumber,
    signature: RoundSignature,
}

/// Why a new ticket has no round.
#[derive(Debug)]
pub enum BeaconSchedulingError {
    DelayOutOfRange { delay_seconds: u32 },
    SystemClockOutOfRange { current_time: UnixTime },
}

impl BeaconRoundNumber {
    /// Parses decimal `digits` with no leading zero, so that a round has one seed text.
    pub fn parse(digits: &str) -> Option<Self> {
        let round_number: u64 = digits.parse().ok()?;
        ((1..=MAX_BEACON_ROUND_NUMBER).contains(&round_number)
            && round_number.to_string() == digits)
            .then_some(Self(round_number))
    }

    /// Returns the first round that is published at least `min_publication_delay_seconds` after
    /// `current_time`.
    ///
    /// # Errors
    /// If `min_publication_delay_seconds` is outside [`DELAY_SECONDS_RANGE`], or no round has that time.
    pub fn after_delay(
        current_time: UnixTime,
        min_publication_delay_seconds: u32,
    ) -> Result<Self, BeaconSchedulingError> {
        if !DELAY_SECONDS_RANGE.contains(&min_publication_delay_seconds) {
            return Err(BeaconSchedulingError::DelayOutOfRange {
                delay_seconds: min_publication_delay_seconds,
            });
        }
        u64::try_from(
            current_time
                .add_seconds(min_publication_delay_seconds)
                .0
                .saturating_sub(GENESIS_UNIX_TIME),
        )
        .ok()
        .map(|elapsed_seconds| elapsed_seconds.div_ceil(ROUND_PERIOD_SECONDS) + 1)
        .filter(|&round_number| round_number <= MAX_BEACON_ROUND_NUMBER)
        .map(Self)
        .ok_or(BeaconSchedulingError::SystemClockOutOfRange { current_time })
    }

    pub fn get_publication_time(self) -> SecondPrecisionTime {
        SecondPrecisionTime(UnixTime(
            GENESIS_UNIX_TIME + (ROUND_PERIOD_SECONDS * (self.0 - 1)) as i64,
        ))
    }

    /// Returns `None` unless `signature` is quicknet's signature of this round.
    pub fn verify_signature(self, signature: RoundSignature) -> Option<VerifiedRound> {
        let public_key = PublicKey::uncompress(&hex::decode(PUBLIC_KEY_HEX).ok()?).ok()?;
        let signature_point = Signature::uncompress(&signature.0).ok()?;
        let signed_round_hash = Sha256::digest(self.0.to_be_bytes());
        // The bytes are hashed, so a second encoding of the point would give a choice of dice.
        let is_valid = signature_point.compress() == signature.0
            && signature_point.verify(
                true,
                &signed_round_hash,
                DOMAIN_SEPARATION_TAG,
                &[],
                &public_key,
                false,
            ) == BLST_ERROR::BLST_SUCCESS;
        is_valid.then_some(VerifiedRound { round_number: self, signature })
    }
}

impl VerifiedRound {
    pub fn round_number(&self) -> BeaconRoundNumber {
        self.round_number
    }

    pub fn signature(&self) -> RoundSignature {
        self.signature
    }

    pub fn compute_randomness(&self) -> Digest {
        HexBytes(Sha256::digest(self.signature.0).into())
    }
}

impl fmt::Display for BeaconRoundNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for SecondPrecisionTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Timestamp::from_second(self.0.0) {
            Ok(utc_timestamp) => utc_timestamp.strftime("%Y-%m-%d %H:%M:%S UTC").fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}
