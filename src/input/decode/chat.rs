//! A chat program's log, which puts a time and a name before each message.

/// In bytes, including the name.
const MAX_CHAT_PREFIX_LENGTH: usize = 80;

/// Returns `chat_log` without the time and the name at the start of each line, and the line number
/// and name of each change of author.
pub fn strip_prefixes_and_list_authors(chat_log: &str) -> (String, Vec<(u32, String)>) {
    let (mut chat_text, mut author_changes) = (String::with_capacity(chat_log.len()), Vec::new());
    for (chat_line, line_number) in chat_log.lines().zip(1..) {
        let name_and_message = split_chat_author_and_text(chat_line);
        if let Some((author_name, _)) = name_and_message
            && author_changes.last().is_none_or(|(_, last_name)| last_name != author_name)
        {
            author_changes.push((line_number, author_name.to_owned()));
        }
        chat_text
            .extend([name_and_message.map_or(chat_line, |(_, chat_message)| chat_message), "\n"]);
    }
    (chat_text, author_changes)
}

/// Returns the name in, and the text after, `[4/1/27, 13:17] Ann:`, `4/1/27, 1:17 PM - Ann:` or
/// `13:17 <Ann>`.
fn split_chat_author_and_text(chat_line: &str) -> Option<(&str, &str)> {
    let trimmed_line = chat_line.trim_start_matches('\u{200e}');
    let truncated_line = &trimmed_line[..trimmed_line.floor_char_boundary(MAX_CHAT_PREFIX_LENGTH)];
    let (timestamp_end_offset, name_terminator) =
        match (truncated_line.find(" <"), truncated_line.find("] "), truncated_line.find(" - ")) {
            (Some(delimiter_offset), ..) if !truncated_line[..delimiter_offset].contains(": ") => {
                (delimiter_offset, '>')
            }
            (_, Some(delimiter_offset), _) | (.., Some(delimiter_offset)) => {
                (delimiter_offset, ':')
            }
            _ => return None,
        };
    let matches_time_pattern = |&[hour_digit, separator_byte, minute_digit]: &[u8; 3]| {
        hour_digit.is_ascii_digit() && separator_byte == b':' && minute_digit.is_ascii_digit()
    };
    let is_timestamp =
        truncated_line.as_bytes()[..timestamp_end_offset].array_windows().any(matches_time_pattern)
            && truncated_line[..timestamp_end_offset].chars().all(|character| {
                !character.is_alphabetic() || "apm".contains(character.to_ascii_lowercase())
            });
    let name_end_offset = timestamp_end_offset
        + truncated_line[timestamp_end_offset..].find(name_terminator).filter(|_| is_timestamp)?;
    // In IRC, `@` and `+` show a user's current privileges.
    let author_name = trimmed_line[timestamp_end_offset..name_end_offset]
        .trim_start_matches([' ', '<', ']', '-', '@', '+']);
    let chat_message = &trimmed_line[name_end_offset + 1..];
    Some((author_name, chat_message.strip_prefix(' ').unwrap_or(chat_message)))
}
