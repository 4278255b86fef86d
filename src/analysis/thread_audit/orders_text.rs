//! Compares the orders that a report showed as fixed with those in the game file.

use crate::format::{Orders, SeatIndex};
use crate::game::Game;
use crate::input::{
    find_bbcode_tags, normalize_spaces_and_invisibles, split_at_report_bbcode_tags,
};
use crate::protocol::Turn;

/// The operators of dice notation, which change an order's meaning.
const OPERATOR_CHARACTERS: &str = "+-*/<>=!";
/// Bullets and quotation marks, which move when lines are wrapped differently.
const BULLET_AND_QUOTE_CHARACTERS: &str = "-*•>|";
/// What a forum's automatic typography shows, and what was typed.
const TYPOGRAPHIC_REPLACEMENTS: [(char, &str); 9] = [
    ('–', "--"),
    ('—', "---"),
    ('±', "+-"),
    ('→', "->"),
    ('←', "<-"),
    ('©', "(c)"),
    ('®', "(r)"),
    ('™', "(tm)"),
    ('＜', "<"),
];
const MAX_CODE_CAPTION_LENGTH: usize = 30;

/// The report text that the audit compares posts with. A higher layer writes it.
pub trait AuditReportRenderer: Sync {
    /// Returns `orders` as a wide and a narrow plain-text report show them, which split long words
    /// differently.
    fn render_orders_wide_and_narrow(
        &self,
        game: &Game,
        turn_state: &Turn,
        seat_index: SeatIndex,
        orders: &Orders,
    ) -> [String; 2];

    /// Returns the start of the sentence that reports the ruling that closed `turn_state`, if one did.
    fn describe_ruling(&self, game: &Game, turn_state: &Turn) -> Option<String>;

    /// Returns the start of each paragraph, other than a statement, that can follow fixed orders.
    fn list_phrases_following_orders(&self, game: &Game, turn_state: &Turn) -> Vec<String>;
}

/// Ordered from the best match to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OrdersTextMatch {
    Exact,
    /// Every word is there, with other punctuation or other lines. A forum or the host may be the cause.
    Inexact,
    Different,
}

/// Returns `line` as it was typed, without quotation marks, escapes and automatic typography.
fn unescape_line(line: &str) -> String {
    let unescaped_line =
        normalize_spaces_and_invisibles(line.trim_start_matches(['>', ' '])).replace('\\', "");
    TYPOGRAPHIC_REPLACEMENTS.iter().fold(
        unescaped_line,
        |partly_replaced_line, &(shown_character, typed_text)| {
            partly_replaced_line.replace(shown_character, typed_text)
        },
    )
}

/// Returns the letters and digits of `order_lines` in lower case, with the operators of any word that has
/// a digit, and a separator between two numbers. Markup and wrapping do not change the result.
fn to_orders_comparison_key<'a>(order_lines: impl IntoIterator<Item = &'a str>) -> String {
    let (mut significant_text, mut digit_separator) = (String::new(), None);
    // Whether a player's `[b]` is escaped depends on the forum, so it counts as markup everywhere.
    let unescaped_lines: Vec<_> = order_lines.into_iter().map(unescape_line).collect();
    for word in unescaped_lines
        .iter()
        .flat_map(|line| split_at_report_bbcode_tags(line))
        .flat_map(str::split_whitespace)
    {
        let has_digit = word.contains(|character: char| character.is_ascii_digit());
        for character in word.chars().chain([' ']) {
            if !character.is_alphanumeric()
                && !(has_digit && OPERATOR_CHARACTERS.contains(character))
            {
                digit_separator =
                    Some(if digit_separator.is_none() && character == '.' { '.' } else { ' ' });
                continue;
            }
            let is_between_digits = character.is_ascii_digit()
                && significant_text
                    .ends_with(|previous_character: char| previous_character.is_ascii_digit());
            significant_text.extend(digit_separator.take().filter(|_| is_between_digits));
            significant_text.extend(character.to_lowercase());
        }
    }
    significant_text
}

/// Returns the words of `marked_up_lines`, without the markup that a forum format or a quotation adds, and with
/// typographic quotation marks as they are typed.
fn strip_forum_markup<'a>(marked_up_lines: impl IntoIterator<Item = &'a str>) -> String {
    let to_typed_character = |shown_character| match shown_character {
        '\\' | '`' => None,
        '“' | '”' | '″' => Some('"'),
        '‘' | '’' => Some('\''),
        '＜' => Some('<'),
        // A report writes this ratio sign after a key in a player's text. Releases differ in which keys.
        '∶' => Some(':'),
        _ => Some(shown_character),
    };
    let mut markup_free_text = String::new();
    for raw_line in marked_up_lines {
        let normalized_line: String = normalize_spaces_and_invisibles(raw_line)
            .chars()
            .filter_map(to_typed_character)
            .collect();
        let tag_free_line: String = split_at_report_bbcode_tags(&normalized_line).collect();
        for word in tag_free_line.split_whitespace().filter(|word| {
            !word.chars().all(|character| BULLET_AND_QUOTE_CHARACTERS.contains(character))
        }) {
            markup_free_text.extend([word, " "]);
        }
    }
    markup_free_text
}

/// Returns the lines of `posted_text`, without the label that a forum's page shows above the code block
/// of a `say` text, such as "Code: Select all". It is found by its position, as it may be in any language.
fn list_lines_without_code_caption(posted_text: &str) -> Vec<&str> {
    let mut non_blank_lines: Vec<_> =
        posted_text.lines().filter(|line| !line.trim_matches(['>', ' ']).is_empty()).collect();
    let is_say_text_line = |line: &str| line.trim_start_matches(['>', ' ']).starts_with('|');
    let label_window_index = non_blank_lines.array_windows().position(
        |[attribution_line, caption_line, quoted_text]| {
            attribution_line.trim_end().ends_with(" says:")
                && caption_line.trim().chars().count() <= MAX_CODE_CAPTION_LENGTH
                && !is_say_text_line(caption_line)
                && is_say_text_line(quoted_text)
        },
    );
    if let Some(window_index) = label_window_index {
        non_blank_lines.remove(window_index + 1);
    }
    non_blank_lines
}

/// Compares `posted_text`, from a statement's line to the next statement, with `recorded_orders` of `seat_index`.
pub fn compare_fixed_orders(
    renderer: &dyn AuditReportRenderer,
    (game, turn_state): (&Game, &Turn),
    (seat_index, recorded_orders): (SeatIndex, &Orders),
    posted_text: &str,
) -> OrdersTextMatch {
    let concession_suffix = if recorded_orders.concedes { ", and concedes" } else { "" };
    let fixed_orders_phrase =
        format!("has fixed its orders for turn {}{concession_suffix}. ", turn_state.number);
    let wide_and_narrow_renderings =
        renderer.render_orders_wide_and_narrow(game, turn_state, seat_index, recorded_orders);
    let markup_free_text = strip_forum_markup(list_lines_without_code_caption(posted_text));
    let Some((_, text_after_phrase)) = markup_free_text.split_once(&fixed_orders_phrase) else {
        return OrdersTextMatch::Different;
    };
    let is_end_of_orders = |remaining_text: &str| {
        let paragraph_opening_phrases = renderer.list_phrases_following_orders(game, turn_state);
        remaining_text.is_empty()
            || paragraph_opening_phrases.iter().any(|opening_phrase| {
                remaining_text.starts_with(&strip_forum_markup([&**opening_phrase]))
            })
    };
    let is_exact_match = |rendered_orders_text: &String| {
        text_after_phrase
            .strip_prefix(&strip_forum_markup(rendered_orders_text.lines()))
            .is_some_and(is_end_of_orders)
            && contains_all_expected_bbcode_tags(posted_text, rendered_orders_text)
    };
    if wide_and_narrow_renderings.iter().any(is_exact_match) {
        OrdersTextMatch::Exact
    } else if wide_and_narrow_renderings
        .iter()
        .any(|orders_text| has_matching_line_subsequence(posted_text, orders_text))
    {
        OrdersTextMatch::Inexact
    } else {
        OrdersTextMatch::Different
    }
}

/// Whether `posted_text` has each tag in `expected_text`, in order. A player typed those, as in
/// "Attack [B] company", so they are not markup.
fn contains_all_expected_bbcode_tags(posted_text: &str, expected_text: &str) -> bool {
    let list_tags = |tagged_text: &str| {
        let unescaped_text = unescape_line(&tagged_text.replace('\n', " "));
        find_bbcode_tags(&unescaped_text)
            .map(|tag| unescaped_text[tag.byte_range].to_owned())
            .collect::<Vec<_>>()
    };
    let mut posted_tags = list_tags(posted_text).into_iter();
    list_tags(expected_text)
        .iter()
        .all(|expected_tag| posted_tags.any(|posted_tag| posted_tag == *expected_tag))
}

/// Whether some whole lines of `posted_text`, taken in order, are `expected_text`.
fn has_matching_line_subsequence(posted_text: &str, expected_text: &str) -> bool {
    let expected_text = to_orders_comparison_key(expected_text.lines());
    let unmatched_expected_text =
        posted_text.lines().fold(&*expected_text, |unmatched_text, posted_line| {
            let expected_text_after_line =
                unmatched_text.strip_prefix(&to_orders_comparison_key([posted_line]));
            expected_text_after_line.map_or(unmatched_text, str::trim_start)
        });
    unmatched_expected_text.is_empty()
}
