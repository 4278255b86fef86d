//! The choices on the order page while a side deploys.

use crate::document::AnnotationKind;
use crate::document::order_menu::{MenuChoice, MenuPiece, SelectableMapArea, TapTarget};
use crate::input::Keyword;
use crate::rules::{Bounds, Facing, Identifier, Point, SideColor};
use crate::rulesets::trial_by_battle::model::{
    MoveOrder, MoveTarget, Order, Orders, Pose, State, UnitAction, UnitIndex, View,
};

const PLACEMENT_TAP_INSTRUCTION: &str = "Tap the shaded ground to place its centre there.";

/// Returns half the size of `bounds`, rounded up.
pub fn get_bounds_half_size(Bounds { min_corner, max_corner }: Bounds) -> [i32; 2] {
    <[i32; 2]>::from(max_corner - min_corner).map(|axis_extent| (axis_extent + 1) / 2)
}

/// Returns the side's units at `unit_indices`, and its defences.
pub fn list_deployment_pieces(
    battle_view: View,
    side: SideColor,
    unit_indices: Vec<UnitIndex>,
) -> Vec<MenuPiece> {
    let mut menu_pieces = Vec::new();
    for &unit_index in &unit_indices {
        let (deploying_unit, mut single_unit_state) =
            (battle_view.get_unit(unit_index), battle_view.state.clone());
        // The page keeps friends apart by their footprints, wherever they are placed.
        unit_indices.iter().for_each(|&other_index| {
            single_unit_state.units[other_index].is_lost = other_index != unit_index
        });
        let get_half_footprint = |facing| {
            (!deploying_unit.is_general()).then(|| {
                get_bounds_half_size(
                    battle_view
                        .get_base_shape_at(unit_index, Pose { facing, ..deploying_unit.get_pose() })
                        .bounds,
                )
            })
        };
        let can_place_unit = |trial_state: &State, pose| {
            battle_view.rules.make_view(trial_state).check_unit_fits(unit_index, pose).is_ok()
        };
        let mut menu_piece = MenuPiece {
            description: battle_view.describe_unit_state(unit_index),
            tap_box_half_size: get_half_footprint(deploying_unit.facing).unwrap_or_default(),
            footprint_half_size: get_half_footprint(deploying_unit.facing),
            ..create_placeable_piece(
                battle_view,
                &single_unit_state,
                (side, deploying_unit.name, deploying_unit.get_pose()),
                !deploying_unit.is_general(),
                get_half_footprint,
                can_place_unit,
            )
        };
        let can_general_join = |host_name| {
            let general_join_action = UnitAction {
                move_order: Some(MoveOrder::GeneralJoinUnit(host_name)),
                ..UnitAction::default()
            };
            let trial_join_orders = Orders {
                general_refuge_unit_name: None,
                unit_orders: vec![Order::from_action(deploying_unit.name, general_join_action)],
            };
            deploying_unit.is_general()
                && battle_view
                    .rules
                    .build_validated_plan(battle_view.state, side, &trial_join_orders)
                    .is_ok()
        };
        let general_join_menu_choices = battle_view
            .state
            .iter_side_troops(side)
            .filter(|(_, host_unit)| can_general_join(host_unit.name))
            .map(|(_, host_unit)| MenuChoice {
                tap_target: Some(TapTarget::Piece { piece_name: host_unit.name.to_string() }),
                ..MenuChoice::new(
                    "units",
                    "place",
                    format!("Join {}", host_unit.name),
                    MoveOrder::GeneralJoinUnit(host_unit.name),
                )
            });
        menu_piece.add_titled_choices("Join", general_join_menu_choices);
        // Joining is the General's usual order, and so it is what a tap on a unit means.
        menu_piece.choice_groups.sort_by_key(|choice_group| choice_group.title != "Join");
        menu_pieces.push(menu_piece);
    }
    for (defence_index, defence) in
        battle_view.state.defences.iter().enumerate().filter(|(_, defence)| defence.side == side)
    {
        let is_defence_within_table = |trial_state: &State, _| {
            trial_state.defences[defence_index]
                .get_shape()
                .bounds
                .is_inside(battle_view.rules.get_table_bounds())
        };
        let defence_pose = Pose { position: defence.position, facing: defence.facing };
        menu_pieces.push(MenuPiece {
            description: defence.defence_kind.name().into(),
            ..create_placeable_piece(
                battle_view,
                battle_view.state,
                (side, defence.name, defence_pose),
                !defence.is_area_defence(),
                |_| None,
                is_defence_within_table,
            )
        });
    }
    menu_pieces
}

/// Creates a piece with a group for each facing, its present one first. `is_valid_placement` gets a copy
/// of `state` with the piece at a pose inside its zone.
fn create_placeable_piece(
    battle_view: View,
    state: &State,
    (side, piece_name, start_pose): (SideColor, Identifier, Pose),
    has_front: bool,
    get_half_footprint: impl Fn(Facing) -> Option<[i32; 2]>,
    is_valid_placement: impl Fn(&State, Pose) -> bool,
) -> MenuPiece {
    let mut menu_piece = MenuPiece {
        name: piece_name.to_string(),
        position: Some(start_pose.position.into()),
        ..MenuPiece::default()
    };
    let (Bounds { min_corner, max_corner }, mut trial_state) =
        (battle_view.rules.get_deployment_zone(side, true), state.clone());
    let other_facings =
        Facing::ALL.iter().copied().filter(|&facing| has_front && facing != start_pose.facing);
    for facing in [start_pose.facing].into_iter().chain(other_facings) {
        let is_legal_position = |[x, y]: [i32; 2]| {
            let candidate_point = Point { x, y };
            let trial_deployment_action = UnitAction {
                move_order: Some(MoveOrder::ToPoint(candidate_point)),
                facing_target: Some(MoveTarget::Direction(facing)),
                fire_order: None,
            };
            battle_view
                .rules
                .apply_deployment_order(
                    &mut trial_state,
                    side,
                    &Order::from_action(piece_name, trial_deployment_action),
                )
                .is_ok()
                && is_valid_placement(&trial_state, Pose { position: candidate_point, facing })
        };
        let placement_area = SelectableMapArea {
            rejects_unshaded_points: true,
            footprint_half_size: get_half_footprint(facing),
            ..SelectableMapArea::from_predicate(
                [min_corner.into(), max_corner.into()],
                PLACEMENT_TAP_INSTRUCTION,
                is_legal_position,
            )
        };
        let (group_title, order_text) = match has_front {
            true => (
                format!("Facing {}", facing.name()),
                format!("at {{point}}, face {}", facing.name()),
            ),
            false => ("Place".into(), "at {point}".into()),
        };
        let placement_choice =
            MenuChoice::new("units", "place", format!("Place {order_text}"), order_text)
                .with_arrow(AnnotationKind::Move, start_pose.position);
        menu_piece.add_titled_choices(
            group_title,
            (!placement_area.shaded_row_spans.is_empty())
                .then_some(MenuChoice { point_area: Some(placement_area), ..placement_choice }),
        );
    }
    menu_piece
}
