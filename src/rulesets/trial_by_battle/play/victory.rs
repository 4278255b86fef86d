//! How a battle ends (BQ19).

use std::cmp::Ordering;

use crate::rules::{Identifier, PieceCounts, SideColor};
use crate::rulesets::trial_by_battle::model::View;

#[derive(Clone, Copy, PartialEq)]
pub enum BattleOutcome {
    /// This side's enemy has lost too many units.
    WonByRout(SideColor),
    /// After the last round, this side holds more objectives.
    WonOnObjectives(SideColor),
    /// After the last round, objectives are tied and this side has lost fewer units.
    WonOnLosses(SideColor),
    Draw,
}

impl BattleOutcome {
    pub fn get_winner(self) -> Option<SideColor> {
        match self {
            Self::WonByRout(winning_side)
            | Self::WonOnObjectives(winning_side)
            | Self::WonOnLosses(winning_side) => Some(winning_side),
            Self::Draw => None,
        }
    }
}

impl View<'_> {
    /// Counts the remaining and lost units of `side`, excluding its General.
    pub fn count_remaining_and_lost(self, side: SideColor) -> PieceCounts {
        let side_units =
            self.state.units.iter().filter(|candidate_unit| {
                candidate_unit.side == side && !candidate_unit.is_general()
            });
        side_units.fold(
            PieceCounts::default(),
            |PieceCounts { remaining_count, lost_count }, troop_unit| PieceCounts {
                remaining_count: remaining_count + u32::from(!troop_unit.is_lost),
                lost_count: lost_count + u32::from(troop_unit.is_lost),
            },
        )
    }

    /// Returns the number of lost units at which `side` is beaten.
    pub fn get_defeat_loss_count(self, side: SideColor) -> u32 {
        self.count_remaining_and_lost(side).get_total_count()
            * self.rules.scenario_options.break_point
            / 100
            + 1
    }

    /// Returns the side that has a unit on `objective_name`, if the other has none there.
    pub fn find_objective_holder(self, objective_name: Identifier) -> Option<SideColor> {
        let objective_shape = self
            .rules
            .terrain_features
            .iter()
            .find(|terrain_feature| terrain_feature.name == objective_name)?
            .compute_shape();
        let mut occupying_sides = self
            .state
            .iter_troops()
            .filter(|&(unit_index, _)| self.get_base_shape(unit_index).overlaps(&objective_shape))
            .map(|(_, occupying_unit)| occupying_unit.side);
        occupying_sides.next().filter(|&first_side| occupying_sides.all(|side| side == first_side))
    }

    pub fn get_outcome(self) -> Option<BattleOutcome> {
        let find_leading_side =
            |get_score: &dyn Fn(SideColor) -> u32| match get_score(SideColor::Red)
                .cmp(&get_score(SideColor::Blue))
            {
                Ordering::Greater => Some(SideColor::Red),
                Ordering::Less => Some(SideColor::Blue),
                Ordering::Equal => None,
            };
        let is_beaten = |side| {
            self.count_remaining_and_lost(side).lost_count >= self.get_defeat_loss_count(side)
        };
        if is_beaten(SideColor::Red) || is_beaten(SideColor::Blue) {
            return Some(
                find_leading_side(&|side| is_beaten(side.get_enemy()).into())
                    .map_or(BattleOutcome::Draw, BattleOutcome::WonByRout),
            );
        }
        (self.state.round_number > self.rules.scenario_options.round_limit).then(|| {
            let count_held_objectives = |side| {
                self.rules
                    .objective_names
                    .iter()
                    .filter(|&&objective_name| {
                        self.find_objective_holder(objective_name) == Some(side)
                    })
                    .count() as u32
            };
            let decide_by_losses = || {
                find_leading_side(&|side| {
                    self.count_remaining_and_lost(side.get_enemy()).lost_count
                })
                .map(BattleOutcome::WonOnLosses)
            };
            find_leading_side(&count_held_objectives)
                .map(BattleOutcome::WonOnObjectives)
                .or_else(decide_by_losses)
                .unwrap_or(BattleOutcome::Draw)
        })
    }
}
