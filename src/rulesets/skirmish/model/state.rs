//! The position between two turns.

use serde::{Deserialize, Serialize};

use super::orders::{FigurePlan, StandingOrders};
use crate::format::is_default;
use crate::input::keywords;
use crate::rules::{BySide, Identifier, Length, Point, SideColor};

/// Per side (C1).
pub const MAX_FIGURES_PER_SIDE: usize = 12;

/// A figure's index in [`State::figures`].
pub type FigureId = usize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "bands")]
    pub band_state_by_side: BySide<BandState>,
    /// The pairs of knights that have used their one challenge (CQ44).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "challenges")]
    pub challenged_pairs: Vec<[Identifier; 2]>,
    /// At the activation pace, the die that waits for an order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "drawn")]
    pub drawn_die: Option<ActivationDie>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<BattleEnding>,
    /// Red's and then Blue's, including lost figures.
    pub figures: Vec<Figure>,
    #[serde(rename = "round")]
    pub round_number: u32,
}

/// The state of a side as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct BandState {
    #[serde(skip_serializing_if = "is_default")]
    pub offers_peace: bool,
    /// Whether the side has an unspent reroll from a priest (CQ49).
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "prayer")]
    pub has_unspent_prayer_reroll: bool,
    /// The positions of this round's casualties that trigger Bravery tests (C40).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "shocks")]
    pub bravery_trigger_positions: Vec<Point>,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "standing")]
    pub standing_orders: StandingOrders,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActivationDie {
    /// The d3 (C7).
    #[serde(rename = "roll")]
    pub action_roll: u8,
    pub side: SideColor,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BattleEnding {
    /// This side's enemy is beaten (CQ36).
    Rout(SideColor),
    /// After the last round, this side has lost the smaller share.
    #[serde(rename = "ahead")]
    LowerLossRatio(SideColor),
    #[serde(rename = "level")]
    Draw,
    /// CQ50
    Peace,
}

keywords! {
    /// C3
    Health, "a state of health" { Unwounded = "whole", Light = "light", Serious = "serious", Dead = "dead" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Figure {
    /// Whether it has had its die this round (C15).
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "acted")]
    pub has_acted: bool,
    /// Present until it is on the table (CQ57). Its `position` is then its entry point.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "arrives")]
    pub arrival_round: Option<u32>,
    #[serde(rename = "at")]
    pub position: Point,
    /// A knight who has refused a challenge (C63).
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "disgraced")]
    pub is_disgraced: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "duel")]
    pub duel_opponent_name: Option<Identifier>,
    /// Off the table: lost, but not killed (CQ33).
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "fled")]
    pub has_fled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "fleeing")]
    pub is_fleeing: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "leader")]
    pub is_leader: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "mounted")]
    pub is_mounted: bool,
    /// The number of Move actions taken this round (CQ9).
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "moves")]
    pub round_move_action_count: u8,
    pub name: Identifier,
    /// The plan for any round that has no other.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "plan")]
    pub standing_plan: FigurePlan,
    /// Whether it follows up after a win. `None` until its owner sets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "presses")]
    pub follows_up_after_win: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "prone")]
    pub is_prone: bool,
    pub side: SideColor,
    #[serde(rename = "type")]
    pub type_name: Identifier,
    /// Overrides the weapon of its type.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "weapon")]
    pub weapon_override: Option<Identifier>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "wound")]
    pub health: Health,
}

impl Figure {
    /// Creates a figure that is unwounded, on foot and without orders.
    pub fn new(
        figure_name: Identifier,
        side: SideColor,
        type_name: Identifier,
        table_position: Point,
    ) -> Self {
        Self {
            has_acted: false,
            arrival_round: None,
            position: table_position,
            is_disgraced: false,
            duel_opponent_name: None,
            has_fled: false,
            is_fleeing: false,
            is_leader: false,
            is_mounted: false,
            round_move_action_count: 0,
            name: figure_name,
            standing_plan: FigurePlan::default(),
            follows_up_after_win: None,
            is_prone: false,
            side,
            type_name,
            weapon_override: None,
            health: Health::Unwounded,
        }
    }

    pub fn is_lost(&self) -> bool {
        self.has_fled | (self.health == Health::Dead)
    }

    pub fn is_on_table(&self) -> bool {
        !self.is_lost() & self.arrival_round.is_none()
    }

    /// Whether it is on the table, and neither prone nor fleeing.
    pub fn is_upright_and_not_fleeing(&self) -> bool {
        self.is_on_table() && !self.is_prone && !self.is_fleeing
    }

    /// Returns the maximum number of actions that its wounds allow (C37, C38).
    pub fn get_max_action_count(&self) -> u8 {
        [u8::MAX, 2, 1, 0][self.health as usize]
    }
}

impl State {
    pub fn find_figure_id(&self, figure_name: Identifier) -> Option<FigureId> {
        self.figures.iter().position(|candidate_figure| candidate_figure.name == figure_name)
    }

    pub fn iter_figures_on_table(&self) -> impl Iterator<Item = (FigureId, &Figure)> + Clone {
        self.figures
            .iter()
            .enumerate()
            .filter(|(_, candidate_figure)| candidate_figure.is_on_table())
    }

    pub fn iter_side_figures_on_table(
        &self,
        side: SideColor,
    ) -> impl Iterator<Item = (FigureId, &Figure)> + Clone {
        let all_figures_with_ids = self.figures.iter().enumerate();
        all_figures_with_ids.filter(move |(_, candidate_figure)| {
            candidate_figure.side == side && candidate_figure.is_on_table()
        })
    }

    /// The figures of `side` that are on the table, or have yet to arrive.
    pub fn iter_side_figures_not_lost(&self, side: SideColor) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(move |candidate_figure| {
            candidate_figure.side == side && !candidate_figure.is_lost()
        })
    }

    /// The figures present within `radius` of a point.
    pub fn iter_figures_near(
        &self,
        centre: Point,
        radius: Length,
    ) -> impl Iterator<Item = (FigureId, &Figure)> + Clone {
        let all_figures_with_ids = self.figures.iter().enumerate();
        all_figures_with_ids.filter(move |(_, candidate_figure)| {
            (candidate_figure.position - centre).is_no_longer_than(radius)
                && candidate_figure.is_on_table()
        })
    }

    /// The figures whose dice are still in the bag (C5, CQ4).
    pub fn iter_unactivated_figures(
        &self,
        side: SideColor,
    ) -> impl Iterator<Item = (FigureId, &Figure)> + Clone {
        self.iter_side_figures_on_table(side)
            .filter(|(_, unactivated_figure)| !unactivated_figure.has_acted)
    }

    pub fn count_dead(&self, side: SideColor) -> u32 {
        self.figures
            .iter()
            .filter(|candidate_figure| {
                candidate_figure.side == side && candidate_figure.health == Health::Dead
            })
            .count() as u32
    }
}
