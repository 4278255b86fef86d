//! Describes the skirmish's scenarios, orders and positions, and renders its map.

use std::collections::BTreeSet;

use super::{combat_log, order_menu, orders, roll_samples, summary};
use crate::document::order_menu::OrderMenu;
use crate::document::{BoardAnnotation, CombatLog, Document, format_count, format_list};
use crate::format::RolledDie;
use crate::input::Keyword;
use crate::rules::{
    Identifier, InchesDisplay, LoggedEvent, NO_SAVE_THRESHOLD, OrdersDisplayStage, RollSample,
    RosterCampaign, RulesReport, SideColor, SideId, filter_phrases_by_condition,
    format_terrain_features_line,
};
use crate::rulesets::skirmish::Skirmish;
use crate::rulesets::skirmish::model::{
    BraveryTestScope, DefeatCondition, Event, Figure, Health, HitLocation, Options, Orders, Pace,
    SkirmishTerrainFeature, State,
};
use crate::rulesets::skirmish::syntax::yaml;

impl RulesReport for Skirmish {
    fn describe_scenario(&self) -> Vec<String> {
        let Options {
            width: table_width,
            depth: table_depth,
            round_limit,
            missile_range,
            short_range,
            ..
        } = self.scenario_options;
        let turn_sequence_description = match self.scenario_options.pace {
            Pace::Planned => {
                "Each side sends one sealed plan a round, and figures activate when both plans are in. So, unlike in the \
                 printed rules, nobody can react within a round or choose a figure after seeing its roll."
            }
            Pace::Activation => {
                "Play goes one activation at a time, as printed: each report says which side activates a figure next."
            }
        };
        let conditional_rule_notes = [
            (!self.scenario_options.uses_armour, "Armour does not count."),
            (
                self.scenario_options.bravery_test_scope == BraveryTestScope::Nearby,
                "Only figures within 6 inches of a loss test their Bravery.",
            ),
            (!self.scenario_options.can_leader_recover, "A fleeing leader cannot rally himself."),
            (
                self.scenario_options.defeat_condition == DefeatCondition::HalfLost,
                "A side also loses with more than half its figures lost.",
            ),
        ];
        let south_side_name = &self.side_names[SideColor::Red];
        let mut paragraphs = vec![
            turn_sequence_description.into(),
            format!(
                "Each activation rolls two dice. The first picks a side, like a draw from a bag with one token for each \
                 figure yet to act, {south_side_name}'s first. The second is a d6, halved, for the number of actions."
            ),
            format!(
                "The table is {table_width} by {table_depth} inches, with {south_side_name} on the south edge. Unless a weapon has its own range, missiles reach {missile_range}, at -1 beyond {short_range}."
            ),
            format!(
                "A side loses if all its figures are lost or fleeing at the end of a round. After round {round_limit}, the side that has lost the smaller share wins."
            ),
        ];
        paragraphs.extend(filter_phrases_by_condition(conditional_rule_notes));
        paragraphs.extend(format_terrain_features_line(
            self.terrain_features.iter().map(SkirmishTerrainFeature::to_string),
        ));
        let used_type_names: BTreeSet<_> = self
            .list_possible_starting_pieces()
            .iter()
            .map(|starting_figure| starting_figure.type_name)
            .collect();
        paragraphs
            .extend(used_type_names.iter().map(|&type_name| self.describe_figure_type(type_name)));
        let weapon_names =
            self.collect_weapon_names(self.list_possible_starting_pieces().into_iter());
        let weapon_descriptions: Vec<_> =
            weapon_names.into_iter().map(|weapon_name| self.describe_weapon(weapon_name)).collect();
        paragraphs.push(format!("Weapons: {}.", weapon_descriptions.join("; ")));
        paragraphs
    }

    fn describe_game_progress(&self, state: &State) -> Option<String> {
        Some(format!("round {} of {}", state.round_number, self.scenario_options.round_limit))
    }

    fn describe_side_forces(&self, state: &State, side: SideId) -> Vec<String> {
        let (battle_view, side) = (self.make_view(state), SideColor::from_side_id(side));
        let orders_with_standing_settings = Orders {
            standing_orders_change: state.band_state_by_side[side].standing_orders.clone(),
            ..Orders::default()
        };
        let standing_order_lines =
            yaml::list_standing_order_key_values(&orders_with_standing_settings)
                .into_iter()
                .map(|(order_key, order_value)| format!("standing {order_key}: {order_value}"));
        let rolled_action_count_line =
            state.drawn_die.map(|drawn_die| format!("Actions rolled: {}.", drawn_die.action_roll));
        rolled_action_count_line
            .into_iter()
            .chain(
                state
                    .iter_unactivated_figures(side)
                    .map(|(figure_id, _)| battle_view.render_order_form_line(figure_id)),
            )
            .chain(standing_order_lines)
            .collect()
    }

    fn list_piece_reach_hints(&self, state: &State, side: SideId) -> Vec<String> {
        let battle_view = self.make_view(state);
        let figures_yet_to_act = state.iter_unactivated_figures(SideColor::from_side_id(side));
        let orderable_figures = figures_yet_to_act.filter(|(_, unactivated_figure)| {
            !unactivated_figure.is_fleeing || unactivated_figure.is_leader
        });
        orderable_figures.map(|(figure_id, _)| battle_view.describe_order_hint(figure_id)).collect()
    }

    fn build_order_menu(&self, state: &State, side: SideId) -> OrderMenu {
        order_menu::build_order_menu(self.make_view(state), SideColor::from_side_id(side))
    }

    fn describe_plan(
        &self,
        state: &State,
        side: SideId,
        orders: &Orders,
        stage: OrdersDisplayStage,
    ) -> Document {
        orders::describe_orders(state, SideColor::from_side_id(side), orders, stage)
    }

    fn preview_plan_effects(&self, state: &State, side: SideId, orders: &Orders) -> Document {
        let battle_view = self.make_view(state);
        let mut preview_document = Document {
            blocks: vec![battle_view.render_map(battle_view.build_plan_annotations(orders))],
        };
        preview_document.add_text("The dice decide how many actions each figure gets. A step that is impossible is skipped.");
        let is_figure_off_table = |planned_figure_name: &Identifier| {
            state
                .find_figure_id(*planned_figure_name)
                .is_some_and(|figure_id| !battle_view.get_figure(figure_id).is_on_table())
        };
        let planned_figure_names = orders
            .current_round_plans
            .iter()
            .chain(&orders.standing_plans)
            .map(|plan_assignment| plan_assignment.figure_name);
        for figure_name in planned_figure_names.filter(is_figure_off_table).collect::<BTreeSet<_>>()
        {
            preview_document.add_text(format!(
                "{figure_name} is not on the table, so his plan does nothing this round."
            ));
        }
        preview_document.add_list(
            "The odds of one Fight or shot, as the figures now stand and with no prayer:",
            battle_view
                .compute_side_attack_odds(SideColor::from_side_id(side), orders)
                .iter()
                .map(ToString::to_string)
                .collect(),
        );
        preview_document
    }

    fn list_turn_highlights(&self, state: &State, events: &[LoggedEvent<Event>]) -> Vec<String> {
        summary::list_turn_highlights(self.make_view(state), events)
    }

    fn build_combat_log(
        &self,
        state: &State,
        events: &[LoggedEvent<Event>],
        turn_dice: &[RolledDie],
    ) -> CombatLog {
        combat_log::build_combat_log(self.make_view(state), events, turn_dice)
    }

    fn list_roll_samples(
        &self,
        events: &[LoggedEvent<Event>],
        turn_dice: &[RolledDie],
    ) -> Vec<RollSample> {
        roll_samples::collect_roll_samples(events, turn_dice)
    }

    fn list_turn_annotations(
        &self,
        state_before: &State,
        state_after: &State,
        events: &[LoggedEvent<Event>],
    ) -> Vec<BoardAnnotation> {
        self.make_view(state_after).build_event_annotations(state_before, events)
    }

    fn describe_score(&self, state: &State) -> Vec<String> {
        summary::describe_score(self.make_view(state))
    }

    fn describe_state(&self, state: &State) -> Document {
        let battle_view = self.make_view(state);
        let mut state_document = Document {
            blocks: vec![battle_view.render_map(Vec::new()), battle_view.render_roster()],
        };
        let sides_holding_prayer_reroll = SideColor::ALL
            .iter()
            .filter(|&&side| state.band_state_by_side[side].has_unspent_prayer_reroll);
        let side_names_with_prayer: Vec<_> =
            sides_holding_prayer_reroll.map(|&side| self.side_names[side].to_string()).collect();
        if !side_names_with_prayer.is_empty() {
            state_document.add_text(format!(
                "{} has a prayer, which rerolls one bad result automatically.",
                format_list(side_names_with_prayer)
            ));
        }
        if let Some(drawn_die) = state.drawn_die {
            state_document.add_text(format!(
                "{} activates a figure next, with {} before initiative and wounds.",
                self.side_names[drawn_die.side],
                format_count(drawn_die.action_roll, "action", "actions")
            ));
        }
        state_document
    }
}

impl Skirmish {
    pub fn describe_imported_army(&self, side: SideId) -> Vec<String> {
        let describe_wound = |imported_figure: &Figure| {
            (imported_figure.health != Health::Unwounded)
                .then(|| format!("{} wound", imported_figure.health.name()))
        };
        self.campaign_roster
            .as_ref()
            .map(|roster| roster.describe_army(SideColor::from_side_id(side), describe_wound))
            .unwrap_or_default()
    }

    fn describe_figure_type(&self, type_name: Identifier) -> String {
        let figure_type = &self.catalogues.figure_types[&type_name];
        let mounted_move_text = if figure_type.mounted_move_distance > 0 {
            format!(" or {} mounted", InchesDisplay(figure_type.mounted_move_distance))
        } else {
            String::new()
        };
        let mut description_parts = vec![format!(
            "initiative {:+}, move {}{mounted_move_text}, melee {:+}, Bravery {}",
            figure_type.initiative_modifier,
            InchesDisplay(figure_type.move_distance),
            figure_type.melee_skill,
            figure_type.bravery
        )];
        description_parts.extend(figure_type.missile_weapon_name.map(|missile_weapon_name| {
            format!("shoot {:+} with a {missile_weapon_name}", figure_type.shoot_skill)
        }));
        description_parts.extend(
            [Some(figure_type.melee_weapon_name), figure_type.lance_weapon_name]
                .into_iter()
                .flatten()
                .map(|weapon_name| weapon_name.to_string()),
        );
        let saves_by_location = HitLocation::ALL
            .iter()
            .zip(figure_type.armour_saves_by_location)
            .filter(|&(_, armour_save)| armour_save < NO_SAVE_THRESHOLD);
        description_parts.extend(
            saves_by_location.map(|(hit_location, armour_save)| {
                format!("{} {armour_save}+", hit_location.name())
            }),
        );
        description_parts
            .extend(figure_type.abilities.iter().map(|ability| ability.name().replace('-', " ")));
        format!("{}: {}.", type_name.to_title_case(), description_parts.join(", "))
    }

    fn describe_weapon(&self, weapon_name: Identifier) -> String {
        let weapon_definition = self.catalogues.weapons[&weapon_name];
        let labelled_modifiers = [
            (weapon_definition.damage_modifier, "damage"),
            (weapon_definition.save_modifier, "to save"),
            (weapon_definition.skill_modifier, "skill"),
            (weapon_definition.initiative_modifier, "initiative"),
        ];
        let modifier_texts = labelled_modifiers
            .into_iter()
            .filter(|&(modifier_amount, _)| modifier_amount != 0)
            .map(|(modifier_amount, modifier_label)| {
                format!("{modifier_amount:+} {modifier_label}")
            });
        let trait_texts = filter_phrases_by_condition([
            (weapon_definition.has_reach, "reach"),
            (weapon_definition.shoots_once_per_activation, "one shot"),
        ]);
        let range_texts = [
            ("range", weapon_definition.max_range),
            ("short range", weapon_definition.short_range),
        ]
        .into_iter()
        .filter_map(|(range_label, range_distance)| {
            Some(format!("{range_label} {}", InchesDisplay(range_distance?)))
        });
        let effects_text =
            modifier_texts.chain(range_texts).chain(trait_texts).collect::<Vec<_>>().join(", ");
        if effects_text.is_empty() {
            weapon_name.to_string()
        } else {
            format!("{weapon_name} ({effects_text})")
        }
    }
}
