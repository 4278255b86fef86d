//! A game file's text, indexed by turn. Records are parsed lazily, so that a long game opens as
//! quickly as a short one.

use std::{fmt, ops::Range, str::FromStr, sync::LazyLock};

use memchr::memmem::Finder;
use serde::{Deserialize, Serialize, Serializer};

use super::audit_error::{AuditErrorKind, Flaw};
use super::header::{FILE_FORMAT_VERSION, Header};
use super::record::Record;
use super::result::GameState;
use super::signed_record::{self, SignedRecord};
use super::time::UnixTime;
use crate::dice::Digest;

const RESULT_RECORD_JSON_PREFIX: &str = "{\"record\":{\"act\":{\"result\":";

/// The text of one game file. Only the header's encoding has been validated.
#[derive(Clone, Debug)]
pub struct Log {
    file_text: String,
    signed_header: SignedRecord<Header>,
    game_id: Digest,
    /// The byte range of each closed turn's last line: its result or, for turn 0, the header.
    turn_closing_byte_ranges: Vec<Range<usize>>,
    ends_mid_record: bool,
}

impl Log {
    /// Creates the log of a game with no turns.
    #[doc(hidden)]
    pub fn from_header(signed_header: SignedRecord<Header>) -> Self {
        let mut file_text = String::new();
        signed_header.append_line_to(&mut file_text);
        let turn_closing_byte_ranges = std::iter::once(0..file_text.len()).collect();
        Self {
            turn_closing_byte_ranges,
            file_text,
            game_id: SignedRecord::hash_records([&signed_header]),
            signed_header,
            ends_mid_record: false,
        }
    }

    /// Whether `text` starts with the prefix of a game file.
    pub fn is_game_file(text: &str) -> bool {
        text.trim_start().starts_with(signed_record::RECORD_LINE_PREFIX)
    }

    /// Indexes `file_text` by turn, accepting any line endings. A truncated last line is dropped.
    ///
    /// # Errors
    /// If the header cannot be parsed.
    pub fn parse(mut file_text: String) -> Result<Self, Flaw> {
        if !Self::is_game_file(&file_text) {
            return Err(AuditErrorKind::NotAGame.into_flaw_at_turn(0));
        }
        let Some(mut turn_closing_byte_ranges) = find_turn_closing_byte_ranges(&file_text) else {
            return Self::parse(normalize_file_whitespace(&file_text));
        };
        let header_line = file_text.lines().next().unwrap_or_default();
        let signed_header =
            parse_header(header_line).map_err(|error_kind| error_kind.into_flaw_at_turn(0))?;
        let (complete_lines_length, mut is_truncated) =
            (file_text.rfind('\n').map_or(0, |newline_offset| newline_offset + 1), false);
        if complete_lines_length < file_text.len() {
            is_truncated = complete_lines_length > 0
                && <SignedRecord>::parse(&file_text[complete_lines_length..]).is_err();
            if is_truncated {
                file_text.truncate(complete_lines_length)
            } else {
                file_text.push('\n')
            }
        }
        turn_closing_byte_ranges.retain(|line_range| line_range.end <= file_text.len());
        Ok(Self {
            file_text,
            game_id: SignedRecord::hash_records([&signed_header]),
            signed_header,
            turn_closing_byte_ranges,
            ends_mid_record: is_truncated,
        })
    }

    /// Returns the text of the whole file.
    pub fn text(&self) -> &str {
        &self.file_text
    }

    /// Returns the game's first record.
    pub fn header(&self) -> &Header {
        self.signed_header.record()
    }

    /// Returns the game's first record with its signature.
    #[doc(hidden)]
    pub fn signed_header(&self) -> &SignedRecord<Header> {
        &self.signed_header
    }

    /// Returns the game id, which is the hash of the header.
    pub fn game_id(&self) -> Digest {
        self.game_id
    }

    /// Returns the number of the last closed turn.
    pub fn closed(&self) -> u32 {
        self.turn_closing_byte_ranges.len() as u32 - 1
    }

    /// Whether the text ended in the middle of a record.
    pub fn is_truncated(&self) -> bool {
        self.ends_mid_record
    }

    fn get_turn_start_offset(&self, turn_number: u32) -> usize {
        let previous_turn_number = (turn_number as usize).checked_sub(1);
        previous_turn_number.map_or(0, |previous_turn_number| {
            self.turn_closing_byte_ranges
                .get(previous_turn_number)
                .map_or(self.file_text.len(), |line_range| line_range.end)
        })
    }

    /// Returns the lines of `turn_number`, which may be closed or open.
    pub fn get_turn_text(&self, turn_number: u32) -> &str {
        &self.file_text[self.get_turn_start_offset(turn_number)
            ..self.get_turn_start_offset(turn_number.saturating_add(1))]
    }

    fn parse_record_line(
        &self,
        turn_number: u32,
        line_index_in_turn: usize,
        record_line: &str,
    ) -> Result<SignedRecord, Flaw> {
        SignedRecord::parse(record_line).map_err(|record_error| {
            let line_number =
                self.file_text[..self.get_turn_start_offset(turn_number)].lines().count()
                    + line_index_in_turn
                    + 1;
            AuditErrorKind::MalformedLine { line_number, cause: record_error }
                .into_flaw_at_turn(turn_number)
        })
    }

    /// Parses the records of `turn_number`, which must be at least 1.
    ///
    /// # Errors
    /// If a line is malformed.
    pub(crate) fn parse_records_of_turn(
        &self,
        turn_number: u32,
    ) -> Result<Vec<SignedRecord>, Flaw> {
        let enumerated_lines = self.get_turn_text(turn_number).lines().enumerate();
        enumerated_lines
            .map(|(line_index, record_line)| {
                self.parse_record_line(turn_number, line_index, record_line)
            })
            .collect()
    }

    /// Parses only the game state and timestamp from the result of the closed `turn_number`. It
    /// skips the dice and events, and does not check that the encoding is canonical.
    ///
    /// # Errors
    /// If the line is malformed or missing.
    pub(crate) fn parse_state_after_turn(
        &self,
        turn_number: u32,
    ) -> Result<(GameState, Option<UnixTime>), Flaw> {
        #[derive(Deserialize)]
        struct StateOnlyRecord {
            #[serde(rename = "act")]
            body: StateOnlyRecordBody,
            #[serde(rename = "at")]
            timestamp: Option<UnixTime>,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "kebab-case")]
        enum StateOnlyRecordBody {
            Result {
                #[serde(rename = "status")]
                game_state: GameState,
            },
        }
        match self.iter_turn_record_json(turn_number).last().map(serde_json::from_str) {
            Some(Ok(StateOnlyRecord {
                body: StateOnlyRecordBody::Result { game_state },
                timestamp,
            })) => Ok((game_state, timestamp)),
            _ => self
                .parse_records_of_turn(turn_number)
                .and(Err(AuditErrorKind::Truncated.into_flaw_at_turn(turn_number))),
        }
    }

    fn iter_turn_record_json(&self, turn_number: u32) -> impl Iterator<Item = &str> {
        self.get_turn_text(turn_number).lines().map(|record_line| {
            signed_record::split_record_and_signature(record_line)
                .map_or(record_line, |(record_json, _)| record_json)
        })
    }

    /// Computes the hash of the closed `turn_number`. The hash of turn 0 is the game id.
    pub fn hash_turn(&self, turn_number: u32) -> Digest {
        Digest::hash_lines(self.iter_turn_record_json(turn_number))
    }

    /// Computes the fingerprint of the closed `turn_number`.
    pub fn compute_fingerprint(&self, turn_number: u32) -> Fingerprint {
        Fingerprint { turn: turn_number, hash_prefix: self.hash_turn(turn_number).to_short_hex() }
    }

    /// Whether every record contains the hash of the previous turn.
    pub(crate) fn is_hash_chain_valid(&self) -> bool {
        (1..=self.closed() + 1).all(|turn_number| {
            let expected_json_suffix =
                format!(r#""prev":"{}","turn":{turn_number}}}"#, self.hash_turn(turn_number - 1));
            self.iter_turn_record_json(turn_number)
                .all(|record_json| record_json.ends_with(&expected_json_suffix))
        })
    }

    /// Returns every `luck` value in the file, with its turn. Quotation marks in players' text are
    /// escaped, so that text cannot match.
    pub(crate) fn iter_luck_values(&self) -> impl Iterator<Item = (u32, &str)> {
        const LUCK_FIELD_PREFIX: &str = r#""luck":""#;
        static LUCK_FIELD_FINDER: LazyLock<Finder> =
            LazyLock::new(|| Finder::new(LUCK_FIELD_PREFIX));
        (1..=self.closed() + 1).flat_map(|turn_number| {
            // Skip the result: it is most of a turn's text, and has no `luck` field.
            let search_end_offset = self
                .turn_closing_byte_ranges
                .get(turn_number as usize)
                .map_or(self.file_text.len(), |line_range| line_range.start);
            let turn_records_text =
                &self.file_text[self.get_turn_start_offset(turn_number)..search_end_offset];
            let match_offsets = LUCK_FIELD_FINDER.find_iter(turn_records_text.as_bytes());
            match_offsets.filter_map(move |match_offset| {
                Some((
                    turn_number,
                    turn_records_text[match_offset + LUCK_FIELD_PREFIX.len()..].split_once('"')?.0,
                ))
            })
        })
    }

    /// Returns the `deal` records of the closed `turn_number`, and its reveals that have a
    /// `card_key`. Malformed lines are skipped, since the audit of that turn reports them.
    pub(crate) fn iter_dealing_records(&self, turn_number: u32) -> impl Iterator<Item = Record> {
        self.iter_records_with_json_prefixes(
            turn_number,
            [r#"{"act":{"deal":"#, r#"{"act":{"reveal":{"card_key":"#],
        )
    }

    /// Returns the missed deadlines and the ruling of `turn_number`, without parsing its other records.
    pub(crate) fn iter_misses_and_rulings(&self, turn_number: u32) -> impl Iterator<Item = Record> {
        self.iter_records_with_json_prefixes(
            turn_number,
            [r#"{"act":{"miss":"#, r#"{"act":{"rule":"#],
        )
    }

    fn iter_records_with_json_prefixes(
        &self,
        turn_number: u32,
        json_prefixes: [&'static str; 2],
    ) -> impl Iterator<Item = Record> {
        self.iter_turn_record_json(turn_number)
            .filter(move |record_json| {
                json_prefixes.iter().any(|json_prefix| record_json.starts_with(json_prefix))
            })
            .filter_map(|record_json| serde_json::from_str(record_json).ok())
    }

    /// Replaces the open turn's records.
    pub(crate) fn set_open_turn_records(&mut self, signed_records: &[SignedRecord]) {
        self.file_text.truncate(self.get_turn_start_offset(self.closed() + 1));
        signed_records
            .iter()
            .for_each(|signed_record| signed_record.append_line_to(&mut self.file_text));
        self.ends_mid_record = false;
    }

    /// Closes the open turn by appending its `result_record`.
    pub(crate) fn append_turn_result_record(&mut self, result_record: &SignedRecord) {
        let result_line_offset = self.file_text.len();
        result_record.append_line_to(&mut self.file_text);
        self.turn_closing_byte_ranges.push(result_line_offset..self.file_text.len());
    }
}

/// What an editor or a mail program may add at either end of a line.
const LINE_PADDING_CHARACTERS: [char; 2] = [' ', '\t'];

/// Returns the byte ranges of the first line and of each result, including the line feed even if
/// the last line lacks one. Returns `None` if `file_text` has a carriage return, an empty line, or
/// padding around a line.
fn find_turn_closing_byte_ranges(file_text: &str) -> Option<Vec<Range<usize>>> {
    let (file_bytes, mut line_start_offset, mut turn_closing_byte_ranges) =
        (file_text.as_bytes(), 0, Vec::new());
    let unterminated_line_end = (!file_text.ends_with('\n')).then_some(file_text.len());
    for line_end_offset in
        memchr::memchr2_iter(b'\n', b'\r', file_bytes).chain(unterminated_line_end)
    {
        let record_line = &file_text[line_start_offset..line_end_offset];
        if record_line.is_empty()
            || record_line.trim_matches(LINE_PADDING_CHARACTERS) != record_line
            || file_bytes.get(line_end_offset) == Some(&b'\r')
        {
            return None;
        } else if line_start_offset == 0
            || file_text[line_start_offset..].starts_with(RESULT_RECORD_JSON_PREFIX)
        {
            turn_closing_byte_ranges.push(line_start_offset..line_end_offset + 1);
        }
        line_start_offset = line_end_offset + 1;
    }
    file_text.starts_with('{').then_some(turn_closing_byte_ranges)
}

fn normalize_file_whitespace(raw_file_text: &str) -> String {
    let mut nonempty_lines = raw_file_text
        .trim_start()
        .split(['\r', '\n'])
        .map(|line| line.trim_matches(LINE_PADDING_CHARACTERS))
        .filter(|line| !line.is_empty());
    let mut normalized_text = String::from(nonempty_lines.next().unwrap_or_default());
    normalized_text.extend(nonempty_lines.flat_map(|line| ["\n", line]));
    if raw_file_text.ends_with(['\r', '\n']) {
        normalized_text.push('\n');
    }
    normalized_text
}

fn parse_header(header_line: &str) -> Result<SignedRecord<Header>, AuditErrorKind> {
    #[derive(Deserialize)]
    struct VersionOnlyHeader {
        #[serde(rename = "format")]
        format_version: u32,
    }
    let version_only_header = signed_record::split_record_and_signature(header_line)
        .and_then(|(record_json, _)| serde_json::from_str(record_json).ok());
    match version_only_header {
        Some(VersionOnlyHeader { format_version }) if format_version > FILE_FORMAT_VERSION => {
            Err(AuditErrorKind::NewerFormat(format_version))
        }
        _ => SignedRecord::parse(header_line).map_err(|record_error| {
            AuditErrorKind::MalformedLine { line_number: 1, cause: record_error }
        }),
    }
}

/// A turn's number and a prefix of its hash. Two copies with the same fingerprint contain the same
/// game up to that turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// The closed turn that was hashed, or 0 for the header.
    pub turn: u32,
    hash_prefix: String,
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.turn, self.hash_prefix)
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// `text` is not a [`Fingerprint`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FingerprintError {
    /// The rejected input.
    pub text: String,
}

impl FromStr for Fingerprint {
    type Err = FingerprintError;

    fn from_str(fingerprint_text: &str) -> Result<Self, Self::Err> {
        let lowercase_text = fingerprint_text.to_ascii_lowercase();
        let alphanumeric_tokens =
            lowercase_text.split(|character: char| !character.is_ascii_alphanumeric());
        let alphanumeric_tokens: Vec<_> = alphanumeric_tokens
            .filter(|alphanumeric_token| !["", "fingerprint"].contains(alphanumeric_token))
            .collect();
        if let [turn_token, hash_prefix] = alphanumeric_tokens[..]
            && let Ok(turn_number) = turn_token.parse()
            && hash_prefix.len() == 32
            && hash_prefix.bytes().all(|byte| byte.is_ascii_hexdigit())
        {
            return Ok(Self { turn: turn_number, hash_prefix: hash_prefix.into() });
        }
        Err(FingerprintError { text: fingerprint_text.into() })
    }
}
