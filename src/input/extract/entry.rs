//! A key with the lines that belong under it, even where a forum has dropped their indents.

use super::lexicon::{Lexicon, LineKind};
use super::prose::{InterEntryLinesSummary, is_question};
use super::scanner::ScannedLine;
use super::wrapping::LineWrapState;
use crate::input::diagnostic::{Diagnostic, DiagnosticKind, MarkupKind};
use crate::input::spelling::normalize_key;
use crate::input::syntax::{
    ends_in_free_text, is_quoted_or_block_scalar, normalize_punctuation, strip_bullet,
};

/// The indent that a line gets under its key if it had none.
const NESTED_INDENT_WIDTH: usize = 2;
/// How many bytes at the end of `say` are searched for a key.
const SAY_TRAILING_KEY_SEARCH_BYTES: usize = 80;

/// A key with its children, or a line in the block that is under no key.
pub struct BlockEntry {
    pub key_line: ScannedLine,
    /// Each with its indent relative to that of `key_line`.
    pub child_lines: Vec<ScannedLine>,
    /// The lines between the previous entry and this one.
    pub preceding_gap_summary: InterEntryLinesSummary,
    pub diagnostics: Vec<Diagnostic>,
    /// The last input line that it includes, which may have been joined to an earlier one.
    pub last_line_number: u32,
    /// The lines that the sender began under `say`, which may be unrelated prose.
    pub ambiguous_say_lines: Vec<ScannedLine>,
    wrap_state: LineWrapState,
    bracket_depth: usize,
    /// The index of the last child that is not a comment.
    last_non_comment_child_index: Option<usize>,
    /// Whether that child was indented.
    is_last_child_indented: bool,
}

impl BlockEntry {
    pub fn new(
        scanned_key_line: ScannedLine,
        preceding_gap_summary: InterEntryLinesSummary,
    ) -> Self {
        let is_flow_collection = scanned_key_line.get_free_text_key().is_none()
            && scanned_key_line.get_value().starts_with(['[', '{']);
        Self {
            bracket_depth: if is_flow_collection {
                normalize_punctuation(&scanned_key_line.text, 0).bracket_depth
            } else {
                0
            },
            wrap_state: LineWrapState::new(&scanned_key_line),
            last_line_number: scanned_key_line.line_number,
            key_line: scanned_key_line,
            preceding_gap_summary,
            child_lines: Vec::new(),
            diagnostics: Vec::new(),
            ambiguous_say_lines: Vec::new(),
            last_non_comment_child_index: None,
            is_last_child_indented: false,
        }
    }

    pub fn get_lexicon_key_index(&self) -> Option<usize> {
        if let LineKind::TopLevelKey(key_index) = self.key_line.kind {
            Some(key_index)
        } else {
            None
        }
    }

    pub fn iter_lines(&self) -> impl Iterator<Item = &ScannedLine> {
        std::iter::once(&self.key_line).chain(&self.child_lines)
    }

    /// Whether nothing is filled in, as on a form.
    pub fn is_blank(&self) -> bool {
        let is_unfilled_line = |child_line: &ScannedLine| {
            child_line.kind == LineKind::Comment || child_line.text.ends_with(':')
        };
        self.key_line.get_value().is_empty() && self.child_lines.iter().all(is_unfilled_line)
    }

    /// Whether its value is explicitly delimited, so that nothing can have been merged into it.
    pub fn has_quoted_or_block_scalar(&self) -> bool {
        is_quoted_or_block_scalar(
            self.key_line.get_value(),
            &self.get_last_non_comment_child().unwrap_or(&self.key_line).text,
        )
    }

    pub fn get_last_non_comment_child(&self) -> Option<&ScannedLine> {
        self.last_non_comment_child_index.map(|child_index| &self.child_lines[child_index])
    }

    /// Adds `scanned_line` if it belongs under this key, or else returns it.
    pub fn add_line_if_belongs(
        &mut self,
        mut scanned_line: ScannedLine,
        lexicon: &Lexicon,
    ) -> Option<ScannedLine> {
        if self.check_and_record_continuation(&scanned_line, lexicon) {
            self.wrap_state.record_continuation_width(&scanned_line);
            let last_line = self.child_lines.last_mut().unwrap_or(&mut self.key_line);
            last_line.text.extend([" ", &scanned_line.text]);
            if last_line.kind == LineKind::Comment {
                self.last_line_number = scanned_line.line_number;
                return None;
            }
        } else {
            let wrap_state = LineWrapState::new(&scanned_line);
            let Some(indent_width) = self.choose_child_line_indent(&mut scanned_line, lexicon)
            else {
                return Some(scanned_line);
            };
            self.wrap_state = wrap_state;
            self.child_lines.push(ScannedLine { indent: indent_width, ..scanned_line.clone() });
            if scanned_line.kind != LineKind::Comment {
                self.last_non_comment_child_index = Some(self.child_lines.len() - 1);
                self.is_last_child_indented = scanned_line.indent > self.key_line.indent;
            }
        }
        self.last_line_number = scanned_line.line_number;
        if self.key_line.get_free_text_key().is_none() && !ends_in_free_text(&scanned_line.text) {
            // A span that is struck out within one line has been removed.
            if scanned_line.text.contains("~~") && scanned_line.kind != LineKind::Comment {
                self.diagnostics.push(Diagnostic::new(
                    scanned_line.line_number,
                    DiagnosticKind::MarkedOrder { marker: MarkupKind::Strikethrough },
                ));
            }
            let unbulleted_text = strip_bullet(&scanned_line.text).unwrap_or(&scanned_line.text);
            self.bracket_depth =
                normalize_punctuation(unbulleted_text, self.bracket_depth).bracket_depth;
        }
        None
    }

    /// Whether `scanned_line` is the wrapped tail of the last line, or more of `say`.
    fn check_and_record_continuation(
        &mut self,
        scanned_line: &ScannedLine,
        lexicon: &Lexicon,
    ) -> bool {
        let last_line = self.child_lines.last().unwrap_or(&self.key_line);
        if scanned_line.line_number != self.last_line_number + 1 {
            return false;
        } else if self.key_line.get_free_text_key() != Some("say")
            || last_line.kind == LineKind::Comment
        {
            return self.wrap_state.is_wrapped_continuation(last_line, scanned_line, lexicon);
        }
        let is_line_say_text = match scanned_line.kind {
            LineKind::Text | LineKind::ListItem => true,
            LineKind::OtherKey => {
                lexicon.find_misspelt_key_index(scanned_line.get_raw_key()).is_none()
                    && !lexicon.has_piece_or_nested_key(scanned_line)
            }
            _ => false,
        };
        if !is_line_say_text
            || scanned_line.indent > self.key_line.indent
            || scanned_line.is_in_code_block != self.key_line.is_in_code_block
        {
            return false;
        }
        if !self.wrap_state.would_wrap_at_default_width(scanned_line)
            || scanned_line.text.starts_with(char::is_uppercase)
        {
            self.ambiguous_say_lines.push(scanned_line.clone());
        }
        self.diagnose_orders_in_say_line(scanned_line, lexicon);
        true
    }

    fn diagnose_orders_in_say_line(
        &mut self,
        say_continuation_line: &ScannedLine,
        lexicon: &Lexicon,
    ) {
        // Once the lines are joined, a key at the end of one would seem to have text as its value.
        let last_line = self.child_lines.last().unwrap_or(&self.key_line);
        let search_start_offset = last_line
            .text
            .ceil_char_boundary(last_line.text.len().saturating_sub(SAY_TRAILING_KEY_SEARCH_BYTES));
        if last_line.text.ends_with(':')
            && !self.has_quoted_or_block_scalar()
            && let Some(embedded_key) =
                lexicon.find_key_in_free_text(&last_line.text[search_start_offset..])
        {
            self.diagnostics.push(Diagnostic::new(
                last_line.line_number,
                DiagnosticKind::KeyInFreeText { key: embedded_key.into() },
            ));
        }
        if lexicon.resembles_order(&say_continuation_line.text)
            || lexicon.find_valueless_key_index(&say_continuation_line.text).is_some()
        {
            self.diagnostics.push(Diagnostic::new(
                say_continuation_line.line_number,
                DiagnosticKind::OrderAfterSay,
            ));
        }
    }

    /// Returns the indent that `scanned_line` has under this key, if it belongs there.
    fn choose_child_line_indent(
        &mut self,
        scanned_line: &mut ScannedLine,
        lexicon: &Lexicon,
    ) -> Option<usize> {
        let relative_indent = scanned_line.indent.saturating_sub(self.key_line.indent);
        let is_value_empty = self.key_line.get_value().is_empty();
        if let Some(free_text_key) = self.key_line.get_free_text_key() {
            let is_child = scanned_line.kind == LineKind::Comment
                || (relative_indent > 0
                    && scanned_line.kind != LineKind::CodeBlockOrReportBoundary);
            let is_block_scalar = self.key_line.get_value().starts_with(['>', '|']);
            if is_child
                && free_text_key == "say"
                && scanned_line.kind == LineKind::Text
                && !is_block_scalar
            {
                self.diagnose_orders_in_say_line(scanned_line, lexicon);
            }
            return is_child.then_some(relative_indent);
        }
        match scanned_line.kind {
            LineKind::Comment => {
                // `#1 c3-c4` is a numbered item to its writer, and `# c3-c4` is a comment.
                let after_item_number =
                    scanned_line.text[1..].trim_start_matches(|item_number_character: char| {
                        item_number_character.is_ascii_digit()
                    });
                if after_item_number.len() + 1 < scanned_line.text.len()
                    && lexicon.could_be_end_of_order(
                        after_item_number.trim_start_matches(['.', ')', ' ']),
                    )
                {
                    self.diagnostics.push(Diagnostic::new(
                        scanned_line.line_number,
                        DiagnosticKind::MarkedOrder { marker: MarkupKind::Comment },
                    ));
                }
                Some(relative_indent)
            }
            LineKind::CodeBlockOrReportBoundary
            | LineKind::HorizontalRule
            | LineKind::SignatureDelimiter => None,
            _ if !matches!(self.key_line.kind, LineKind::TopLevelKey(_) | LineKind::OtherKey) => {
                None
            }
            // A block's first line often loses its indent.
            LineKind::TopLevelKey(_) if !is_value_empty && self.bracket_depth == 0 => None,
            LineKind::TopLevelKey(key_index) if relative_indent == 0 => {
                let candidate_line_key_name = &lexicon.top_level_keys[key_index].name;
                if is_value_empty
                    && !self.is_last_child_indented
                    && self.allows_nested_key(candidate_line_key_name, lexicon)
                {
                    self.diagnostics
                        .push(create_ambiguous_indent_error(scanned_line, &self.key_line));
                }
                None
            }
            LineKind::TopLevelKey(_) => Some(relative_indent),
            _ if self.bracket_depth > 0 => Some(relative_indent.max(NESTED_INDENT_WIDTH)),
            LineKind::ListItem => {
                self.choose_list_item_indent(scanned_line, relative_indent, lexicon)
            }
            LineKind::OtherKey if relative_indent > 0 => Some(relative_indent),
            LineKind::OtherKey => self.choose_unindented_key_indent(scanned_line, lexicon),
            LineKind::Text => {
                self.choose_keyless_line_indent(scanned_line, relative_indent, lexicon)
            }
        }
    }

    fn allows_nested_key(&self, key_name: &str, lexicon: &Lexicon) -> bool {
        let allowed_nested_keys = self
            .get_lexicon_key_index()
            .map(|key_index| &lexicon.top_level_keys[key_index].nested_keys);
        allowed_nested_keys
            .is_some_and(|key_names| key_names.iter().any(|nested_key| nested_key == key_name))
    }

    /// An unindented item such as `- Alice` is a signature if it is detached or no list is open.
    fn choose_list_item_indent(
        &self,
        scanned_line: &ScannedLine,
        relative_indent: usize,
        lexicon: &Lexicon,
    ) -> Option<usize> {
        if relative_indent > 0 {
            return Some(relative_indent);
        }
        let continues_list =
            self.key_line.get_value().is_empty() && !scanned_line.starts_paragraph();
        let last_item = self
            .get_last_non_comment_child()
            .filter(|last_line| last_line.kind == LineKind::ListItem);
        (continues_list
            || scanned_line.is_in_code_block
            || lexicon.could_be_part_of_order(&scanned_line.text))
        .then(|| last_item.map_or(0, |last_line| last_line.indent))
    }

    /// Handles `name: value` at the indent of `key_line`: a piece's order that has lost its indent, a
    /// key of the list's last item, or prose.
    fn choose_unindented_key_indent(
        &mut self,
        scanned_line: &ScannedLine,
        lexicon: &Lexicon,
    ) -> Option<usize> {
        let (raw_key, last_line) = (scanned_line.get_raw_key(), self.get_last_non_comment_child());
        let is_nested_key = self.allows_nested_key(&normalize_key(raw_key), lexicon);
        if !self.key_line.get_value().is_empty()
            || (!is_nested_key
                && lexicon.find_misspelt_key_index(raw_key).is_some()
                && !lexicon.is_piece_name(raw_key))
        {
            return None;
        }
        let ends_in_list_item =
            last_line.is_some_and(|last_line| last_line.kind == LineKind::ListItem);
        if self.is_last_child_indented {
            let has_piece_name_key = |scanned_line: &ScannedLine| {
                scanned_line.kind == LineKind::OtherKey
                    && lexicon.is_piece_name(scanned_line.get_raw_key())
            };
            return last_line
                .filter(|last_line| {
                    has_piece_name_key(last_line) && has_piece_name_key(scanned_line)
                })
                .map(|last_line| last_line.indent);
        }
        let is_heading = scanned_line.starts_paragraph()
            && scanned_line.get_value().is_empty()
            && ends_in_list_item;
        if is_heading || !(is_nested_key || lexicon.is_field_rather_than_prose(scanned_line)) {
            return None;
        }
        let assigned_indent = last_line.map_or(NESTED_INDENT_WIDTH, |last_line| {
            last_line.indent + if ends_in_list_item { NESTED_INDENT_WIDTH } else { 0 }
        });
        let is_valueless_key = |last_line: &&ScannedLine| {
            last_line.kind == LineKind::OtherKey
                && last_line.text.ends_with(':')
                && !lexicon.is_piece_name(last_line.get_raw_key())
        };
        let ambiguous_indent_error = last_line
            .filter(is_valueless_key)
            .map(|outer_line| create_ambiguous_indent_error(scanned_line, outer_line));
        self.diagnostics.extend(ambiguous_indent_error.filter(|_| self.diagnostics.is_empty()));
        Some(assigned_indent)
    }

    /// Handles a line with neither key nor bullet: an order that has lost its dash, which is then
    /// restored, more of the order above, or prose.
    fn choose_keyless_line_indent(
        &mut self,
        keyless_line: &mut ScannedLine,
        relative_indent: usize,
        lexicon: &Lexicon,
    ) -> Option<usize> {
        let key_takes_collection = self
            .get_lexicon_key_index()
            .is_none_or(|key_index| lexicon.top_level_keys[key_index].is_collection);
        let is_value_empty = self.key_line.get_value().is_empty();
        let Some(grammar) = lexicon.grammar.as_ref().filter(|_| key_takes_collection) else {
            return (relative_indent > 0 && (is_value_empty || lexicon.grammar.is_none()))
                .then_some(relative_indent);
        };
        let line_terms = grammar.parse_terms(&keyless_line.text);
        let resembles_order = line_terms.resembles_order();
        // A new sentence is never joined to a finished order.
        let is_last_order_unfinished = self
            .get_last_non_comment_child()
            .is_some_and(|last_line| last_line.text.ends_with([':', ',']));
        let starts_new_sentence = keyless_line.text.starts_with(char::is_uppercase)
            && !is_last_order_unfinished
            && !line_terms.starts_with_piece_coordinate_or_dice();
        let is_order_continuation = !keyless_line.starts_paragraph()
            && !starts_new_sentence
            && !keyless_line.text.ends_with('!')
            && !line_terms.is_sign_off(&keyless_line.text);
        let is_first_child = is_value_empty && self.last_non_comment_child_index.is_none();
        let could_be_part_of_order =
            line_terms.has_only_order_terms() && (is_first_child || is_order_continuation);
        // A question about an order, or a postscript with one, is queried and never played.
        let is_prose = is_question(&keyless_line.text)
            || line_terms.starts_with_unknown_word()
            || (!is_first_child
                && line_terms.is_action_resembling_prose(keyless_line.starts_paragraph()))
            || (keyless_line.starts_paragraph() && line_terms.is_all_pieces_order());
        if relative_indent == 0 && (is_prose || !(resembles_order || could_be_part_of_order)) {
            return None;
        }
        let last_child_line = self.get_last_non_comment_child();
        let sibling_indent =
            last_child_line.map_or(NESTED_INDENT_WIDTH, |last_line| last_line.indent);
        let is_sibling = last_child_line.is_none_or(|last_line| {
            relative_indent <= last_line.indent && !last_line.text.ends_with(',')
        });
        match last_child_line.map(|last_line| last_line.kind) {
            Some(LineKind::OtherKey)
                if is_sibling && line_terms.starts_new_piece_order(&keyless_line.text) =>
            {
                let piece_name = line_terms.classified_terms[0].raw_text.into();
                self.diagnostics.push(Diagnostic::new(
                    keyless_line.line_number,
                    DiagnosticKind::MissingColon { name: piece_name },
                ));
                (keyless_line.kind, keyless_line.text) = (LineKind::Comment, "#".into());
                Some(sibling_indent)
            }
            // Text beside an item is never part of a free-text purpose.
            None | Some(LineKind::ListItem)
                if is_value_empty
                    && is_sibling
                    && (resembles_order
                        || line_terms.has_piece_and_no_prose()
                            && (relative_indent == 0
                                || line_terms.classified_terms.len() == 1)
                        || (last_child_line
                            .is_some_and(|last_line| ends_in_free_text(&last_line.text))
                            && relative_indent == 0)) =>
            {
                (keyless_line.kind, keyless_line.text) =
                    (LineKind::ListItem, format!("- {}", keyless_line.text));
                Some(sibling_indent)
            }
            Some(LineKind::OtherKey) if relative_indent == 0 && !is_order_continuation => None,
            _ => Some(if relative_indent > 0 {
                relative_indent
            } else {
                sibling_indent + NESTED_INDENT_WIDTH
            }),
        }
    }
}

fn create_ambiguous_indent_error(
    possible_child_line: &ScannedLine,
    possible_parent_line: &ScannedLine,
) -> Diagnostic {
    let diagnostic_kind = DiagnosticKind::AmbiguousIndent {
        inner_key: possible_child_line.get_raw_key().into(),
        outer_key: possible_parent_line.get_raw_key().into(),
    };
    Diagnostic::new(possible_child_line.line_number, diagnostic_kind)
}
