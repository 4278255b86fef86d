//! The errors that all rule sets share. `error_messages.rs` has their messages.

use std::ops::RangeInclusive;

use super::{Identifier, Length, Point, SideColor};
use crate::input::{Diagnostic, DomainError};

#[derive(Clone, Debug)]
pub enum RulesError {
    // Choosing a rule set.
    UnknownRuleSet {
        raw_name: String,
    },
    MissingRuleSet,
    RuleSetMismatch {
        actual_name: &'static str,
        expected_name: &'static str,
    },

    /// `card_name` is to stay hidden, and this machine cannot tell its slot.
    CardSlotUnknown {
        card_name: String,
    },
    ArrivalsNeedNewerRevision,
    MisplacedOptionKey {
        option_name: &'static str,
    },

    // Notes and display names.
    TextAfterScenarioNotes,
    NotesTooLong {
        actual_length: usize,
        max_length: usize,
    },
    InvalidDisplayName {
        display_name: String,
        max_length: usize,
    },
    AmbiguousDisplayName {
        display_name: String,
        other_side_name: String,
    },

    // Values.
    InvalidName {
        raw_name: String,
    },
    UndefinedName {
        undefined_name: Identifier,
    },
    InvalidPoint,
    PointOutOfRange {
        point: Point,
    },
    NumberOutOfRange {
        field_name: &'static str,
        actual_value: i64,
        allowed_range: RangeInclusive<i64>,
    },
    LengthOutOfRange {
        field_name: &'static str,
        actual_length: Length,
        allowed_range: RangeInclusive<Length>,
    },

    // Scenarios.
    InvalidTypeOrWeaponDefinition {
        definition_name: Identifier,
        cause: DomainError,
    },
    TooManyDefinitions {
        max_definition_count: usize,
    },
    TooManyTerrainFeatures {
        max_feature_count: usize,
    },
    FeatureOffTable {
        feature_name: Identifier,
        table_size: Point,
    },
    FeatureTooThin {
        feature_name: Identifier,
    },
    MissingPieceType {
        piece_name: Identifier,
        example_type: Identifier,
    },
    EditChangesScenario,

    // Stored positions and orders.
    InvalidSimulationStartPosition {
        cause: DomainError,
    },
    IllegalOrders {
        cause: Box<Diagnostic>,
    },

    // Campaigns.
    ArmyImportUnsupported,
    ArmyTooLarge {
        side: SideColor,
        max_piece_count: usize,
    },
    NoRoomToDeploy {
        side: SideColor,
        piece_name: Identifier,
    },
    ConflictingDefinitions {
        definition_name: Identifier,
    },
}

/// The expected form of a value, as a hint for a generic syntax error.
#[derive(Clone, Copy)]
pub enum ValueSyntaxHint {
    TerrainFeature,
    SaveThreshold,
}

/// # Errors
/// If the `actual_value` of `field_name` is outside `allowed_range`.
pub fn check_number_in_range<T: Copy + Into<i64>>(
    field_name: &'static str,
    actual_value: T,
    allowed_range: RangeInclusive<T>,
) -> Result<(), RulesError> {
    let (actual_value, allowed_range) =
        (actual_value.into(), (*allowed_range.start()).into()..=(*allowed_range.end()).into());
    if allowed_range.contains(&actual_value) {
        Ok(())
    } else {
        Err(RulesError::NumberOutOfRange { field_name, actual_value, allowed_range })
    }
}

/// # Errors
/// If the `actual_length` of `field_name` is outside `allowed_range`.
pub fn check_length_in_range(
    field_name: &'static str,
    actual_length: Length,
    allowed_range: RangeInclusive<Length>,
) -> Result<(), RulesError> {
    if allowed_range.contains(&actual_length) {
        Ok(())
    } else {
        Err(RulesError::LengthOutOfRange { field_name, actual_length, allowed_range })
    }
}
