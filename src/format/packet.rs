//! Signed records as text that survives mail and forums: gzip, then base64, between two markers.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

const PACKET_BEGIN_MARKER: &str = "TURNSEAL PACKET BEGINS";
pub const PACKET_END_MARKER: &str = "TURNSEAL PACKET ENDS";
const BASE64_LINE_LENGTH: usize = 64;

/// The limit on the total decompressed size of the packets in one input.
pub const MAX_DECOMPRESSED_BYTES_PER_INPUT: usize = 32 << 20;

/// Why a packet cannot be decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PacketError {
    /// The end marker is missing.
    Truncated,
    /// The base64, the gzip checksum or the UTF-8 is invalid.
    Corrupt,
    /// The packets in the input decompress to more than 32 MiB.
    TooLarge,
}

/// Encodes `record_lines_text`, which is any number of lines of a game file, as a packet.
pub fn encode_packet(record_lines_text: &str) -> String {
    let mut gzip_encoder = GzEncoder::new(Vec::new(), Compression::best());
    let compressed_bytes =
        gzip_encoder.write_all(record_lines_text.as_bytes()).and_then(|()| gzip_encoder.finish());
    let base64_text =
        STANDARD_NO_PAD.encode(compressed_bytes.expect("writing to memory cannot fail"));
    let line_offsets = (0..base64_text.len()).step_by(BASE64_LINE_LENGTH);
    let base64_lines: Vec<_> = line_offsets
        .map(|line_offset| {
            &base64_text[line_offset..base64_text.len().min(line_offset + BASE64_LINE_LENGTH)]
        })
        .collect();
    format!("{PACKET_BEGIN_MARKER}\n{}\n{PACKET_END_MARKER}\n", base64_lines.join("\n"))
}

/// Returns the game file lines of each packet in `message_text`, regardless of quoting and wrapping.
pub fn decode_packets(message_text: &str) -> Vec<Result<String, PacketError>> {
    let (filtered_text, begin_marker, end_marker) = (
        filter_base64_chars(message_text),
        filter_base64_chars(PACKET_BEGIN_MARKER),
        filter_base64_chars(PACKET_END_MARKER),
    );
    let mut remaining_byte_budget = MAX_DECOMPRESSED_BYTES_PER_INPUT;
    let mut decoded_packets = Vec::new();
    for text_after_marker in filtered_text.split(&begin_marker).skip(1) {
        let base64_text = text_after_marker
            .split_once(&end_marker)
            .map(|(base64_text, _)| base64_text)
            .ok_or(PacketError::Truncated);
        let decoded_packet = base64_text
            .and_then(|base64_text| decode_packet_payload(base64_text, &mut remaining_byte_budget));
        if decoded_packet == Err(PacketError::TooLarge) {
            return vec![decoded_packet];
        }
        if decoded_packets.last() != Some(&decoded_packet) {
            decoded_packets.push(decoded_packet);
        }
    }
    decoded_packets
}

/// Quoting and wrapping only add characters that are outside the base64 alphabet.
fn filter_base64_chars(text: &str) -> String {
    text.chars()
        .filter(|&character| {
            character.is_ascii_alphanumeric() || character == '+' || character == '/'
        })
        .collect()
}

fn decode_packet_payload(
    base64_text: &str,
    remaining_byte_budget: &mut usize,
) -> Result<String, PacketError> {
    let compressed_bytes = STANDARD_NO_PAD.decode(base64_text).map_err(|_| PacketError::Corrupt)?;
    let mut decompressed_bytes = Vec::new();
    let read_result = GzDecoder::new(&compressed_bytes[..])
        .take(*remaining_byte_budget as u64 + 1)
        .read_to_end(&mut decompressed_bytes);
    *remaining_byte_budget =
        remaining_byte_budget.checked_sub(decompressed_bytes.len()).ok_or(PacketError::TooLarge)?;
    read_result
        .ok()
        .and_then(|_| String::from_utf8(decompressed_bytes).ok())
        .ok_or(PacketError::Corrupt)
}
