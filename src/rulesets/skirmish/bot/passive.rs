//! A side that never moves: the strong bot's model of an enemy who has not advanced.

use crate::rules::SideColor;
use crate::rulesets::skirmish::model::{
    FigurePlanAssignment, Intention, Orders, PlanBranch, TargetPreferences, View,
};

impl View<'_> {
    /// Returns orders to rally, fight, shoot and pray on the spot.
    pub fn build_stationary_orders(self, side: SideColor) -> Orders {
        let build_assignment = |(figure_id, _)| {
            let stationary_intentions = [
                Intention::Rally,
                Intention::Fight(TargetPreferences::default()),
                Intention::Shoot(TargetPreferences::default()),
                Intention::Pray,
                Intention::Hold,
            ]
            .into_iter()
            .filter(|intention| self.find_unavailable_action(figure_id, intention).is_none())
            .collect();
            FigurePlanAssignment {
                figure_name: self.get_figure(figure_id).name,
                plan: vec![PlanBranch { min_action_count: 0, intentions: stationary_intentions }],
                line_number: 0,
            }
        };
        Orders {
            current_round_plans: self
                .state
                .iter_unactivated_figures(side)
                .map(build_assignment)
                .collect(),
            ..Orders::default()
        }
    }
}
