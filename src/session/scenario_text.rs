//! Extracts a scenario from a file, a forum post or a mail.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::diagnostic::InputHint;
use crate::game::Error;
use crate::input::{
    Diagnostic, DiagnosticKind, OrderBlock, SizeLimit, Source, escape_notes_entry, extract_blocks,
    find_line_number_after_notes, normalize_key,
};
use crate::rules::{Engine, RulesError};

/// A scenario has fewer levels of indentation than this.
const MAX_INDENT_LEVEL_COUNT: usize = 8;

/// Loads the rules for `name_or_yaml`: a built-in scenario's name, or a scenario's YAML.
///
/// # Errors
/// Returns every diagnostic for the scenario.
pub fn load_scenario(name_or_yaml: &str) -> Result<Box<dyn Engine>, Error> {
    let scenario_yaml = crate::rulesets::find_built_in_scenario(name_or_yaml)
        .map_or(name_or_yaml, |built_in_scenario| built_in_scenario.scenario_yaml);
    read_scenario_with_parser(&Source::new("the scenario", scenario_yaml), |scenario_yaml| {
        crate::rulesets::read_scenario(scenario_yaml, None, &[])
    })
}

/// Finds the one scenario in `scenario_source`, and calls `parse_scenario_yaml` with its YAML, preserving
/// line numbers.
///
/// # Errors
/// If there are several scenarios, if it exceeds a limit, or with the diagnostics of `parse_scenario_yaml`.
pub fn read_scenario_with_parser<T>(
    scenario_source: &Source,
    parse_scenario_yaml: impl Fn(&str) -> Result<T, Vec<Diagnostic>>,
) -> Result<T, Error> {
    let parse_block = |scenario_block: &OrderBlock| match scenario_block.diagnostics[..] {
        [] => parse_scenario_yaml(&prepend_line_offset_newlines(
            &scenario_block.extracted_source,
            &scenario_block.extracted_source.text,
        )),
        _ => Err(scenario_block.diagnostics.clone()),
    };
    // A built-in scenario is plain YAML, and searching it would take a quarter of the time of `new`.
    let mut built_in_scenarios =
        crate::rulesets::RULE_SETS.iter().flat_map(|rule_set| rule_set.info.scenarios);
    if built_in_scenarios
        .any(|built_in_scenario| built_in_scenario.scenario_yaml == scenario_source.text)
    {
        return parse_scenario_yaml(&scenario_source.text)
            .map_err(|diagnostics| Error::from_diagnostics(scenario_source, diagnostics));
    }
    let scenario_block = find_scenario_block(scenario_source)?;
    if let Some(confirmation_query) = scenario_block.confirmation_queries.first() {
        let input_hint = InputHint::RemoveLinesAboveScenario;
        return Err(Error::from_diagnostics(
            &confirmation_query.single_line_source,
            vec![confirmation_query.diagnostic.clone().with_hint(input_hint)],
        ));
    }
    parse_block(&scenario_block).map_err(|diagnostics| {
        let reparse_for_diagnostics = |modified_text: String| {
            let scenario_block = find_scenario_block(&Source::new("", modified_text)).ok()?;
            Some(parse_block(&scenario_block).err().unwrap_or_default())
        };
        let line_aligned_text = prepend_line_offset_newlines(
            &scenario_block.extracted_source,
            scenario_block.extracted_source.get_raw_text(),
        );
        Error::from_diagnostics(
            &scenario_block.extracted_source,
            replace_errors_caused_by_tab(&line_aligned_text, diagnostics, reparse_for_diagnostics),
        )
    })
}

fn prepend_line_offset_newlines(scenario_source: &Source, scenario_text: &str) -> String {
    "\n".repeat(scenario_source.line_offset as usize) + scenario_text
}

/// If `scenario_source` has no key of a scenario, the block is all its text.
fn find_scenario_block(scenario_source: &Source) -> Result<OrderBlock, Error> {
    let (lexicon, mut distinct_blocks) =
        (crate::rulesets::build_scenario_lexicon(), Vec::<OrderBlock>::new());
    for message_part in scenario_source.iter_parts() {
        let escaped_message_part = match escape_notes_entry(&message_part.text) {
            Cow::Borrowed(_) => Cow::Borrowed(message_part),
            Cow::Owned(escaped_text) => Cow::Owned(Source {
                text: escaped_text,
                raw_text: Some(message_part.text.clone()),
                attachments: Vec::new(),
                ..message_part.clone()
            }),
        };
        let mut last_read_line_number = None;
        let extraction_result = extract_blocks(&escaped_message_part, &lexicon, |scenario_block| {
            last_read_line_number = Some(scenario_block.line_range.last);
            let has_same_tokens = |other_block: &OrderBlock| {
                other_block
                    .extracted_source
                    .text
                    .split_whitespace()
                    .eq(scenario_block.extracted_source.text.split_whitespace())
            };
            if distinct_blocks.len() < 2 && !distinct_blocks.iter().any(has_same_tokens) {
                distinct_blocks.push(scenario_block);
            }
        });
        extraction_result.map_err(|size_limit_error| {
            Error::from_oversized_source(message_part, size_limit_error)
        })?;
        // Prose after a scenario is ignored, but directly after its notes it may be more of them.
        if let Some(line_number) = find_line_number_after_notes(&message_part.text)
            && last_read_line_number.is_some_and(|last_line_number| last_line_number < line_number)
        {
            return Err(Error::from_diagnostics(
                message_part,
                vec![Diagnostic::new(line_number, RulesError::TextAfterScenarioNotes)],
            ));
        }
        if let Some(diagnostic) = last_read_line_number.and_then(|last_line_number| {
            diagnose_option_after_scenario(&message_part.text, last_line_number)
        }) {
            return Err(Error::from_diagnostics(message_part, vec![diagnostic]));
        }
    }
    let mut distinct_blocks = distinct_blocks.into_iter();
    let scenario_block = distinct_blocks.next().unwrap_or_else(|| OrderBlock {
        extracted_source: Source::new(
            &scenario_source.name,
            escape_notes_entry(&scenario_source.text),
        ),
        ..OrderBlock::default()
    });
    SizeLimit::SCENARIO.check_length(scenario_block.extracted_source.text.len()).map_err(
        |size_limit_error| Error::from_oversized_source(scenario_source, size_limit_error),
    )?;
    distinct_blocks.next().map_or(Ok(scenario_block), |second_block| {
        Err(Error::from_diagnostics(
            &second_block.extracted_source,
            vec![Diagnostic::new(second_block.line_range.first, DiagnosticKind::SecondScenario)],
        ))
    })
}

/// Returns an error if the paragraph after line `scenario_end_line_number`, where a scenario ends, sets an
/// option in prose, as `Moves per turn: 5` does.
fn diagnose_option_after_scenario(
    message_text: &str,
    scenario_end_line_number: u32,
) -> Option<Diagnostic> {
    let lines_after_scenario =
        message_text.lines().zip(1..).skip(scenario_end_line_number as usize);
    let mut paragraph_lines = lines_after_scenario
        .skip_while(|(line_text, _)| line_text.trim().is_empty())
        .take_while(|(line_text, _)| !line_text.trim().is_empty());
    paragraph_lines.find_map(|(paragraph_line, line_number)| {
        let (raw_key, _) = paragraph_line.trim().rsplit_once([' ', ':', '='])?;
        let scenario_option_name = normalize_key(raw_key.trim_end_matches([' ', ':', '=']));
        let mut known_option_definitions =
            crate::rulesets::RULE_SETS.iter().flat_map(|rule_set| rule_set.info.options);
        let option_definition = known_option_definitions
            .find(|option_definition| option_definition.name == scenario_option_name)?;
        Some(Diagnostic::new(
            line_number,
            RulesError::MisplacedOptionKey { option_name: option_definition.name },
        ))
    })
}

/// A tab among spaces can put a line at the wrong level, and with it every line below. If replacing
/// the first such tab with some indent removes errors, they are replaced by one at that line.
fn replace_errors_caused_by_tab(
    scenario_text: &str,
    diagnostics: Vec<Diagnostic>,
    reparse_for_diagnostics: impl Fn(String) -> Option<Vec<Diagnostic>>,
) -> Vec<Diagnostic> {
    let get_indent =
        |line_text: &'_ str| line_text[..line_text.len() - line_text.trim_start().len()].to_owned();
    let scenario_lines: Vec<_> = scenario_text.lines().collect();
    let distinct_space_indent_strings: BTreeSet<_> = scenario_lines
        .iter()
        .map(|scenario_line| get_indent(scenario_line))
        .filter(|indent| !indent.contains('\t'))
        .collect();
    let tab_line_index = scenario_lines.iter().position(|scenario_line| {
        get_indent(scenario_line).contains('\t') && !scenario_line.trim().is_empty()
    });
    let Some(tab_line_index) = tab_line_index else { return diagnostics };
    let reparse_with_indent = |replacement_indent: &String| {
        let (reindented_line, mut modified_lines) = (
            format!("{replacement_indent}{}", scenario_lines[tab_line_index].trim_start()),
            scenario_lines.clone(),
        );
        modified_lines[tab_line_index] = &reindented_line;
        reparse_for_diagnostics(modified_lines.join("\n"))
    };
    match distinct_space_indent_strings
        .iter()
        .take(MAX_INDENT_LEVEL_COUNT)
        .filter_map(reparse_with_indent)
        .min_by_key(Vec::len)
    {
        Some(mut remaining_diagnostics) if remaining_diagnostics.len() < diagnostics.len() => {
            remaining_diagnostics
                .push(Diagnostic::new(tab_line_index as u32 + 1, DiagnosticKind::AmbiguousTab));
            remaining_diagnostics.sort_by_key(|diagnostic| diagnostic.line);
            remaining_diagnostics
        }
        _ => diagnostics,
    }
}
