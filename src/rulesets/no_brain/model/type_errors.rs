//! Errors in a troop type's definition. `report/type_errors.rs` has their messages.

use super::type_keys::TroopStatDescriptor;
use crate::rules::Identifier;

/// An invalid definition of a troop type.
#[derive(Clone, Debug, PartialEq)]
pub struct TroopTypeError {
    pub type_name: Identifier,
    pub kind: TroopTypeErrorKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TroopTypeErrorKind {
    InvalidStatValue {
        stat_descriptor: TroopStatDescriptor,
        raw_value: String,
    },
    RetreatNotBelowKill {
        min_retreat_roll: u32,
        min_kill_roll: u32,
    },
    UnknownBaseType {
        base_name: Identifier,
    },
    /// `count` for the chief, or for melee figures.
    FigureCountNotConfigurable,
    DuplicateDefinition,
    TooManyTypes,
    NameHasDigit,
    NameIsKeyword {
        keyword: String,
    },
    NameIsTaken {
        other_name: Identifier,
    },
    NameResemblesBoardSymbols,
}
