//! The messages of errors in scenarios and positions.

use std::fmt;

use crate::input::DomainErrorKind;
use crate::rulesets::skirmish::model::{FigureError, PositionError, ScenarioConfigError};

impl fmt::Display for ScenarioConfigError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InvalidModifier { modifier_text } => {
                write!(f, "`{modifier_text}` is not a whole number from -9 to +9")
            }
            Self::IncompleteFigureType => f.write_str("it is new, so it needs `like` or `move`"),
            Self::DiagonalWall { wall_name } => {
                write!(f, "`{wall_name}` is askew, and a wall runs north to south or east to west")
            }
        }
    }
}

impl DomainErrorKind for ScenarioConfigError {}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoFiguresOnTable => f.write_str("there is nobody on the table"),
            Self::InvalidFigureCount { side, max_figure_count } => {
                write!(f, "{side} must have 1 to {max_figure_count} figures (rule C1)")
            }
            Self::TwoLeaders { side } => write!(f, "{side} has two leaders (rule CQ30)"),
            Self::InvalidFigure { figure_name, figure_error, .. }
            | Self::InvalidImportedVeteran { veteran_name: figure_name, figure_error } => {
                write!(f, "`{figure_name}` {}", describe_figure_error(*figure_error))
            }
            Self::IllegalStandingOrders { order_diagnostic } => order_diagnostic.kind.fmt(f),
            Self::RoundOutOfRange { round_number } => {
                write!(f, "round {round_number} is not within the `round-limit`")
            }
            Self::UnsortedFigures => f.write_str("`figures` must list Red's before Blue's"),
            Self::InconsistentDrawnDie => f.write_str(
                "`drawn` is for the activation pace, where it must give the side of a figure that \
                 has not acted, and a roll of 1 to 3",
            ),
        }
    }
}

impl DomainErrorKind for PositionError {}

/// Returns the part of the message that follows the figure's name.
fn describe_figure_error(figure_error: FigureError) -> &'static str {
    match figure_error {
        FigureError::UndefinedTypeOrWeapon => "has a type or weapon that is not defined",
        FigureError::MountedWithoutHorse => "is mounted, but his type has no `ride`",
        FigureError::MissileAsMeleeWeapon => {
            "has a bow as his `weapon`, which is what he fights with. Make him an archer, or a \
             type with a `missile`"
        }
        FigureError::ReservedName => "is what orders call a whole side; choose another name",
        FigureError::DuplicateName => {
            "names two things. Every figure and feature needs a name of its own"
        }
        FigureError::OneSidedDuel => "has a duel, but no enemy has one with him",
        FigureError::ConflictingFlags => "cannot both duel and flee, or be both mounted and prone",
        FigureError::InPlayBeforeArrival => {
            "has yet to arrive, so cannot be dead, fleeing, in a duel or have acted"
        }
        FigureError::ImpassablePosition => {
            "is off the table, or in a wall or building. His base is an inch across, and `at` is \
             its centre"
        }
        FigureError::OverlapsFigure => "is less than an inch from another figure, centre to centre",
    }
}
