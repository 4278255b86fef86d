//! The skirmish's choices on the order page: each figure's plan, step by step, the activation
//! order, and standing orders.

use crate::document::order_menu::{
    CounterLimit, MenuChoice, MenuPiece, OrderMenu, OrderSection, SectionYamlLayout,
    SelectableMapArea,
};
use crate::document::{AnnotationKind, capitalize};
use crate::input::Keyword;
use crate::rules::{Bounds, INCH, Length, Point, SideColor, round_up_to_tenth_inch};
use crate::rulesets::skirmish::model::{
    ActivationQueueEntry, ChallengeAnswer, FigureId, FigurePlanAssignment, Intention, Orders,
    PeaceAnswer, PlanBranch, PrayerTrigger, TargetPreferences, View,
};
use crate::rulesets::skirmish::play::MAX_INTENTIONS_PER_BRANCH;
use crate::rulesets::skirmish::syntax::yaml;

const ORDER_SECTIONS: [OrderSection; 8] = [
    OrderSection { key: "queue", yaml_layout: SectionYamlLayout::InlineList },
    OrderSection { key: "plans", yaml_layout: SectionYamlLayout::PieceMapping },
    OrderSection { key: "standing.plans", yaml_layout: SectionYamlLayout::PieceMapping },
    OrderSection { key: "standing.follow-up", yaml_layout: SectionYamlLayout::InlineList },
    OrderSection { key: "standing.break-off", yaml_layout: SectionYamlLayout::InlineList },
    OrderSection { key: "standing.challenge", yaml_layout: SectionYamlLayout::Scalar },
    OrderSection { key: "standing.peace", yaml_layout: SectionYamlLayout::Scalar },
    OrderSection { key: "standing.prayer", yaml_layout: SectionYamlLayout::InlineList },
];
/// The highest roll for actions, before initiative.
const MAX_ACTION_ROLL: u8 = 3;
const MENU_KEEP_AWAY_DISTANCE: Length = 8 * INCH;

pub fn build_order_menu(battle_view: View, side: SideColor) -> OrderMenu {
    let rolled_action_count_notice = battle_view.state.drawn_die.map(|drawn_die| format!("Actions rolled: {}. The first figure that you activate or give a plan acts now. Any others act only if your side is drawn again.", drawn_die.action_roll));
    let mut menu = OrderMenu {
        notice: rolled_action_count_notice,
        sections: ORDER_SECTIONS.into(),
        ..OrderMenu::default()
    };
    for (figure_id, unactivated_figure) in battle_view.state.iter_unactivated_figures(side) {
        let [step_counter, plan_counter, reset_counter] = ["steps", "plan", "reset"]
            .map(|counter_purpose| format!("{} {counter_purpose}", unactivated_figure.name));
        let max_plan_length_message =
            format!("A plan has at most {MAX_INTENTIONS_PER_BRANCH} steps.");
        menu.counter_limits.push(CounterLimit::new(
            vec![step_counter.clone()],
            MAX_INTENTIONS_PER_BRANCH as i32,
            max_plan_length_message,
        ));
        let standing_plan_counter_names = vec![plan_counter.clone(), reset_counter.clone()];
        menu.counter_limits.push(CounterLimit::new(
            standing_plan_counter_names,
            1,
            "A standing plan is either set or cancelled.",
        ));
        let mut figure_menu_piece = battle_view.create_figure_menu_piece(figure_id);
        for menu_choice in figure_menu_piece
            .choice_groups
            .iter_mut()
            .flat_map(|choice_group| &mut choice_group.choices)
        {
            menu_choice.counter_changes.push((step_counter.clone(), 1));
        }
        figure_menu_piece
            .add_titled_choices("Activation", battle_view.list_queue_choices(figure_id));
        let save_as_standing_plan_choice = MenuChoice {
            moves_choices_from_section: Some("plans"),
            enabling_counter_names: vec![step_counter],
            ..MenuChoice::new("standing.plans", "keep", "Keep this plan for later rounds", "")
        };
        let cancel_plan_choice =
            MenuChoice::new("standing.plans", "cancel", "Cancel the standing plan", "default");
        let standing_choices = [
            Some(save_as_standing_plan_choice.with_counter_change(plan_counter, 1)),
            (!unactivated_figure.standing_plan.is_empty())
                .then(|| cancel_plan_choice.with_counter_change(reset_counter, 1)),
            Some(MenuChoice::new(
                "standing.follow-up",
                "after a win",
                "Follow up after a win",
                unactivated_figure.name,
            )),
            Some(MenuChoice::new(
                "standing.break-off",
                "after a win",
                "Break off after a win",
                unactivated_figure.name,
            )),
        ];
        figure_menu_piece.add_titled_choices("Standing", standing_choices.into_iter().flatten());
        menu.pieces.push(figure_menu_piece);
    }
    menu.pieces.push(create_standing_orders_menu_entry(battle_view, side));
    menu
}

fn create_standing_orders_menu_entry(battle_view: View, side: SideColor) -> MenuPiece {
    fn list_keyword_menu_choices<T: Keyword + Copy>(
        section_key: &'static str,
        choice_label_prefix: &str,
        is_single_selection: bool,
    ) -> Vec<MenuChoice> {
        let create_choice = |keyword_variant: &T| {
            let exclusive_choice_key =
                if is_single_selection { section_key } else { keyword_variant.name() };
            MenuChoice::new(
                section_key,
                exclusive_choice_key,
                format!("{choice_label_prefix}: {}", keyword_variant.name().replace('-', " ")),
                keyword_variant.name(),
            )
        };
        T::ALL.iter().map(create_choice).collect()
    }
    let current_orders = Orders {
        standing_orders_change: battle_view.state.band_state_by_side[side].standing_orders.clone(),
        ..Orders::default()
    };
    let current_texts: Vec<_> = yaml::list_standing_order_key_values(&current_orders)
        .into_iter()
        .map(|(order_key, order_value)| format!("{order_key}: {order_value}"))
        .collect();
    let mut standing_orders_piece = MenuPiece {
        name: "Standing orders".into(),
        description: current_texts.join("; "),
        ..MenuPiece::default()
    };
    standing_orders_piece.add_titled_choices(
        "Challenges",
        list_keyword_menu_choices::<ChallengeAnswer>("standing.challenge", "Challenge", true),
    );
    standing_orders_piece.add_titled_choices(
        "Peace of God",
        list_keyword_menu_choices::<PeaceAnswer>("standing.peace", "Accept peace", true),
    );
    standing_orders_piece.add_titled_choices(
        "Prayer",
        list_keyword_menu_choices::<PrayerTrigger>("standing.prayer", "Reroll", false),
    );
    standing_orders_piece
}

impl View<'_> {
    /// Returns the orders that give the figure only `intention`.
    fn create_single_intention_orders(self, figure_id: FigureId, intention: &Intention) -> Orders {
        let single_intention_plan =
            vec![PlanBranch { min_action_count: 0, intentions: vec![intention.clone()] }];
        let plan_assignment = FigurePlanAssignment {
            figure_name: self.get_figure(figure_id).name,
            plan: single_intention_plan,
            line_number: 0,
        };
        Orders { current_round_plans: vec![plan_assignment], ..Orders::default() }
    }

    /// Returns `intention` as a step of the figure's plan, if that is legal.
    fn create_intention_menu_choice(
        self,
        figure_id: FigureId,
        intention: &Intention,
    ) -> Option<MenuChoice> {
        let (single_intention_orders, intention_text) =
            (self.create_single_intention_orders(figure_id, intention), intention.to_string());
        let is_intention_legal = self
            .validate_orders(self.get_figure(figure_id).side, &single_intention_orders)
            .is_empty();
        // Nothing may follow `hold`.
        let output_order_rank = u8::from(*intention == Intention::Hold);
        is_intention_legal.then(|| MenuChoice {
            output_order_rank,
            ..MenuChoice::new(
                "plans",
                &intention_text,
                capitalize(&intention_text),
                &intention_text,
            )
        })
    }

    /// Returns the intention for the nearest enemy, whoever that will be, and for each one by name.
    fn list_targeted_choices(
        self,
        figure_id: FigureId,
        create_intention: fn(TargetPreferences) -> Intention,
        annotation_kind: AnnotationKind,
    ) -> Vec<MenuChoice> {
        let mut enemy_ids: Vec<_> = self.iter_enemies(figure_id).collect();
        enemy_ids.sort_by_key(|&enemy_id| self.measure_distance(figure_id, enemy_id));
        let max_action_count = self.count_actions(figure_id, MAX_ACTION_ROLL);
        let max_charge_distance =
            self.get_distance_per_move_action(figure_id) * Length::from(max_action_count);
        let create_choice_for_enemy = |enemy_id: FigureId| {
            let (enemy_figure, enemy_distance) =
                (self.get_figure(enemy_id), self.measure_distance(figure_id, enemy_id));
            let intention = create_intention(TargetPreferences {
                enemy_names: vec![enemy_figure.name],
                is_limited_to_names: false,
            });
            let targeted_choice = self
                .create_intention_menu_choice(figure_id, &intention)?
                .with_arrow_and_tap_target(annotation_kind, enemy_figure.position);
            let has_odds = match intention {
                Intention::Shoot(_) => self.can_shoot_target(figure_id, enemy_id),
                Intention::Charge(_) => enemy_distance <= max_charge_distance,
                _ => false,
            };
            let attack_odds =
                has_odds.then(|| self.compute_intention_odds(figure_id, &intention)).flatten();
            let label_with_distance =
                format!("{} ({}\")", targeted_choice.label, round_up_to_tenth_inch(enemy_distance));
            Some(
                MenuChoice { label: label_with_distance, ..targeted_choice }
                    .with_fixed_odds(attack_odds.map(|attack_odds| attack_odds.to_string())),
            )
        };
        let nearest_enemy_choice = self.create_intention_menu_choice(
            figure_id,
            &create_intention(TargetPreferences::default()),
        );
        nearest_enemy_choice
            .into_iter()
            .chain(enemy_ids.into_iter().filter_map(create_choice_for_enemy))
            .collect()
    }

    fn list_move_choices(self, figure_id: FigureId) -> Vec<MenuChoice> {
        let (figure_position, move_distance) =
            (self.get_figure(figure_id).position, self.get_distance_per_move_action(figure_id));
        let Bounds { min_corner, max_corner } = Bounds::from_centre(figure_position, move_distance);
        let can_move_straight_to = |[x, y]: [i32; 2]| {
            let destination_point = Point { x, y };
            (destination_point - figure_position).is_no_longer_than(move_distance)
                && self.rules.get_table_bounds().contains(destination_point)
                && self.is_position_passable(destination_point)
                && self.is_line_clear(figure_position, destination_point)
        };
        let reachable_area = SelectableMapArea::from_predicate(
            [min_corner.into(), max_corner.into()],
            "The shaded ground is one straight move away, before terrain slows it. Tap anywhere.",
            can_move_straight_to,
        );
        let point_choice = MenuChoice {
            point_area: Some(reachable_area),
            ..MenuChoice::new("plans", "go to", "Go to {point}", "go to {point}")
        };
        let feature_names =
            self.rules.terrain_features.iter().map(|terrain_feature| terrain_feature.name);
        let friend_names =
            self.iter_friends(figure_id).map(|friend_id| self.get_figure(friend_id).name);
        let named_choices = feature_names.chain(friend_names).filter_map(|destination_name| {
            self.create_intention_menu_choice(
                figure_id,
                &Intention::GoToFriendOrFeature(destination_name),
            )
        });
        [point_choice.with_arrow(AnnotationKind::Move, figure_position)]
            .into_iter()
            .chain(named_choices)
            .collect()
    }

    fn create_figure_menu_piece(self, figure_id: FigureId) -> MenuPiece {
        let menu_figure = self.get_figure(figure_id);
        let mut figure_menu_piece = MenuPiece {
            name: menu_figure.name.to_string(),
            description: self.describe_for_orders(figure_id),
            position: Some(menu_figure.position.into()),
            has_sequential_choices: true,
            ..MenuPiece::default()
        };
        figure_menu_piece.add_titled_choices(
            "Shoot",
            self.list_targeted_choices(figure_id, Intention::Shoot, AnnotationKind::Shot),
        );
        figure_menu_piece.add_titled_choices(
            "Charge",
            self.list_targeted_choices(figure_id, Intention::Charge, AnnotationKind::Melee),
        );
        figure_menu_piece.add_titled_choices("Move", self.list_move_choices(figure_id));
        figure_menu_piece.add_titled_choices(
            "Close with",
            self.list_targeted_choices(
                figure_id,
                Intention::CloseToWeaponReach,
                AnnotationKind::Move,
            ),
        );
        figure_menu_piece.add_titled_choices(
            "Challenge",
            self.list_targeted_choices(figure_id, Intention::Challenge, AnnotationKind::Melee),
        );
        let miscellaneous_intentions = [
            Intention::Fight(TargetPreferences::default()),
            Intention::KeepAway(MENU_KEEP_AWAY_DISTANCE),
            Intention::Rally,
            Intention::RidePast,
            Intention::Dismount,
            Intention::Pray,
            Intention::OfferPeace,
            Intention::Hold,
        ];
        figure_menu_piece.add_titled_choices(
            "Other",
            miscellaneous_intentions
                .iter()
                .filter(|intention| {
                    menu_figure.is_mounted
                        || !matches!(intention, Intention::RidePast | Intention::Dismount)
                })
                .filter_map(|intention| self.create_intention_menu_choice(figure_id, intention)),
        );
        figure_menu_piece
    }

    fn list_queue_choices(self, figure_id: FigureId) -> impl Iterator<Item = MenuChoice> {
        let figure_name = self.get_figure(figure_id).name;
        [0, 2, MAX_ACTION_ROLL].into_iter().map(move |min_action_count| {
            let condition_text =
                (min_action_count > 0).then(|| format!(", if he gets {min_action_count} actions"));
            let choice_label = format!("Activate next{}", condition_text.unwrap_or_default());
            MenuChoice::new(
                "queue",
                "queue",
                choice_label,
                ActivationQueueEntry { figure_name, min_action_count, line_number: 0 },
            )
        })
    }
}
