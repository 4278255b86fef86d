//! The players' messages in a thread, where nothing marks the end of a post.

use super::FirstTurnByLuck;
use super::thread::{Location, SourceSegment};
use crate::dice::Luck;
use crate::format::{SeatIndex, SeatName};
use crate::game::{Error, Game};
use crate::input::{
    Lexicon, Source, extract_blocks, find_closest_spelling, is_one_edit_apart, normalize_key,
    scan_values_of_key,
};
use crate::protocol::Turn;
use crate::session::{UnvalidatedSubmission, is_submission_for_game};

/// One set of orders, or luck alone.
#[derive(Clone)]
pub struct SubmissionPost {
    pub location: Location,
    pub turn_number: Option<u32>,
    pub side: Option<SeatName>,
    pub posted_luck: Option<Luck>,
    /// Whether `luck` is under its own key, and not a mistyped one.
    pub has_luck_key: bool,
    pub submission: UnvalidatedSubmission,
    /// `submission` without what may be a signature or the next post, if that differs from it.
    pub trimmed_submission: Option<Box<UnvalidatedSubmission>>,
}

impl SubmissionPost {
    /// Parses `edited_post_text` as a replacement for this post. Returns `None` unless it is one
    /// block.
    pub fn parse_edited_post(&self, edited_post_text: &str, lexicon: &Lexicon) -> Option<Self> {
        let mut order_blocks = Vec::new();
        extract_blocks(&Source::new("", edited_post_text), lexicon, |order_block| {
            order_blocks.push(order_block)
        })
        .ok()?;
        let [order_block] = order_blocks.try_into().ok()?;
        Some(create_post_from_submission(
            &FirstTurnByLuck::new(),
            self.location,
            UnvalidatedSubmission::parse(order_block),
            lexicon,
        ))
    }

    pub fn get_last_line_number(&self) -> u32 {
        let line_range = self.submission.order_block.line_range;
        self.location.line_number + line_range.last - line_range.first
    }

    pub fn matches_turn_and_seat(&self, turn_state: &Turn, seat_index: SeatIndex) -> bool {
        self.turn_number == Some(turn_state.number)
            && self.side.as_ref() == Some(&turn_state.seats()[seat_index].name)
    }

    pub fn has_recorded_luck(&self, turn_by_recorded_luck: &FirstTurnByLuck) -> bool {
        self.posted_luck
            .as_ref()
            .is_some_and(|posted_luck| turn_by_recorded_luck.contains_key(posted_luck.as_str()))
    }
}

#[derive(Default)]
pub struct SourcePosts {
    pub posts: Vec<SubmissionPost>,
    /// The luck of the posts that name another game.
    pub other_games_luck: Vec<Luck>,
}

pub(super) fn find_posts(
    game: &Game,
    segments: &[SourceSegment],
    lexicon: &Lexicon,
    turn_by_recorded_luck: &FirstTurnByLuck,
) -> Result<SourcePosts, Error> {
    let (mut source_posts, mut blank_form_posts) = (SourcePosts::default(), Vec::new());
    for segment in segments {
        let extraction_result = extract_blocks(&segment.document, lexicon, |order_block| {
            let destination_posts = match order_block.is_blank_form {
                true if order_block.is_in_pasted_report => return,
                true => &mut blank_form_posts,
                false => &mut source_posts.posts,
            };
            let location = segment.locate_line(order_block.line_range.first);
            let submission = UnvalidatedSubmission::parse(order_block);
            if is_submission_for_game(game, &submission) {
                destination_posts.push(create_post_from_submission(
                    turn_by_recorded_luck,
                    location,
                    submission,
                    lexicon,
                ));
            } else {
                source_posts.other_games_luck.extend(submission.parse_luck());
            }
        });
        extraction_result.map_err(|size_limit_error| {
            Error::from_oversized_source(&segment.document, size_limit_error)
        })?;
    }
    // A blank form submits the default orders, but only if the source has no other post.
    if source_posts.posts.is_empty() {
        source_posts.posts = blank_form_posts;
    }
    Ok(source_posts)
}

fn create_post_from_submission(
    turn_by_recorded_luck: &FirstTurnByLuck,
    location: Location,
    submission: UnvalidatedSubmission,
    lexicon: &Lexicon,
) -> SubmissionPost {
    let submission_source = submission.extracted_source();
    let text_without_signature = strip_text_after_orders(submission_source, lexicon);
    let was_trimmed = text_without_signature.trim_end() != submission_source.text.trim_end()
        || !submission.order_block.diagnostics.is_empty();
    let submission_without_signature = was_trimmed.then(|| {
        UnvalidatedSubmission::from_single_block_source(Source {
            text: text_without_signature,
            raw_text: None,
            ..submission_source.clone()
        })
    });
    let parsed_luck = submission_without_signature.as_ref().unwrap_or(&submission).parse_luck();
    // The file has the luck as the host's release parsed it, which may include a forum's tags.
    let luck_from_raw_text = scan_values_of_key("luck", submission_source.get_raw_text())
        .next()
        .and_then(|raw_luck| Luck::normalize(raw_luck).ok());
    let keyed_luck = [luck_from_raw_text, submission.parse_luck()]
        .into_iter()
        .flatten()
        .find(|candidate_luck| {
            Some(candidate_luck) != parsed_luck.as_ref()
                && turn_by_recorded_luck.contains_key(candidate_luck.as_str())
        })
        .or(parsed_luck);
    let has_luck_key = keyed_luck.is_some();
    let posted_luck =
        keyed_luck.or_else(|| find_luck_under_mistyped_key(submission_source.get_raw_text()));
    SubmissionPost {
        location,
        turn_number: submission.parse_turn_number(),
        side: submission.parse_side_name(),
        posted_luck,
        has_luck_key,
        submission,
        trimmed_submission: submission_without_signature.map(Box::new),
    }
}

/// Returns the luck on a line such as `lcuk: words` or `luck words`. Its post is invalid, but the host
/// has seen that luck, and may repair the key.
fn find_luck_under_mistyped_key(post_text: &str) -> Option<Luck> {
    post_text.lines().find_map(|submission_line| {
        let (yaml_key, raw_luck) = submission_line
            .trim_start()
            .split_once(|possible_separator: char| !possible_separator.is_alphabetic())?;
        let yaml_key = yaml_key.to_lowercase();
        (yaml_key == "luck" || is_one_edit_apart(&yaml_key, "luck"))
            .then(|| Luck::normalize(raw_luck).ok())?
    })
}

/// Returns the orders in `submission_document`, up to the first detached line after their last key
/// that is neither a list item nor a misspelt key. Unindented lines after `say` are removed too.
fn strip_text_after_orders(submission_document: &Source, lexicon: &Lexicon) -> String {
    let iter_top_level_keys =
        || lexicon.top_level_keys.iter().map(|lexicon_key| lexicon_key.name.as_str());
    let is_key_line = |candidate_key_line: &&str| {
        let yaml_key = candidate_key_line
            .split_once(':')
            .filter(|_| !candidate_key_line.starts_with(' '))
            .map(|(yaml_key, _)| normalize_key(yaml_key));
        yaml_key.is_some_and(|yaml_key| {
            find_closest_spelling(&yaml_key, iter_top_level_keys()).is_some()
        })
    };
    let (mut kept_lines, raw_lines): (Vec<_>, Vec<_>) = (
        submission_document.text.lines().collect(),
        submission_document.get_raw_text().lines().collect(),
    );
    let is_detached_line = |&line_index: &usize| {
        let (submission_line, raw_line) =
            (kept_lines[line_index], raw_lines.get(line_index).unwrap_or(&kept_lines[line_index]));
        !submission_line.is_empty()
            && raw_line.starts_with(|line_first_character: char| {
                line_first_character.is_alphabetic() || line_first_character == '['
            })
            && (kept_lines[line_index - 1].is_empty() || !submission_line.starts_with([' ', '-']))
    };
    let keys_end_index = kept_lines
        .iter()
        .rposition(is_key_line)
        .map_or(kept_lines.len(), |line_index| line_index + 1);
    kept_lines.truncate(
        (keys_end_index..kept_lines.len()).find(is_detached_line).unwrap_or(kept_lines.len()),
    );
    for (submission_line, raw_line) in kept_lines.iter_mut().zip(raw_lines) {
        let is_say_line = submission_line
            .split_once(':')
            .is_some_and(|(yaml_key, _)| yaml_key.trim().eq_ignore_ascii_case("say"));
        if is_say_line && submission_line.starts_with(raw_line.trim()) {
            *submission_line = raw_line.trim();
        }
    }
    kept_lines.join("\n")
}
