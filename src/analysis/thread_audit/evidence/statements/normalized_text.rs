//! The lines of a text as normalized words, and the statements among them.

use memchr::memmem;

use super::parser::{
    COMMITMENT_PHRASE, ReportStatementParser, STATEMENT_PHRASES, parse_turn_number,
};
use super::{ReportStatement, ReportedOrdersForm, StatementKind, StatementOrigin};
use crate::analysis::thread_audit::evidence::Location;
use crate::game::Game;
use crate::input::{LineOrigin, MessageLines, to_normalized_word_string};

struct ReportLine<'a> {
    raw_text: &'a str,
    /// The byte offset in the normalized text of the space before its first word.
    normalized_start_offset: usize,
    line_number: u32,
    /// `None` for a line of a report that is indented or starts with `|`, and so may hold a player's text.
    statement_origin: Option<StatementOrigin>,
    /// The turn in the last title or commitment. A closed turn's report ends with the next turn's
    /// commitment, and what follows that is about the open turn.
    section_turn_number: u32,
}

/// The lines of a text that concern one game, as lower-case words that each follow a space.
#[derive(Default)]
pub struct NormalizedText<'a> {
    space_joined_words: String,
    lines: Vec<ReportLine<'a>>,
    /// Whether any title names this game, if there are titles.
    pub has_title_of_this_game: Option<bool>,
}

impl<'a> NormalizedText<'a> {
    pub fn new(game: &Game, message_lines: &'a MessageLines) -> Self {
        let (mut normalized_text, game_name_words) =
            (Self::default(), to_normalized_word_string(game.name()));
        let (mut is_this_game, mut section_turn_number, mut title_indent) = (true, 0, 0);
        for ((line_origin, raw_text), line_number) in
            message_lines.iter_origins_and_lines().zip(1..)
        {
            // A report prefixes a player's free text with `|`.
            if raw_text.trim_start_matches(['>', ' ']).starts_with('|') {
                let line_start_offset = normalized_text.space_joined_words.len();
                normalized_text.lines.push(ReportLine {
                    raw_text,
                    normalized_start_offset: line_start_offset,
                    line_number,
                    statement_origin: None,
                    section_turn_number,
                });
                continue;
            }
            let indent_length = raw_text.len() - raw_text.trim_start().len();
            if let Some((title_prefix, turn_number)) = parse_report_title(raw_text) {
                (is_this_game, section_turn_number, title_indent) =
                    (title_prefix.ends_with(&game_name_words), turn_number, indent_length);
                normalized_text.has_title_of_this_game =
                    normalized_text.has_title_of_this_game.max(Some(is_this_game));
            }
            let normalized_line_text = to_normalized_word_string(raw_text);
            if !is_this_game || normalized_line_text.is_empty() {
                continue;
            }
            let statement_origin = match line_origin {
                LineOrigin::PastedReport | LineOrigin::PastedForm => {
                    (indent_length <= title_indent).then_some(StatementOrigin::Report)
                }
                LineOrigin::WrittenBySender => Some(StatementOrigin::UnquotedNonReportText),
                LineOrigin::Quoted | LineOrigin::PossiblyQuoted => Some(StatementOrigin::Quotation),
            };
            if let Some((_, words_after)) = normalized_line_text
                .split_once(COMMITMENT_PHRASE)
                .filter(|_| statement_origin.is_some())
                && let Some((turn_number, _)) = parse_turn_number(words_after)
            {
                section_turn_number = turn_number;
            }
            let line_start_offset = normalized_text.space_joined_words.len();
            normalized_text.lines.push(ReportLine {
                raw_text,
                normalized_start_offset: line_start_offset,
                line_number,
                statement_origin,
                section_turn_number,
            });
            normalized_text.space_joined_words += &normalized_line_text;
        }
        normalized_text
    }

    pub fn parse_statements(
        &self,
        game: &Game,
        get_location_of_line: impl Fn(u32) -> Location,
    ) -> Vec<ReportStatement> {
        let statement_parser = ReportStatementParser::new(game);
        let mut line_indices_and_statements = Vec::new();
        for statement_phrase in STATEMENT_PHRASES {
            for phrase_offset in
                memmem::find_iter(self.space_joined_words.as_bytes(), statement_phrase)
            {
                let line_index = self.lines.partition_point(|indexed_line| {
                    indexed_line.normalized_start_offset <= phrase_offset
                }) - 1;
                let phrase_line = &self.lines[line_index];
                let (words_before, words_after) = (
                    &self.space_joined_words[phrase_line.normalized_start_offset..phrase_offset],
                    &self.space_joined_words[phrase_offset + statement_phrase.len()..],
                );
                if let Some(statement_origin) = phrase_line.statement_origin
                    && let Some((turn_number, statement_kind)) = statement_parser
                        .parse_statement_at_phrase(
                            statement_phrase,
                            words_before,
                            words_after,
                            phrase_line.section_turn_number,
                        )
                {
                    let location = get_location_of_line(phrase_line.line_number);
                    let statement = ReportStatement {
                        turn_number,
                        kind: statement_kind,
                        location,
                        origin: statement_origin,
                        is_source_single_message: false,
                        report_fingerprint: None,
                        may_repeat_earlier_report: false,
                    };
                    line_indices_and_statements.push((line_index, statement));
                }
            }
        }
        line_indices_and_statements.sort_by_key(|&(line_index, _)| line_index);
        self.set_statement_texts_and_fingerprints(&mut line_indices_and_statements);
        for report_statements in line_indices_and_statements
            .split_inclusive_mut(|(_, statement)| statement.is_turn_fingerprint())
        {
            self.mark_possible_report_repeats(report_statements);
        }
        line_indices_and_statements.into_iter().map(|(_, statement)| statement).collect()
    }

    fn mark_possible_report_repeats(&self, report_statements: &mut [(usize, ReportStatement)]) {
        let (first_line_index, last_line_index) =
            (report_statements[0].0, report_statements[report_statements.len() - 1].0);
        let report_announces_received_luck =
            self.lines[first_line_index..last_line_index].iter().any(|report_line| {
                report_line.statement_origin.is_some()
                    && self.space_joined_words[report_line.normalized_start_offset..]
                        .starts_with(" luck is in from ")
            });
        let mut has_later_missed_turn = false;
        for (_, statement) in report_statements.iter_mut().rev() {
            let is_missed_turn_statement = matches!(statement.kind, StatementKind::MissedTurn(_));
            statement.may_repeat_earlier_report = report_announces_received_luck
                || (is_missed_turn_statement && has_later_missed_turn);
            has_later_missed_turn |= is_missed_turn_statement;
        }
    }

    /// Gives each statement its report's fingerprint, and any text that runs to the next statement.
    fn set_statement_texts_and_fingerprints(
        &self,
        line_indices_and_statements: &mut [(usize, ReportStatement)],
    ) {
        let (mut next_line_index, mut next_fingerprint) = (self.lines.len(), None);
        for (line_index, statement) in line_indices_and_statements.iter_mut().rev() {
            let raw_statement_lines = self.lines[*line_index..next_line_index]
                .iter()
                .map(|statement_line| statement_line.raw_text);
            match &mut statement.kind {
                StatementKind::Fingerprint(hex_digits) => {
                    next_fingerprint = Some((statement.turn_number, hex_digits.clone()));
                }
                StatementKind::SeedText(seed_text) => {
                    *seed_text = raw_statement_lines
                        .map(to_normalized_word_string)
                        .collect::<String>()
                        .replace(' ', "");
                }
                StatementKind::Ruling(ruling_text) => {
                    *ruling_text = raw_statement_lines.map(to_normalized_word_string).collect()
                }
                StatementKind::FixedOrders(_, ReportedOrdersForm::FullText(orders_text)) => {
                    *orders_text =
                        raw_statement_lines.flat_map(|raw_line| [raw_line, "\n"]).collect()
                }
                _ => {}
            }
            (statement.report_fingerprint, next_line_index) =
                (next_fingerprint.clone(), *line_index);
        }
    }
}

/// Parses a report's title. Returns the normalized text before the first `·`, which ends with the
/// game's name, and the turn.
fn parse_report_title(line: &str) -> Option<(String, u32)> {
    let (title_prefix, other_segments) = line.split_once(" · ")?;
    let turn_label = to_normalized_word_string(other_segments.split(" · ").nth(1)?);
    let turn_number = turn_label
        .strip_prefix(" turn ")
        .and_then(|number_text| number_text.split(' ').next()?.parse().ok());
    turn_number
        .or([" a new game", " over"].contains(&&*turn_label).then_some(0))
        .map(|turn_number| (to_normalized_word_string(title_prefix), turn_number))
}
