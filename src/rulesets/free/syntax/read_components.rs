//! Parses the `decks`, `tables`, `counters` and `dice` of a scenario.

use std::collections::BTreeMap;

use super::card_list::read_card_list;
use super::csv_import::{convert_inlined_csv, convert_records_to_cards, read_csv_result_cells};
use super::scalars::{read_bounded_integer, read_scalar_text, read_text_list};
use crate::dice::Expression;
use crate::input::{Diagnostic, Diagnostics, FieldReader, YamlNode, normalize_key};
use crate::rulesets::free::model::{
    ComponentError, ComponentKind, Components, CounterDefinition, DiceTotalRange, LookupTable,
    SyntaxError, TableRow,
};
use crate::rulesets::free::play;

/// Returns the valid components, and records a diagnostic for each of the others.
pub fn read_components(
    scenario_fields: &mut FieldReader,
    diagnostics: &mut Diagnostics,
) -> Components {
    let earlier_component_names = &mut Vec::new();
    Components {
        cards_by_deck: read_component_section(
            ComponentKind::Deck,
            scenario_fields,
            earlier_component_names,
            diagnostics,
            read_deck,
        ),
        tables: read_component_section(
            ComponentKind::Table,
            scenario_fields,
            earlier_component_names,
            diagnostics,
            read_table,
        ),
        counters: read_component_section(
            ComponentKind::Counter,
            scenario_fields,
            earlier_component_names,
            diagnostics,
            read_counter,
        ),
        symbol_dice: read_component_section(
            ComponentKind::SymbolDie,
            scenario_fields,
            earlier_component_names,
            diagnostics,
            read_symbol_die,
        ),
    }
}

/// Records a diagnostic for each section of an edit that differs from `original_component_definitions`.
pub fn check_components_unchanged(
    original_component_definitions: &Components,
    scenario_fields: &mut FieldReader,
    diagnostics: &mut Diagnostics,
) {
    let edited_component_definitions = read_components(scenario_fields, diagnostics);
    for (component_kind, is_unchanged) in [
        (
            ComponentKind::Deck,
            edited_component_definitions.cards_by_deck
                == original_component_definitions.cards_by_deck,
        ),
        (
            ComponentKind::Table,
            edited_component_definitions.tables == original_component_definitions.tables,
        ),
        (
            ComponentKind::Counter,
            edited_component_definitions.counters == original_component_definitions.counters,
        ),
        (
            ComponentKind::SymbolDie,
            edited_component_definitions.symbol_dice == original_component_definitions.symbol_dice,
        ),
    ] {
        if let Some(section_entry) =
            scenario_fields.find_entry(component_kind.get_scenario_key()).filter(|_| !is_unchanged)
        {
            diagnostics.add(Diagnostic::new(
                section_entry.key_line_number,
                ComponentError::DefinitionEdited { component_kind },
            ));
        }
    }
}

fn read_component_section<T>(
    component_kind: ComponentKind,
    scenario_fields: &mut FieldReader,
    earlier_names: &mut Vec<String>,
    diagnostics: &mut Diagnostics,
    read_definition: fn(&YamlNode, &mut Diagnostics) -> Result<T, Diagnostic>,
) -> BTreeMap<String, T> {
    let section_entries = scenario_fields.read_field(
        component_kind.get_scenario_key(),
        diagnostics,
        YamlNode::iter_entries,
    );
    let mut definitions_by_name = BTreeMap::new();
    for (component_index, (name_node, definition_node)) in
        section_entries.into_iter().flatten().enumerate().take(component_kind.get_max_count() + 1)
    {
        let component_name = normalize_key(name_node.as_text().unwrap_or_default());
        // An error in the definition as a whole is reported on the line of its name.
        let definition_node = YamlNode::new(name_node.line_number, definition_node.value.clone());
        let definition_result = play::check_component_name(
            component_kind,
            component_index,
            &component_name,
            earlier_names,
        )
        .map_err(|error| name_node.create_diagnostic(error))
        .and_then(|()| read_definition(&definition_node, diagnostics));
        earlier_names.push(component_name.clone());
        definitions_by_name.extend(
            diagnostics
                .ok_or_record(definition_result)
                .map(|component_definition| (component_name, component_definition)),
        );
    }
    definitions_by_name
}

fn read_deck(
    deck_node: &YamlNode,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<String>, Diagnostic> {
    let card_names = if deck_node.is_map() {
        let mut deck_fields = FieldReader::new(deck_node)?;
        let csv_node = deck_fields.require_field("csv")?;
        deck_fields.diagnose_unknown_keys(diagnostics);
        convert_inlined_csv(csv_node, convert_records_to_cards)?
    } else {
        read_card_list(deck_node)?
    };
    play::check_deck(&card_names).map_err(|error| deck_node.create_diagnostic(error))?;
    Ok(card_names)
}

fn read_symbol_die(die_node: &YamlNode, _: &mut Diagnostics) -> Result<Vec<String>, Diagnostic> {
    let face_symbols = read_card_list(die_node)?;
    play::check_symbol_die(&face_symbols).map_err(|error| die_node.create_diagnostic(error))?;
    Ok(face_symbols)
}

fn read_counter(
    counter_node: &YamlNode,
    diagnostics: &mut Diagnostics,
) -> Result<CounterDefinition, Diagnostic> {
    if !counter_node.is_map() {
        return Ok(CounterDefinition {
            initial_value: read_bounded_integer(counter_node)?,
            min: None,
            max: None,
        });
    }
    let mut counter_fields = FieldReader::new(counter_node)?;
    let [counter_min, counter_max] = ["min", "max"]
        .map(|bound_key| counter_fields.read_field(bound_key, diagnostics, read_bounded_integer));
    let start_node = counter_fields.require_field("start");
    counter_fields.diagnose_unknown_keys(diagnostics);
    let counter_definition = CounterDefinition {
        initial_value: read_bounded_integer(start_node?)?,
        min: counter_min,
        max: counter_max,
    };
    play::check_counter_value(&counter_definition, counter_definition.initial_value)
        .map_err(|error| counter_node.create_diagnostic(error))?;
    Ok(counter_definition)
}

fn read_table(
    table_node: &YamlNode,
    diagnostics: &mut Diagnostics,
) -> Result<LookupTable, Diagnostic> {
    let mut table_fields = FieldReader::new(table_node)?;
    let dice_node = table_fields.require_field("dice")?;
    let expression = (dice_node.as_text()?.parse())
        .map_err(|error| dice_node.create_diagnostic(SyntaxError::InvalidDiceNotation(error)))?;
    if let Some(csv_node) = table_fields.get("csv") {
        table_fields.diagnose_unknown_keys(diagnostics);
        return convert_inlined_csv(csv_node, |header_record, body_records| {
            let row_read_results = body_records.iter().map(|row_record| {
                read_lookup_table_row(&row_record[0], read_csv_result_cells(row_record)?)
            });
            build_lookup_table(
                &header_record[0],
                expression,
                read_csv_result_cells(header_record)?,
                row_read_results.collect::<Result<_, _>>()?,
            )
        });
    }
    let (columns_node, rows_node) =
        (table_fields.get("columns"), table_fields.require_field("rows"));
    table_fields.diagnose_unknown_keys(diagnostics);
    let column_names = columns_node.map(read_text_list).transpose()?.unwrap_or_default();
    let row_read_results = (rows_node?.iter_entries()?).map(|(totals_node, results_node)| {
        read_lookup_table_row(&totals_node, read_text_list(results_node)?)
    });
    build_lookup_table(
        table_node,
        expression,
        column_names,
        row_read_results.collect::<Result<_, _>>()?,
    )
}

/// Returns the row with its line number.
fn read_lookup_table_row(
    totals_node: &YamlNode,
    row_result_texts: Vec<String>,
) -> Result<(u32, TableRow), Diagnostic> {
    let range_text = read_scalar_text(totals_node)?;
    let total_range = DiceTotalRange::parse(&range_text).ok_or_else(|| {
        totals_node.create_diagnostic(ComponentError::InvalidTotalRange { range_text })
    })?;
    Ok((totals_node.line_number, TableRow { total_range, results: row_result_texts }))
}

fn build_lookup_table(
    table_node: &YamlNode,
    expression: Expression,
    column_names: Vec<String>,
    mut numbered_rows: Vec<(u32, TableRow)>,
) -> Result<LookupTable, Diagnostic> {
    numbered_rows.sort_by_key(|(_, row)| row.total_range.get_lower_bound());
    let (line_numbers, sorted_rows): (Vec<_>, _) = numbered_rows.into_iter().unzip();
    let table = LookupTable { expression, column_names, rows: sorted_rows };
    play::check_table(&table).map_err(|(row_index, error)| {
        Diagnostic::new(
            row_index.map_or(table_node.line_number, |row_index| line_numbers[row_index]),
            error,
        )
    })?;
    Ok(table)
}
