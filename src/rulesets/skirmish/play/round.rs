//! The sequence of play (C4), at either pace: the bag, then Bravery, then the check for a winner.

use crate::input::Keyword;
use crate::rules::{BySide, Identifier, RollContext, RollSideAndPurpose, SideColor};
use crate::rulesets::skirmish::Skirmish;
use crate::rulesets::skirmish::model::{
    ActivationDie, Event, Figure, FigureId, Orders, Pace, PrayerTrigger, State, View,
};

/// The mutable state and dice source with which a round is resolved.
pub struct RoundResolver<'a, T> {
    pub rules: &'a Skirmish,
    pub state: &'a mut State,
    pub roll_context: &'a mut T,
}

impl<T: RollContext<Event>> RoundResolver<'_, T> {
    pub fn make_view(&self) -> View<'_> {
        self.rules.make_view(self.state)
    }

    pub fn get_figure_mut(&mut self, figure_id: FigureId) -> &mut Figure {
        &mut self.state.figures[figure_id]
    }

    pub fn get_figure_name(&self, figure_id: FigureId) -> Identifier {
        self.state.figures[figure_id].name
    }

    pub fn make_roll_purpose(
        &self,
        figure_id: FigureId,
        purpose_label: &'static str,
    ) -> RollSideAndPurpose {
        RollSideAndPurpose(Some(self.state.figures[figure_id].side.to_side_id()), purpose_label)
    }

    pub fn roll_d6(&mut self, figure_id: FigureId, purpose_label: &'static str) -> u8 {
        self.roll_context
            .roll_die_without_thresholds(6, self.make_roll_purpose(figure_id, purpose_label))
            as u8
    }

    /// Spends the side's prayer on a roll that has just failed for `figure_id`, if it has one and
    /// its standing orders name any of `applicable_triggers` (CQ49). Returns whether it was spent.
    pub fn try_spend_prayer(
        &mut self,
        figure_id: FigureId,
        applicable_triggers: &[PrayerTrigger],
    ) -> bool {
        let (side, figure_name) =
            (self.state.figures[figure_id].side, self.get_figure_name(figure_id));
        let band_state = &mut self.state.band_state_by_side[side];
        let should_spend = band_state.has_unspent_prayer_reroll
            && applicable_triggers.iter().any(|prayer_trigger| {
                band_state.standing_orders.get_prayer_reroll_triggers().contains(prayer_trigger)
            });
        if should_spend {
            band_state.has_unspent_prayer_reroll = false;
            self.roll_context.emit_event(Event::RerolledByPrayer {
                side,
                figure_name,
                reroll_trigger: applicable_triggers[0],
            });
        }
        should_spend
    }

    /// Applies standing orders, and resolves activations until a player must decide.
    pub fn play_orders_until_decision(&mut self, orders_by_side: BySide<Option<&Orders>>) {
        for &side in SideColor::ALL {
            orders_by_side[side]
                .into_iter()
                .for_each(|orders| self.store_standing_order_changes(side, orders));
        }
        let plans_cover_whole_round = self.rules.scenario_options.pace == Pace::Planned;
        let build_queues = |battle_view: View, activates_unlisted_figures| {
            let [red_queue, blue_queue] = [SideColor::Red, SideColor::Blue].map(|side| {
                battle_view.build_activation_queue(
                    side,
                    orders_by_side[side],
                    activates_unlisted_figures,
                )
            });
            BySide { red: red_queue, blue: blue_queue }
        };
        let mut activation_queues = build_queues(self.make_view(), true);

        while self.state.ending.is_none() {
            let Some(drawn_die) =
                self.state.drawn_die.take().or_else(|| self.draw_activation_die())
            else {
                self.end_round();
                if plans_cover_whole_round {
                    return;
                }
                // Orders never carry over into a round that their writer has not seen begin.
                return self.draw_opening_activation_die();
            };
            let side_orders = orders_by_side[drawn_die.side];
            let Some(figure_id) =
                self.make_view().select_next_figure(drawn_die, &activation_queues[drawn_die.side])
            else {
                self.state.drawn_die = Some(drawn_die);
                return;
            };
            let ordered_plan_assignment = side_orders.and_then(|orders| {
                orders.current_round_plans.iter().find(|plan_assignment| {
                    plan_assignment.figure_name == self.get_figure_name(figure_id)
                })
            });
            match ordered_plan_assignment {
                Some(ordered_plan_assignment) => self.activate_figure(
                    figure_id,
                    drawn_die.action_roll,
                    &ordered_plan_assignment.plan,
                ),
                None => self.activate_figure(
                    figure_id,
                    drawn_die.action_roll,
                    &self.state.figures[figure_id].standing_plan.clone(),
                ),
            }
            if !plans_cover_whole_round {
                activation_queues = build_queues(self.make_view(), false);
            }
        }
    }

    /// At the activation pace, draws the die that the first order of a round is for.
    pub fn draw_opening_activation_die(&mut self) {
        if self.rules.scenario_options.pace == Pace::Activation
            && self.state.ending.is_none()
            && self.state.drawn_die.is_none()
        {
            self.state.drawn_die = self.draw_activation_die();
        }
    }

    fn store_standing_order_changes(&mut self, side: SideColor, submitted_orders: &Orders) {
        self.state.band_state_by_side[side]
            .standing_orders
            .apply_changes(&submitted_orders.standing_orders_change);
        for figure in &mut self.state.figures {
            let matching_follow_up_order = [
                (&submitted_orders.follow_up_figure_names, true),
                (&submitted_orders.break_off_figure_names, false),
            ]
            .into_iter()
            .find(|(figure_names, _)| figure_names.contains(&figure.name));
            figure.follows_up_after_win = matching_follow_up_order
                .map(|(_, follows_up_after_win)| follows_up_after_win)
                .or(figure.follows_up_after_win);
            if let Some(plan_assignment) = submitted_orders
                .standing_plans
                .iter()
                .find(|plan_assignment| plan_assignment.figure_name == figure.name)
            {
                figure.standing_plan.clone_from(&plan_assignment.plan);
            }
        }
    }

    /// Draws a die, whose colour selects the next side, and rolls it as a d3 (C5 to C7).
    fn draw_activation_die(&mut self) -> Option<ActivationDie> {
        let [red_bag_dice_count, blue_bag_dice_count] = [SideColor::Red, SideColor::Blue]
            .map(|side| self.state.iter_unactivated_figures(side).count() as u32);
        let side = match (red_bag_dice_count, blue_bag_dice_count) {
            (0, 0) => return None,
            (_, 0) => SideColor::Red,
            (0, _) => SideColor::Blue,
            _ if self.roll_context.roll_die_without_thresholds(
                red_bag_dice_count + blue_bag_dice_count,
                RollSideAndPurpose(None, "bag"),
            ) <= red_bag_dice_count =>
            {
                SideColor::Red
            }
            _ => SideColor::Blue,
        };
        let action_roll = self
            .roll_context
            .roll_die_without_thresholds(6, RollSideAndPurpose(Some(side.to_side_id()), "actions"))
            .div_ceil(2) as u8;
        self.roll_context.emit_event(Event::DieDrawn {
            side,
            red_bag_dice_count,
            blue_bag_dice_count,
            action_roll,
        });
        Some(ActivationDie { action_roll, side })
    }
}
