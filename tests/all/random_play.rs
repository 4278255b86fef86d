//! Seeded random play, which every registered wargame must pass in every scenario and under every
//! value of its options.

use turnseal::internals::document::REPORT_LINE_WIDTH;
use turnseal::internals::rules::{
    MAX_SIMULATED_TURN_COUNT, Position, SimulationConfig, Verdict, make_simulation_roll_fn,
};
use turnseal::internals::rulesets::RULE_SETS;
use turnseal::{Bot, ColourMode, Document, Engine, SideId};

use crate::support::{create_seeded_die_roller, parse_orders_yaml, play_turn};

const GAMES_PER_ENGINE: u32 = 3;
const MAX_TURNS_PER_GAME: u32 = 400;

/// Returns an engine for every scenario, and for each wargame's first scenario under each
/// non-default option value.
pub fn load_all_scenario_variants() -> Vec<(String, Box<dyn Engine>)> {
    let mut named_engines = Vec::new();
    for rule_set_info in RULE_SETS
        .iter()
        .map(|rule_set| &rule_set.info)
        .filter(|rule_set_info| rule_set_info.is_wargame)
    {
        for built_in_scenario in rule_set_info.scenarios {
            named_engines.push((
                built_in_scenario.name.into(),
                turnseal::internals::rulesets::read_scenario(
                    built_in_scenario.scenario_yaml,
                    None,
                    &[],
                )
                .unwrap(),
            ));
        }
        for rule_option in rule_set_info.options {
            for option_value in (rule_option.describe_values)()
                .split(", ")
                .skip(1)
                .filter(|option_value| !option_value.contains(' '))
            {
                let option_overrides = [(rule_option.name.into(), option_value.into())];
                let engine = turnseal::internals::rulesets::read_scenario(
                    rule_set_info.scenarios[0].scenario_yaml,
                    None,
                    &option_overrides,
                )
                .unwrap();
                named_engines.push((
                    format!("{} with {}={option_value}", rule_set_info.name, rule_option.name),
                    engine,
                ));
            }
        }
    }
    named_engines
}

fn check_random_game(engine_name: &str, engine: &dyn Engine, game_index: u32) {
    let make_die_roller = |seed_label: &str| {
        create_seeded_die_roller(&format!("{seed_label} {engine_name} {game_index}"))
    };
    let (mut roll_die, mut roll_bot_die) = (make_die_roller("dice"), make_die_roller("whims"));
    let (mut position, _) = engine.create_initial_position(&mut roll_die);
    let side_ids = SideId::iter_all(engine.sides().len());
    let count_pieces = |game_position: &dyn Position| {
        side_ids
            .clone()
            .map(|side| game_position.count_side_pieces(side).get_total_count())
            .collect::<Vec<_>>()
    };
    let (initial_piece_counts, mut turn_count) = (count_pieces(&*position), 0);
    while position.get_verdict().is_none() {
        turn_count += 1;
        assert!(turn_count <= MAX_TURNS_PER_GAME, "{engine_name}: game {game_index} does not end");
        let orders_by_side: Vec<_> = position
            .list_due_sides()
            .into_iter()
            .map(|side| (side, position.choose_bot_orders(Bot::Simple, side, &mut roll_bot_die)))
            .collect();
        for &(side, ref side_orders) in &orders_by_side {
            assert_eq!(
                parse_orders_yaml(
                    &*position,
                    side,
                    &position.write_orders_yaml(side_orders.as_ref())
                ),
                Ok(side_orders.clone()),
                "{engine_name}"
            );
            assert_eq!(
                position.check_orders(side, None),
                Ok(()),
                "{engine_name}: the defaults are always legal"
            );
        }
        let mut position_copy_for_replay = engine.load_position(&position.to_json()).unwrap();
        let turn_roll_log = play_turn(&mut *position, &orders_by_side, &mut roll_die);
        let mut recorded_faces = turn_roll_log.dice.iter().map(|die| die.rolled_face);
        let replayed_roll_log =
            play_turn(&mut *position_copy_for_replay, &orders_by_side, &mut |_| {
                recorded_faces.next().unwrap()
            });
        assert_eq!(
            (position_copy_for_replay.to_json(), replayed_roll_log.events_json),
            (position.to_json(), turn_roll_log.events_json.clone()),
            "{engine_name}"
        );
        assert_eq!(
            count_pieces(&*position),
            initial_piece_counts,
            "{engine_name}: pieces are conserved"
        );

        let turn_combat_log =
            position.build_combat_log(&turn_roll_log.events_json, &turn_roll_log.dice).unwrap();
        let logged_die_indices: Vec<_> = turn_combat_log
            .rows
            .iter()
            .flat_map(|log_row| log_row.dice_index_range.clone())
            .collect();
        assert_eq!(
            logged_die_indices,
            (0..turn_roll_log.dice.len()).collect::<Vec<_>>(),
            "{engine_name}: each die has one row"
        );
        if game_index == 0 {
            let mut turn_report = Document::default();
            turn_combat_log.add_to_report(&mut turn_report, turn_count);
            turn_report.append(position.describe_state());
            let report_text = turn_report.to_text(ColourMode::Off);
            assert!(
                report_text.lines().all(|line| line.chars().count() <= REPORT_LINE_WIDTH),
                "{report_text}"
            );
        }
    }
    assert_simulation_matches_play(engine_name, engine, game_index.into());
}

/// Plays the simple bot's orders for every side, and returns the number of turns played.
pub fn play_simple_bots(
    position: &mut dyn Position,
    max_turn_count: u32,
    roll_bot_die: &mut dyn FnMut(u32) -> u32,
    roll_die: &mut dyn FnMut(u32) -> u32,
) -> u32 {
    let mut turn_count = 0;
    while turn_count < max_turn_count && position.get_verdict().is_none() {
        let orders_by_side: Vec<_> = position
            .list_due_sides()
            .into_iter()
            .map(|side| (side, position.choose_bot_orders(Bot::Simple, side, roll_bot_die)))
            .collect();
        play_turn(position, &orders_by_side, roll_die);
        turn_count += 1;
    }
    turn_count
}

/// A simulation skips checking and recording, which must not change a battle's length or winner.
fn assert_simulation_matches_play(engine_name: &str, engine: &dyn Engine, seed: u64) {
    let (mut roll_die, mut roll_bot_die) =
        (make_simulation_roll_fn(seed, 0), make_simulation_roll_fn(seed, 1));
    let (mut position, _) = engine.create_initial_position(&mut roll_die);
    let normal_play_turn_count = play_simple_bots(
        &mut *position,
        MAX_SIMULATED_TURN_COUNT,
        &mut roll_bot_die,
        &mut roll_die,
    );
    let expected_winner = position.get_verdict().map(|verdict| match verdict {
        Verdict::Won(side) => Some(side),
        Verdict::Drawn => None,
    });
    let bot_per_side = vec![Bot::Simple; engine.sides().len()];
    let simulation_outcomes = engine
        .simulate(
            &SimulationConfig { start_position: None, bots_by_side: &bot_per_side, seed },
            0..1,
        )
        .unwrap();
    assert_eq!(
        Vec::from_iter(simulation_outcomes.battle_counts_by_turn_count),
        [(normal_play_turn_count, 1)],
        "{engine_name}, seed {seed}"
    );
    assert_eq!(
        simulation_outcomes.battle_counts_by_outcome.keys().next().map(|&(_, side)| side),
        expected_winner,
        "{engine_name}, seed {seed}"
    );
}

#[test]
fn random_play_preserves_invariants_in_every_wargame() {
    for (engine_name, engine) in load_all_scenario_variants() {
        (0..GAMES_PER_ENGINE)
            .for_each(|game_index| check_random_game(&engine_name, &*engine, game_index));
    }
}

#[test]
fn every_scenario_round_trips_through_yaml_and_the_game_file() {
    for (engine_name, engine) in load_all_scenario_variants() {
        let engine_from_yaml =
            turnseal::internals::rulesets::read_scenario(&engine.write_scenario(), None, &[])
                .unwrap();
        assert_eq!(
            engine_from_yaml.serialize_scenario(),
            engine.serialize_scenario(),
            "{engine_name}"
        );
        let engine_from_json = turnseal::internals::rulesets::find_rule_set(engine.get_info().name)
            .unwrap()
            .load_stored_scenario_engine(&engine.serialize_scenario(), engine.get_info().revision)
            .unwrap();
        assert_eq!(
            engine_from_json.serialize_scenario(),
            engine.serialize_scenario(),
            "{engine_name}"
        );
    }
}
