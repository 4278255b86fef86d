//! The commands that a player can send to the judge besides orders, each on a line of its own.

use super::alias::AliasConfirmationCode;
use crate::input::{LineOrigin, MessageLines, Source, split_words};

const MAX_COMMAND_LINE_LENGTH: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum PlayerCommand {
    RequestReport,
    Help,
    RequestNewToken,
    ConfirmAlias(AliasConfirmationCode),
}

impl PlayerCommand {
    pub fn parse_line(message_line: &str) -> Option<Self> {
        if message_line.len() > MAX_COMMAND_LINE_LENGTH
            || message_line.starts_with([' ', '\t', '-'])
        {
            return None;
        }
        let command_words =
            split_words(message_line).filter(|word| !word.eq_ignore_ascii_case("please"));
        match &*command_words.collect::<Vec<_>>().join(" ").to_lowercase() {
            "report" => Some(Self::RequestReport),
            "help" => Some(Self::Help),
            "new token" => Some(Self::RequestNewToken),
            command_text => {
                command_text.strip_prefix("confirm ")?.parse().ok().map(Self::ConfirmAlias)
            }
        }
    }

    /// Returns `message_source` with a blank line for each command of its sender, and those commands. A
    /// command may also be at the start or the end of the subject.
    pub fn split_commands_from_source(message_source: &Source) -> (Source, Vec<Self>) {
        let mut source_without_commands = message_source.clone();
        let mail_subject = source_without_commands
            .mail
            .as_ref()
            .map_or("", |mail_metadata| &mail_metadata.subject);
        let subject_without_prefixes = mail_subject.rsplit([':', ']']).next();
        let first_and_last_subject_parts =
            [mail_subject.split(':').next(), subject_without_prefixes];
        let mut commands: Vec<_> = first_and_last_subject_parts
            .into_iter()
            .filter_map(|subject_part| Self::parse_line(subject_part?.trim()))
            .collect();
        commands.extend(Self::remove_commands_from_text(&mut source_without_commands.text));
        for attachment_source in &mut source_without_commands.attachments {
            commands.extend(Self::remove_commands_from_text(&mut attachment_source.text));
        }
        (source_without_commands, commands)
    }

    fn remove_commands_from_text(message_text: &mut String) -> Vec<Self> {
        if message_text.lines().all(|line| Self::parse_line(line).is_none()) {
            return Vec::new();
        }
        let (mut commands, mut text_without_commands) =
            (Vec::new(), String::with_capacity(message_text.len()));
        for (line, (line_origin, _)) in
            message_text.lines().zip(MessageLines::new(message_text, true).iter_origins_and_lines())
        {
            let player_command = Self::parse_line(line).filter(|_| {
                matches!(line_origin, LineOrigin::WrittenBySender | LineOrigin::PastedForm)
            });
            text_without_commands.extend([if player_command.is_some() { "" } else { line }, "\n"]);
            commands.extend(player_command);
        }
        *message_text = text_without_commands;
        commands
    }
}
