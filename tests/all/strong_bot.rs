//! The strong bot: its orders are always legal, depend only on its seed, and beat the simple bot's.

use turnseal::internals::analysis::SimulationParameters;
use turnseal::internals::rules::{Position, SimulationConfig};
use turnseal::{Bot, Engine, SideId};

use crate::random_play::{load_all_scenario_variants, play_simple_bots};
use crate::support::{TestEnv, create_seeded_die_roller, parse_orders_yaml};

fn load_engine(scenario_name: &str, option_overrides: &[(&str, &str)]) -> Box<dyn Engine> {
    let option_overrides: Vec<_> = option_overrides
        .iter()
        .map(|&(option_name, option_value)| (option_name.into(), option_value.into()))
        .collect();
    turnseal::internals::rulesets::read_scenario(
        turnseal::internals::rulesets::find_built_in_scenario(scenario_name).unwrap().scenario_yaml,
        None,
        &option_overrides,
    )
    .unwrap()
}

/// Asserts that the strong bot's orders for the first due side parse back unchanged from YAML.
fn assert_bot_orders_round_trip(position: &dyn Position, engine_name: &str) {
    let side = position.list_due_sides()[0];
    let bot_orders_json =
        position.choose_bot_orders(Bot::Strong, side, &mut create_seeded_die_roller(engine_name));
    let orders_yaml = position.write_orders_yaml(bot_orders_json.as_ref());
    assert_eq!(
        parse_orders_yaml(position, side, &orders_yaml),
        Ok(bot_orders_json),
        "{engine_name}:\n{orders_yaml}"
    );
}

#[test]
fn strong_bot_orders_are_legal_in_every_configuration() {
    for (engine_index, (engine_name, engine)) in load_all_scenario_variants().iter().enumerate() {
        let (mut roll_die, mut roll_bot_die) =
            (create_seeded_die_roller(engine_name), create_seeded_die_roller("bot"));
        let (mut position, _) = engine.create_initial_position(&mut roll_die);
        let turn_count_modulus = if engine.get_info().name == "skirmish" { 3 } else { 9 };
        play_simple_bots(
            &mut *position,
            engine_index as u32 % turn_count_modulus,
            &mut roll_bot_die,
            &mut roll_die,
        );
        if position.get_verdict().is_none() {
            assert_bot_orders_round_trip(&*position, engine_name);
        }
    }
}

#[test]
fn strong_bot_handles_deployment_and_activation_pace() {
    for (scenario_name, option_override) in
        [("open-field", ("deployment", "players")), ("crossroads", ("pace", "activation"))]
    {
        let (engine, mut roll_die) = (
            load_engine(scenario_name, &[option_override]),
            create_seeded_die_roller(scenario_name),
        );
        let (mut position, _) = engine.create_initial_position(&mut roll_die);
        for _ in 0..2 {
            assert_bot_orders_round_trip(&*position, scenario_name);
            play_simple_bots(
                &mut *position,
                1,
                &mut create_seeded_die_roller("bot"),
                &mut roll_die,
            );
        }
    }
}

#[test]
fn strong_bot_finds_a_win_that_simple_bot_misses() {
    // To strike at the chief Red must leave the enemy beside it, which the simple bot never does.
    let red_squares_yaml = "{b7: {melee: 4}, h1: {chief: 1}}";
    let blue_squares_yaml = "{a8: {chief: 1}, c7: {melee: 1}}";
    let scenario_yaml = format!(
        "rules: no-brain\nposition: {{first: red, red: {red_squares_yaml}, blue: {blue_squares_yaml}}}"
    );
    let engine = turnseal::internals::rulesets::read_scenario(&scenario_yaml, None, &[]).unwrap();
    let (position, _) = engine.create_initial_position(&mut |_| 1);
    let [simple_bot_orders, strong_bot_orders] = [Bot::Simple, Bot::Strong].map(|bot| {
        position.write_orders_yaml(
            position
                .choose_bot_orders(bot, SideId::new(0), &mut create_seeded_die_roller("bot"))
                .as_ref(),
        )
    });
    assert!(!simple_bot_orders.contains("b7-"), "{simple_bot_orders}");
    assert!(
        strong_bot_orders.contains("b7-a7") || strong_bot_orders.contains("b7-b8"),
        "{strong_bot_orders}"
    );
}

/// `docs/simulation.md` has the whole match, of 200 battles.
#[test]
fn strong_bot_wins_most_battles_as_either_side() {
    for (scenario_name, battle_count) in [("horse-and-axe", 6), ("open-field", 3), ("village", 3)] {
        let engine = load_engine(scenario_name, &[]);
        let count_wins = |side: SideId| {
            let mut bot_per_side = [Bot::Simple; 2];
            bot_per_side[side] = Bot::Strong;
            let simulation_config =
                SimulationConfig { start_position: None, bots_by_side: &bot_per_side, seed: 1 };
            let statistics =
                SimulationParameters { rules_engine: &*engine, simulation_config, battle_count }
                    .simulate_battles(|_| {})
                    .unwrap();
            statistics.win_counts[&statistics.side_names[side]]
        };
        let strong_bot_win_count = SideId::iter_all(2).map(count_wins).sum::<u64>();
        assert!(
            strong_bot_win_count * 3 >= battle_count * 4,
            "{scenario_name}: {strong_bot_win_count} of {}",
            2 * battle_count
        );
    }
}

#[test]
fn a_bot_seat_is_strong_and_repeats_with_its_seed() {
    let game_texts = [TestEnv::new(), TestEnv::new()].map(|env| {
        env.run_ok("new GAME --rules skirmish --seed x --bot blue");
        let suggested_red_orders = env.run_ok("form GAME --suggest").stdout;
        assert!(suggested_red_orders.contains("\nplans:"), "{suggested_red_orders}");
        env.apply_ok(&suggested_red_orders);
        env.run_ok("verify GAME");
        let status_json = env.get_game_status();
        assert_eq!(status_json["turn"], 2);
        assert_eq!(status_json["turns"][0]["orders"].to_string().matches(r#""plans""#).count(), 2);
        env.read_game_file()
    });
    assert_eq!(game_texts[0], game_texts[1]);
}

#[test]
fn strong_bot_sealed_plans_depend_on_its_secret_randomness() {
    let engine = load_engine("crossroads", &[]);
    let (position, _) = engine.create_initial_position(&mut |_| 1);
    let distinct_plans: std::collections::BTreeSet<_> = (0..8)
        .map(|seed_number| {
            let bot_orders_json = position.choose_bot_orders(
                Bot::Strong,
                SideId::new(0),
                &mut create_seeded_die_roller(&seed_number.to_string()),
            );
            bot_orders_json.unwrap().decode::<serde_json::Value>().unwrap()["plans"].to_string()
        })
        .collect();
    assert!(distinct_plans.len() > 4, "{distinct_plans:?}");
}
