//! A seat's private token, and how it is embedded in outgoing mail and extracted from replies.

use crate::dice::HexBytes;

const SEAT_TOKEN_BYTE_COUNT: usize = 12;
/// The text after the token in the message id of a reply, which distinguishes it from a report.
const REPLY_ID_MARKER: &str = "re";

pub type SeatToken = HexBytes<SEAT_TOKEN_BYTE_COUNT>;

/// A truncated hash that identifies one state of a game.
pub type StateHash = HexBytes<8>;

/// A token as it was parsed from a mail.
#[derive(Clone, PartialEq)]
pub struct ReplyToken {
    pub seat_token: SeatToken,
    /// Present if the token was in a report's message id, which only its recipient could know.
    pub seed_inputs_hash: Option<StateHash>,
    /// Present if the token was in the message id of one of the judge's replies.
    pub reply_id: Option<String>,
}

impl ReplyToken {
    /// Parses every alphanumeric run in `searched_text` that has the format of a token.
    pub fn find_all_in_text(searched_text: &str) -> Vec<Self> {
        let lowercase_text = searched_text.to_ascii_lowercase();
        let mut alphanumeric_runs = lowercase_text
            .split(|candidate_separator: char| !candidate_separator.is_ascii_alphanumeric())
            .peekable();
        let mut reply_tokens = Vec::new();
        while let Some(alphanumeric_run) = alphanumeric_runs.next() {
            if alphanumeric_run.len() == 2 * SEAT_TOKEN_BYTE_COUNT
                && let Ok(seat_token) = alphanumeric_run.parse()
            {
                let run_after_token = alphanumeric_runs.peek().copied().unwrap_or_default();
                let judge_reply_id =
                    run_after_token.strip_prefix(REPLY_ID_MARKER).filter(|judge_reply_id| {
                        !judge_reply_id.is_empty() && hex::decode(judge_reply_id).is_ok()
                    });
                reply_tokens.push(Self {
                    seat_token,
                    seed_inputs_hash: run_after_token.parse().ok(),
                    reply_id: judge_reply_id.map(Into::into),
                });
            }
        }
        reply_tokens
    }
}

/// What a message id identifies, besides the seat.
pub enum MessageIdKind<'a> {
    /// The start of the seat's thread, which is no actual mail.
    ThreadRoot,
    Report {
        seed_inputs_hash: StateHash,
        unique_suffix: &'a str,
    },
    Reply {
        reply_id: &'a str,
    },
}

/// Returns the message id, without angle brackets, for a mail from `sender_address`.
pub fn format_message_id(
    seat_token: SeatToken,
    message_id_kind: MessageIdKind,
    sender_address: &str,
) -> String {
    let sender_domain = sender_address.rsplit('@').next().unwrap_or_default();
    match message_id_kind {
        MessageIdKind::ThreadRoot => format!("{seat_token}.game@{sender_domain}"),
        MessageIdKind::Report { seed_inputs_hash, unique_suffix } => {
            format!("{seat_token}.{seed_inputs_hash}.{unique_suffix}@{sender_domain}")
        }
        MessageIdKind::Reply { reply_id } => {
            format!("{seat_token}.{REPLY_ID_MARKER}{reply_id}@{sender_domain}")
        }
    }
}

/// Returns whether `searched_text` contains `seat_token`, ignoring case and separators, as stored luck does.
pub fn contains_seat_token(searched_text: &str, seat_token: SeatToken) -> bool {
    let alphanumeric_characters = searched_text.chars().filter(char::is_ascii_alphanumeric);
    alphanumeric_characters
        .collect::<String>()
        .to_ascii_lowercase()
        .contains(&seat_token.to_string())
}
