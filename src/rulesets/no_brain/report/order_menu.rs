//! No Brain's choices on the order page. Counters track each kind of figure on each square, so that
//! attacks are offered, with their odds, for the squares as they stand after the moves.

use std::collections::BTreeMap;

use super::house_rules::{describe_moves_per_turn, format_standing_orders};
use super::odds::describe_attack_odds;
use super::order_hints::list_destinations;
use super::scene::get_attack_annotation_kind;
use crate::document::AnnotationKind;
use crate::document::order_menu::{
    ChoiceOddsTextTable, CounterLimit, MenuChoice, MenuPiece, OrderMenu, OrderSection,
    SectionYamlLayout,
};
use crate::input::Keyword;
use crate::rules::SideColor;
use crate::rulesets::no_brain::model::{
    Attack, Figure, FigureGroup, Orders, SQUARE_CAPACITY, ScenarioConfig, SplitCost, Square,
    SquareSet, State, SweepDirection, WithTypeNames,
};
use crate::rulesets::no_brain::play::check::validate_orders;
use crate::rulesets::no_brain::play::{AttackGroupsFromSquare, Plan};

const ORDER_SECTION_LAYOUTS: [OrderSection; 6] = [
    OrderSection { key: "moves", yaml_layout: SectionYamlLayout::BlockList },
    OrderSection { key: "attacks", yaml_layout: SectionYamlLayout::BlockList },
    OrderSection { key: "sweep", yaml_layout: SectionYamlLayout::Scalar },
    OrderSection { key: "standing.lose", yaml_layout: SectionYamlLayout::InlineList },
    OrderSection { key: "standing.retreat", yaml_layout: SectionYamlLayout::InlineList },
    OrderSection { key: "standing.chief-first-if-safe", yaml_layout: SectionYamlLayout::Scalar },
];

struct OrderMenuBuilder<'a> {
    scenario_config: &'a ScenarioConfig,
    state: &'a State,
    side: SideColor,
    enemy_squares: SquareSet,
    /// For each square, the kinds that stand on it or can move to it.
    possible_kinds_by_square: BTreeMap<Square, Vec<Figure>>,
    /// Each counts against the limit of moves if any choice adds to it.
    move_limit_counter_names: Vec<String>,
}

/// Counts the figures of `figure_kind` on `square` after the moves.
fn format_occupancy_counter_name(square: Square, figure_kind: Figure) -> String {
    format!("{square}.{}", figure_kind as usize)
}

/// Counts the figures of `figure_kind` that leave `square`.
fn format_departure_counter_name(square: Square, figure_kind: Figure) -> String {
    format!("{square}-{}", figure_kind as usize)
}

pub fn build_order_menu(
    scenario_config: &ScenarioConfig,
    state: &State,
    side: SideColor,
) -> OrderMenu {
    let enemy_squares = state.board.get_occupied_squares(side.get_enemy());
    let mut builder = OrderMenuBuilder {
        scenario_config,
        state,
        side,
        enemy_squares,
        possible_kinds_by_square: BTreeMap::new(),
        move_limit_counter_names: Vec::new(),
    };
    let mut menu = OrderMenu { sections: ORDER_SECTION_LAYOUTS.into(), ..OrderMenu::default() };
    let mut menu_pieces_by_square = BTreeMap::new();
    for (square, figure_group) in state.board.iter_figure_groups(side) {
        for (figure_kind, figure_count) in figure_group.iter_kind_counts() {
            builder.record_possible_kind_on_square(square, figure_kind);
            menu.initial_counter_values
                .insert(format_occupancy_counter_name(square, figure_kind), figure_count.into());
            let square_departure_counter_names =
                vec![format_departure_counter_name(square, figure_kind)];
            menu.counter_limits.push(CounterLimit::new(
                square_departure_counter_names,
                figure_count.into(),
                "Those figures already have a move.",
            ));
        }
        menu_pieces_by_square
            .insert(square, builder.create_menu_piece_with_moves(square, figure_group));
    }
    for (&square, figure_kinds) in &builder.possible_kinds_by_square {
        let occupancy_counter_names = figure_kinds
            .iter()
            .map(|&figure_kind| format_occupancy_counter_name(square, figure_kind))
            .collect();
        let square_full_message = format!(
            "{square} would have more than {SQUARE_CAPACITY} figures. Move some away first."
        );
        menu.counter_limits.push(CounterLimit::new(
            occupancy_counter_names,
            SQUARE_CAPACITY as i32,
            square_full_message,
        ));
        let mut square_menu_piece = menu_pieces_by_square
            .remove(&square)
            .unwrap_or_else(|| create_square_menu_piece(square, "after the moves".into()));
        square_menu_piece
            .add_titled_choices("Attack", builder.list_combat_choices(square, figure_kinds));
        menu.pieces
            .extend((!square_menu_piece.choice_groups.is_empty()).then_some(square_menu_piece));
    }
    menu.pieces.push(builder.create_standing_orders_menu_piece());
    let (move_limit, move_limit_message) = (
        scenario_config.options.moves_per_turn as i32,
        format!("{} in a turn.", describe_moves_per_turn(scenario_config)),
    );
    menu.counter_limits.push(CounterLimit {
        min_sum: None,
        caps_counters_at_one: true,
        ..CounterLimit::new(builder.move_limit_counter_names, move_limit, move_limit_message)
    });
    menu
}

fn create_square_menu_piece(square: Square, description: String) -> MenuPiece {
    MenuPiece {
        name: square.to_string(),
        description,
        position: Some(square.into()),
        ..MenuPiece::default()
    }
}

impl OrderMenuBuilder<'_> {
    fn record_possible_kind_on_square(&mut self, square: Square, figure_kind: Figure) {
        let figure_kinds = self.possible_kinds_by_square.entry(square).or_default();
        figure_kinds.extend((!figure_kinds.contains(&figure_kind)).then_some(figure_kind));
    }

    fn describe_figures(&self, figure_group: FigureGroup) -> String {
        WithTypeNames(figure_group, *self.scenario_config.get_type_names()).to_string()
    }

    /// Creates the piece of `square`, with a group of moves for all `figure_group` and for each part.
    fn create_menu_piece_with_moves(
        &mut self,
        square: Square,
        figure_group: FigureGroup,
    ) -> MenuPiece {
        let mut square_menu_piece =
            create_square_menu_piece(square, self.describe_figures(figure_group));
        square_menu_piece
            .add_titled_choices("Move all", self.list_move_choices(square, figure_group, None));
        let partial_kind_counts =
            figure_group.iter_kind_counts().flat_map(|(figure_kind, figure_count)| {
                (1..=figure_count).map(move |part_count| (figure_kind, part_count))
            });
        for (figure_kind, part_count) in partial_kind_counts {
            let part_figures = FigureGroup::from_single_kind(figure_kind, part_count);
            if part_figures != figure_group {
                let subgroup_move_heading = format!("Move {}", self.describe_figures(part_figures));
                square_menu_piece.add_titled_choices(
                    subgroup_move_heading,
                    self.list_move_choices(square, part_figures, Some(figure_kind)),
                );
            }
        }
        square_menu_piece
    }

    /// `subgroup_figure_kind` is the kind of `moving_figure_group`, unless they are all of those on `from_square`.
    fn list_move_choices(
        &mut self,
        from_square: Square,
        moving_figure_group: FigureGroup,
        subgroup_figure_kind: Option<Figure>,
    ) -> Vec<MenuChoice> {
        let figures_text = self.describe_figures(moving_figure_group);
        let destination_squares = list_destinations(
            self.scenario_config,
            self.enemy_squares,
            from_square,
            moving_figure_group,
        );
        let create_choice = |destination_square: Square| {
            let mut move_choice = match subgroup_figure_kind {
                None => MenuChoice::new(
                    "moves",
                    "move",
                    format!("Move to {destination_square}"),
                    format!("{from_square}-{destination_square}"),
                ),
                Some(figure_kind) => MenuChoice::new(
                    "moves",
                    format_occupancy_counter_name(destination_square, figure_kind),
                    format!("Move {figures_text} to {destination_square}"),
                    format!("{from_square}-{destination_square} with {figures_text}"),
                ),
            };
            for (figure_kind, figure_count) in moving_figure_group.iter_kind_counts() {
                self.record_possible_kind_on_square(destination_square, figure_kind);
                move_choice = move_choice
                    .with_counter_change(
                        format_departure_counter_name(from_square, figure_kind),
                        figure_count.into(),
                    )
                    .with_counter_change(
                        format_occupancy_counter_name(from_square, figure_kind),
                        -i32::from(figure_count),
                    )
                    .with_counter_change(
                        format_occupancy_counter_name(destination_square, figure_kind),
                        figure_count.into(),
                    );
            }
            let move_counter_name = match self.scenario_config.options.split_cost {
                SplitCost::Destination => format!("{from_square}{destination_square}"),
                _ => from_square.to_string(),
            };
            self.move_limit_counter_names.extend(
                (!self.move_limit_counter_names.contains(&move_counter_name))
                    .then(|| move_counter_name.clone()),
            );
            move_choice
                .with_counter_change(move_counter_name, 1)
                .with_arrow_and_tap_target(AnnotationKind::Move, destination_square)
        };
        destination_squares.into_iter().map(create_choice).collect()
    }

    /// Returns the attacks from `attacker_square` by any of `figure_kinds`, and the orders to hold and to advance.
    fn list_combat_choices(
        &self,
        attacker_square: Square,
        figure_kinds: &[Figure],
    ) -> Vec<MenuChoice> {
        let is_target_in_range = |figure_kind: Figure, target_square: Square| {
            let attack_range =
                self.scenario_config.troop_types.get_profile(figure_kind).attack_range;
            self.scenario_config
                .get_squares_within(attacker_square, attack_range)
                .contains(target_square)
        };
        let require_kinds = |combat_choice: MenuChoice, figure_kinds: &[Figure]| MenuChoice {
            enabling_counter_names: figure_kinds
                .iter()
                .map(|&figure_kind| format_occupancy_counter_name(attacker_square, figure_kind))
                .collect(),
            ..combat_choice
        };
        let (mut combat_choices, mut attacking_kinds) = (Vec::new(), Vec::new());
        for target_square in self.enemy_squares.iter() {
            let figure_kinds_in_range: Vec<_> = figure_kinds
                .iter()
                .copied()
                .filter(|&figure_kind| is_target_in_range(figure_kind, target_square))
                .collect();
            if !figure_kinds_in_range.is_empty() {
                let attack_choice = MenuChoice::new(
                    "attacks",
                    "attack",
                    format!("Attack {target_square}"),
                    format!("{attacker_square} at {target_square}"),
                )
                .with_arrow_and_tap_target(
                    get_attack_annotation_kind(
                        self.scenario_config,
                        attacker_square,
                        target_square,
                    ),
                    target_square,
                );
                let odds_text_table = Some(self.build_attack_odds_table(
                    [attacker_square, target_square],
                    &figure_kinds_in_range,
                ));
                combat_choices.push(require_kinds(
                    MenuChoice { odds_text_table, ..attack_choice },
                    &figure_kinds_in_range,
                ));
                attacking_kinds.extend(figure_kinds_in_range);
            }
        }
        if !combat_choices.is_empty() {
            combat_choices.push(require_kinds(
                MenuChoice::new(
                    "attacks",
                    "attack",
                    "Do not attack",
                    format!("{attacker_square} holds"),
                ),
                &attacking_kinds,
            ));
        }
        let movable_figure_kinds: Vec<_> = figure_kinds
            .iter()
            .copied()
            .filter(|&figure_kind| {
                self.scenario_config.troop_types.get_profile(figure_kind).move_distance > 0
            })
            .collect();
        if (self.scenario_config.get_squares_within(attacker_square, 1) & self.enemy_squares)
            .is_non_empty()
            && !movable_figure_kinds.is_empty()
        {
            let advance_choice = MenuChoice::new(
                "attacks",
                "advance",
                "Advance if a square is emptied",
                format!("{attacker_square} advances"),
            );
            combat_choices.push(require_kinds(advance_choice, &movable_figure_kinds));
        }
        combat_choices
    }

    /// Returns the odds for every number of `figure_kinds` that could attack. Kinds with the same dice are
    /// counted together.
    fn build_attack_odds_table(
        &self,
        [attacker_square, target_square]: [Square; 2],
        figure_kinds: &[Figure],
    ) -> ChoiceOddsTextTable {
        let kinds_by_attack_dice =
            self.scenario_config.troop_types.get_kinds_grouped_by_dice().iter();
        let kinds_grouped_by_dice: Vec<Vec<_>> = kinds_by_attack_dice
            .map(|(_, same_dice_kinds)| {
                figure_kinds
                    .iter()
                    .copied()
                    .filter(|&figure_kind| same_dice_kinds[figure_kind] > 0)
                    .collect()
            })
            .filter(|same_dice_kinds: &Vec<_>| !same_dice_kinds.is_empty())
            .collect();
        let mut attacker_count_combinations = vec![(Vec::new(), FigureGroup::default())];
        for same_dice_kinds in &kinds_grouped_by_dice {
            let representative_figure_kind =
                same_dice_kinds.iter().copied().max().unwrap_or_default();
            let extend_with_each_count =
                |(odds_key_count_strings, attacking_figure_group): (Vec<String>, FigureGroup)| {
                    (0..=(SQUARE_CAPACITY - attacking_figure_group.count_figures()) as u8).map(
                        move |figure_count| {
                            let odds_key_count_strings =
                                [&odds_key_count_strings[..], &[figure_count.to_string()]].concat();
                            (
                                odds_key_count_strings,
                                attacking_figure_group
                                    + FigureGroup::from_single_kind(
                                        representative_figure_kind,
                                        figure_count,
                                    ),
                            )
                        },
                    )
                };
            attacker_count_combinations =
                attacker_count_combinations.into_iter().flat_map(extend_with_each_count).collect();
        }
        let odds_texts_by_attacker_counts = attacker_count_combinations
            .into_iter()
            .filter(|(_, attacking_figure_group)| !attacking_figure_group.is_empty())
            .filter_map(|(odds_key_count_strings, attacking_figure_group)| {
                Some((
                    odds_key_count_strings.join(","),
                    self.describe_hypothetical_attack_odds(
                        [attacker_square, target_square],
                        attacking_figure_group,
                    )?,
                ))
            });
        let list_occupancy_counter_names = |same_dice_kinds: &Vec<Figure>| {
            same_dice_kinds
                .iter()
                .map(|&figure_kind| format_occupancy_counter_name(attacker_square, figure_kind))
                .collect()
        };
        ChoiceOddsTextTable {
            summed_counter_name_groups: kinds_grouped_by_dice
                .iter()
                .map(list_occupancy_counter_names)
                .collect(),
            odds_texts_by_counter_sums: odds_texts_by_attacker_counts.collect(),
        }
    }

    /// Describes the odds of `attacking_figure_group` on `from_square`, with every other square as it now stands.
    fn describe_hypothetical_attack_odds(
        &self,
        [from_square, target_square]: [Square; 2],
        attacking_figure_group: FigureGroup,
    ) -> Option<String> {
        let mut hypothetical_plan: Plan =
            validate_orders(self.scenario_config, self.state, self.side, &Orders::default())
                .ok()?;
        let hypothetical_board = &mut hypothetical_plan.board_after_moves;
        hypothetical_board.remove_figures(
            self.side,
            from_square,
            hypothetical_board.get_figures_on(from_square),
        );
        hypothetical_board.add_figures(self.side, from_square, attacking_figure_group);
        let single_target_list = vec![target_square];
        hypothetical_plan.attacks.push(Attack {
            target_squares: single_target_list,
            from_square,
            disables_default_target: true,
            figures: attacking_figure_group,
            line_number: 0,
        });
        let attacker_groups_by_target = AttackGroupsFromSquare::from_plan(
            self.scenario_config,
            &hypothetical_plan.board_after_moves,
            &hypothetical_plan,
            from_square,
        );
        Some(describe_attack_odds(
            self.scenario_config,
            self.state,
            &hypothetical_plan,
            from_square,
            attacker_groups_by_target.as_slice(),
        ))
    }

    fn create_standing_orders_menu_piece(&self) -> MenuPiece {
        let type_names = self.scenario_config.get_type_names();
        let standing_orders_text =
            format_standing_orders(&self.state.standing_orders[self.side], type_names);
        let mut standing_orders_menu_piece = MenuPiece {
            name: "Standing orders".into(),
            description: standing_orders_text,
            ..MenuPiece::default()
        };
        let army_figures = self.state.board.sum_side_figures(self.side);
        for (section_key, choice_group_title) in
            [("standing.lose", "Lose first"), ("standing.retreat", "Retreat first")]
        {
            // A chief at the end of a list is read as last of all, which "first" would not mean.
            let hit_priority_choices = army_figures
                .iter_kind_counts()
                .filter(|&(figure_kind, _)| figure_kind != Figure::Chief)
                .map(|(figure_kind, _)| {
                    let kind_name = type_names.get_name(figure_kind);
                    MenuChoice::new(
                        section_key,
                        format!("{choice_group_title} {kind_name}"),
                        format!("{choice_group_title}: {kind_name}"),
                        kind_name,
                    )
                });
            standing_orders_menu_piece.add_titled_choices(choice_group_title, hit_priority_choices);
        }
        let chief_retreat_choices = [
            ("The chief takes a safe retreat first", true),
            ("The chief retreats in his turn", false),
        ];
        standing_orders_menu_piece.add_titled_choices(
            "Chief",
            chief_retreat_choices.map(|(choice_label, retreats_chief_if_safe)| {
                MenuChoice::new(
                    "standing.chief-first-if-safe",
                    "chief",
                    choice_label,
                    retreats_chief_if_safe,
                )
            }),
        );
        let sweep_direction_choices = SweepDirection::ALL.iter().map(|sweep_direction| {
            let sweep_direction_label =
                format!("Fight from {} this turn", sweep_direction.name().replace('-', " "));
            MenuChoice::new("sweep", "sweep", sweep_direction_label, sweep_direction.name())
        });
        standing_orders_menu_piece.add_titled_choices("Order of fights", sweep_direction_choices);
        standing_orders_menu_piece
    }
}
