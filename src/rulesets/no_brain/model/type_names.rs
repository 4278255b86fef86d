//! The names and board symbols of a scenario's kinds of figure.

use super::figures::Figure;
use super::order_keywords::is_order_keyword;
use super::type_errors::TroopTypeErrorKind;
use crate::input::Keyword;
use crate::rules::{Identifier, list_singular_and_plural_forms};

/// The symbols of the built-in kinds, in the order of [`Figure`].
const BUILT_IN_SYMBOLS: &str = "*HCMP";
/// `A` is a count in orders, and `B` and `R` mark the sides on the board.
const RESERVED_SYMBOLS: &str = "ABR";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypeNames {
    names: [Identifier; Figure::KIND_COUNT],
    symbols: [char; Figure::KIND_COUNT],
    kind_count: usize,
}

/// A value that mentions kinds of figure, with the names that are needed to display it.
#[derive(Debug)]
pub struct WithTypeNames<T>(pub T, pub TypeNames);

impl Default for TypeNames {
    fn default() -> Self {
        let mut built_in_symbols = BUILT_IN_SYMBOLS.chars();
        Self {
            names: std::array::from_fn(|kind_index| {
                Identifier::new_unchecked(Figure::ALL[kind_index].name())
            }),
            symbols: std::array::from_fn(|_| built_in_symbols.next().unwrap_or('?')),
            kind_count: Figure::BUILT_IN_KIND_COUNT,
        }
    }
}

impl TypeNames {
    /// Returns the built-in kinds, and then the added ones.
    pub fn get_kinds(&self) -> &'static [Figure] {
        &Figure::ALL[..self.kind_count]
    }

    pub fn get_name(&self, figure_kind: Figure) -> &Identifier {
        &self.names[figure_kind as usize]
    }

    pub fn get_symbol(&self, figure_kind: Figure) -> char {
        self.symbols[figure_kind as usize]
    }

    pub fn list_names(&self) -> Vec<&str> {
        self.names[..self.kind_count].iter().map(Identifier::as_str).collect()
    }

    pub fn find_by_name(&self, troop_type_name: Identifier) -> Option<Figure> {
        self.get_kinds()
            .iter()
            .copied()
            .find(|&figure_kind| *self.get_name(figure_kind) == troop_type_name)
    }

    pub fn find_by_symbol(&self, symbol: char) -> Option<Figure> {
        let has_symbol =
            |&figure_kind: &Figure| self.get_symbol(figure_kind).eq_ignore_ascii_case(&symbol);
        self.get_kinds().iter().copied().find(has_symbol)
    }

    pub fn find_by_spelling(&self, typed_name: &str) -> Option<Figure> {
        self.list_spellings()
            .find(|(spelling, _)| spelling == typed_name)
            .map(|(_, figure_kind)| figure_kind)
    }

    /// Returns the name of `figure_kind`, and the other names that players use for it.
    pub fn list_name_and_aliases(&self, figure_kind: Figure) -> impl Iterator<Item = &str> {
        let figure_kind_aliases: &[_] = match figure_kind {
            Figure::Chief => &["leader"],
            Figure::Cavalry => &["horse"],
            Figure::Projectile => &["archer", "missile"],
            _ => &[],
        };
        [self.get_name(figure_kind).as_str()].into_iter().chain(figure_kind_aliases.iter().copied())
    }

    /// Lists every synonym of every kind, in the singular and the plural.
    pub fn list_spellings(&self) -> impl Iterator<Item = (String, Figure)> {
        self.get_kinds().iter().flat_map(|&figure_kind| {
            let spellings =
                self.list_name_and_aliases(figure_kind).flat_map(list_singular_and_plural_forms);
            spellings.map(move |spelling| (spelling, figure_kind))
        })
    }

    /// Assigns the next free kind and a symbol to `troop_type_name`.
    ///
    /// # Errors
    /// If no kind is free, or if orders could not tell `troop_type_name` from something else (AQ32).
    pub fn add_name(&mut self, troop_type_name: Identifier) -> Result<Figure, TroopTypeErrorKind> {
        self.check_name_is_distinct(troop_type_name.as_str())?;
        let &figure_kind =
            Figure::ALL.get(self.kind_count).ok_or(TroopTypeErrorKind::TooManyTypes)?;
        let is_free_symbol = |&symbol: &char| {
            symbol != '-' && !RESERVED_SYMBOLS.contains(symbol) && !self.symbols.contains(&symbol)
        };
        let board_symbol =
            troop_type_name.as_str().to_uppercase().chars().chain('D'..='Z').find(is_free_symbol);
        self.symbols[self.kind_count] = board_symbol.expect("there are more letters than kinds");
        self.names[self.kind_count] = troop_type_name;
        self.kind_count += 1;
        Ok(figure_kind)
    }

    fn check_name_is_distinct(&self, troop_type_name: &str) -> Result<(), TroopTypeErrorKind> {
        if troop_type_name.contains(char::is_numeric) {
            return Err(TroopTypeErrorKind::NameHasDigit);
        }
        for spelling in list_singular_and_plural_forms(troop_type_name) {
            let first_word = spelling.split('-').next().unwrap_or_default();
            if is_order_keyword(first_word) {
                return Err(TroopTypeErrorKind::NameIsKeyword { keyword: first_word.into() });
            } else if let Some(figure_kind) = self.find_by_spelling(&spelling) {
                return Err(TroopTypeErrorKind::NameIsTaken {
                    other_name: *self.get_name(figure_kind),
                });
            }
        }
        let is_built_in_symbol_character =
            |name_character: char| BUILT_IN_SYMBOLS.contains(name_character.to_ascii_uppercase());
        if troop_type_name.len() == 1 || troop_type_name.chars().all(is_built_in_symbol_character) {
            return Err(TroopTypeErrorKind::NameResemblesBoardSymbols);
        }
        Ok(())
    }
}
