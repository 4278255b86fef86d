//! A turn's combat log, as a table or as one line for each row.

use std::ops::Range;

use super::blocks::{Document, DocumentBlock, DocumentTable};
use crate::format::RolledDie;

const COMBAT_LOG_HEADINGS: [&str; 4] = ["Dice", "For", "Rolled", "Result"];

/// A description of a turn's events, with each of its dice in exactly one row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CombatLog {
    /// A note on how to read the dice of this turn.
    pub dice_legend_text: Option<String>,
    pub rows: Vec<CombatLogRow>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CombatLogRow {
    /// The row's dice, as indices into the turn's dice.
    pub dice_index_range: Range<usize>,
    pub action_text: String,
    pub rolled_faces_text: String,
    pub result_text: String,
}

impl CombatLog {
    /// Creates a log with one row for each of `rolled_dice`, using only the die's own record.
    pub fn from_dice(rolled_dice: &[RolledDie]) -> Self {
        let build_single_die_row = |(die_index, rolled_die): (usize, &RolledDie)| CombatLogRow {
            dice_index_range: die_index..die_index + 1,
            action_text: format!("{} (d{})", rolled_die.purpose, rolled_die.face_count),
            rolled_faces_text: rolled_die.rolled_face.to_string(),
            result_text: String::new(),
        };
        Self {
            dice_legend_text: None,
            rows: rolled_dice.iter().enumerate().map(build_single_die_row).collect(),
        }
    }

    /// Returns the row that includes the die at `die_index`.
    pub fn find_row_with_die(&self, die_index: usize) -> Option<&CombatLogRow> {
        self.rows.iter().find(|row| row.dice_index_range.contains(&die_index))
    }

    /// Returns the rows of the log of `turn_number`.
    pub fn to_table(&self, turn_number: u32) -> DocumentTable {
        let to_cells = |row: &CombatLogRow| {
            vec![
                format_dice_number_range(turn_number, &row.dice_index_range),
                row.action_text.clone(),
                row.rolled_faces_text.clone(),
                row.result_text.clone(),
            ]
        };
        DocumentTable {
            column_headings: COMBAT_LOG_HEADINGS.into(),
            rows: self.rows.iter().map(to_cells).collect(),
        }
    }

    /// Adds the log of `turn_number` to a report.
    pub fn add_to_report(self, report_document: &mut Document, turn_number: u32) {
        if !self.rows.is_empty() {
            report_document.add_block(DocumentBlock::Table(self.to_table(turn_number)));
        }
        report_document.blocks.extend(self.dice_legend_text.map(DocumentBlock::Paragraph));
    }
}

impl DocumentTable {
    pub fn is_combat_log(&self) -> bool {
        self.column_headings == COMBAT_LOG_HEADINGS
    }

    /// Returns each row as one line, if this is a combat log. The dice come first, where no
    /// player's text can stand, and the checker page reads them there.
    pub fn to_combat_log_lines(&self) -> Option<Vec<String>> {
        let format_line = |row_cells: &Vec<String>| {
            let [dice_numbers, action_text, faces_text, result_text] = row_cells.as_array()?;
            let dice_prefix = match dice_numbers.as_str() {
                "" => String::new(),
                dice_number_range if dice_number_range.contains('-') => {
                    format!("[dice {dice_number_range}: {faces_text}] ")
                }
                die_number => format!("[die {die_number}: {faces_text}] "),
            };
            let result_separator = if result_text.is_empty() { "" } else { " → " };
            let action_text = action_text.trim_start_matches(['-', ' ']);
            Some(format!("{dice_prefix}{action_text}{result_separator}{result_text}"))
        };
        self.is_combat_log().then(|| self.rows.iter().filter_map(format_line).collect())
    }
}

/// Formats `dice_index_range`, which has indices into the dice of `turn_number`, as in "7.1-4".
pub fn format_dice_number_range(turn_number: u32, dice_index_range: &Range<usize>) -> String {
    match dice_index_range.len() {
        0 => String::new(),
        1 => format!("{turn_number}.{}", dice_index_range.end),
        _ => format!("{turn_number}.{}-{}", dice_index_range.start + 1, dice_index_range.end),
    }
}
