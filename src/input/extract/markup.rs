//! Forum markup around and within lines: code blocks, spoilers, emphasis and strike-through.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::spelling::split_words;
use crate::input::syntax::{
    GAME_TURN_SIDE_KEYS, ends_in_free_text, split_free_text_entry, starts_with_key,
};

/// `[c]` is BoardGameGeek's.
const CODE_TAGS: [&str; 5] = ["code", "pre", "tt", "noparse", "c"];
/// `[o]` is BoardGameGeek's spoiler.
const STYLE_TAGS: [&str; 11] =
    ["b", "i", "u", "color", "font", "size", "list", "indent", "spoiler", "o", "left"];
const STRIKETHROUGH_TAGS: [&str; 3] = ["s", "strike", "-"];
/// The tags that Turnseal's reports use, or that a forum wraps them in.
const REPORT_BBCODE_TAGS: [&str; 11] =
    ["b", "i", "u", "code", "c", "list", "*", "spoiler", "o", "quote", "url"];
/// How many tags of one line are examined as styles, since each examination scans the line.
const MAX_TAGS_PER_LINE: usize = 100;
/// Discord's spoiler mark.
const SPOILER_MARK: &str = "||";

/// A BBCode tag in a line.
pub struct BbCodeTag<'a> {
    name: &'a str,
    pub is_closing: bool,
    pub byte_range: Range<usize>,
}

impl BbCodeTag<'_> {
    pub fn is_any_of(&self, bbcode_tag_names: &[&str]) -> bool {
        bbcode_tag_names.iter().any(|tag_name| self.name.eq_ignore_ascii_case(tag_name))
    }

    /// Whether it is markup in `line`. Unclosed at the end of a value, `[b]` is a list of one item.
    fn is_markup_not_yaml_list(&self, line: &str) -> bool {
        self.is_closing || self.name.len() > 1 || line.contains("[/") || {
            let (text_before_tag, text_after_tag) =
                (line[..self.byte_range.start].trim(), line[self.byte_range.end..].trim());
            text_before_tag.is_empty() || starts_with_key(text_after_tag, &GAME_TURN_SIDE_KEYS)
        }
    }
}

/// Returns every `[name]`, `[name=value]`, `[name attribute=value]` and `[/name]` in `line`.
pub fn find_bbcode_tags(line: &str) -> impl Iterator<Item = BbCodeTag<'_>> {
    line.match_indices('[').filter_map(|(bracket_offset, _)| {
        let content_length = line[bracket_offset + 1..].find(['[', ']'])?;
        let bracket_content =
            line[bracket_offset + 1..=bracket_offset + content_length + 1].strip_suffix(']')?;
        let content_without_slash = bracket_content.trim_start_matches('/');
        let tag_name = content_without_slash.split([' ', '=', ':']).next()?;
        let is_closing = content_without_slash.len() < bracket_content.len();
        (tag_name.len() == content_without_slash.len() || content_without_slash.contains('='))
            .then_some(BbCodeTag {
                name: tag_name,
                is_closing,
                byte_range: bracket_offset..bracket_offset + content_length + 2,
            })
    })
}

/// Whether the byte at `byte_offset` is outside any "double quotes" in `line`.
pub fn is_outside_quotes(line: &str, byte_offset: usize) -> bool {
    line[..byte_offset].matches('"').count().is_multiple_of(2) || !line[byte_offset..].contains('"')
}

/// A line, split at the marks that open and close a code block.
pub struct CodeDelimitedLine<'a> {
    /// The prose before an opening mark, if the line has such a mark.
    pub text_before_code: Option<&'a str>,
    pub text_between_delimiters: &'a str,
    /// The prose after a closing mark, if the line has such a mark.
    pub text_after_code: Option<&'a str>,
}

impl<'a> CodeDelimitedLine<'a> {
    pub fn split(line: &'a str, is_in_code_block: bool) -> Self {
        let mut split_line =
            Self { text_before_code: None, text_between_delimiters: line, text_after_code: None };
        if !line.contains(['`', '~', '[']) {
            return split_line;
        }
        if let Some(opening_delimiter_range) =
            find_opening_code_delimiter(line).filter(|_| !is_in_code_block)
        {
            let after_delimiter =
                line[opening_delimiter_range.end..].trim_start_matches(['`', '~']);
            // A Markdown fence may name its language.
            let is_language_name = after_delimiter.trim().chars().all(char::is_alphanumeric);
            split_line.text_before_code = Some(&line[..opening_delimiter_range.start]);
            split_line.text_between_delimiters =
                if is_language_name { "" } else { after_delimiter };
        }
        let text_after_opening_delimiter = split_line.text_between_delimiters;
        if let Some(closing_delimiter_range) = find_closing_code_delimiter(
            text_after_opening_delimiter,
            is_in_code_block || split_line.text_before_code.is_some(),
        ) {
            split_line.text_between_delimiters =
                text_after_opening_delimiter[..closing_delimiter_range.start].trim_end_matches('`');
            split_line.text_after_code = Some(
                text_after_opening_delimiter[closing_delimiter_range.end..]
                    .trim_start_matches(['`', '~']),
            );
            // Code within a line, as in `moves: [c]c3-c4[/c]`, is only styled text.
            if split_line.text_before_code.is_some()
                && !split_line.text_between_delimiters.contains(':')
            {
                return Self {
                    text_before_code: None,
                    text_between_delimiters: line,
                    text_after_code: None,
                };
            }
        }
        split_line
    }
}

fn find_opening_code_delimiter(line: &str) -> Option<Range<usize>> {
    let fence_offset = line.find("```").or(line.starts_with("~~~").then_some(0));
    let is_opening_code_tag = |candidate_tag: &BbCodeTag| {
        candidate_tag.is_any_of(&CODE_TAGS)
            && !candidate_tag.is_closing
            && candidate_tag.is_markup_not_yaml_list(line)
    };
    let delimiter_range =
        fence_offset.map(|start_offset| start_offset..start_offset + 3).or(find_bbcode_tags(line)
            .take(MAX_TAGS_PER_LINE)
            .find(is_opening_code_tag)
            .map(|code_tag| code_tag.byte_range));
    delimiter_range.filter(|delimiter_range| {
        !ends_in_free_text(line) && is_outside_quotes(line, delimiter_range.end)
    })
}

fn find_closing_code_delimiter(line_text: &str, is_code_block_open: bool) -> Option<Range<usize>> {
    let fence_offset = line_text.rfind("```").or(line_text.starts_with("~~~").then_some(0));
    let last_closing_code_tag = find_bbcode_tags(line_text)
        .filter(|closing_tag| closing_tag.is_any_of(&CODE_TAGS) && closing_tag.is_closing)
        .last();
    fence_offset
        .map(|start_offset| start_offset..start_offset + 3)
        .or(last_closing_code_tag.map(|code_tag| code_tag.byte_range))
        .filter(|delimiter_range| {
            // Luck has no use for markup, so a mark in it is always a mark.
            let is_delimiter_literal = match split_free_text_entry(line_text.trim_start()) {
                Some((free_text_key, _)) => free_text_key != "luck" || !is_code_block_open,
                None => !is_code_block_open && ends_in_free_text(line_text),
            };
            let ends_line = line_text[delimiter_range.end..].trim_matches([' ', '|']).is_empty();
            (is_code_block_open && ends_line)
                || (!is_delimiter_literal && is_outside_quotes(line_text, delimiter_range.end))
        })
}

/// Splits `line` into any prose before a spoiler that opens on it, and the rest without spoiler
/// marks. A pair of marks inside free text is literal.
pub fn split_prose_and_strip_spoilers(line: &str) -> (&str, Cow<'_, str>) {
    let Some((before_spoiler_mark, after_spoiler_mark)) = line.split_once(SPOILER_MARK) else {
        return ("", line.into());
    };
    let has_unpaired_mark = line.matches(SPOILER_MARK).count() % 2 == 1;
    if ends_in_free_text(line) {
        let without_closing_mark =
            line.trim_end().strip_suffix(SPOILER_MARK).filter(|_| has_unpaired_mark);
        ("", without_closing_mark.unwrap_or(line).into())
    } else if starts_with_key(after_spoiler_mark, &GAME_TURN_SIDE_KEYS) {
        (before_spoiler_mark, after_spoiler_mark.replace(SPOILER_MARK, "").into())
    } else {
        ("", line.replace(SPOILER_MARK, "").into())
    }
}

/// Returns `line` without emphasis and without what is struck out. Free text other than luck is
/// left as it is.
pub fn strip_styles_and_struck_text(line: &str) -> Cow<'_, str> {
    let free_text_key = split_free_text_entry(line).map(|(key_name, _)| key_name);
    if free_text_key.is_some_and(|key_name| key_name != "luck")
        || !line.contains(['[', '*', '~', '`', '\\'])
    {
        return line.into();
    }
    let is_luck_line = free_text_key.is_some();
    let strips_code_markup = is_luck_line || !ends_in_free_text(line);
    let (mut stripped_text, mut copy_start_offset, mut is_in_strikethrough) =
        (String::new(), 0, false);
    for bbcode_tag in find_bbcode_tags(line)
        .take(MAX_TAGS_PER_LINE)
        .filter(|bbcode_tag| is_luck_line || bbcode_tag.is_markup_not_yaml_list(line))
    {
        let is_strikethrough_tag = bbcode_tag.is_any_of(&STRIKETHROUGH_TAGS);
        let is_code_tag = strips_code_markup
            && bbcode_tag.is_any_of(&CODE_TAGS)
            && (is_luck_line || is_outside_quotes(line, bbcode_tag.byte_range.end));
        if is_strikethrough_tag || is_code_tag || bbcode_tag.is_any_of(&STYLE_TAGS) {
            stripped_text += if is_in_strikethrough {
                ""
            } else {
                &line[copy_start_offset..bbcode_tag.byte_range.start]
            };
            (copy_start_offset, is_in_strikethrough) = (
                bbcode_tag.byte_range.end,
                if is_strikethrough_tag { !bbcode_tag.is_closing } else { is_in_strikethrough },
            );
        }
    }
    stripped_text += &line[copy_start_offset..];
    if is_luck_line {
        return stripped_text.into();
    }
    if stripped_text.matches("~~").count().is_multiple_of(2) {
        stripped_text = stripped_text.split("~~").step_by(2).collect();
    }
    for _ in 0..MAX_TAGS_PER_LINE {
        let Some(struck_range) = find_strikethrough_range(&stripped_text) else { break };
        stripped_text.replace_range(struck_range, "");
    }
    let mut stripped_text = stripped_text.replace("**", "").replace("\\-", "-");
    if strips_code_markup
        && stripped_text
            .find("```")
            .is_some_and(|fence_offset| is_outside_quotes(&stripped_text, fence_offset))
    {
        stripped_text = stripped_text.replace("```", "");
    }
    // Emphasis on a key or on a whole line. A sentence may start with `submit: yes` as an example.
    for emphasis_mark in ['*', '`'] {
        let Some((emphasized_text, after_emphasis)) = stripped_text
            .strip_prefix(emphasis_mark)
            .and_then(|after_opening_mark| after_opening_mark.split_once(emphasis_mark))
        else {
            continue;
        };
        let is_inline_code_example =
            emphasis_mark == '`' && emphasized_text.contains(": ") && !after_emphasis.is_empty();
        if !emphasized_text.starts_with(' ') && !is_inline_code_example {
            stripped_text = format!("{emphasized_text}{after_emphasis}");
        }
    }
    stripped_text.into()
}

/// Returns the span of `~text~`, which WhatsApp and Slack show as struck out. In `~4 then ~2`, the
/// marks mean "about".
fn find_strikethrough_range(line: &str) -> Option<Range<usize>> {
    let mut parts_between_single_tildes = line.splitn(3, '~');
    let (text_before, struck_text, text_after) = (
        parts_between_single_tildes.next()?,
        parts_between_single_tildes.next()?,
        parts_between_single_tildes.next()?,
    );
    let is_delimited = !text_before.ends_with(char::is_alphanumeric)
        && !text_after.starts_with(char::is_alphanumeric);
    (is_delimited && !struck_text.is_empty() && struck_text.trim() == struck_text)
        .then_some(text_before.len()..line.len() - text_after.len())
}

/// Returns the parts of `line` between the BBCode tags that reports use.
pub fn split_at_report_bbcode_tags(line: &str) -> impl Iterator<Item = &str> {
    let tag_ranges = find_bbcode_tags(line)
        .filter(|bbcode_tag| bbcode_tag.is_any_of(&REPORT_BBCODE_TAGS))
        .map(|bbcode_tag| bbcode_tag.byte_range);
    let mut previous_tag_end_offset = 0;
    tag_ranges.chain(std::iter::once(line.len()..line.len())).map(move |tag_range| {
        &line[std::mem::replace(&mut previous_tag_end_offset, tag_range.end)..tag_range.start]
    })
}

/// Returns each word of `line` in lower case and after a space, without anything that a forum or a
/// mail program adds or removes.
pub fn to_normalized_word_string(line: &str) -> String {
    let mut normalized_word_string = String::with_capacity(line.len() + 1);
    for word in split_at_report_bbcode_tags(line).flat_map(split_words) {
        normalized_word_string.push(' ');
        normalized_word_string.extend(word.chars().flat_map(char::to_lowercase));
    }
    normalized_word_string
}
