//! The decks, tables, counters and symbol dice that a scenario defines.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::total_range::DiceTotalRange;
use crate::dice::Expression;

pub const MAX_COMPONENT_NAME_LENGTH: usize = 32;
pub const MAX_DECK_CARD_COUNT: usize = 1_000;
pub const MAX_TABLE_ROW_COUNT: usize = 200;
pub const MAX_TABLE_COLUMN_COUNT: usize = 32;
pub const SYMBOL_FACE_COUNT_RANGE: RangeInclusive<usize> = 2..=100;
/// The limit on the absolute value of a counter, a change to one, and a table modifier.
pub const MAX_INTEGER_MAGNITUDE: i64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ComponentKind {
    Deck,
    Table,
    Counter,
    SymbolDie,
}

impl ComponentKind {
    pub const ALL: [Self; 4] = [Self::Deck, Self::Table, Self::Counter, Self::SymbolDie];

    pub fn get_scenario_key(self) -> &'static str {
        match self {
            Self::Deck => "decks",
            Self::Table => "tables",
            Self::Counter => "counters",
            Self::SymbolDie => "dice",
        }
    }

    pub fn get_max_count(self) -> usize {
        match self {
            Self::Deck | Self::SymbolDie => 32,
            Self::Table | Self::Counter => 64,
        }
    }
}

/// The definitions by name. They never change during a game.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Components {
    /// Each deck's cards in declared order, with one entry for each copy.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "decks")]
    pub cards_by_deck: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tables: BTreeMap<String, LookupTable>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, CounterDefinition>,
    /// Each die's symbols, from face 1.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "dice")]
    pub symbol_dice: BTreeMap<String, Vec<String>>,
}

impl Components {
    pub fn is_empty(&self) -> bool {
        self.list_all_names().is_empty()
    }

    pub fn list_names_of_kind(&self, component_kind: ComponentKind) -> Vec<&str> {
        match component_kind {
            ComponentKind::Deck => self.cards_by_deck.keys().map(String::as_str).collect(),
            ComponentKind::Table => self.tables.keys().map(String::as_str).collect(),
            ComponentKind::Counter => self.counters.keys().map(String::as_str).collect(),
            ComponentKind::SymbolDie => self.symbol_dice.keys().map(String::as_str).collect(),
        }
    }

    pub fn list_all_names(&self) -> Vec<&str> {
        ComponentKind::ALL
            .into_iter()
            .flat_map(|component_kind| self.list_names_of_kind(component_kind))
            .collect()
    }

    /// Returns the cards of all decks, since a merge moves cards between decks.
    pub fn iter_all_cards(&self) -> impl Iterator<Item = &String> + Clone {
        self.cards_by_deck.values().flatten()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CounterDefinition {
    #[serde(rename = "start")]
    pub initial_value: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
}

impl CounterDefinition {
    pub fn get_bounds(&self) -> RangeInclusive<i64> {
        self.min.unwrap_or(-MAX_INTEGER_MAGNITUDE)..=self.max.unwrap_or(MAX_INTEGER_MAGNITUDE)
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct LookupTable {
    #[serde(rename = "dice")]
    pub expression: Expression,
    /// Empty if each row has a single result.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "columns")]
    pub column_names: Vec<String>,
    /// In ascending order, with no gap or overlap.
    pub rows: Vec<TableRow>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    #[serde(flatten)]
    pub total_range: DiceTotalRange,
    /// One for each column.
    pub results: Vec<String>,
}

impl LookupTable {
    /// Returns the index of `column_name`, which may be absent if the table has one column.
    pub fn find_column_index(&self, column_name: Option<&str>) -> Option<usize> {
        match column_name {
            Some(column_name) => self
                .column_names
                .iter()
                .position(|table_column_name| table_column_name == column_name),
            None => (self.column_names.len() <= 1).then_some(0),
        }
    }

    /// Returns the result for `roll_total`. A total outside the table uses the nearest row.
    pub fn get_result(&self, column_index: usize, roll_total: i64) -> &String {
        let row_index =
            self.rows.partition_point(|row| row.total_range.get_upper_bound() < roll_total);
        &self.rows[row_index.min(self.rows.len() - 1)].results[column_index]
    }
}
