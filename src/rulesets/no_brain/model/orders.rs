//! One turn's orders, before validation.

use serde::{Deserialize, Serialize};

use super::figures::FigureGroup;
use super::priority::HitPriorityList;
use super::square::Square;
use super::state::StandingOrders;
use crate::format::is_default;
use crate::input::keywords;

keywords! {
    /// The order in which squares fight, as the attacker sees the board (A21, AQ14).
    SweepDirection, "a direction" { LeftToRight = "left-to-right", RightToLeft = "right-to-left" }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Orders {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub advances: Vec<Advance>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attacks: Vec<Attack>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "standing")]
    pub standing_orders_change: StandingOrdersChange,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "sweep")]
    pub sweep_direction: SweepDirection,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    #[serde(rename = "from")]
    pub from_square: Square,
    #[serde(rename = "to")]
    pub to_square: Square,
    #[serde(
        default = "get_all_figures_selection",
        skip_serializing_if = "is_all_figures_selection"
    )]
    #[serde(rename = "with")]
    pub figures: FigureGroup,
    #[serde(skip)]
    pub line_number: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// Targets in order of preference.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "at")]
    pub target_squares: Vec<Square>,
    #[serde(rename = "from")]
    pub from_square: Square,
    /// Whether to roll no dice, instead of choosing a target, if `target_squares` has no enemy.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "hold")]
    pub disables_default_target: bool,
    #[serde(
        default = "get_all_figures_selection",
        skip_serializing_if = "is_all_figures_selection"
    )]
    #[serde(rename = "with")]
    pub figures: FigureGroup,
    #[serde(skip)]
    pub line_number: u32,
}

impl Attack {
    pub fn is_hold_only(&self) -> bool {
        self.disables_default_target && self.target_squares.is_empty()
    }
}

/// An order to move into a square that combat empties (A19).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advance {
    #[serde(rename = "from")]
    pub from_square: Square,
    /// The permitted destinations. If empty, any square is permitted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "into")]
    pub allowed_destination_squares: Vec<Square>,
    #[serde(
        default = "get_all_figures_selection",
        skip_serializing_if = "is_all_figures_selection"
    )]
    #[serde(rename = "with")]
    pub figures: FigureGroup,
    #[serde(skip)]
    pub line_number: u32,
}

/// An update to the standing orders. A field that is `None` keeps its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct StandingOrdersChange {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "chief-first-if-safe")]
    pub retreats_chief_if_safe: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "lose")]
    pub loss_priority: Option<HitPriorityList>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "retreat")]
    pub figure_retreat_priority: Option<HitPriorityList>,
}

impl StandingOrdersChange {
    pub fn apply_to(self, current_standing_orders: StandingOrders) -> StandingOrders {
        StandingOrders {
            retreats_chief_if_safe: self
                .retreats_chief_if_safe
                .unwrap_or(current_standing_orders.retreats_chief_if_safe),
            loss_priority: self.loss_priority.unwrap_or(current_standing_orders.loss_priority),
            figure_retreat_priority: self
                .figure_retreat_priority
                .unwrap_or(current_standing_orders.figure_retreat_priority),
        }
    }
}

fn get_all_figures_selection() -> FigureGroup {
    FigureGroup::ALL_FIGURES_SELECTION
}

fn is_all_figures_selection(figure_selection: &FigureGroup) -> bool {
    *figure_selection == FigureGroup::ALL_FIGURES_SELECTION
}
