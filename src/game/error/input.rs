//! The diagnostics of one input.

use crate::document::to_single_line;
use crate::input::{Diagnostic, Source};

/// Only this many diagnostics are displayed; the rest are counted.
const MAX_DISPLAYED_DIAGNOSTIC_COUNT: usize = 100;
/// The number of characters that fit on a line after the line number.
const MAX_EXCERPT_LENGTH: usize = 68;

/// The diagnostics of one input, each with an excerpt of the line that it refers to.
#[derive(Debug)]
pub struct InputDiagnostics {
    /// The [`Source::name`] of the input.
    pub source_name: String,
    /// All the errors, although `Display` writes at most 100.
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) line_excerpts: Vec<String>,
}

impl InputDiagnostics {
    pub(crate) fn new(input_source: &Source, diagnostics: Vec<Diagnostic>) -> Self {
        let get_line_excerpt = |diagnostic: &Diagnostic| {
            let zero_based_line_number =
                diagnostic.line.checked_sub(input_source.line_offset + 1)? as usize;
            let source_line = input_source
                .get_raw_text()
                .lines()
                .flat_map(|raw_line| raw_line.split('\r'))
                .nth(zero_based_line_number)?
                .trim();
            let line_excerpt: String = source_line.chars().take(MAX_EXCERPT_LENGTH).collect();
            Some(
                to_single_line(&line_excerpt)
                    + if line_excerpt.len() < source_line.len() { "…" } else { "" },
            )
        };
        let line_excerpts = diagnostics
            .iter()
            .take(MAX_DISPLAYED_DIAGNOSTIC_COUNT)
            .map(|diagnostic| get_line_excerpt(diagnostic).unwrap_or_default())
            .collect();
        Self { source_name: input_source.name.clone(), diagnostics, line_excerpts }
    }
}
