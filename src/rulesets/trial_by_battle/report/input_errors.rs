//! The messages and hints for invalid scenarios, and for orders that cannot be parsed.

use std::fmt;

use crate::input::{DomainErrorKind, Keyword};
use crate::rulesets::trial_by_battle::model::{
    OrderSyntaxError, RosterError, ScenarioConfigError, SyntaxHint,
};

impl fmt::Display for OrderSyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::IncompleteAlternative => {
                "an alternative needs an order before it and one after it"
            }
            Self::MultipleAlternatives => "an order has only one alternative",
            Self::FacingBeforeMove => "a facing is how a move ends, but here it comes first",
            Self::DuplicateOrderClause => "a unit has one move, one facing and one shot in a turn",
            Self::AmbiguousTurnAndMoveOrder => "this turn could come before the move, or after it",
            Self::MissingTurnAngle { raw_direction, .. } => {
                return write!(
                    f,
                    "`{raw_direction}` does not say how far to turn: 45, 90, 135 or 180 degrees"
                );
            }
            Self::AdvanceToPoint => "an advance takes one length",
            Self::AmbiguousDecimalComma => {
                "this comma could mark a fraction, or separate two coordinates"
            }
            Self::MoveIntoUnit => "a unit cannot move into another",
        })
    }
}

impl DomainErrorKind for OrderSyntaxError {
    fn get_hint(&self) -> Option<String> {
        let hint = match self {
            Self::IncompleteAlternative | Self::DuplicateOrderClause => return None,
            Self::MultipleAlternatives => "Keep the first two.",
            Self::FacingBeforeMove => "To turn and then go straight, write `move north-east 4`.",
            Self::AmbiguousTurnAndMoveOrder => {
                "Use compass points: `move north-west 4` turns and goes, and `advance 4, face \
                 north-west` goes and turns."
            }
            Self::MissingTurnAngle { facing_after_45, facing_after_90, .. } => {
                return Some(format!(
                    "Write `face {}` for 45 degrees, or `face {}` for 90.",
                    facing_after_45.name(),
                    facing_after_90.name()
                ));
            }
            Self::AdvanceToPoint => {
                "Write a fraction as in `advance 4.5`, and a point as in `go to 12 20`."
            }
            Self::AmbiguousDecimalComma => "Write `advance 4.5`, or `go to 4 5`.",
            Self::MoveIntoUnit => "Write `move toward NAME` or `charge NAME`.",
        };
        Some(hint.into())
    }

    fn get_broken_rule_id(&self) -> Option<&'static str> {
        matches!(self, Self::MissingTurnAngle { .. }).then_some("BQ4")
    }
}

impl SyntaxHint {
    pub fn get_text(self) -> &'static str {
        match self {
            Self::ScenarioDefenceEntry => "Write `{type: stakes, side: blue, at: [12, 28]}`.",
            Self::Order => {
                "Orders read `advance 4`, `move toward NAME`, `go to 12 20.5, face north-east`, \
                 `charge NAME`, `shoot NAME else nearest`, `hold fire` or, for the General, \
                 `join NAME`."
            }
            Self::UnitOrderEntry => "Write a unit's name, a colon and its order.",
        }
    }
}

impl fmt::Display for ScenarioConfigError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InvalidHitDie { raw_notation } => {
                write!(f, "`{raw_notation}` is not one die and a modifier")
            }
            Self::IncompleteUnitType => f.write_str(
                "it is new, so it needs `like`, or else its own `move`, `melee` and the rest",
            ),
            Self::ShootModifierWithoutRange => f.write_str("a type that shoots needs a `range`"),
            Self::RangeWithoutShootModifier => f.write_str("it has a `range`, but no `shoot`"),
            Self::MissingGeneralType => f.write_str("the type `general` is missing"),
            Self::UnknownUnitType { type_name } => write!(f, "`{type_name}` is not a type"),
            Self::ObjectiveNotInTerrain { objective_name } => {
                write!(f, "`{objective_name}` is not in `terrain`")
            }
            Self::TooManyTerrainPatches { max_patch_count } => write!(
                f,
                "roads and crossings cut the terrain into more than the limit of {max_patch_count} pieces"
            ),
        }
    }
}

impl DomainErrorKind for ScenarioConfigError {
    fn get_hint(&self) -> Option<String> {
        matches!(self, Self::InvalidHitDie { .. })
            .then(|| "Write `1d6`, `1d6+1`, `1d6-2` or `none`.".into())
    }
}

impl fmt::Display for RosterError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooManyPieces { side, max_piece_count } => {
                write!(f, "{side} has more than the limit of {max_piece_count} units or defences")
            }
            Self::MultipleGenerals { side } => write!(f, "{side} has two Generals"),
            Self::NoUnits { side } => write!(f, "{side} has no units"),
            Self::DuplicateName { piece_name, .. } => write!(
                f,
                "`{piece_name}` names two things. Every unit, defence and feature needs a name of its \
                 own, and only a General is `general`"
            ),
            Self::NameResemblesMapLabel { label_like_name: piece_name, .. } => write!(
                f,
                "`{piece_name}` would be taken for one of the map's labels; choose another name"
            ),
            Self::InvalidUnit { unit_name, .. } => {
                write!(
                    f,
                    "`{unit_name}` cannot have that type, stamina, `arrives`, `fights` or `with`"
                )
            }
            Self::UnsortedUnits => f.write_str("`units` must list Red's before Blue's"),
            Self::CurrentRoundPastLimit { round_number, round_limit } => {
                write!(f, "round {round_number} is past the `round-limit` of {round_limit}")
            }
        }
    }
}

impl DomainErrorKind for RosterError {}
