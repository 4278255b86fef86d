//! Parses one statement from the normalized words around its phrase.

use super::{ReportedOrdersForm, StatementKind};
use crate::format::SeatIndex;
use crate::game::Game;
use crate::input::to_normalized_word_string;

const FINGERPRINT_DIGIT_COUNT: usize = 32;
const HASH_DIGIT_COUNT: usize = 64;

const FINGERPRINT_PHRASE: &str = " fingerprint ";
pub const COMMITMENT_PHRASE: &str = " promises for turn ";
const SEED_TEXT_PHRASE: &str = " seed text one line with single spaces turnseal 1 ";
const SEAL_PHRASE: &str = " has sealed its orders for turn ";
const FIXED_ORDERS_PHRASE: &str = " has fixed its orders for turn ";
const ORDERS_HASH_PHRASE: &str = " has fixed the hash of its orders for turn ";
const MISSED_TURN_PHRASE: &str = " missed the turn";
const RULING_PHRASE: &str = " the referee ruled ";
pub const STATEMENT_PHRASES: [&str; 8] = [
    FINGERPRINT_PHRASE,
    COMMITMENT_PHRASE,
    SEED_TEXT_PHRASE,
    SEAL_PHRASE,
    FIXED_ORDERS_PHRASE,
    ORDERS_HASH_PHRASE,
    MISSED_TURN_PHRASE,
    RULING_PHRASE,
];

pub struct ReportStatementParser {
    game_id: String,
    /// The normalized display name and id of each seat.
    seat_indices_and_names: Vec<(SeatIndex, String)>,
}

impl ReportStatementParser {
    pub fn new(game: &Game) -> Self {
        let open_turn_state = &game.open_turn;
        let seat_indices_and_names = open_turn_state
            .iter_seat_indices()
            .zip(open_turn_state.seats())
            .flat_map(|(seat_index, game_seat)| {
                [game_seat.name.to_display_name(), game_seat.name.to_default_display_name()]
                    .map(|display_name| (seat_index, to_normalized_word_string(&display_name)))
            });
        Self {
            game_id: game.log.game_id().to_string(),
            seat_indices_and_names: seat_indices_and_names.collect(),
        }
    }

    /// Parses the statement of `statement_phrase` from `text_before_phrase`, which is on its line,
    /// and `text_after_phrase`, which is all the remaining text.
    pub fn parse_statement_at_phrase(
        &self,
        statement_phrase: &str,
        text_before_phrase: &str,
        text_after_phrase: &str,
        section_turn_number: u32,
    ) -> Option<(u32, StatementKind)> {
        Some(match statement_phrase {
            FINGERPRINT_PHRASE if text_before_phrase.is_empty() => {
                let (turn_number, hex_digits) =
                    parse_turn_and_hash(text_after_phrase, FINGERPRINT_DIGIT_COUNT)?;
                (turn_number, StatementKind::Fingerprint(hex_digits))
            }
            COMMITMENT_PHRASE if self.find_seat_by_prefix(text_before_phrase).is_some() => {
                let (turn_number, hex_digits) =
                    parse_turn_and_hash(text_after_phrase, HASH_DIGIT_COUNT)?;
                (turn_number, StatementKind::Commitment(hex_digits))
            }
            SEED_TEXT_PHRASE if text_before_phrase.is_empty() => {
                let words_after_id = text_after_phrase.strip_prefix(&self.game_id)?.trim_start();
                (parse_turn_number(words_after_id)?.0, StatementKind::SeedText(String::new()))
            }
            SEAL_PHRASE => {
                let (turn_number, hex_digits) =
                    parse_turn_and_hash(text_after_phrase, HASH_DIGIT_COUNT)?;
                (
                    turn_number,
                    StatementKind::Seal(self.find_seat_by_prefix(text_before_phrase)?, hex_digits),
                )
            }
            FIXED_ORDERS_PHRASE => (
                parse_turn_number(text_after_phrase)?.0,
                StatementKind::FixedOrders(
                    self.find_seat_by_prefix(text_before_phrase)?,
                    ReportedOrdersForm::FullText(String::new()),
                ),
            ),
            ORDERS_HASH_PHRASE => {
                let (turn_number, hex_digits) =
                    parse_turn_and_hash(text_after_phrase, HASH_DIGIT_COUNT)?;
                let seat_index = self.find_seat_by_prefix(text_before_phrase)?;
                (
                    turn_number,
                    StatementKind::FixedOrders(seat_index, ReportedOrdersForm::Hash(hex_digits)),
                )
            }
            MISSED_TURN_PHRASE => {
                let side_words = text_before_phrase.strip_prefix(" the referee ruled that")?;
                let &(seat_index, _) = self
                    .seat_indices_and_names
                    .iter()
                    .find(|(_, seat_name)| seat_name == side_words)?;
                (section_turn_number, StatementKind::MissedTurn(seat_index))
            }
            RULING_PHRASE
                if text_before_phrase.is_empty()
                    && !self.is_missed_turn_ruling(text_after_phrase) =>
            {
                (section_turn_number, StatementKind::Ruling(String::new()))
            }
            _ => return None,
        })
    }

    fn is_missed_turn_ruling(&self, normalized_ruling_text: &str) -> bool {
        let get_words_after_side = |(_, seat_name): &(SeatIndex, String)| {
            normalized_ruling_text.strip_prefix("that")?.strip_prefix(seat_name)
        };
        self.seat_indices_and_names
            .iter()
            .filter_map(get_words_after_side)
            .any(|text_after_side| text_after_side.starts_with(MISSED_TURN_PHRASE))
    }

    /// Finds the longest seat name that starts `normalized_text`. A player's name may follow it.
    fn find_seat_by_prefix(&self, normalized_text: &str) -> Option<SeatIndex> {
        let seats_named_at_start = self.seat_indices_and_names.iter().filter(|(_, seat_name)| {
            normalized_text.strip_prefix(seat_name).is_some_and(|text_after_name| {
                text_after_name.is_empty() || text_after_name.starts_with(' ')
            })
        });
        seats_named_at_start
            .max_by_key(|(_, seat_name)| seat_name.len())
            .map(|&(seat_index, _)| seat_index)
    }
}

pub fn parse_turn_number(normalized_text: &str) -> Option<(u32, &str)> {
    let (number_text, remaining_words) =
        normalized_text.split_once(' ').unwrap_or((normalized_text, ""));
    Some((number_text.parse().ok()?, remaining_words))
}

fn parse_turn_and_hash(normalized_text: &str, digit_count: usize) -> Option<(u32, String)> {
    let (turn_number, remaining_words) = parse_turn_number(normalized_text)?;
    let hex_digits = remaining_words.split(' ').next()?;
    (hex_digits.len() == digit_count && hex_digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
        .then(|| (turn_number, hex_digits.into()))
}
