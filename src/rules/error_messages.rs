//! The messages and hints of the errors that all rule sets share.

use std::fmt;

use super::error::{RulesError, ValueSyntaxHint};
use super::geometry::InchesDisplay;
use crate::input::DomainErrorKind;

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnknownRuleSet { raw_name } => write!(f, "there is no rule set `{raw_name}`"),
            Self::MissingRuleSet => f.write_str("the scenario does not name its rule set"),
            Self::RuleSetMismatch { actual_name, expected_name } => {
                write!(f, "the scenario is for {actual_name}, not {expected_name}")
            }
            Self::CardSlotUnknown { card_name } => write!(f, "this machine has no key that tells which slot holds `{card_name}`"),
            Self::ArrivalsNeedNewerRevision => f.write_str(
                "`arrives` is not in the revision of the rules that this game began with",
            ),
            Self::TextAfterScenarioNotes => f.write_str("this line follows `notes` without their indent. Indent it if it is part of them, or else delete it"),
            Self::MisplacedOptionKey { option_name } => write!(f, "`{option_name}` is an option, so write it as `options: {{{option_name}: VALUE}}`"),
            Self::NotesTooLong { actual_length, max_length } => {
                write!(f, "`notes` has {actual_length} characters, but the limit is {max_length}")
            }
            Self::InvalidDisplayName { display_name, max_length } => write!(
                f,
                "`{display_name}` cannot be a display name. It must have 1 to {max_length} letters, digits, \
                 spaces, hyphens or apostrophes, and not the word referee, everyone or nobody"
            ),
            Self::AmbiguousDisplayName { display_name, other_side_name } => {
                write!(f, "the display name `{display_name}` also names side `{other_side_name}`")
            }
            Self::InvalidName { raw_name } => write!(f, "`{raw_name}` cannot be a name"),
            Self::UndefinedName { undefined_name } => write!(f, "`{undefined_name}` is not defined"),
            Self::InvalidPoint => f.write_str("this is not a point on the table"),
            Self::PointOutOfRange { point } => write!(f, "the point {point} is far off the table"),
            Self::NumberOutOfRange { field_name, actual_value, allowed_range } => {
                write!(
                    f,
                    "`{field_name}` is {actual_value}, but must be {} to {}",
                    allowed_range.start(),
                    allowed_range.end()
                )
            }
            Self::LengthOutOfRange { field_name, actual_length, allowed_range } => {
                let [actual_inches, min_inches, max_inches] =
                    [*actual_length, *allowed_range.start(), *allowed_range.end()].map(InchesDisplay);
                write!(
                    f,
                    "`{field_name}` is {actual_inches}, but must be {min_inches} to {max_inches} inches"
                )
            }
            Self::InvalidTypeOrWeaponDefinition { definition_name, cause } => write!(f, "`{definition_name}`: {cause}"),
            Self::TooManyDefinitions { max_definition_count } => {
                write!(f, "there are more than the limit of {max_definition_count} of these")
            }
            Self::TooManyTerrainFeatures { max_feature_count } => {
                write!(f, "there are more than the limit of {max_feature_count} features")
            }
            Self::FeatureOffTable { feature_name, table_size } => {
                let [table_width, table_depth] = [table_size.x, table_size.y].map(InchesDisplay);
                write!(
                    f,
                    "`{feature_name}` runs off the table, which is {table_width} by {table_depth} inches"
                )
            }
            Self::FeatureTooThin { feature_name } => write!(
                f,
                "`{feature_name}` is too thin: `from` and `to` are the ends of a wall or hedge, and \
                 opposite corners of anything else"
            ),
            Self::MissingPieceType { piece_name, .. } => write!(f, "`{piece_name}` has no `type`"),
            Self::EditChangesScenario => f.write_str("an edit can change only the position"),
            Self::InvalidSimulationStartPosition { cause } => {
                write!(f, "the position does not fit the rules: {cause}")
            }
            Self::IllegalOrders { cause } => cause.kind.fmt(f),
            Self::ArmyImportUnsupported => f.write_str("these rules have no armies"),
            Self::ArmyTooLarge { side, max_piece_count } => {
                write!(f, "{side}'s army is past the limit of {max_piece_count}")
            }
            Self::NoRoomToDeploy { side, piece_name } => write!(
                f,
                "there is no room for {side}'s `{piece_name}`. Ask for fewer with `--reinforcements`, or \
                 give the scenario more ground to deploy on"
            ),
            Self::ConflictingDefinitions { definition_name } => write!(
                f,
                "the armies have different figures for `{definition_name}`. Define it in the scenario, and \
                 that will hold for both"
            ),
        }
    }
}

impl DomainErrorKind for RulesError {
    fn get_hint(&self) -> Option<String> {
        let hint = match self {
            Self::MissingRuleSet => "Add a `rules:` line; `turnseal rules` lists the names.",
            Self::CardSlotUnknown { .. } => {
                "Write the slot from your private view instead, such as `slot 3.17`. The referee accepts either."
            }
            Self::RuleSetMismatch { .. } => "Leave out `--rules`.",
            Self::InvalidName { .. } => {
                "A name has up to 24 letters (a to z), digits and hyphens, and starts with a letter."
            }
            Self::InvalidPoint => {
                "Write inches east and north of the south-west corner, as in `[12, 20.5]`."
            }
            Self::MissingPieceType { example_type, .. } => {
                return Some(format!("Write `{{type: {example_type}, at: [12, 3]}}`."));
            }
            Self::EditChangesScenario => {
                "Leave the rest of the scenario as it was, or leave all of it out."
            }
            _ => return None,
        };
        Some(hint.into())
    }
}

impl ValueSyntaxHint {
    pub fn get_hint_text(self) -> &'static str {
        match self {
            Self::TerrainFeature => "Write `{type: woods, from: [2, 14], to: [8, 22]}`.",
            Self::SaveThreshold => "Write a save from `2+` to `6+`, or `none`.",
        }
    }
}
