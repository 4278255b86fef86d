//! Descriptions of Trial by Battle's scenarios, orders and positions.

use std::collections::BTreeSet;

use super::{combat_log, order_menu, orders, roll_samples, summary};
use crate::document::order_menu::OrderMenu;
use crate::document::{BoardAnnotation, CombatLog, Document};
use crate::format::RolledDie;
use crate::input::Keyword;
use crate::rules::{
    Identifier, InchesDisplay, LoggedEvent, NO_SAVE_THRESHOLD, OrdersDisplayStage, RollSample,
    RosterCampaign, RulesReport, SideColor, SideId, filter_phrases_by_condition,
    format_terrain_features_line,
};
use crate::rulesets::trial_by_battle::TrialByBattle;
use crate::rulesets::trial_by_battle::model::{
    ChargeBonusMode, DeploymentMode, Event, FailedCourageEffect, FearMode, FlankEffect,
    GENERAL_NAME, Options, SaveMode, State, StrikerMode, TerrainAccess, Unit, UnitType,
};
use crate::rulesets::trial_by_battle::play::ValidatedTurnPlan;
use crate::rulesets::trial_by_battle::syntax::HitDieDisplay;

impl RulesReport for TrialByBattle {
    fn describe_scenario(&self) -> Vec<String> {
        let Options {
            width: table_width,
            depth: table_depth,
            attacker: attacking_side,
            round_limit,
            break_point: break_point_percent,
            max_courage_roll,
            ..
        } = self.scenario_options;
        let [south_side_name, attacker_name] =
            [SideColor::Red, attacking_side].map(|side| &self.side_names[side]);
        let mut paragraphs = vec![
            format!(
                "The table is {table_width} by {table_depth} inches, with {south_side_name} on the south edge. {attacker_name} moves first."
            ),
            format!(
                "A side loses when it has lost more than {break_point_percent}% of its units. After round {round_limit}, the side with more objectives wins, or else the side with fewer losses."
            ),
            format!("A courage test passes on {max_courage_roll} or less with two dice."),
        ];
        paragraphs.extend(describe_house_rules(&self.scenario_options));
        let feature_descriptions = self.terrain_features.iter().map(|terrain_feature| {
            let feature_is_objective_suffix =
                if self.objective_names.contains(&terrain_feature.name) {
                    ", an objective"
                } else {
                    ""
                };
            format!("{terrain_feature}{feature_is_objective_suffix}")
        });
        paragraphs.extend(format_terrain_features_line(feature_descriptions));
        let used_type_names: BTreeSet<_> = self
            .list_possible_starting_pieces()
            .iter()
            .map(|starting_unit| starting_unit.type_name)
            .collect();
        paragraphs.extend(
            used_type_names
                .into_iter()
                .map(|type_name| describe_unit_type(type_name, &self.unit_types[&type_name])),
        );
        paragraphs
    }

    fn describe_game_progress(&self, state: &State) -> Option<String> {
        Some(if state.is_deploying() {
            "deployment".into()
        } else {
            format!(
                "round {} of {}",
                state.round_number.min(self.scenario_options.round_limit),
                self.scenario_options.round_limit
            )
        })
    }

    fn describe_side_forces(&self, state: &State, side: SideId) -> Vec<String> {
        let own_unit_indices = (0..state.units.len()).filter(|&unit_index| {
            state.units[unit_index].side.to_side_id() == side && !state.units[unit_index].is_lost
        });
        let own_fortifications = state
            .defences
            .iter()
            .filter(|defence| defence.side.to_side_id() == side && state.is_deploying());
        let fortification_descriptions = own_fortifications.map(|defence| {
            format!("{}: {} at {}.", defence.name, defence.defence_kind.name(), defence.position)
        });
        own_unit_indices
            .map(|unit_index| self.make_view(state).describe_unit_for_form(unit_index))
            .chain(fortification_descriptions)
            .collect()
    }

    fn list_piece_reach_hints(&self, state: &State, side: SideId) -> Vec<String> {
        let (battle_view, side) = (self.make_view(state), SideColor::from_side_id(side));
        let unit_indices =
            (0..state.units.len()).filter(|&unit_index| state.units[unit_index].side == side);
        unit_indices.filter_map(|unit_index| battle_view.describe_order_hint(unit_index)).collect()
    }

    fn build_order_menu(&self, state: &State, side: SideId) -> OrderMenu {
        order_menu::build_order_menu(self.make_view(state), SideColor::from_side_id(side))
    }

    fn describe_plan(
        &self,
        _: &State,
        _: SideId,
        side_turn_plan: &ValidatedTurnPlan,
        orders_display_stage: OrdersDisplayStage,
    ) -> Document {
        orders::describe_side_turn_plan(side_turn_plan, &self.side_names, orders_display_stage)
    }

    fn preview_plan_effects(
        &self,
        state_before_moves: &State,
        _: SideId,
        side_turn_plan: &ValidatedTurnPlan,
    ) -> Document {
        let mut map_annotations = self
            .make_view(&side_turn_plan.state_after_moves)
            .list_change_annotations(state_before_moves);
        let (view_after_moves, mut preview_document, mut attack_descriptions) =
            (self.make_view(&side_turn_plan.state_after_moves), Document::default(), Vec::new());
        for (unit_index, _) in side_turn_plan
            .state_after_moves
            .iter_side_troops(side_turn_plan.side)
            .filter(|_| !side_turn_plan.state_after_moves.is_deploying())
        {
            if let Some((attack_annotation, attack_description)) =
                self.preview_attack(side_turn_plan, unit_index)
            {
                map_annotations.push(attack_annotation);
                attack_descriptions.push(attack_description);
            }
        }
        preview_document.add_text(
            if side_turn_plan
                .planned_moves
                .iter()
                .any(|planned_move| planned_move.crossing_test_defence_name.is_some())
            {
                "After the moves, if every test is passed:"
            } else {
                "After the moves:"
            },
        );
        preview_document.add_block(view_after_moves.render_map(map_annotations));
        preview_document.add_list(
            "The tests:",
            self.compute_crossing_odds(state_before_moves, side_turn_plan)
                .iter()
                .map(ToString::to_string)
                .collect(),
        );
        preview_document
            .add_list("The attacks, unless earlier dice change them:", attack_descriptions);
        preview_document
    }

    fn list_turn_highlights(
        &self,
        state: &State,
        logged_events: &[LoggedEvent<Event>],
    ) -> Vec<String> {
        summary::list_turn_highlights(self.make_view(state), logged_events)
    }

    fn build_combat_log(
        &self,
        _: &State,
        logged_events: &[LoggedEvent<Event>],
        turn_dice: &[RolledDie],
    ) -> CombatLog {
        combat_log::build_combat_log(logged_events, turn_dice, &self.side_names)
    }

    fn list_roll_samples(
        &self,
        logged_events: &[LoggedEvent<Event>],
        turn_dice: &[RolledDie],
    ) -> Vec<RollSample> {
        roll_samples::list_roll_samples(logged_events, turn_dice)
    }

    fn list_turn_annotations(
        &self,
        previous_state: &State,
        current_state: &State,
        logged_events: &[LoggedEvent<Event>],
    ) -> Vec<BoardAnnotation> {
        self.make_view(current_state).list_turn_annotations(previous_state, logged_events)
    }

    fn describe_score(&self, state: &State) -> Vec<String> {
        summary::describe_score(self.make_view(state))
    }

    fn describe_state(&self, state: &State) -> Document {
        let battle_view = self.make_view(state);
        Document { blocks: vec![battle_view.render_map(Vec::new()), battle_view.render_roster()] }
    }
}

impl TrialByBattle {
    pub fn describe_imported_army(&self, side: SideId) -> Vec<String> {
        let describe_damage = |unit_state: &Unit| {
            let full_stamina = self.unit_types[&unit_state.type_name].full_stamina;
            (unit_state.stamina < full_stamina)
                .then(|| format!("stamina {} of {full_stamina}", unit_state.stamina))
        };
        self.campaign_roster
            .as_ref()
            .map(|roster| roster.describe_army(SideColor::from_side_id(side), describe_damage))
            .unwrap_or_default()
    }
}

fn describe_house_rules(scenario_options: &Options) -> impl Iterator<Item = String> {
    let conditional_rule_texts = [
        (
            scenario_options.deployment == DeploymentMode::Players,
            "Each side deploys in a turn of its own, the defender first.",
        ),
        (
            scenario_options.save_mode == SaveMode::WholeAttack,
            "One die saves all of an attack's hits, or none.",
        ),
        (scenario_options.striker_mode == StrikerMode::Both, "Both sides strike in every melee."),
        (
            scenario_options.flank_effect == FlankEffect::Double,
            "Hits on a flank or rear are doubled.",
        ),
        (
            scenario_options.flank_effect == FlankEffect::WorseSave,
            "Hits on a flank or rear are saved at -1.",
        ),
        (
            scenario_options.failed_courage == FailedCourageEffect::Weakened,
            "A failed test costs 1 stamina.",
        ),
        (scenario_options.tests_at_half_stamina, "A unit tests when it falls to half stamina."),
        (
            scenario_options.charge_bonus == ChargeBonusMode::AgainstFoot,
            "Knights have their bonus whenever they fight foot.",
        ),
        (
            scenario_options.fear_mode == FearMode::Together,
            "Losses to all gunfire are added up for fear.",
        ),
        (
            scenario_options.fear_mode == FearMode::EachVolley,
            "Each volley is counted alone for fear.",
        ),
        (scenario_options.removes_crossed_defences, "A defence is taken away once it is crossed."),
    ];
    filter_phrases_by_condition(conditional_rule_texts)
}

fn describe_unit_type(type_name: Identifier, unit_type: &UnitType) -> String {
    let mut stat_phrases = vec![
        format!("move {}", InchesDisplay(unit_type.move_allowance)),
        match unit_type.terrain_access {
            TerrainAccess::NotWoods => "cannot enter woods",
            TerrainAccess::All => "enters any terrain",
            TerrainAccess::ClearOnly => "clear ground only",
        }
        .into(),
    ];
    if type_name == GENERAL_NAME {
        stat_phrases.push(format!(
            "gives his unit {:+} in melee and {:+} to courage",
            unit_type.melee_modifier.unwrap_or(0),
            unit_type.courage_bonus
        ));
    } else {
        stat_phrases.extend(unit_type.shoot_modifier.map(|shoot_modifier| {
            format!(
                "shoot {} up to {}\"",
                HitDieDisplay(shoot_modifier),
                InchesDisplay(unit_type.shooting_range)
            )
        }));
        stat_phrases.extend(
            unit_type
                .melee_modifier
                .map(|melee_modifier| format!("melee {}", HitDieDisplay(melee_modifier))),
        );
        stat_phrases.extend(
            [("bonus", unit_type.charge_bonus), ("courage", unit_type.courage_bonus)]
                .iter()
                .filter(|labelled_bonus| labelled_bonus.1 != 0)
                .map(|(bonus_label, bonus_value)| format!("{bonus_label} {bonus_value:+}")),
        );
        stat_phrases.extend(
            (unit_type.save_threshold < NO_SAVE_THRESHOLD)
                .then(|| format!("save {}+", unit_type.save_threshold)),
        );
        stat_phrases.push(format!("stamina {}", unit_type.full_stamina));
        stat_phrases.extend(
            unit_type
                .list_special_rules()
                .into_iter()
                .map(|special_rule_name| special_rule_name.replace('-', " ")),
        );
    }
    format!("{}: {}.", type_name.to_title_case(), stat_phrases.join(", "))
}
