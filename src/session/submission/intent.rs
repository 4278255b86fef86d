//! Whether the sender of a mail intends its orders to be played. The judge uses this to hold
//! orders, and the thread audit uses it to recognize a message that was held.

use std::cell::LazyCell;

use super::form_comments::list_possible_form_comments;
use super::message::ParsedMessage;
use super::raw::UnvalidatedSubmission;
use crate::format::{SeatIndex, SeatName};
use crate::game::Game;
use crate::input::{
    Lexicon, OrderBlock, PlayerConfirmationQuery, Source, find_amendment_queries,
    to_normalized_word_string,
};
use crate::protocol::Turn;

const TURNSEAL_SUBJECT_PREFIX: &str = "Turnseal: ";
/// What mail programs put before the subject of a reply, in each of their languages.
const REPLY_SUBJECT_PREFIXES: [&str; 20] = [
    "re", "aw", "sv", "vs", "r", "rif", "res", "ref", "antw", "odp", "ynt", "atb", "vá", "bls",
    "απ", "σχετ", "отв", "回复", "回覆", "答复",
];
/// A shorter comment could match the start of the form's by chance.
const MIN_COMMENT_PREFIX_WORD_COUNT: usize = 4;

/// Why the judge echoes orders back for confirmation instead of playing them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HoldReason {
    /// The orders have `submit: no`.
    RequestedBySender,
    /// A line outside the orders may amend them.
    PossibleAmendment,
    /// `submit` is blank, and the mail has other text of the sender's.
    TextOutsideOrders,
    /// `submit` is blank, and the orders would discard some of the side's sealed orders.
    DiscardsSealedOrders,
}

/// Returns the subject of the judge's mails to `seat_name`, without the token.
pub fn format_judge_mail_subject(game: &Game, seat_name: &SeatName) -> String {
    format!("{TURNSEAL_SUBJECT_PREFIX}{}, {}", game.name(), seat_name.to_display_name())
}

/// Whether `mail_subject` is that of a mail between this game's judge and `seat_name`.
pub fn is_judge_subject(game: &Game, mail_subject: &str, seat_name: &SeatName) -> bool {
    mail_subject.contains(&format!("{} [", format_judge_mail_subject(game, seat_name)))
}

/// Returns why the judge would hold `parsed_message`, which `seat_index` sent during `turn_state`.
/// `discards_sealed_orders` is whether it leaves out something that the side had sealed.
pub fn find_hold_reason(
    game: &Game,
    turn_state: &Turn,
    seat_index: SeatIndex,
    parsed_message: &ParsedMessage,
    discards_sealed_orders: bool,
) -> Option<HoldReason> {
    let any_submission_matches = |submission_predicate: &dyn Fn(&UnvalidatedSubmission) -> bool| {
        parsed_message.current_submissions.iter().any(submission_predicate)
    };
    let detect_sender_written_text = || {
        let mail_subject = parsed_message
            .input_source
            .mail
            .as_ref()
            .map_or("", |mail_metadata| &mail_metadata.subject);
        parsed_message.has_text_outside_orders
            || has_custom_subject(game, mail_subject, &turn_state.seats()[seat_index].name)
            || any_submission_matches(&|submission| {
                submission.order_block.has_ambiguous_say_lines
                    || has_custom_yaml_comment(game, turn_state, seat_index, submission)
            })
    };
    if any_submission_matches(&|submission| submission.get_submit_flag() == Some(false)) {
        Some(HoldReason::RequestedBySender)
    } else if any_submission_matches(&|submission| {
        !submission.order_block.confirmation_queries.is_empty()
    }) {
        Some(HoldReason::PossibleAmendment)
    } else if !any_submission_matches(&|submission| submission.get_submit_flag().is_none())
        // On Discord, the code block itself says that the orders are meant.
        || parsed_message.input_source.mail.as_ref().is_some_and(|mail_metadata| mail_metadata.is_for_discord_judge())
    {
        None
    } else if detect_sender_written_text() {
        Some(HoldReason::TextOutsideOrders)
    } else {
        discards_sealed_orders.then_some(HoldReason::DiscardsSealedOrders)
    }
}

/// Whether `mail_subject` has more than the judge's own subject, its token and reply prefixes.
fn has_custom_subject(game: &Game, mail_subject: &str, seat_name: &SeatName) -> bool {
    let mail_subject = mail_subject.split_whitespace().collect::<Vec<_>>().join(" ");
    let (text_before_judge_subject, text_after_judge_subject) = mail_subject
        .split_once(&format_judge_mail_subject(game, seat_name))
        .unwrap_or((&mail_subject, ""));
    // A prefix may be counted, as in `Re[2]:`.
    let reply_prefix_predicate = |candidate_reply_prefix: &str| {
        let prefix_without_counter = candidate_reply_prefix.trim_matches(|character: char| {
            character.is_ascii_digit() || " []()^".contains(character)
        });
        prefix_without_counter.is_empty()
            || REPLY_SUBJECT_PREFIXES.contains(&&*prefix_without_counter.to_lowercase())
    };
    let (reply_prefixes_text, text_after_prefixes) = text_before_judge_subject
        .rsplit_once([':', '：'])
        .unwrap_or(("", text_before_judge_subject));
    let mut extra_words = [text_after_prefixes, text_after_judge_subject]
        .into_iter()
        .flat_map(|subject_fragment| subject_fragment.split([' ', '[', ']']));
    !reply_prefixes_text.split([':', '：']).all(reply_prefix_predicate)
        || !extra_words.all(|word| word.is_empty() || is_hex_authentication_token(word))
}

/// Whether `submission` has a comment that is not copied from the form.
fn has_custom_yaml_comment(
    game: &Game,
    turn_state: &Turn,
    seat_index: SeatIndex,
    submission: &UnvalidatedSubmission,
) -> bool {
    let form_comments = LazyCell::new(|| {
        list_possible_form_comments(game, turn_state, seat_index)
            .iter()
            .map(|comment_line| to_normalized_word_string(comment_line))
            .collect::<Vec<_>>()
    });
    let form_comment_predicate = |comment: &String| {
        let allows_prefix_match = comment.matches(' ').count() >= MIN_COMMENT_PREFIX_WORD_COUNT;
        form_comments.iter().any(|form_comment| {
            form_comment == comment || (allows_prefix_match && form_comment.starts_with(comment))
        })
    };
    submission
        .order_block
        .list_comments()
        .map(to_normalized_word_string)
        .any(|comment| !comment.is_empty() && !form_comment_predicate(&comment))
}

/// Returns a query for everything in `confirmation_mail_source`, the mail that contains
/// `confirmation_reply`, that could amend `held_orders`: its text, a comment on `submit`, or an
/// addition to its subject.
pub fn find_amendments_in_confirmation(
    confirmation_mail_source: &Source,
    confirmation_reply: &UnvalidatedSubmission,
    held_orders: &OrderBlock,
    lexicon: &Lexicon,
) -> Vec<PlayerConfirmationQuery> {
    let subject_split_at_token = confirmation_mail_source
        .mail
        .as_ref()
        .and_then(|mail_metadata| mail_metadata.subject.rsplit_once(']'));
    let comment_texts = confirmation_mail_source
        .text
        .lines()
        .filter_map(|source_line| source_line.strip_prefix('#'))
        .chain(confirmation_reply.order_block.list_comments());
    let subject_and_comment_lines: Vec<_> = subject_split_at_token
        .map(|(_, subject_suffix)| subject_suffix)
        .into_iter()
        .chain(comment_texts)
        .collect();
    let subject_and_comments_source =
        Source::new("the subject and comments of your mail", subject_and_comment_lines.join("\n"));
    [confirmation_mail_source, &subject_and_comments_source]
        .into_iter()
        .flat_map(|searched_source| find_amendment_queries(searched_source, held_orders, lexicon))
        .collect()
}

/// Whether `subject_word` has the form of the token in the judge's subjects.
fn is_hex_authentication_token(subject_word: &str) -> bool {
    subject_word.len() > 20 && subject_word.bytes().all(|byte| byte.is_ascii_hexdigit())
}
