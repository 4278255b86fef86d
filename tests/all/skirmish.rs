//! The skirmish as a whole: its published odds, its scenarios, and its message count.

use serde_json::Value;
use turnseal::internals::document::AnnotationKind;
use turnseal::internals::rules::Position;
use turnseal::{Bot, SideId};

use crate::support::{
    OutcomeEnumerator, create_seeded_die_roller, parse_orders_yaml, play_turn, start_peer_game,
    sum_probability,
};

/// Returns the probability, in tenths of a percent, that the figures satisfy `figures_predicate`
/// after a round in which Red's one figure has one action.
fn compute_probability_per_mille(
    scenario_yaml: &str,
    orders_yaml: &str,
    figures_predicate: impl Fn(&Value) -> bool,
) -> f64 {
    let one_action_options_yaml = "options: {armour: false, bravery-tests: nearby}\n\
        types: {archer: {initiative: -3}}";
    let end_state_probabilities =
        OutcomeEnumerator::new("skirmish", &format!("{one_action_options_yaml}\n{scenario_yaml}"))
            .list_resulting_positions(orders_yaml);
    (1000.0
        * sum_probability(&end_state_probabilities, |end_state_json| {
            figures_predicate(&end_state_json["figures"])
        }))
    .round()
}

#[test]
fn melee_probabilities_match_published_odds() {
    for (melee_skills, [expected_win_per_mille, enemy_wounded_per_mille, own_wounded_per_mille]) in
        [((1, 1), [417, 250, 250]), ((2, 1), [583, 417, 194]), ((2, 0), [722, 472, 83])]
    {
        let format_fighter_type_yaml =
            |melee_skill| format!("{{like: sergeant, initiative: -3, melee: {melee_skill}}}");
        let format_leader_figure_yaml =
            |position_yaml| format!("{{type: knight, at: {position_yaml}, acted: true}}");
        let outcome_enumerator = OutcomeEnumerator::new(
            "skirmish",
            &format!(
                "options: {{armour: false, bravery-tests: nearby}}\ntypes: {{ours: {}, theirs: {}}}\narmies:\n  \
             red: {{us: {{type: ours, at: [10, 10]}}, lord: {}}}\n  \
             blue: {{foe: {{type: theirs, at: [10, 11], acted: true}}, sire: {}}}",
                format_fighter_type_yaml(melee_skills.0),
                format_fighter_type_yaml(melee_skills.1),
                format_leader_figure_yaml("[30, 2]"),
                format_leader_figure_yaml("[30, 34]"),
            ),
        );
        let end_state_probabilities =
            outcome_enumerator.list_resulting_positions("plans: {us: fight}");
        let compute_outcome_per_mille = |figures_predicate: &dyn Fn(&Value) -> bool| {
            (1000.0
                * sum_probability(&end_state_probabilities, |end_state_json| {
                    figures_predicate(&end_state_json["figures"])
                }))
            .round() as u32
        };
        let has_wound = |figure_state_json: &Value| figure_state_json.get("wound").is_some();
        assert_eq!(
            compute_outcome_per_mille(
                &|figures| has_wound(&figures[2]) || figures[2]["at"][1] == 1200
            ),
            expected_win_per_mille
        );
        assert_eq!(
            [
                compute_outcome_per_mille(&|figures| has_wound(&figures[2])),
                compute_outcome_per_mille(&|figures| has_wound(&figures[0]))
            ],
            [enemy_wounded_per_mille, own_wounded_per_mille]
        );
    }
}

#[test]
fn an_archer_hits_five_times_in_six_or_half_the_time_past_a_pavise() {
    for (pavisier_position, expected_hit_per_mille) in [("[30, 20]", 833.0), ("[11, 20]", 500.0)] {
        let armies_yaml = format!(
            "armies: {{red: {{us: {{type: archer, at: [10, 10]}}}}, blue: {{foe: {{type: crossbowman, at: [10, 20], acted: true}}, \
             shield: {{type: pavisier, at: {pavisier_position}, acted: true}}, sire: {{type: knight, at: [30, 34], acted: true}}}}}}"
        );
        assert_eq!(
            compute_probability_per_mille(&armies_yaml, "plans: {us: shoot foe}", |figures| {
                figures[1].get("wound").is_some()
            }),
            expected_hit_per_mille
        );
    }
}

#[test]
fn first_death_rout_probability_depends_on_bravery() {
    for (figure_type, expected_flee_percent) in [("sergeant", 58.0), ("knight", 28.0)] {
        let outcome_enumerator = OutcomeEnumerator::new(
            "skirmish",
            &format!(
                "types: {{archer: {{initiative: -3}}}}\narmies: {{red: {{us: {{type: archer, at: [10, 10]}}}}, blue: {{\
             witness: {{type: {figure_type}, at: [30, 34], acted: true}}, foe: {{type: priest, at: [10, 20], acted: true}}}}}}"
            ),
        );
        let mut end_state_probabilities =
            outcome_enumerator.list_resulting_positions("plans: {us: shoot foe}");
        end_state_probabilities
            .retain(|(end_state_json, _)| end_state_json["figures"][2]["wound"] == "dead");
        let witness_flee_probability =
            sum_probability(&end_state_probabilities, |end_state_json| {
                end_state_json["figures"][1]["fleeing"] == true
            });
        assert_eq!(
            (100.0 * witness_flee_probability
                / sum_probability(&end_state_probabilities, |_| true))
            .round(),
            expected_flee_percent
        );
    }
}

#[test]
fn at_least_four_bot_battles_in_five_reach_melee() {
    const BATTLES_PER_SCENARIO: u32 = 25;
    for built_in_scenario in
        turnseal::internals::rulesets::find_rule_set("skirmish").unwrap().info.scenarios
    {
        let engine = turnseal::internals::rulesets::read_scenario(
            built_in_scenario.scenario_yaml,
            None,
            &[],
        )
        .unwrap();
        let has_melee_in_battle = |battle_index: &u32| {
            let (mut position, mut roll_die) = (
                engine.create_initial_position(&mut |_| 1).0,
                create_seeded_die_roller(&format!("{} {battle_index}", built_in_scenario.name)),
            );
            while position.get_verdict().is_none() {
                let orders_by_side = [0, 1].map(SideId::new).map(|side| {
                    (side, position.choose_bot_orders(Bot::Simple, side, &mut roll_die))
                });
                let turn_roll_log = play_turn(&mut *position, &orders_by_side, &mut roll_die);
                if turn_roll_log.events_json.as_str().contains("\"fought\"") {
                    return true;
                }
            }
            false
        };
        assert!(
            (0..BATTLES_PER_SCENARIO).filter(has_melee_in_battle).count() as u32 * 5
                >= BATTLES_PER_SCENARIO * 4,
            "{}",
            built_in_scenario.name
        );
    }
}

/// Generates a random plan for each figure of `side`, and returns the legal ones as YAML.
fn generate_random_plans(
    position: &dyn Position,
    side: SideId,
    roll_die: &mut impl FnMut(u32) -> u32,
) -> String {
    let state_json: Value = position.to_json().decode().unwrap();
    let list_figure_names = |side_name: &str| -> Vec<_> {
        state_json["figures"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|figure_json| figure_json["side"] == side_name)
            .map(|figure_json| figure_json["name"].as_str().unwrap())
            .collect()
    };
    let (own_figure_names, enemy_figure_names) = (
        list_figure_names(["red", "blue"][side.index()]),
        list_figure_names(["blue", "red"][side.index()]),
    );
    let mut legal_plan_lines = Vec::new();
    for figure_name in &own_figure_names {
        let mut pick_action = || {
            let (friend_name, enemy_name) = (
                own_figure_names[roll_die(own_figure_names.len() as u32) as usize - 1],
                enemy_figure_names[roll_die(enemy_figure_names.len() as u32) as usize - 1],
            );
            let go_to_point_action = format!("go to {} {}", roll_die(36), roll_die(30));
            let candidate_actions = [
                format!("charge {enemy_name}, ride past"),
                format!("charge {enemy_name}"),
                format!("engage {enemy_name} else hold"),
                format!("shoot {enemy_name}"),
                format!("go to {friend_name}"),
                go_to_point_action,
                "keep away".into(),
                "challenge".into(),
                "dismount".into(),
                "charge".into(),
            ];
            candidate_actions[roll_die(candidate_actions.len() as u32) as usize - 1].clone()
        };
        let plan_line = format!(
            "  {figure_name}: {{1: [{}], 2: [{}, {}]}}\n",
            pick_action(),
            pick_action(),
            pick_action()
        );
        legal_plan_lines.extend(
            parse_orders_yaml(position, side, &format!("plans:\n{plan_line}"))
                .is_ok()
                .then_some(plan_line),
        );
    }
    format!("plans:\n{}", legal_plan_lines.concat())
}

#[test]
fn random_plans_never_overlap_figures_or_exceed_move_distance() {
    for (scenario_name, pace_option) in
        [("village", "planned"), ("tourney", "planned"), ("tourney", "activation")]
    {
        let option_overrides =
            [("pace".into(), pace_option.into()), ("round-limit".into(), "5".into())];
        let engine = turnseal::internals::rulesets::read_scenario(
            turnseal::internals::rulesets::find_built_in_scenario(scenario_name)
                .unwrap()
                .scenario_yaml,
            None,
            &option_overrides,
        )
        .unwrap();
        for battle_index in 0..3 {
            let mut roll_die =
                create_seeded_die_roller(&format!("{scenario_name} {pace_option} {battle_index}"));
            let mut position = engine.create_initial_position(&mut roll_die).0;
            while position.get_verdict().is_none() {
                let mut orders_by_side = Vec::new();
                for side in position.list_due_sides() {
                    let side_orders = parse_orders_yaml(
                        &*position,
                        side,
                        &generate_random_plans(&*position, side, &mut roll_die),
                    )
                    .unwrap();
                    assert_eq!(
                        parse_orders_yaml(
                            &*position,
                            side,
                            &position.write_orders_yaml(side_orders.as_ref())
                        ),
                        Ok(side_orders.clone())
                    );
                    orders_by_side.push((side, side_orders));
                }
                let turn_events_json: Vec<Value> =
                    play_turn(&mut *position, &orders_by_side, &mut roll_die)
                        .events_json
                        .decode()
                        .unwrap();
                assert!(turn_events_json.iter().all(|event| {
                    event["distance"].as_i64().is_none_or(|distance| distance <= 1000)
                }));
                assert_eq!(
                    engine.load_position(&position.to_json()).err(),
                    None,
                    "{}",
                    position.write_scenario_yaml()
                );
            }
        }
    }
}

#[test]
fn peer_skirmish_needs_two_messages_per_round() {
    let (red_env, blue_env) = start_peer_game("--scenario village --set round-limit=4");
    let (side_env_pairs, mut message_count) = ([("red", &red_env), ("blue", &blue_env)], 0);
    while side_env_pairs[message_count % 2].1.get_game_status()["over"] == false {
        let ((side, sender_env), (_, receiver_env)) =
            (side_env_pairs[message_count % 2], side_env_pairs[1 - message_count % 2]);
        while sender_env.list_pending_actions().contains(&format!("{side} orders")) {
            sender_env.apply_ok(&sender_env.suggest_orders(side));
        }
        receiver_env.apply_ok(&sender_env.run_ok("send GAME").stdout);
        message_count += 1;
    }
    let status_json = side_env_pairs[message_count % 2].1.get_game_status();
    assert_eq!(status_json["state"]["figures"].as_array().unwrap().len(), 24);
    assert_eq!(message_count as u64, 2 * status_json["state"]["round"].as_u64().unwrap());
    side_env_pairs[message_count % 2].1.run_ok("verify GAME");
}

#[test]
fn an_advance_is_drawn_as_a_move_when_the_figure_then_flees() {
    // Red's sergeant advances. Blue's archer then wounds Red's leader, and the sergeant fails his test.
    let scenario_yaml = "rules: skirmish\noptions: {armour: false}\narmies:\n  \
        red: {lord: {type: knight, at: [4, 4], acted: true}, us: {type: sergeant, at: [30, 4]}}\n  \
        blue: {foe: {type: archer, at: [4, 12]}}";
    let engine = turnseal::load_scenario(scenario_yaml).unwrap();
    let (mut position, _) = engine.create_initial_position(&mut |_| 1);
    let previous_position_json = position.to_json();
    let orders_by_side: Vec<_> = SideId::iter_all(2)
        .zip(["plans: {us: move north 6}", "plans: {foe: shoot lord}"])
        .map(|(side, orders_yaml)| {
            (side, parse_orders_yaml(&*position, side, orders_yaml).unwrap())
        })
        .collect();
    let mut scripted_faces = [1, 1, 1, 3, 1, 1, 1, 1, 6, 6].into_iter();
    let turn_roll_log =
        play_turn(&mut *position, &orders_by_side, &mut |_| scripted_faces.next().unwrap());
    assert_eq!(position.to_json().decode::<Value>().unwrap()["figures"][1]["fleeing"], true);
    let annotations =
        position.list_turn_annotations(&previous_position_json, &turn_roll_log.events_json);
    let path_kinds: Vec<_> = annotations
        .iter()
        .filter(|annotation| annotation.board_positions == [[3000, 400], [3000, 1000]])
        .map(|annotation| annotation.kind)
        .collect();
    assert_eq!(path_kinds, [AnnotationKind::Move]);
}
