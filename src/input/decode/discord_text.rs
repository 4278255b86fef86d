//! The text of a Discord message. The judge and the thread audit both use this to tell orders from chat.

use crate::input::syntax::scan_values_of_key;

const CODE_FENCE: &str = "```";

/// What a player's message asks of the judge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DiscordMessageIntent {
    /// It has a code block of orders, or starts with a `submit` line.
    Submission,
    /// It has `turn` and `side` lines, but outside any code block.
    UnfencedOrders,
    Chat,
}

/// Returns `message_text` without `mention_spelling`, if it starts with that.
pub fn strip_leading_mention<'a>(message_text: &'a str, mention_spelling: &str) -> &'a str {
    message_text.strip_prefix(mention_spelling).map_or(message_text, str::trim_start)
}

/// Returns `discord_text` as standard Markdown, in which each fence has a line of its own and each
/// quoted line has a mark. Discord also accepts a fence within a line, and `>>>` for the rest.
pub fn convert_discord_text_to_markdown(discord_text: &str) -> String {
    let (mut markdown_text, mut is_in_code_block, mut is_rest_quoted) =
        (String::new(), false, false);
    let mut remaining_fence_count = discord_text.matches(CODE_FENCE).count();
    for line in discord_text.lines() {
        is_rest_quoted |= !is_in_code_block && line.starts_with(">>> ");
        if is_rest_quoted || (!is_in_code_block && line.starts_with("> ")) {
            remaining_fence_count -= line.matches(CODE_FENCE).count();
            markdown_text.extend(["> ", line.trim_start_matches(['>', ' ']), "\n"]);
            continue;
        }
        let line_segments_between_fences: Vec<_> = line.split(CODE_FENCE).collect();
        for (segment_index, line_segment) in line_segments_between_fences.iter().enumerate() {
            if segment_index > 0 {
                remaining_fence_count -= 1;
                // A fence that is never closed opens no block.
                if is_in_code_block || remaining_fence_count > 0 {
                    is_in_code_block = !is_in_code_block;
                    markdown_text.extend([CODE_FENCE, "\n"]);
                }
            }
            let is_language_name = is_in_code_block
                && segment_index > 0
                && segment_index + 1 == line_segments_between_fences.len()
                && line_segment
                    .trim_end()
                    .chars()
                    .all(|character| character.is_ascii_alphanumeric());
            if line_segments_between_fences.len() == 1
                || !(is_language_name || line_segment.trim().is_empty())
            {
                markdown_text.extend([line_segment, "\n"]);
            }
        }
    }
    markdown_text
}

/// Classifies `normalized_text`, which [`convert_discord_text_to_markdown`] returned.
pub fn classify_discord_message(normalized_text: &str) -> DiscordMessageIntent {
    let (mut fenced_text, mut unfenced_text, mut is_in_code_block) =
        (String::new(), String::new(), false);
    for line in normalized_text.lines().filter(|line| !line.starts_with('>')) {
        if line == CODE_FENCE {
            is_in_code_block = !is_in_code_block;
        } else {
            if is_in_code_block { &mut fenced_text } else { &mut unfenced_text }
                .extend([line, "\n"]);
        }
    }
    let has_key = |searched_text: &str, key_name| {
        scan_values_of_key(key_name, searched_text).next().is_some()
    };
    let first_line = unfenced_text.trim_start().lines().next().unwrap_or_default();
    // In flow style, the keys share a line.
    let comma_split_fenced_text = fenced_text.replace(',', "\n");
    if ["turn", "side", "luck", "submit"]
        .into_iter()
        .any(|key_name| has_key(&comma_split_fenced_text, key_name))
    {
        DiscordMessageIntent::Submission
    } else if has_key(&unfenced_text, "turn") && has_key(&unfenced_text, "side") {
        DiscordMessageIntent::UnfencedOrders
    } else if has_key(first_line, "submit") {
        DiscordMessageIntent::Submission
    } else {
        DiscordMessageIntent::Chat
    }
}

#[cfg(test)]
mod tests {
    use super::DiscordMessageIntent::*;
    use super::*;

    #[test]
    fn fences_get_their_own_lines() {
        for discord_text in
            ["Go!```turn: 2\nside: red```ok", "Go!\n```yaml\nturn: 2\nside: red\n```\nok"]
        {
            assert_eq!(
                convert_discord_text_to_markdown(discord_text),
                "Go!\n```\nturn: 2\nside: red\n```\nok\n"
            );
        }
    }

    #[test]
    fn only_an_own_closed_block_or_a_submit_line_is_a_submission() {
        for (discord_text, expected_kind) in [
            ("```{game: ford, turn: 2, side: red}```", Submission),
            ("> their words\n```\nturn: 2\n```", Submission),
            ("Submit: yes", Submission),
            ("turn: 2\nside: red\nsubmit: yes", UnfencedOrders),
            ("```\nturn: 2\nside: red", UnfencedOrders),
            ("> ```\n> turn: 2\n> side: red\n> ```", Chat),
            (">>> You wrote\n```\nturn: 2\nside: red\n```", Chat),
            ("Good luck: you need it\n```\nfn main() {}\n```", Chat),
            ("Next time write\nsubmit: yes", Chat),
        ] {
            assert_eq!(
                classify_discord_message(&convert_discord_text_to_markdown(discord_text)),
                expected_kind,
                "{discord_text}"
            );
        }
    }
}
