//! Decodes bytes as UTF-8, or as the encoding that their byte order mark names.

use encoding_rs::{Encoding, UTF_8};

/// Replaces each invalid byte sequence with a NUL. Neither records nor YAML can contain one, so the
/// parser reports its line.
pub fn decode_text(bytes: &[u8]) -> String {
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let decoded_text =
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom_length..]);
    let mark_invalid_bytes = || {
        if encoding != UTF_8 {
            let (lossy_text, _) = encoding.decode_with_bom_removal(bytes);
            return lossy_text.replace(char::REPLACEMENT_CHARACTER, "\0");
        }
        let utf8_chunks = bytes[bom_length..].utf8_chunks();
        utf8_chunks
            .flat_map(|chunk| [chunk.valid(), &"\0"[..chunk.invalid().len().min(1)]])
            .collect()
    };
    decoded_text.map_or_else(mark_invalid_bytes, Into::into)
}

/// [`decode_text`], but it reuses the buffer of a game file in UTF-8, which may be very long.
pub fn decode_game_bytes_to_string(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(utf8_text) if utf8_text.starts_with('{') => utf8_text,
        Ok(utf8_text) => decode_text(utf8_text.as_bytes()),
        Err(utf8_error) => decode_text(utf8_error.as_bytes()),
    }
}
