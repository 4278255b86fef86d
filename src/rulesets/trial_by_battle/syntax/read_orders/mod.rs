//! Parses orders from YAML. A mapping is first converted to the equivalent short form.

mod moves;
mod targets;

use super::names::{FACE_VERBS, make_name_resolver};
use crate::input::{Diagnostic, Diagnostics, FieldReader, TokenStream, YamlNode, YamlValue};
use crate::rules::{
    ADVANCE_VERBS, Facing, MatchedPiece, NameResolver, NameSpecificity, Point, RETREAT_VERBS,
    RelativeOwner, SHOOT_VERBS, SideColor, keep_most_specific_orders, skip_negated_verb,
};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    FireFallback, FireOrder, MoveOrder, MoveTarget, Order, OrderError, OrderSyntaxError, Orders,
    State, SyntaxHint, UnitAction, UnitIndex, View,
};
use crate::rulesets::trial_by_battle::play::get_initial_facing;

/// The keys of an order's mapping form, in the order that the short form has them.
pub const ORDER_MAPPING_KEYS: [&str; 10] =
    ["move", "to", "at", "advance", "retire", "charge", "join", "face", "shoot", "hold-fire"];

struct OrderParser<'a> {
    view: View<'a>,
    side: SideColor,
    name_resolver: NameResolver,
    /// The enemy General's label and position, since his name is the same as one's own General's.
    enemy_general_label_and_position: Option<(String, Point)>,
    /// The unit whose order is being read, unless that is a defence.
    unit_index: Option<UnitIndex>,
    /// The facing of that unit or defence.
    unit_facing: Facing,
}

pub fn parse_orders(
    rules: &TrialByBattle,
    state: &State,
    side: SideColor,
    orders_fields: &mut FieldReader,
    diagnostics: &mut Diagnostics,
) -> Orders {
    let enemy_general_label_and_position =
        state.find_general_index(side.get_enemy()).map(|general_index| {
            (
                state.format_map_label(general_index).to_lowercase(),
                state.units[general_index].position,
            )
        });
    let (battle_view, name_resolver) =
        (rules.make_view(state), make_name_resolver(rules, state, side));
    let mut order_parser = OrderParser {
        view: battle_view,
        side,
        name_resolver,
        enemy_general_label_and_position,
        unit_index: None,
        unit_facing: get_initial_facing(side),
    };
    let mut unit_orders = Vec::new();
    for list_node in [orders_fields.get("defences"), orders_fields.get("units")]
        .into_iter()
        .flatten()
        .flat_map(YamlNode::iter_items)
    {
        let order_entries = list_node
            .iter_entries()
            .map_err(|diagnostic| diagnostic.with_hint(SyntaxHint::UnitOrderEntry.get_text()));
        for (addressee_node, order_node) in
            diagnostics.ok_or_record(order_entries).into_iter().flatten()
        {
            match diagnostics.ok_or_record(
                order_parser.name_resolver.read_piece_groups_from_key(&addressee_node),
            ) {
                Some(addressed_groups) => addressed_groups.iter().for_each(|group_members| {
                    unit_orders.extend(order_parser.read_group_orders(
                        group_members,
                        addressee_node.line_number,
                        order_node,
                        diagnostics,
                    ));
                }),
                None => drop(order_parser.read_order_node(order_node, diagnostics)),
            }
        }
    }
    let mut standing_order_fields =
        FieldReader::from_optional(orders_fields.get("standing"), diagnostics);
    let general_refuge_unit_name =
        standing_order_fields.read_field("refuge", diagnostics, |refuge_node| {
            let mut general_refuge_name_tokens = TokenStream::new(refuge_node)?;
            let refuge_unit_name = order_parser
                .name_resolver
                .take_single_name(&mut general_refuge_name_tokens, &[RelativeOwner::Own])?;
            general_refuge_name_tokens.expect_end().map(|()| refuge_unit_name)
        });
    standing_order_fields.diagnose_unknown_keys(diagnostics);
    Orders { general_refuge_unit_name, unit_orders: keep_most_specific_orders(unit_orders) }
}

impl OrderParser<'_> {
    /// Returns the order in `order_node` for each member of `group_members`, in roster order. If a
    /// type or `all` is ordered to shoot, members that cannot shoot are exempt, provided that
    /// another can.
    fn read_group_orders(
        &mut self,
        group_members: &[MatchedPiece],
        line_number: u32,
        order_node: &YamlNode,
        diagnostics: &mut Diagnostics,
    ) -> Vec<(MatchedPiece, Order)> {
        let (battle_view, state, side) = (self.view, self.view.state, self.side);
        let can_member_shoot = |group_member: &MatchedPiece| {
            let shooting_check_result = state
                .find_unit_index(side, group_member.name)
                .map(|unit_index| battle_view.check_can_shoot(unit_index, false));
            !matches!(
                shooting_check_result,
                Some(Err(OrderError::NoMissileWeapon | OrderError::Reloading))
            )
        };
        if group_members.is_empty() {
            self.read_order_node(order_node, diagnostics);
        }
        let mut member_orders = Vec::new();
        for group_member in group_members {
            let member_as_field_defence =
                state.defences.iter().find(|defence| defence.name == group_member.name);
            self.unit_index = state.find_unit_index(side, group_member.name);
            let member_current_facing = self
                .unit_index
                .map(|unit_index| state.units[unit_index].facing)
                .or(member_as_field_defence.map(|defence| defence.facing));
            self.unit_facing = member_current_facing.unwrap_or(get_initial_facing(side));
            let Some((mut action, alternative_action)) =
                self.read_order_node(order_node, diagnostics)
            else {
                continue;
            };
            if group_member.specificity != NameSpecificity::Name
                && !can_member_shoot(group_member)
                && group_members.iter().any(can_member_shoot)
            {
                action.fire_order = None;
            }
            if action != UnitAction::default() {
                member_orders.push((
                    *group_member,
                    Order {
                        unit_name: group_member.name,
                        primary_action: action,
                        alternative_action,
                        line_number,
                    },
                ));
            }
        }
        member_orders
    }

    fn read_order_node(
        &self,
        order_node: &YamlNode,
        diagnostics: &mut Diagnostics,
    ) -> Option<(UnitAction, Option<UnitAction>)> {
        let parse_result = self
            .parse_action_and_alternative(order_node, diagnostics)
            .map_err(|diagnostic| diagnostic.with_fallback_hint(SyntaxHint::Order.get_text()));
        diagnostics.ok_or_record(parse_result)
    }

    /// Parses an order's primary action and its alternative, if any.
    fn parse_action_and_alternative(
        &self,
        order_node: &YamlNode,
        diagnostics: &mut Diagnostics,
    ) -> Result<(UnitAction, Option<UnitAction>), Diagnostic> {
        let mut tokens = TokenStream::from_node_keeping_decimals(&YamlNode::from_text(
            order_node.line_number,
            convert_to_short_form_order(order_node, diagnostics)?,
        ))?;
        let primary_action = self.parse_action(&mut tokens)?;
        let alternative_action = self.parse_alternative(&primary_action, &mut tokens)?;
        if alternative_action.is_some()
            && (primary_action == UnitAction::default()
                || alternative_action == Some(UnitAction::default()))
        {
            return Err(order_node.create_diagnostic(OrderSyntaxError::IncompleteAlternative));
        }
        if alternative_action
            .as_ref()
            .is_some_and(|alternative_action| is_alternative_next(alternative_action, &tokens))
        {
            return Err(order_node.create_diagnostic(OrderSyntaxError::MultipleAlternatives));
        }
        tokens.expect_end().map(|()| (primary_action, alternative_action))
    }

    /// `charge A else B` is short for `charge A, otherwise charge B`.
    fn parse_alternative(
        &self,
        primary_action: &UnitAction,
        tokens: &mut TokenStream,
    ) -> Result<Option<UnitAction>, Diagnostic> {
        if !is_alternative_next(primary_action, tokens) {
            return Ok(None);
        }
        let is_introduced_by_else =
            !tokens.skip_phrase(&["otherwise"]) && tokens.skip_phrase(&["else", "or"]);
        if is_introduced_by_else && self.is_name_next(tokens) {
            let move_order = Some(MoveOrder::Charge(self.take_charge_target(tokens)?));
            return Ok(Some(UnitAction { move_order, ..UnitAction::default() }));
        }
        self.parse_action(tokens).map(Some)
    }

    fn is_name_next(&self, tokens: &TokenStream) -> bool {
        self.name_resolver.is_name_next(tokens)
    }

    fn parse_action(&self, tokens: &mut TokenStream) -> Result<UnitAction, Diagnostic> {
        let (mut action, mut has_relative_turn) = (UnitAction::default(), false);
        while tokens.peek().is_some() && !is_alternative_next(&action, tokens) {
            let is_duplicate_clause = if tokens.skip_phrase(&["and", "then"]) {
                false
            } else if tokens.skip_phrase(&["about-face", "about-turn"]) {
                has_relative_turn = true;
                action
                    .facing_target
                    .replace(MoveTarget::Direction(self.unit_facing.to_opposite()))
                    .is_some()
            } else if tokens.skip_phrase(FACE_VERBS) {
                while tokens.skip_phrase(&["to", "toward", "towards", "face"]) {}
                let facing_after_relative_turn = if self.is_name_next(tokens) {
                    None
                } else {
                    self.parse_relative_turn(tokens)?
                };
                has_relative_turn |= facing_after_relative_turn.is_some();
                let facing_target = facing_after_relative_turn.map_or_else(
                    || self.parse_move_target(tokens),
                    |direction| Ok(MoveTarget::Direction(direction)),
                )?;
                action.facing_target.replace(facing_target).is_some()
            } else if tokens.skip_phrase(&["hold-fire"])
                || skip_negated_verb(tokens, &[SHOOT_VERBS])
            {
                action
                    .fire_order
                    .replace(FireOrder {
                        target_names: Vec::new(),
                        fallback: Some(FireFallback::Hold),
                    })
                    .is_some()
            } else if tokens.skip_phrase(SHOOT_VERBS) {
                action.fire_order.replace(self.parse_fire_order(tokens)?).is_some()
            } else if action.facing_target.is_some()
                && action.move_order.is_none()
                && tokens.peek().is_some_and(|token| {
                    ADVANCE_VERBS.contains(&token) || RETREAT_VERBS.contains(&token)
                })
            {
                return Err(Diagnostic::new(
                    tokens.line_number(),
                    OrderSyntaxError::FacingBeforeMove,
                ));
            } else {
                action.move_order.replace(self.parse_move_order(tokens)?).is_some()
            };
            if is_duplicate_clause {
                return Err(Diagnostic::new(
                    tokens.line_number(),
                    OrderSyntaxError::DuplicateOrderClause,
                ));
            }
        }
        if has_relative_turn
            && action.move_order.is_some_and(|move_order| move_order != MoveOrder::Stand)
        {
            return Err(Diagnostic::new(
                tokens.line_number(),
                OrderSyntaxError::AmbiguousTurnAndMoveOrder,
            ));
        }
        Ok(action)
    }
}

/// Whether the next token starts an alternative to `preceding_action`.
fn is_alternative_next(preceding_action: &UnitAction, tokens: &TokenStream) -> bool {
    match tokens.peek() {
        Some("else" | "or") => matches!(preceding_action.move_order, Some(MoveOrder::Charge(_))),
        token => token == Some("otherwise"),
    }
}

fn convert_to_short_form_order(
    order_node: &YamlNode,
    diagnostics: &mut Diagnostics,
) -> Result<String, Diagnostic> {
    if let YamlValue::List(item_nodes) = &order_node.value {
        return Ok(item_nodes
            .iter()
            .map(|item_node| convert_to_short_form_order(item_node, diagnostics))
            .collect::<Result<Vec<_>, _>>()?
            .join(" "));
    } else if !order_node.is_map() {
        return order_node.as_text().map(String::from);
    }
    let (mut order_fields, mut order_clauses) = (FieldReader::new(order_node)?, Vec::new());
    for order_key in ORDER_MAPPING_KEYS.into_iter().chain(["otherwise"]) {
        match order_fields.get(order_key).map(|value_node| (value_node.parse_bool(), value_node)) {
            None | Some((Ok(false), _)) => {}
            Some((Ok(true), _)) => order_clauses.push(order_key.into()),
            Some((Err(_), value_node)) => order_clauses.push(format!(
                "{order_key} {}",
                convert_to_short_form_order(value_node, diagnostics)?
            )),
        }
    }
    order_fields.diagnose_unknown_keys(diagnostics);
    Ok(order_clauses.join(" "))
}
