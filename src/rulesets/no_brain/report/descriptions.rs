//! Descriptions of No Brain's scenarios, orders and positions, including the board.

use super::combat_log::{self, get_figure_noun_forms};
use super::{house_rules, odds, order_hints, order_menu, scene, summary};
use crate::document::order_menu::OrderMenu;
use crate::document::{BoardAnnotation, CombatLog, Document, format_count};
use crate::format::RolledDie;

use crate::rules::{
    LoggedEvent, OrdersDisplayStage, RollSample, RulesReport, SideColor, SideId,
    filter_phrases_by_condition,
};
use crate::rulesets::no_brain::NoBrain;
use crate::rulesets::no_brain::model::{
    Attack, CasualtySelection, DEFEAT_LOSS_COUNT, Deployment, Event, Figure, FigureGroup,
    RetreatBlocking, SplitCost, State, SweepDirection, WithTypeNames,
};
use crate::rulesets::no_brain::play::{
    AttackGroup, AttackGroupsFromSquare, Plan, get_square_sweep_index,
};

impl RulesReport for NoBrain {
    fn describe_scenario(&self) -> Vec<String> {
        let (scenario_options, [_, plural_noun]) =
            (&self.scenario_config.options, get_figure_noun_forms(&self.scenario_config));
        // A type that the scenario changes has a sentence of its own.
        let [has_cavalry, has_huscarls] = [
            (Figure::Cavalry, scenario_options.has_cavalry),
            (Figure::Huscarl, scenario_options.has_huscarls),
        ]
        .map(|(figure_kind, is_enabled)| {
            is_enabled && !self.scenario_config.troop_types.is_defined_by_scenario(figure_kind)
        });
        let is_random_deployment = self.start_position.is_none();
        let has_default_armies = is_random_deployment && !self.has_imported_armies();
        let conditional_sentences = [
            (!is_random_deployment, "The scenario gives the starting position."),
            (has_default_armies, "Each army of 24 deploys at random on its baseline."),
            (
                is_random_deployment && !has_default_armies,
                "Each army deploys at random, from its baseline forward.",
            ),
            (
                is_random_deployment && scenario_options.deployment == Deployment::EveryFile,
                "Three stand on every file.",
            ),
            (
                has_default_armies && scenario_options.is_blind_draw,
                "Both armies are drawn blind from one pool.",
            ),
            (
                has_default_armies && has_cavalry,
                "Four of each army are cavalry, which move two steps.",
            ),
            (
                has_default_armies && has_huscarls,
                "Four of each army are huscarls, who add 1 to their dice.",
            ),
            (
                is_random_deployment
                    && !has_default_armies
                    && (has_cavalry || has_huscarls)
                    && ![Figure::Cavalry, Figure::Huscarl].iter().any(|&figure_kind| {
                        self.scenario_config.troop_types.is_defined_by_scenario(figure_kind)
                    }),
                "Any cavalry move two steps, and any huscarls add 1 to their dice.",
            ),
            (scenario_options.is_hex_grid, "The board is of hexes."),
            (
                scenario_options.split_cost == SplitCost::Destination,
                "Each part of a split costs a move.",
            ),
            (
                scenario_options.casualties == CasualtySelection::Random,
                "A die picks who is hit, the chief included.",
            ),
            (
                scenario_options.retreat_blocked_by == RetreatBlocking::Either,
                "Nobody retreats through a full square.",
            ),
        ];
        let mut description_sentences: Vec<_> =
            filter_phrases_by_condition(conditional_sentences).collect();
        description_sentences.push(combat_log::describe_hit_thresholds(&self.scenario_config));
        description_sentences
            .extend(house_rules::describe_house_rules(&self.scenario_config, has_default_armies));
        description_sentences.push(format!(
            "A side loses when it has lost {DEFEAT_LOSS_COUNT} {plural_noun} or its chief. After round {} the side \
             with fewer losses wins.",
            scenario_options.round_limit
        ));
        description_sentences
    }

    fn describe_game_progress(&self, state: &State) -> Option<String> {
        Some(format!("round {}", state.round.min(self.scenario_config.options.round_limit)))
    }

    fn describe_side_forces(&self, state: &State, side: SideId) -> Vec<String> {
        let (side_color, type_names) =
            (SideColor::from_side_id(side), *self.scenario_config.get_type_names());
        let square_descriptions =
            state.board.iter_figure_groups(side_color).map(|(square, figure_group)| {
                format!("{square}: {}", WithTypeNames(figure_group, type_names))
            });
        let scenario_defined_type_descriptions =
            house_rules::list_scenario_defined_kinds(&self.scenario_config).map(|figure_kind| {
                format!(
                    "type {}",
                    house_rules::describe_troop_type(&self.scenario_config, figure_kind)
                )
            });
        square_descriptions
            .chain([format!(
                "standing orders: {}",
                house_rules::format_standing_orders(
                    &state.standing_orders[side_color],
                    &type_names
                )
            )])
            .chain(scenario_defined_type_descriptions)
            .collect()
    }

    fn list_piece_reach_hints(&self, state: &State, side: SideId) -> Vec<String> {
        order_hints::list_order_hints(
            &self.scenario_config,
            &state.board,
            SideColor::from_side_id(side),
        )
    }

    fn build_order_menu(&self, state: &State, side: SideId) -> OrderMenu {
        order_menu::build_order_menu(&self.scenario_config, state, SideColor::from_side_id(side))
    }

    fn describe_plan(&self, _: &State, _: SideId, plan: &Plan, _: OrdersDisplayStage) -> Document {
        let (mut document, type_names) =
            (Document::default(), *self.scenario_config.get_type_names());
        let move_descriptions = plan.moves.iter().map(|move_order| {
            format!(
                "{} to {} ({})",
                move_order.from_square,
                move_order.to_square,
                WithTypeNames(move_order.figures, type_names)
            )
        });
        let moves_text = move_descriptions.collect::<Vec<_>>().join("; ");
        document.add_text(format!(
            "Moves: {}.",
            if moves_text.is_empty() { "none" } else { &moves_text }
        ));
        let attack_descriptions = plan.attacks.iter().map(|attack_order| {
            let is_whole_square = attack_order.figures
                == plan.board_after_moves.get_figures_on(attack_order.from_square);
            let attacking_figure_selection = if is_whole_square {
                FigureGroup::ALL_FIGURES_SELECTION
            } else {
                attack_order.figures
            };
            WithTypeNames(
                &Attack { figures: attacking_figure_selection, ..attack_order.clone() },
                type_names,
            )
            .to_string()
        });
        let advance_descriptions = plan
            .post_combat_advance_orders
            .iter()
            .map(|advance_order| format!("{} if it can", WithTypeNames(advance_order, type_names)));
        let mut attack_and_advance_descriptions: Vec<_> =
            attack_descriptions.chain(advance_descriptions).collect();
        if plan.combat_sweep_direction == SweepDirection::RightToLeft {
            attack_and_advance_descriptions.push(format!(
                "squares fight from {}'s right to its left",
                self.scenario_config.side_names[plan.side]
            ));
        }
        if !attack_and_advance_descriptions.is_empty() {
            document.add_text(format!("Combat: {}.", attack_and_advance_descriptions.join("; ")));
        }
        if let Some(standing_orders) = &plan.changed_standing_orders {
            document.add_text(format!(
                "Standing orders: {}.",
                house_rules::format_standing_orders(standing_orders, &type_names)
            ));
        }
        document
    }

    fn preview_plan_effects(&self, state: &State, _: SideId, plan: &Plan) -> Document {
        let mut own_squares: Vec<_> =
            plan.board_after_moves.get_occupied_squares(plan.side).iter().collect();
        own_squares.sort_by_key(|&square| get_square_sweep_index(plan, square));
        let mut attack_descriptions = Vec::new();
        for from_square in own_squares {
            let groups_attacking_from_square = AttackGroupsFromSquare::from_plan(
                &self.scenario_config,
                &plan.board_after_moves,
                plan,
                from_square,
            );
            let describe_attack_group =
                |AttackGroup { target_square, figures, .. }: &AttackGroup| {
                    format!(
                        "at {target_square}: {} ({})",
                        format_count(
                            self.scenario_config.troop_types.count_attack_dice(*figures),
                            "die",
                            "dice"
                        ),
                        WithTypeNames(*figures, *self.scenario_config.get_type_names())
                    )
                };
            if !groups_attacking_from_square.as_slice().is_empty() {
                let attack_groups_text = groups_attacking_from_square
                    .as_slice()
                    .iter()
                    .map(describe_attack_group)
                    .collect::<Vec<_>>()
                    .join(", and ");
                let attack_odds_text = odds::describe_attack_odds(
                    &self.scenario_config,
                    state,
                    plan,
                    from_square,
                    groups_attacking_from_square.as_slice(),
                );
                attack_descriptions
                    .push(format!("{from_square} {attack_groups_text}. Odds: {attack_odds_text}."));
            }
        }
        let mut preview_document = Document::default();
        preview_document.add_text("After the moves:");
        preview_document.add_block(scene::build_board_block(
            &self.scenario_config,
            &plan.board_after_moves,
            scene::list_plan_annotations(&self.scenario_config, plan),
        ));
        if attack_descriptions.is_empty() {
            preview_document.add_text("Nobody will attack.");
        }
        preview_document.add_list(
            "The attacks, in order, unless earlier dice change the targets:",
            attack_descriptions,
        );
        preview_document
    }

    fn list_turn_highlights(&self, _: &State, events: &[LoggedEvent<Event>]) -> Vec<String> {
        summary::list_turn_highlights(&self.scenario_config, events)
    }

    fn build_combat_log(
        &self,
        _: &State,
        events: &[LoggedEvent<Event>],
        turn_dice: &[RolledDie],
    ) -> CombatLog {
        combat_log::build_combat_log(&self.scenario_config, events, turn_dice)
    }

    fn list_roll_samples(
        &self,
        events: &[LoggedEvent<Event>],
        turn_dice: &[RolledDie],
    ) -> Vec<RollSample> {
        odds::list_roll_statistic_samples(events, turn_dice)
    }

    fn list_turn_annotations(
        &self,
        _: &State,
        _: &State,
        events: &[LoggedEvent<Event>],
    ) -> Vec<BoardAnnotation> {
        scene::list_event_annotations(&self.scenario_config, events)
    }

    fn describe_score(&self, state: &State) -> Vec<String> {
        summary::describe_score(&self.scenario_config, state)
    }

    fn describe_state(&self, state: &State) -> Document {
        scene::build_board_block(&self.scenario_config, &state.board, Vec::new()).into()
    }
}
