//! Describes a side's orders.

use crate::document::{Document, format_list};
use crate::input::Keyword;
use crate::rules::{OrdersDisplayStage, SideDisplayNames, format_position, round_up_to_tenth_inch};
use crate::rulesets::trial_by_battle::model::{BaseFace, MoveOrder, SlowdownCause, State};
use crate::rulesets::trial_by_battle::play::{
    MoveKind, PlannedMove, ResolvedMove, ValidatedTurnPlan,
};

pub fn describe_side_turn_plan(
    side_turn_plan: &ValidatedTurnPlan,
    side_names: &SideDisplayNames,
    orders_display_stage: OrdersDisplayStage,
) -> Document {
    let mut order_descriptions: Vec<_> = side_turn_plan
        .planned_moves
        .iter()
        .filter_map(|planned_move| {
            describe_order(&side_turn_plan.state_after_moves, planned_move, orders_display_stage)
        })
        .collect();
    order_descriptions.extend(
        side_turn_plan
            .general_refuge_unit_name
            .map(|refuge_name| format!("If overrun, the General flees to {refuge_name}")),
    );
    let mut plan_document = Document::default();
    if side_turn_plan.state_after_moves.is_deploying() {
        plan_document
            .add_text(format!("{} deploys, as the map shows.", side_names[side_turn_plan.side]));
    } else if order_descriptions.is_empty() {
        plan_document.add_text("Orders: every unit stands, and shoots or fights as it can.");
    }
    plan_document.add_list("Orders:", order_descriptions);
    plan_document
}

fn describe_order(
    state_after_moves: &State,
    PlannedMove {
        submitted_order: order,
        resolved_move,
        crossing_test_defence_name,
        former_host_name,
        obstacle_name,
        ..
    }: &PlannedMove,
    orders_display_stage: OrdersDisplayStage,
) -> Option<String> {
    let move_text = match (resolved_move, order.primary_action.move_order) {
        (Some(resolved_move), _) => Some(
            describe_move(state_after_moves, resolved_move, orders_display_stage)
                + &crossing_test_defence_name
                    .map(|defence_name| match orders_display_stage {
                        OrdersDisplayStage::PostedBeforeRoll => {
                            format!(", if it dares cross {defence_name}")
                        }
                        _ => format!(", if it passes a courage test to cross {defence_name}"),
                    })
                    .unwrap_or_default(),
        ),
        (None, Some(MoveOrder::Stand | MoveOrder::GeneralJoinUnit(_) | MoveOrder::ToPoint(_))) => {
            Some("stands".into())
        }
        (None, Some(move_order)) => {
            Some(format!("stands, as it can get no farther with `{move_order}`"))
        }
        (None, None) => order.primary_action.facing_target.map(|_| "stands".into()),
    };
    let fire_text =
        order.primary_action.fire_order.as_ref().map(|fire_order| format!("will {fire_order}"));
    let move_text = move_text.map(|move_text| {
        move_text
            + &obstacle_name
                .map(|obstacle_name| format!(" ({obstacle_name} is in the way)"))
                .unwrap_or_default()
    });
    let action_clauses_text = format_list(
        former_host_name
            .map(|host_name| format!("leaves {host_name}"))
            .into_iter()
            .chain(move_text)
            .chain(fire_text),
    );
    let alternative_text = order
        .alternative_action
        .as_ref()
        .map(|alternative_action| format!("; otherwise, {alternative_action}"))
        .unwrap_or_default();
    (!action_clauses_text.is_empty())
        .then(|| format!("{} {action_clauses_text}{alternative_text}", order.unit_name))
}

fn describe_move(
    state_after_moves: &State,
    resolved_move: &ResolvedMove,
    orders_display_stage: OrdersDisplayStage,
) -> String {
    let slowdown_cause_text =
        resolved_move.slowdown_cause.map(|slowdown_cause| match slowdown_cause {
            SlowdownCause::Terrain(feature_name) => feature_name.to_string(),
            _ => "turning".into(),
        });
    // The statement of fixed orders has the note before the destination, which it gives exactly.
    let (leading_note, trailing_note) = match (slowdown_cause_text, orders_display_stage) {
        (None, _) => Default::default(),
        (Some(cause_text), OrdersDisplayStage::PostedBeforeRoll) => {
            (format!(" at half pace for {cause_text}"), String::new())
        }
        (Some(cause_text), _) => (String::new(), format!(" (half speed: {cause_text})")),
    };
    let destination_text = match orders_display_stage {
        OrdersDisplayStage::PostedBeforeRoll => resolved_move.end_pose.position.to_string(),
        _ => format_position(resolved_move.end_pose.position),
    };
    let (distance_in_inches, facing_name) =
        (round_up_to_tenth_inch(resolved_move.distance), resolved_move.end_pose.facing.name());
    match resolved_move.kind {
        MoveKind::PlainMove if resolved_move.distance == 0 => {
            format!("turns to face {facing_name}")
        }
        MoveKind::PlainMove => format!(
            "moves {distance_in_inches}\"{leading_note} to {destination_text}{trailing_note}, facing {facing_name}"
        ),
        MoveKind::Charge(target_index) => {
            let charged_enemy = &state_after_moves.units[target_index];
            format!(
                "charges {distance_in_inches}\"{leading_note} into the {} of {}{trailing_note}",
                BaseFace::from_attack(charged_enemy.facing, resolved_move.end_pose.facing).name(),
                charged_enemy.name
            )
        }
        MoveKind::TurnToAttacker { attacker_index, .. } => {
            format!("turns to face {}", state_after_moves.units[attacker_index].name)
        }
        MoveKind::GeneralJoinUnit(host_index) => {
            format!("joins {}", state_after_moves.units[host_index].name)
        }
    }
}
