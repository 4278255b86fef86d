//! Messages for values that do not parse.

use std::fmt;

use super::quote_invalid_value;
use crate::format::{
    DurationError, FingerprintError, JsonError, PacketError, RecordError, SeatNameError, packet,
};
use crate::input::DomainErrorKind;

/// A message of `serde_json` can repeat a value of any length.
const MAX_JSON_ERROR_LENGTH: usize = 200;

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(cause) => {
                // The position is relative to the value, and not to the file.
                let error_message = cause.to_string();
                let error_message = error_message
                    .rsplit_once(" at line ")
                    .map_or(&*error_message, |(message_without_position, _)| {
                        message_without_position
                    });
                write!(f, "{error_message:.MAX_JSON_ERROR_LENGTH$}")
            }
            Self::NotCanonical => {
                write!(f, "it is not in canonical form, or has a field that this release lacks")
            }
        }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Incomplete => write!(f, "it is not a whole record"),
            Self::Json(cause) => write!(f, "{cause}"),
            Self::SignatureEncoding => write!(f, "expected 128 lower-case hex digits in `sig`"),
        }
    }
}

impl fmt::Display for PacketError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Truncated => {
                write!(
                    f,
                    "the packet is cut off: its last line, {}, is missing",
                    packet::PACKET_END_MARKER
                )
            }
            Self::Corrupt => write!(f, "the packet was changed on its way, and fails its checksum"),
            Self::TooLarge => write!(
                f,
                "the packet unpacks to more than the limit of {} MiB",
                packet::MAX_DECOMPRESSED_BYTES_PER_INPUT >> 20
            ),
        }
    }
}

impl fmt::Display for SeatNameError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "a seat's name is 1 to 32 letters (a to z), digits and hyphens, not {}",
            quote_invalid_value(&self.text)
        )
    }
}

impl fmt::Display for DurationError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "write a length of time, such as 72h, 3d or 90m, not {}",
            quote_invalid_value(&self.text)
        )
    }
}

impl fmt::Display for FingerprintError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "a fingerprint is a turn's number, a hyphen and 32 hex digits, as at the end of \
                 a report, not {}",
            quote_invalid_value(&self.text)
        )
    }
}

impl DomainErrorKind for JsonError {}
impl DomainErrorKind for SeatNameError {}
impl DomainErrorKind for DurationError {}

impl std::error::Error for JsonError {}
impl std::error::Error for PacketError {}
impl std::error::Error for SeatNameError {}
impl std::error::Error for DurationError {}
impl std::error::Error for FingerprintError {}
