//! Trial by Battle's choices on the order page.
//!
//! Orders are carried out from the top, so those that are legal only as things now stand are
//! written first. The others go as far as they can, and are legal whatever precedes them.

use super::deployment_menu::{self, get_bounds_half_size};
use crate::document::order_menu::{
    CounterLimit, MenuChoice, MenuPiece, OrderMenu, OrderSection, SectionYamlLayout,
    SelectableMapArea, TapTarget,
};
use crate::document::{AnnotationKind, capitalize};
use crate::input::Keyword;
use crate::rules::{Bounds, Facing, INCH, Identifier, Length, Point, SideColor};
use crate::rulesets::trial_by_battle::model::{
    FireFallback, FireOrder, MoveOrder, MoveTarget, Order, Orders, UnitAction, UnitIndex, View,
};
use crate::rulesets::trial_by_battle::play::ValidatedTurnPlan;

const ORDER_SECTIONS: [OrderSection; 2] = [
    OrderSection { key: "units", yaml_layout: SectionYamlLayout::PieceMapping },
    OrderSection { key: "standing.refuge", yaml_layout: SectionYamlLayout::Scalar },
];
/// The General cannot ride once his unit has carried him (BQ17).
const GENERAL_OUTPUT_ORDER_RANK: u8 = 0;
const CHARGE_OR_PIVOT_OUTPUT_ORDER_RANK: u8 = 1;
const DEFAULT_OUTPUT_ORDER_RANK: u8 = 2;
/// Bases whose centres are farther apart cannot touch, however they turn.
const MAX_PIVOT_CONFLICT_DISTANCE: Length = 5 * INCH;

/// A charge or a turn on the spot, which another can make illegal.
struct ChargeOrPivotChoice {
    unit_index: UnitIndex,
    action: UnitAction,
    selection_counter_name: String,
}

struct MenuBuilder<'a> {
    view: View<'a>,
    side: SideColor,
    charge_and_pivot_choices: Vec<ChargeOrPivotChoice>,
    choice_combination_limits: Vec<CounterLimit>,
}

pub fn build_order_menu(battle_view: View, side: SideColor) -> OrderMenu {
    let mut menu_builder = MenuBuilder {
        view: battle_view,
        side,
        charge_and_pivot_choices: Vec::new(),
        choice_combination_limits: Vec::new(),
    };
    let unit_indices = (0..battle_view.state.units.len()).filter(|&unit_index| {
        battle_view.get_unit(unit_index).side == side
            && battle_view.get_unit(unit_index).is_on_table()
    });
    let mut menu_pieces: Vec<_> = match battle_view.state.is_deploying() {
        true => deployment_menu::list_deployment_pieces(battle_view, side, unit_indices.collect()),
        false => {
            unit_indices.map(|unit_index| menu_builder.create_unit_piece(unit_index)).collect()
        }
    };
    menu_builder.add_conflict_limits();
    menu_builder.choice_combination_limits.extend(
        battle_view.state.iter_side_troops(side.get_enemy()).map(|(_, enemy_unit)| {
            let attack_counter_names = ["charged", "targeted"]
                .map(|attack_participle| format!("{} {attack_participle}", enemy_unit.name));
            let conflict_message =
                format!("{} cannot be shot in a melee, so charge it or shoot it.", enemy_unit.name);
            CounterLimit {
                caps_counters_at_one: true,
                ..CounterLimit::new(attack_counter_names.into(), 1, conflict_message)
            }
        }),
    );
    let refuge_choices = battle_view.state.iter_side_troops(side).map(|(_, refuge_unit)| {
        MenuChoice::new(
            "standing.refuge",
            "refuge",
            format!("If overrun, the General flees to {}", refuge_unit.name),
            refuge_unit.name,
        )
    });
    let mut standing_orders_menu_entry =
        MenuPiece { name: "Standing orders".into(), ..MenuPiece::default() };
    let has_general = battle_view.state.units.iter().any(|unit_state| {
        unit_state.side == side && unit_state.is_general() && !unit_state.is_lost
    });
    standing_orders_menu_entry.add_titled_choices("Refuge", refuge_choices.filter(|_| has_general));
    menu_pieces.push(standing_orders_menu_entry);
    OrderMenu {
        sections: ORDER_SECTIONS.into(),
        pieces: menu_pieces,
        counter_limits: menu_builder.choice_combination_limits,
        ..OrderMenu::default()
    }
}

fn create_facing_action(facing_target: MoveTarget) -> UnitAction {
    UnitAction { facing_target: Some(facing_target), ..UnitAction::default() }
}

impl MenuBuilder<'_> {
    /// Returns the plan of `unit_action_pairs` in that order, if they are legal.
    fn try_plan_action_sequence(
        &self,
        unit_action_pairs: &[(UnitIndex, &UnitAction)],
    ) -> Option<ValidatedTurnPlan> {
        let create_order = |&(unit_index, action): &(UnitIndex, &UnitAction)| {
            Order::from_action(self.view.get_unit_name(unit_index), action.clone())
        };
        let orders = Orders {
            general_refuge_unit_name: None,
            unit_orders: unit_action_pairs.iter().map(create_order).collect(),
        };
        self.view.rules.build_validated_plan(self.view.state, self.side, &orders).ok()
    }

    /// Returns `action` as a choice with its arrow and odds, if it is legal by itself.
    fn create_choice(
        &self,
        unit_index: UnitIndex,
        exclusive_choice_key: &str,
        action: &UnitAction,
    ) -> Option<MenuChoice> {
        let (battle_view, turn_plan) =
            (self.view, self.try_plan_action_sequence(&[(unit_index, action)])?);
        let output_order_rank = if battle_view.get_unit(unit_index).is_general() {
            GENERAL_OUTPUT_ORDER_RANK
        } else {
            DEFAULT_OUTPUT_ORDER_RANK
        };
        let target_name = match (action.move_order, action.facing_target, &action.fire_order) {
            (
                Some(
                    MoveOrder::Charge(target_unit_name)
                    | MoveOrder::GeneralJoinUnit(target_unit_name),
                ),
                ..,
            )
            | (_, Some(MoveTarget::Named(target_unit_name)), _) => Some(target_unit_name),
            (.., fire_order) => {
                fire_order.as_ref().and_then(|fire_order| fire_order.target_names.first().copied())
            }
        };
        let mut menu_choice = MenuChoice {
            output_order_rank,
            tap_target: target_name.and_then(|target_name| self.find_unit_tap_target(target_name)),
            ..MenuChoice::new(
                "units",
                exclusive_choice_key,
                capitalize(&action.to_string()),
                action,
            )
        };
        let (end_position, mut odds_texts) =
            (turn_plan.state_after_moves.units[unit_index].position, Vec::new());
        odds_texts.extend(
            battle_view
                .rules
                .compute_crossing_odds(battle_view.state, &turn_plan)
                .iter()
                .map(ToString::to_string),
        );
        let is_attack =
            action.fire_order.is_some() || matches!(action.move_order, Some(MoveOrder::Charge(_)));
        if let Some((annotation, attack_description)) =
            is_attack.then(|| battle_view.rules.preview_attack(&turn_plan, unit_index)).flatten()
        {
            menu_choice.arrow = annotation
                .board_positions
                .last()
                .map(|&target_position| (annotation.kind, target_position));
            odds_texts.push(attack_description);
        } else if end_position != battle_view.get_unit(unit_index).position {
            menu_choice = menu_choice.with_arrow(AnnotationKind::Move, end_position);
        }
        Some(menu_choice.with_fixed_odds((!odds_texts.is_empty()).then(|| odds_texts.join(" "))))
    }

    fn find_unit_tap_target(&self, unit_name: Identifier) -> Option<TapTarget> {
        let (unit_index, tap_target_unit) =
            self.view.state.iter_troops().find(|(_, unit_state)| unit_state.name == unit_name)?;
        Some(TapTarget::Box {
            position: tap_target_unit.position.into(),
            half_size: get_bounds_half_size(self.view.get_base_shape(unit_index).bounds),
        })
    }

    fn create_charge_or_pivot_choice(
        &mut self,
        unit_index: UnitIndex,
        action: UnitAction,
    ) -> Option<MenuChoice> {
        let (menu_choice, selection_counter_name) = (
            self.create_choice(unit_index, "move", &action)?,
            self.charge_and_pivot_choices.len().to_string(),
        );
        self.charge_and_pivot_choices.push(ChargeOrPivotChoice {
            unit_index,
            action,
            selection_counter_name: selection_counter_name.clone(),
        });
        Some(
            MenuChoice {
                output_order_rank: menu_choice
                    .output_order_rank
                    .min(CHARGE_OR_PIVOT_OUTPUT_ORDER_RANK),
                ..menu_choice
            }
            .with_counter_change(selection_counter_name, 1),
        )
    }

    fn create_unit_piece(&mut self, unit_index: UnitIndex) -> MenuPiece {
        let (battle_view, unit_state) = (self.view, self.view.get_unit(unit_index));
        let mut menu_piece = MenuPiece {
            name: unit_state.name.to_string(),
            description: battle_view.describe_unit_state(unit_index),
            position: Some(unit_state.position.into()),
            tap_box_half_size: if unit_state.is_general() {
                [0; 2]
            } else {
                get_bounds_half_size(battle_view.get_base_shape(unit_index).bounds)
            },
            ..MenuPiece::default()
        };
        let all_enemy_troop_names: Vec<_> = battle_view
            .state
            .iter_side_troops(self.side.get_enemy())
            .map(|(_, enemy_unit)| enemy_unit.name)
            .collect();
        let plain_move_selected_counter_name = format!("{} plain move", unit_state.name);
        let create_charge_choice = |&enemy_name: &Identifier| {
            let charge_choice = self.create_charge_or_pivot_choice(
                unit_index,
                UnitAction::from_move(MoveOrder::Charge(enemy_name)),
            )?;
            Some(charge_choice.with_counter_change(format!("{enemy_name} charged"), 1))
        };
        menu_piece.add_titled_choices(
            "Charge",
            all_enemy_troop_names.iter().filter_map(create_charge_choice),
        );
        let plain_move_choices = self.list_plain_move_choices(unit_index).into_iter();
        menu_piece.add_titled_choices(
            "Move",
            plain_move_choices.map(|move_choice| {
                move_choice.with_counter_change(&plain_move_selected_counter_name, 1)
            }),
        );
        let facing_directions_or_attackers: Vec<_> = match battle_view.state.is_in_melee(unit_index)
        {
            true => battle_view
                .state
                .iter_attackers(unit_index)
                .map(|(_, attacking_unit)| MoveTarget::Named(attacking_unit.name))
                .collect(),
            false => Facing::ALL
                .iter()
                .copied()
                .filter(|&new_facing| new_facing != unit_state.facing)
                .map(MoveTarget::Direction)
                .collect(),
        };
        if unit_state.is_general() {
            let join_actions =
                battle_view.state.iter_side_troops(self.side).map(|(_, host_unit)| {
                    UnitAction::from_move(MoveOrder::GeneralJoinUnit(host_unit.name))
                });
            menu_piece.add_titled_choices(
                "Join",
                join_actions.filter_map(|action| self.create_choice(unit_index, "move", &action)),
            );
            return menu_piece;
        }
        let pivot_actions = facing_directions_or_attackers.into_iter().map(create_facing_action);
        menu_piece.add_titled_choices(
            "Turn",
            pivot_actions
                .filter_map(|action| self.create_charge_or_pivot_choice(unit_index, action)),
        );
        let move_selected_counter_name = format!("{} move", unit_state.name);
        for move_choice in
            menu_piece.choice_groups.iter_mut().flat_map(|choice_group| &mut choice_group.choices)
        {
            move_choice.counter_changes.push((move_selected_counter_name.clone(), 1));
        }
        menu_piece.add_titled_choices(
            "Final facing",
            Facing::ALL.iter().map(|&final_facing| MenuChoice {
                output_order_rank: DEFAULT_OUTPUT_ORDER_RANK + 1,
                enabling_counter_names: vec![plain_move_selected_counter_name.clone()],
                ..MenuChoice::new(
                    "units",
                    "facing",
                    format!("Then face {}", final_facing.name()),
                    create_facing_action(MoveTarget::Direction(final_facing)),
                )
            }),
        );
        menu_piece.add_titled_choices(
            "Shoot",
            self.list_fire_choices(unit_index, &all_enemy_troop_names, move_selected_counter_name),
        );
        menu_piece.add_titled_choices(
            "Stand",
            self.create_choice(unit_index, "move", &UnitAction::from_move(MoveOrder::Stand)),
        );
        // The first group decides what a tap on an enemy means.
        if battle_view.check_can_shoot(unit_index, false).is_ok()
            && battle_view.iter_shootable_targets(unit_index).next().is_some()
        {
            menu_piece.choice_groups.sort_by_key(|choice_group| choice_group.title != "Shoot");
        }
        menu_piece
    }

    /// Returns the moves that go as far as they can, toward a point or straight ahead or back.
    fn list_plain_move_choices(&self, unit_index: UnitIndex) -> Vec<MenuChoice> {
        let (battle_view, unit_position) = (self.view, self.view.get_unit(unit_index).position);
        let create_toward_action = |point| {
            UnitAction::from_move(MoveOrder::Toward {
                move_target: MoveTarget::Point(point),
                max_distance: None,
            })
        };
        let Some(point_choice) =
            self.create_choice(unit_index, "move", &create_toward_action(unit_position))
        else {
            return Vec::new();
        };
        let move_allowance = battle_view.get_unit_type(unit_index).move_allowance;
        let Bounds { min_corner, max_corner } = Bounds::from_centre(unit_position, move_allowance);
        let can_move_to_point = |[x, y]: [i32; 2]| {
            let destination_point = Point { x, y };
            (destination_point - unit_position).is_no_longer_than(move_allowance)
                && battle_view
                    .resolve_action(
                        unit_index,
                        &UnitAction::from_move(MoveOrder::ToPoint(destination_point)),
                    )
                    .is_ok()
        };
        let move_area_legend = "The shaded ground is in reach, as the other units now stand. Toward any other point, the unit goes as far as it can.";
        let point_choice = MenuChoice {
            label: "Move toward {point}".into(),
            order_text: "move toward {point}".into(),
            point_area: Some(SelectableMapArea::from_predicate(
                [min_corner.into(), max_corner.into()],
                move_area_legend,
                can_move_to_point,
            )),
            ..point_choice.with_arrow(AnnotationKind::Move, unit_position)
        };
        let advance_and_retire_choices = [MoveOrder::Advance(None), MoveOrder::Retire(None)]
            .into_iter()
            .filter_map(|move_order| {
                self.create_choice(unit_index, "move", &UnitAction::from_move(move_order))
            });
        [point_choice].into_iter().chain(advance_and_retire_choices).collect()
    }

    /// `move_selected_counter_name` is positive if the unit is to move or turn.
    fn list_fire_choices(
        &mut self,
        unit_index: UnitIndex,
        all_enemy_troop_names: &[Identifier],
        move_selected_counter_name: String,
    ) -> Vec<MenuChoice> {
        let battle_view = self.view;
        let create_fire_action = |target_names, fire_fallback| UnitAction {
            fire_order: Some(FireOrder { target_names, fallback: fire_fallback }),
            ..UnitAction::default()
        };
        let shoot_choice_counter_name = format!("{} shot", battle_view.get_unit_name(unit_index));
        let can_move_and_shoot = battle_view.check_can_shoot(unit_index, true).is_ok();
        if !can_move_and_shoot {
            self.choice_combination_limits.push(CounterLimit::new(
                vec![move_selected_counter_name.clone(), shoot_choice_counter_name.clone()],
                1,
                "This unit cannot both move and shoot.",
            ));
        }
        let create_shot_choice = |&enemy_name: &Identifier| {
            let create_choice_after_move = || {
                let (_, enemy_unit) =
                    battle_view.state.iter_troops().find(|&(enemy_index, enemy_unit)| {
                        enemy_unit.name == enemy_name && !battle_view.state.is_in_melee(enemy_index)
                    })?;
                let post_move_shot_choice = MenuChoice {
                    tap_target: self.find_unit_tap_target(enemy_name),
                    enabling_counter_names: vec![move_selected_counter_name.clone()],
                    ..MenuChoice::new("units", "fire", format!("Shoot {enemy_name}"), "")
                };
                let caveat = "Only if it is then in range, in sight and ahead.".into();
                can_move_and_shoot.then(|| {
                    post_move_shot_choice
                        .with_arrow(AnnotationKind::Shot, enemy_unit.position)
                        .with_fixed_odds(Some(caveat))
                })
            };
            let shot_choice = self
                .create_choice(unit_index, "fire", &create_fire_action(vec![enemy_name], None))
                .or_else(create_choice_after_move)?;
            // With a fallback the order stays legal if a friend moves into the line of fire.
            let order_text =
                create_fire_action(vec![enemy_name], Some(FireFallback::Nearest)).to_string();
            Some(
                MenuChoice {
                    order_text,
                    output_order_rank: DEFAULT_OUTPUT_ORDER_RANK + 2,
                    ..shot_choice
                }
                .with_counter_change(&shoot_choice_counter_name, 1)
                .with_counter_change(format!("{enemy_name} targeted"), 1),
            )
        };
        let hold_fire_choice = self
            .create_choice(
                unit_index,
                "fire",
                &create_fire_action(Vec::new(), Some(FireFallback::Hold)),
            )
            .filter(|_| battle_view.check_can_shoot(unit_index, false).is_ok())
            .map(|hold_choice| MenuChoice {
                output_order_rank: DEFAULT_OUTPUT_ORDER_RANK + 2,
                ..hold_choice
            });
        all_enemy_troop_names
            .iter()
            .filter_map(create_shot_choice)
            .chain(hold_fire_choice)
            .collect()
    }

    /// Adds a limit for each two charges or pivots that are illegal together, in either order.
    fn add_conflict_limits(&mut self) {
        let battle_view = self.view;
        for (move_index, first_move) in self.charge_and_pivot_choices.iter().enumerate() {
            for second_move in self.charge_and_pivot_choices[..move_index]
                .iter()
                .filter(|second_move| second_move.unit_index != first_move.unit_index)
            {
                let [first_unit, second_unit] = [first_move, second_move]
                    .map(|charge_or_pivot| battle_view.get_unit(charge_or_pivot.unit_index));
                let [first_action, second_action] = [first_move, second_move]
                    .map(|charge_or_pivot| (charge_or_pivot.unit_index, &charge_or_pivot.action));
                let is_conflict_possible =
                    first_move.action.move_order.or(second_move.action.move_order).is_some()
                        || (first_unit.position - second_unit.position)
                            .is_no_longer_than(MAX_PIVOT_CONFLICT_DISTANCE);
                if is_conflict_possible
                    && [[first_action, second_action], [second_action, first_action]].iter().any(
                        |action_sequence| self.try_plan_action_sequence(action_sequence).is_none(),
                    )
                {
                    let conflict_message = format!(
                        "{} and {} would be in each other's way.",
                        second_unit.name, first_unit.name
                    );
                    self.choice_combination_limits.push(CounterLimit::new(
                        vec![
                            first_move.selection_counter_name.clone(),
                            second_move.selection_counter_name.clone(),
                        ],
                        1,
                        conflict_message,
                    ));
                }
            }
        }
    }
}
