//! The events of a turn. An event's side is always the owner of the figures that it names.

use serde::{Deserialize, Serialize};

use super::figures::{Figure, FigureGroup};
use super::square::Square;
use crate::format::is_default;
use crate::rules::{ArmyRosterEvent, SideColor};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Event {
    #[serde(rename = "mustered")]
    RosterUpdated(ArmyRosterEvent),
    /// The shared pool was shuffled, and each army drew from it.
    #[serde(rename = "drawn")]
    ArmiesDrawn {
        #[serde(rename = "red")]
        red_figures: FigureGroup,
        #[serde(rename = "blue")]
        blue_figures: FigureGroup,
    },
    #[serde(rename = "deployed")]
    ArmyDeployed { side: SideColor },
    /// `initiative_winner` is `None` after a tie.
    #[serde(rename = "initiative")]
    InitiativeRolled {
        round: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "first")]
        initiative_winner: Option<SideColor>,
    },
    Moved {
        side: SideColor,
        #[serde(rename = "from")]
        from_square: Square,
        #[serde(rename = "to")]
        to_square: Square,
        #[serde(rename = "figures")]
        figure_group: FigureGroup,
    },
    Attacked {
        side: SideColor,
        #[serde(rename = "from")]
        from_square: Square,
        #[serde(rename = "at")]
        target_square: Square,
        #[serde(rename = "figures")]
        figure_group: FigureGroup,
        #[serde(rename = "kills")]
        kill_count: u32,
        #[serde(rename = "retreats")]
        retreat_count: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "instead-of")]
        vacant_first_target: Option<Square>,
    },
    /// A square that was ordered to attack rolled no dice, because it had no remaining target.
    #[serde(rename = "idle")]
    AttackSkipped {
        side: SideColor,
        #[serde(rename = "from")]
        from_square: Square,
        #[serde(rename = "at")]
        target_square: Square,
    },
    /// A figure was hit. If a die selected it, that die belongs to this event.
    #[serde(rename = "hit")]
    FigureHit {
        #[serde(rename = "side")]
        owner_side: SideColor,
        #[serde(rename = "at")]
        square: Square,
        #[serde(rename = "figure")]
        figure_kind: Figure,
        #[serde(rename = "fate")]
        outcome: HitOutcome,
    },
    Advanced {
        side: SideColor,
        #[serde(rename = "from")]
        from_square: Square,
        #[serde(rename = "to")]
        to_square: Square,
        #[serde(rename = "figures")]
        figure_group: FigureGroup,
        /// Whether the figures forfeited their attack dice to advance.
        #[serde(default, skip_serializing_if = "is_default")]
        #[serde(rename = "unrolled")]
        has_forfeited_attack: bool,
    },
}

/// The outcome for a figure that was hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HitOutcome {
    /// By a 6 (A17).
    Killed,
    /// It retreated two squares, to this one (A16).
    Retreated(Square),
    /// It retreated off the board (A24, AQ17).
    #[serde(rename = "fled")]
    FledOffBoard,
    /// Killed, because the enemy occupies this square of its retreat (A25, AQ16).
    #[serde(rename = "cut-off")]
    RetreatBlockedByEnemy(Square),
    /// Killed, as this square of its retreat is full (A23, AQ15).
    #[serde(rename = "crowded")]
    RetreatBlockedByFullSquare(Square),
    /// Killed, as this square of its retreat is blocked (AQ38).
    #[serde(rename = "blocked")]
    RetreatBlockedByTerrain(Square),
}
