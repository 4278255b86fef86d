//! The choices that roll on a table, roll symbol dice, or open a secret roll.

use super::{MenuBuilder, create_action_choice, create_menu_piece, quote_yaml_scalar};
use crate::document::order_menu::{
    ChoiceGroup, ChoiceOddsTextTable, MenuChoice, NUMBER_PLACEHOLDER as NUMBER,
    TEXT_PLACEHOLDER as TEXT, TextInput,
};
use crate::rulesets::free::model::{
    MAX_INTEGER_MAGNITUDE, MAX_PURPOSE_LENGTH, MAX_SYMBOL_DIE_COUNT,
};
use crate::rulesets::free::report::odds::{describe_symbol_odds, list_table_result_odds};
use crate::rulesets::free::report::quote::quote_report_text;

/// Odds are given for modifiers up to this magnitude, or fewer if the tables are large.
const MAX_MODIFIER_WITH_ODDS: usize = 6;
/// The number of table cells, times the modifiers, that the odds may cover. It bounds the page's size.
const MAX_ODDS_CELL_COUNT: usize = 10_000;

fn create_roll_choice_group(choices: impl IntoIterator<Item = MenuChoice>) -> ChoiceGroup {
    ChoiceGroup::new("Roll", choices).with_text_input(TextInput {
        label: "Purpose",
        max_length: MAX_PURPOSE_LENGTH,
        allowed_values: Vec::new(),
    })
}

impl MenuBuilder<'_> {
    pub(super) fn add_table_choices(&mut self) {
        let tables_by_name = &self.component_definitions.tables;
        let all_tables_cell_count: usize = tables_by_name
            .values()
            .flat_map(|lookup_table| &lookup_table.rows)
            .map(|row| row.results.len())
            .sum();
        let max_precomputed_modifier_count = MAX_ODDS_CELL_COUNT / all_tables_cell_count.max(1);
        let max_modifier_with_odds = (max_precomputed_modifier_count.saturating_sub(1) / 2)
            .min(MAX_MODIFIER_WITH_ODDS) as i64;
        for (table_name, lookup_table) in tables_by_name {
            let total_odds = (max_precomputed_modifier_count > 0)
                .then(|| lookup_table.expression.compute_cheap_odds().ok())
                .flatten();
            let create_choice = |column_index: usize| {
                let (column_text, column_yaml) = lookup_table
                    .column_names
                    .get(column_index)
                    .map_or_else(Default::default, |table_column_name| {
                        (
                            format!(" on {}", quote_report_text(table_column_name)),
                            format!(" column: {},", quote_yaml_scalar(table_column_name)),
                        )
                    });
                let odds_text_table = total_odds.as_ref().map(|total_odds| ChoiceOddsTextTable {
                    summed_counter_name_groups: Vec::new(),
                    odds_texts_by_counter_sums: (-max_modifier_with_odds..=max_modifier_with_odds)
                        .map(|modifier| {
                            let result_odds_texts = list_table_result_odds(
                                lookup_table,
                                total_odds,
                                column_index,
                                modifier,
                            );
                            (modifier.to_string(), result_odds_texts.join(", "))
                        })
                        .collect(),
                });
                let table_roll_choice = create_action_choice(
                    format!("Roll{column_text} with modifier {NUMBER} for {TEXT}"),
                    format!(
                        "{{table: {table_name},{column_yaml} modifier: {NUMBER}, for: {TEXT}}}"
                    ),
                );
                MenuChoice { odds_text_table, ..table_roll_choice }
            };
            let roll_choice_group = create_roll_choice_group(
                (0..lookup_table.column_names.len().max(1)).map(create_choice),
            )
            .with_number_input(
                "Modifier",
                0,
                -MAX_INTEGER_MAGNITUDE..=MAX_INTEGER_MAGNITUDE,
            );
            let mut table_menu_piece = create_menu_piece(
                format!("Table {table_name}"),
                format!("It uses {}.", lookup_table.expression),
            );
            table_menu_piece.add_choice_group(roll_choice_group);
            self.menu.pieces.push(table_menu_piece);
        }
    }

    pub(super) fn add_symbol_dice_choices(&mut self) {
        for (die_name, face_symbols) in &self.component_definitions.symbol_dice {
            let symbol_roll_choice = create_action_choice(
                format!("Roll {NUMBER} for {TEXT}"),
                format!("{{roll: {NUMBER}, die: {die_name}, for: {TEXT}}}"),
            );
            let die_description = format!("Each die shows {}.", describe_symbol_odds(face_symbols));
            let mut die_menu_piece = create_menu_piece(format!("Dice {die_name}"), die_description);
            die_menu_piece.add_choice_group(
                create_roll_choice_group([symbol_roll_choice]).with_number_input(
                    "Dice",
                    1,
                    1..=MAX_SYMBOL_DIE_COUNT.into(),
                ),
            );
            self.menu.pieces.push(die_menu_piece);
        }
    }

    pub(super) fn add_secret_roll_reveal_choices(&mut self) {
        let (side_name, mut open_roll_choices) = (self.side_name, Vec::new());
        for secret_roll in self
            .state
            .component_state
            .secret_rolls
            .iter()
            .filter(|secret_roll| secret_roll.side == *side_name)
        {
            let unopened_roll_counter_name = format!("slot {}", secret_roll.slot);
            self.add_non_negative_counter(
                unopened_roll_counter_name.clone(),
                1,
                "Your plan already opens it.".into(),
            );
            let open_roll_choice = create_action_choice(
                format!("Open {}", quote_report_text(&secret_roll.purpose)),
                format!("{{open: {}}}", quote_yaml_scalar(&secret_roll.purpose)),
            );
            open_roll_choices
                .push(open_roll_choice.with_counter_change(unopened_roll_counter_name, -1));
        }
        if !open_roll_choices.is_empty() {
            let mut secret_rolls_menu_piece =
                create_menu_piece("Secret rolls".into(), "Opening a roll makes it public.");
            secret_rolls_menu_piece.add_titled_choices("Open", open_roll_choices);
            self.menu.pieces.push(secret_rolls_menu_piece);
        }
    }
}
