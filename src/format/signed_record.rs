//! One line of a game file: a record and its signature.

use serde::{Serialize, de::DeserializeOwned};

use super::audit_error::RecordError;
use super::canonical;
use super::keys::{PublicKey, Signature, SigningKey};
use super::record::Record;
use crate::dice::Digest;

pub(super) const RECORD_LINE_PREFIX: &str = r#"{"record":"#;
const SIGNATURE_JSON_FIELD_PREFIX: &str = r#","sig":""#;
const SIGNATURE_FIELD_LENGTH: usize = SIGNATURE_JSON_FIELD_PREFIX.len() + 128 + 1;

/// A record together with the exact text that was signed and hashed.
#[derive(Clone, Debug)]
pub struct SignedRecord<T = Record> {
    record: T,
    record_json: String,
    signature: Option<Signature>,
}

impl<T: Serialize + DeserializeOwned> SignedRecord<T> {
    /// Serializes `unsigned_record`, and signs it if there is a `signing_key`.
    pub fn serialize_and_sign(unsigned_record: T, signing_key: Option<&SigningKey>) -> Self {
        let record_json = canonical::encode_canonical_json(&unsigned_record);
        Self {
            signature: signing_key.map(|signing_key| signing_key.sign(&record_json)),
            record_json,
            record: unsigned_record,
        }
    }

    /// Parses one line, without its line ending.
    ///
    /// # Errors
    /// If `record_line` is not a record in canonical encoding. The signature is not verified here.
    pub fn parse(record_line: &str) -> Result<Self, RecordError> {
        let (record_json, signature_hex) =
            split_record_and_signature(record_line).ok_or(RecordError::Incomplete)?;
        Ok(Self {
            record: canonical::decode_canonical_json(record_json).map_err(RecordError::Json)?,
            record_json: record_json.into(),
            signature: signature_hex
                .map(str::parse)
                .transpose()
                .map_err(|_| RecordError::SignatureEncoding)?,
        })
    }
}

impl<T> SignedRecord<T> {
    pub fn record(&self) -> &T {
        &self.record
    }

    pub fn into_record(self) -> T {
        self.record
    }

    /// Returns the record's canonical JSON.
    pub fn record_json(&self) -> &str {
        &self.record_json
    }

    pub fn is_signed(&self) -> bool {
        self.signature.is_some()
    }

    pub fn is_signed_by(&self, public_key: &PublicKey) -> bool {
        self.signature
            .is_some_and(|signature| public_key.is_valid_signature(&self.record_json, &signature))
    }

    /// Whether the two are equal byte for byte, including their signatures.
    pub fn is_identical_to(&self, other_record: &Self) -> bool {
        self.record_json == other_record.record_json && self.signature == other_record.signature
    }

    /// Computes the hash of `signed_records`, without their signatures.
    pub fn hash_records<'a>(signed_records: impl IntoIterator<Item = &'a Self>) -> Digest
    where
        T: 'a,
    {
        Digest::hash_lines(signed_records.into_iter().map(Self::record_json))
    }

    /// Appends the line and a line feed to `output_text`.
    pub fn append_line_to(&self, output_text: &mut String) {
        output_text.extend([RECORD_LINE_PREFIX, &self.record_json]);
        if let Some(signature) = self.signature {
            output_text.extend([SIGNATURE_JSON_FIELD_PREFIX, &signature.to_string(), "\""]);
        }
        output_text.push_str("}\n");
    }
}

/// Splits a line into its record's JSON and its signature, without parsing the record.
pub(super) fn split_record_and_signature(record_line: &str) -> Option<(&str, Option<&str>)> {
    let line_without_json_wrapper =
        record_line.strip_prefix(RECORD_LINE_PREFIX)?.strip_suffix('}')?;
    if line_without_json_wrapper.ends_with('}') {
        return Some((line_without_json_wrapper, None));
    }
    let (record_json, signature_field) = line_without_json_wrapper
        .split_at_checked(line_without_json_wrapper.len().checked_sub(SIGNATURE_FIELD_LENGTH)?)?;
    Some((
        record_json,
        Some(signature_field.strip_prefix(SIGNATURE_JSON_FIELD_PREFIX)?.strip_suffix('"')?),
    ))
}
