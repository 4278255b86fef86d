//! Describes a side's orders, and the standing orders that they leave in force.

use crate::document::{Document, format_list};
use crate::rules::{OrdersDisplayStage, SideColor};
use crate::rulesets::skirmish::model::{ActivationQueueEntry, FigurePlanAssignment, Orders, State};
use crate::rulesets::skirmish::syntax::{format_plan, yaml};

pub fn describe_orders(
    state: &State,
    side: SideColor,
    orders: &Orders,
    submission_stage: OrdersDisplayStage,
) -> Document {
    let are_orders_final = submission_stage == OrdersDisplayStage::PostedBeforeRoll;
    let queue_line = (!orders.activation_queue.is_empty()).then(|| {
        let describe_queue_entry =
            |activation_queue_entry: &ActivationQueueEntry| match activation_queue_entry
                .min_action_count
            {
                action_count @ 1.. if !are_orders_final => {
                    format!("{} (needs {action_count} actions)", activation_queue_entry.figure_name)
                }
                _ => activation_queue_entry.to_string(),
            };
        let queue_entry_texts: Vec<_> =
            orders.activation_queue.iter().map(describe_queue_entry).collect();
        format!(
            "{}: {}",
            if are_orders_final { "Queue" } else { "Activation order" },
            queue_entry_texts.join(", ")
        )
    });
    let change_lines = describe_standing_orders(orders)
        .map(|standing_order_text| format!("From now on, {standing_order_text}"));
    let mut order_lines: Vec<_> = queue_line
        .into_iter()
        .chain(describe_plans(&orders.current_round_plans))
        .chain(change_lines)
        .collect();
    let mut orders_document = Document::default();
    if !are_orders_final {
        let unchanged_standing_orders = collect_unchanged_standing_orders(state, side, orders);
        order_lines.extend(
            describe_standing_orders(&unchanged_standing_orders)
                .map(|standing_order_text| format!("Standing: {standing_order_text}")),
        );
        if order_lines.is_empty() {
            order_lines.push("none, so each figure decides for himself".into());
        }
    } else if order_lines.is_empty() {
        orders_document.add_text(
            "No new orders: figures follow their standing plans, or their own judgement.",
        );
    }
    orders_document.add_list("Plans:", order_lines);
    orders_document
}

/// Returns the standing orders and plans of `side` in `state` that `orders` do not change.
fn collect_unchanged_standing_orders(state: &State, side: SideColor, orders: &Orders) -> Orders {
    let (mut standing_orders, standing_order_changes) =
        (state.band_state_by_side[side].standing_orders.clone(), &orders.standing_orders_change);
    standing_orders.challenge_answer.take_if(|_| standing_order_changes.challenge_answer.is_some());
    standing_orders.peace_answer.take_if(|_| standing_order_changes.peace_answer.is_some());
    standing_orders
        .prayer_reroll_triggers
        .take_if(|_| standing_order_changes.prayer_reroll_triggers.is_some());
    standing_orders.activation_queue.take_if(|_| standing_order_changes.activation_queue.is_some());
    let standing_plans = state
        .iter_side_figures_not_lost(side)
        .filter(|side_figure| {
            !side_figure.standing_plan.is_empty()
                && orders
                    .standing_plans
                    .iter()
                    .all(|plan_assignment| plan_assignment.figure_name != side_figure.name)
        })
        .map(|figure| FigurePlanAssignment {
            figure_name: figure.name,
            plan: figure.standing_plan.clone(),
            line_number: 0,
        });
    Orders {
        standing_orders_change: standing_orders,
        standing_plans: standing_plans.collect(),
        ..Orders::default()
    }
}

fn describe_standing_orders(orders: &Orders) -> impl Iterator<Item = String> {
    let key_values = yaml::list_standing_order_key_values(orders).into_iter();
    key_values
        .map(|(order_key, order_value)| format!("{order_key}: {order_value}"))
        .chain(describe_plans(&orders.standing_plans))
}

/// Consecutive figures with the same plan share a line.
fn describe_plans(plan_assignments: &[FigurePlanAssignment]) -> impl Iterator<Item = String> {
    let same_plan_groups = plan_assignments.chunk_by(|previous_assignment, next_assignment| {
        previous_assignment.plan == next_assignment.plan
    });
    same_plan_groups.map(|same_plan_assignments| {
        format!(
            "{}: {}",
            format_list(
                same_plan_assignments
                    .iter()
                    .map(|plan_assignment| plan_assignment.figure_name.to_string())
            ),
            format_plan(&same_plan_assignments[0].plan)
        )
    })
}
