//! Canonical JSON: the subset of RFC 8785 that has only integers and unescaped ASCII keys.
//!
//! `serde_json` already writes strings and integers as the RFC does. This module sorts the keys,
//! in place, because building a tree for every line would cost more than its signature.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

const MAX_JSON_DEPTH: usize = 32;
const MAX_EXACT_INTEGER: u64 = (1 << 53) - 1;

/// Why JSON text does not decode to the expected type.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum JsonError {
    /// The text is not valid JSON, or does not match the type.
    Invalid(Arc<serde_json::Error>),
    /// The text decodes, but encoding the value produces different text.
    NotCanonical,
}

impl From<serde_json::Error> for JsonError {
    fn from(serde_error: serde_json::Error) -> Self {
        Self::Invalid(Arc::new(serde_error))
    }
}

impl PartialEq for JsonError {
    fn eq(&self, other: &Self) -> bool {
        let get_comparison_key = |json_error: &Self| match json_error {
            Self::Invalid(serde_error) => {
                Some((serde_error.classify(), serde_error.line(), serde_error.column()))
            }
            Self::NotCanonical => None,
        };
        get_comparison_key(self) == get_comparison_key(other)
    }
}

impl Eq for JsonError {}

/// A value that only a rule set can decode, stored as its JSON text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RawJson(Box<RawValue>);

impl RawJson {
    /// Serializes `value`, which must be of a stored type, as canonical JSON.
    #[doc(hidden)]
    pub fn from_value(value: &impl Serialize) -> Self {
        Self(RawValue::from_string(encode_canonical_json(value)).expect("we wrote valid JSON"))
    }

    /// Returns the JSON text, exactly as it is stored.
    pub fn as_str(&self) -> &str {
        self.0.get()
    }

    /// Decodes a value that this or any earlier release stored.
    ///
    /// # Errors
    /// If the text is not a `T`.
    pub fn decode<'a, T: Deserialize<'a>>(&'a self) -> Result<T, JsonError> {
        Ok(serde_json::from_str(self.as_str())?)
    }

    /// Decodes a value that must be encoded exactly as this release would encode it.
    ///
    /// # Errors
    /// If the text is not the canonical encoding of a `T`, for example if it has an extra field.
    #[doc(hidden)]
    pub fn decode_canonical<'a, T: Deserialize<'a> + Serialize>(&'a self) -> Result<T, JsonError> {
        decode_canonical_json(self.as_str())
    }
}

impl PartialEq for RawJson {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

/// Serializes `value`, which must be of a stored type, as canonical JSON.
pub(super) fn encode_canonical_json(value: &impl Serialize) -> String {
    try_encode_canonical_json(value).expect("stored types have ASCII keys and small whole numbers")
}

/// Decodes `json_text`, rejecting every encoding but the one that [`encode_canonical_json`] returns.
pub(super) fn decode_canonical_json<'a, T: Deserialize<'a> + Serialize>(
    json_text: &'a str,
) -> Result<T, JsonError> {
    let decoded_value: T = serde_json::from_str(json_text)?;
    match try_encode_canonical_json(&decoded_value) {
        Some(reencoded_json) if reencoded_json == json_text => Ok(decoded_value),
        _ => Err(JsonError::NotCanonical),
    }
}

fn try_encode_canonical_json(value: &impl Serialize) -> Option<String> {
    let mut key_sorter = JsonKeySorter {
        json_bytes: Vec::with_capacity(1024),
        member_stack: Vec::with_capacity(32),
        scratch_buffer: Vec::new(),
    };
    serde_json::to_writer(&mut key_sorter.json_bytes, value).ok()?;
    let is_fully_scanned = key_sorter.scan_json_value(0, 0)? == key_sorter.json_bytes.len();
    String::from_utf8(key_sorter.json_bytes).ok().filter(|_| is_fully_scanned)
}

struct JsonMemberRanges {
    key_range: Range<usize>,
    member_range: Range<usize>,
}

/// Scans valid JSON, sorting each object's members. The `scan_*` methods take a value's start
/// offset and return the offset after it, or `None` if sorting cannot make it canonical.
struct JsonKeySorter {
    json_bytes: Vec<u8>,
    member_stack: Vec<JsonMemberRanges>,
    scratch_buffer: Vec<u8>,
}

impl JsonKeySorter {
    fn scan_json_value(&mut self, start_offset: usize, nesting_depth: usize) -> Option<usize> {
        match *self.json_bytes.get(start_offset)? {
            b'"' => self.scan_json_string(start_offset),
            b'{' if nesting_depth < MAX_JSON_DEPTH => {
                self.scan_json_object(start_offset, nesting_depth + 1)
            }
            b'[' if nesting_depth < MAX_JSON_DEPTH => {
                self.scan_json_array(start_offset, nesting_depth + 1)
            }
            b't' | b'n' => Some(start_offset + 4),
            b'f' => Some(start_offset + 5),
            b'-' if self.json_bytes.get(start_offset + 1) != Some(&b'0') => {
                self.scan_digits(start_offset + 1)
            }
            _ => self.scan_digits(start_offset),
        }
    }

    fn scan_digits(&self, start_offset: usize) -> Option<usize> {
        let (mut byte_offset, mut parsed_integer) = (start_offset, 0);
        while let Some(digit @ b'0'..=b'9') = self.json_bytes.get(byte_offset) {
            parsed_integer = parsed_integer * 10 + u64::from(digit - b'0');
            byte_offset += 1;
            if parsed_integer > MAX_EXACT_INTEGER {
                return None;
            }
        }
        (byte_offset > start_offset).then_some(byte_offset)
    }

    fn scan_json_string(&self, start_offset: usize) -> Option<usize> {
        let mut byte_offset = start_offset + 1;
        loop {
            byte_offset += self
                .json_bytes
                .get(byte_offset..)?
                .iter()
                .position(|&byte| byte == b'"' || byte == b'\\')?;
            byte_offset += match self.json_bytes[byte_offset..] {
                [b'"', ..] => return Some(byte_offset + 1),
                [_, b'"' | b'\\' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
                // Only control characters that have no short escape use a `\u` escape.
                [_, b'u', b'0', b'0', b'0', b'0'..=b'7' | b'b' | b'e' | b'f', ..]
                | [_, b'u', b'0', b'0', b'1', b'0'..=b'9' | b'a'..=b'f', ..] => 6,
                _ => return None,
            };
        }
    }

    fn scan_json_array(&mut self, mut byte_offset: usize, nesting_depth: usize) -> Option<usize> {
        if self.json_bytes.get(byte_offset + 1) == Some(&b']') {
            return Some(byte_offset + 2);
        }
        loop {
            byte_offset = self.scan_json_value(byte_offset + 1, nesting_depth)?;
            match self.json_bytes.get(byte_offset)? {
                b',' => {}
                b']' => return Some(byte_offset + 1),
                _ => return None,
            }
        }
    }

    fn scan_json_object(&mut self, start_offset: usize, nesting_depth: usize) -> Option<usize> {
        if self.json_bytes.get(start_offset + 1) == Some(&b'}') {
            return Some(start_offset + 2);
        }
        let first_member_index = self.member_stack.len();
        let mut byte_offset = start_offset;
        loop {
            let key_range = self.find_key_range(byte_offset + 1)?;
            let value_end_offset = self.scan_json_value(key_range.end + 2, nesting_depth)?;
            self.member_stack.push(JsonMemberRanges {
                key_range,
                member_range: byte_offset + 1..value_end_offset,
            });
            byte_offset = value_end_offset;
            match self.json_bytes.get(byte_offset)? {
                b',' => {}
                b'}' => break,
                _ => return None,
            }
        }
        self.sort_object_members(first_member_index, start_offset + 1..byte_offset)?;
        self.member_stack.truncate(first_member_index);
        Some(byte_offset + 1)
    }

    fn find_key_range(&self, opening_quote_offset: usize) -> Option<Range<usize>> {
        let is_unescaped_ascii_byte =
            |key_byte: &&u8| matches!(key_byte, b' '..=b'~') && !matches!(key_byte, b'"' | b'\\');
        let closing_quote_offset = opening_quote_offset
            + 1
            + self
                .json_bytes
                .get(opening_quote_offset + 1..)?
                .iter()
                .take_while(is_unescaped_ascii_byte)
                .count();
        (self.json_bytes[opening_quote_offset] == b'"'
            && self.json_bytes[closing_quote_offset..].starts_with(b"\":"))
        .then_some(opening_quote_offset + 1..closing_quote_offset)
    }

    fn sort_object_members(
        &mut self,
        first_member_index: usize,
        object_body_range: Range<usize>,
    ) -> Option<()> {
        let Self { json_bytes, member_stack, scratch_buffer } = self;
        let object_members = &mut member_stack[first_member_index..];
        let get_key_bytes =
            |member_ranges: &JsonMemberRanges| &json_bytes[member_ranges.key_range.clone()];
        if object_members.is_sorted_by(|left_member, right_member| {
            get_key_bytes(left_member) < get_key_bytes(right_member)
        }) {
            return Some(());
        }
        object_members.sort_unstable_by_key(get_key_bytes);
        if !object_members.is_sorted_by(|left_member, right_member| {
            get_key_bytes(left_member) < get_key_bytes(right_member)
        }) {
            return None;
        }
        scratch_buffer.clear();
        for member_ranges in object_members {
            scratch_buffer.extend_from_slice(&json_bytes[member_ranges.member_range.clone()]);
            scratch_buffer.push(b',');
        }
        json_bytes[object_body_range.clone()]
            .copy_from_slice(&scratch_buffer[..object_body_range.len()]);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonicalize_json(json_text: &str) -> Option<String> {
        try_encode_canonical_json(&RawValue::from_string(json_text.into()).unwrap())
    }

    #[test]
    fn keys_are_sorted_at_every_depth() {
        assert_eq!(
            canonicalize_json(r#"{"b":[{"z":null,"y":-1}],"a b":{},"a":"\u001f\n\"é"}"#).unwrap(),
            r#"{"a":"\u001f\n\"é","a b":{},"b":[{"y":-1,"z":null}]}"#
        );
    }

    #[test]
    fn rejects_non_canonical_json() {
        let too_deep_json = format!("{}{}", "[".repeat(33), "]".repeat(33));
        let non_canonical_texts = [
            "[1, 2]",
            "1.0",
            "[1e2]",
            "-0",
            "9007199254740992",
            r#""\u0041""#,
            r#""\u000a""#,
            r#""\u001F""#,
            r#""\/""#,
            r#"{"a":1,"a":1}"#,
            r#"{"a" :1}"#,
            r#"{"é":1}"#,
            &too_deep_json,
        ];
        for json_text in non_canonical_texts {
            assert_eq!(canonicalize_json(json_text), None, "{json_text}");
        }
    }
}
