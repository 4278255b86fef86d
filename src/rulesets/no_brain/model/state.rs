//! The position between two turns, and when it ends the game.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::figures::Figure;
use super::options::Options;
use super::priority::HitPriorityList;
use super::type_names::TypeNames;
use crate::format::is_default;
use crate::rules::{BySide, SideColor};

/// An army that has lost this many figures has lost the battle (A28).
pub const DEFEAT_LOSS_COUNT: u32 = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct State {
    /// The winner of this round's initiative.
    #[serde(rename = "first")]
    pub initiative_winner: SideColor,
    /// The number of figures that were killed or fled (AQ18).
    #[serde(rename = "lost")]
    pub loss_counts: BySide<u8>,
    /// The side to move.
    #[serde(rename = "next")]
    pub next_side: SideColor,
    pub round: u32,
    #[serde(rename = "squares", with = "super::stored_board")]
    pub board: Board,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "standing")]
    pub standing_orders: BySide<StandingOrders>,
}

/// How a side allocates hits during the enemy's turn (AQ12).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct StandingOrders {
    #[serde(rename = "chief-first-if-safe")]
    pub retreats_chief_if_safe: bool,
    #[serde(rename = "lose")]
    pub loss_priority: HitPriorityList,
    #[serde(rename = "retreat")]
    pub figure_retreat_priority: HitPriorityList,
}

impl StandingOrders {
    /// Returns the defaults, in which the types that `type_names` adds come just before the chief (AQ36).
    pub fn new(type_names: &TypeNames) -> Self {
        Self::with_scenario_added_kinds(&type_names.get_kinds()[Figure::BUILT_IN_KIND_COUNT..])
    }

    fn with_scenario_added_kinds(added_kinds: &[Figure]) -> Self {
        use Figure::{Cavalry, Chief, Huscarl, Melee, Projectile};
        let build_priority_list = |first_kinds: [Figure; 4]| {
            first_kinds.into_iter().chain(added_kinds.iter().copied()).chain([Chief]).collect()
        };
        Self {
            retreats_chief_if_safe: false,
            loss_priority: build_priority_list([Melee, Projectile, Cavalry, Huscarl]),
            figure_retreat_priority: build_priority_list([Projectile, Melee, Cavalry, Huscarl]),
        }
    }

    pub fn lists_every_figure_kind(&self, type_names: &TypeNames) -> bool {
        let kind_count = type_names.get_kinds().len();
        self.loss_priority.is_complete(kind_count)
            && self.figure_retreat_priority.is_complete(kind_count)
    }
}

impl Default for StandingOrders {
    fn default() -> Self {
        Self::with_scenario_added_kinds(&[])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EndCondition {
    /// This army's chief was killed or fled (A26, A27).
    ChiefLost(SideColor),
    /// This army has lost 16 figures (A28).
    ArmyBroken(SideColor),
    /// The last round is over, and this army has lost fewer figures (AQ23).
    RoundLimit(Option<SideColor>),
}

impl EndCondition {
    pub fn get_winner(self) -> Option<SideColor> {
        match self {
            Self::ChiefLost(losing_side) | Self::ArmyBroken(losing_side) => {
                Some(losing_side.get_enemy())
            }
            Self::RoundLimit(winning_side) => winning_side,
        }
    }
}

impl State {
    pub fn find_defeat_condition(&self, side: SideColor) -> Option<EndCondition> {
        if !self.board.find_chief_square(side).is_non_empty() {
            return Some(EndCondition::ChiefLost(side));
        }
        (u32::from(self.loss_counts[side]) >= DEFEAT_LOSS_COUNT)
            .then_some(EndCondition::ArmyBroken(side))
    }

    pub fn find_end_condition(&self, scenario_options: &Options) -> Option<EndCondition> {
        self.find_defeat_condition(SideColor::Red)
            .or_else(|| self.find_defeat_condition(SideColor::Blue))
            .or_else(|| {
                let has_fewer_losses =
                    |&side: &SideColor| self.loss_counts[side] < self.loss_counts[side.get_enemy()];
                let is_past_round_limit = self.round > scenario_options.round_limit;
                is_past_round_limit.then(|| {
                    EndCondition::RoundLimit(
                        [SideColor::Red, SideColor::Blue].into_iter().find(has_fewer_losses),
                    )
                })
            })
    }
}
