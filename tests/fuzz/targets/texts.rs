//! Fuzz targets for user input: orders, scenarios and dice notation.

use std::sync::LazyLock;

use turnseal::internals::dice::DiceStream;
use turnseal::internals::game::read_scenario_with_parser;
use turnseal::internals::rulesets::RULE_SETS;
use turnseal::internals::session::{SubmitMode, SubmitOptions, parse_message};
use turnseal::{Bot, Desk, Digest, Engine, Expression, Game, RollList, Source};

use super::fixtures::{GAME_FIXTURES, select_by_first_byte};
use super::play;

/// The unfinished games, each of which waits for somebody's orders.
static UNFINISHED_GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let fixture_games = GAME_FIXTURES
        .iter()
        .map(|fixture| Game::open(fixture.parsed_game_log.clone(), "fuzz.turnseal").unwrap());
    fixture_games.filter(|game| !game.is_over()).collect()
});

pub fn fuzz_orders(fuzz_input: &[u8]) {
    let (game, fuzz_input) = select_by_first_byte(&UNFINISHED_GAMES, fuzz_input);
    let (engine, position_json) = game.get_simulation_start().unwrap();
    for decoded_input in Source::decode_all("input", fuzz_input).unwrap_or_default() {
        let mut session = Desk::from_game(Game::open(game.log().clone(), "fuzz.turnseal").unwrap());
        let submit_options =
            SubmitOptions { submit_mode: SubmitMode::ValidateOnly, ..SubmitOptions::default() };
        let submit_result = parse_message(&session.game, &decoded_input)
            .map(|parsed_message| session.submit_messages(vec![parsed_message], submit_options));
        match submit_result.and_then(|submit_outcome| {
            submit_outcome.error.map_or(Ok(submit_outcome.receipts), Err)
        }) {
            Err(error) => drop(error.to_string()),
            Ok(receipts) => receipts.iter().map(|receipt| &receipt.validated_submission).for_each(
                |submission| {
                    let side_name = &game.turn().seats()[submission.seat_index].name;
                    let side = game.find_side(side_name).unwrap();
                    let submitting_side_and_orders = submission
                        .orders
                        .as_ref()
                        .map(|submitted_orders| (side, submitted_orders.rule_set_orders.as_ref()));
                    play::play_one_turn(
                        engine,
                        &mut *engine.load_position(position_json.unwrap()).unwrap(),
                        submitting_side_and_orders,
                    );
                },
            ),
        }
    }
}

pub fn list_order_seeds() -> Vec<Vec<u8>> {
    let prefix_suffix_pairs = [
        ("", ""),
        ("Hi,\n[quote]turn: 1[/quote]\n[code]\n", "[/code]\n-- \nAnn"),
        ("> old\n\n```yaml\n", "propose: rewind to 2\n```\n"),
        (
            "From: a@example.org\nSubject: x\nContent-Type: text/plain; format=flowed\n\n",
            "\nOn 1 May Bea wrote:\n> turn: 2",
        ),
        ("<html><blockquote>side: red</blockquote><pre>", "</pre><s>x</s></html>"),
    ];
    let extra_yaml_by_game = [
        "attacks:\n  - c4 at c5 else d5, advance\n  - {from: e3, at: [e5], projectile: 1}\nstanding: {lose: [melee, chief]}\n",
        "say: |\n  Yield\n  the ford!\nconcede: true\n",
        "standing:\n  challenge: refuse\n  prayer: [death]\n",
        "rolls:\n  - {for: x, dice: 2d6+1}\n  - {for: y, draw: 1, from: [a, b]}\n  - {for: z, shuffle: [a, b]}\nnext: everyone\n",
    ];
    let mut corpus_seeds = Vec::new();
    for ((game, extra_orders_yaml), game_index) in
        UNFINISHED_GAMES.iter().zip(extra_yaml_by_game).zip(0..)
    {
        for bot in [None, Some(Bot::Simple)] {
            let order_form_text = game
                .form(game.sides_to_answer()[0], bot)
                .unwrap()
                .replace("luck:\n", "luck: fresh words\n");
            let uncommented_form_lines = order_form_text.lines().map(|line| {
                format!("{}\n", line.trim_start_matches("# ").trim_start_matches("  # "))
            });
            let seed_texts = prefix_suffix_pairs
                .iter()
                .map(|(prefix, suffix)| format!("{prefix}{order_form_text}{suffix}"));
            let seed_texts = seed_texts.chain([
                order_form_text.clone() + extra_orders_yaml,
                uncommented_form_lines.collect(),
            ]);
            corpus_seeds
                .extend(seed_texts.map(|seed_text| [&[game_index], seed_text.as_bytes()].concat()));
        }
    }
    corpus_seeds
}

pub fn fuzz_scenario(fuzz_input: &[u8]) {
    for decoded_input in Source::decode_all("input", fuzz_input).unwrap_or_default() {
        let Ok(engine) = read_scenario_with_parser(&decoded_input, |scenario_yaml| {
            turnseal::internals::rulesets::read_scenario(scenario_yaml, None, &[])
        }) else {
            continue;
        };
        check_scenario_round_trip(&*engine);
    }
}

/// Checks that an accepted scenario can be stored, written, read again and played.
pub fn check_scenario_round_trip(engine: &dyn Engine) {
    let rule_set = turnseal::internals::rulesets::find_rule_set(engine.get_info().name).unwrap();
    rule_set
        .load_stored_scenario_engine(&engine.serialize_scenario(), engine.get_info().revision)
        .expect("what is stored loads again");
    let reloaded_engine =
        turnseal::internals::rulesets::read_scenario(&engine.write_scenario(), None, &[])
            .expect("what is written reads again");
    assert_eq!(reloaded_engine.serialize_scenario(), engine.serialize_scenario());
    play::smoke_test_opening_turns(engine);
}

pub fn list_scenario_seeds() -> Vec<Vec<u8>> {
    let built_in_scenario_yamls = RULE_SETS
        .iter()
        .flat_map(|rule_set| rule_set.info.scenarios)
        .map(|built_in_scenario| built_in_scenario.scenario_yaml.into());
    let fixture_position_yamls = UNFINISHED_GAMES
        .iter()
        .map(|game| game.export_scenario_after(game.log().closed()).unwrap());
    built_in_scenario_yamls
        .chain(fixture_position_yamls)
        .chain([super::components::SCENARIO_YAML.into()])
        .map(String::into_bytes)
        .collect()
}

pub fn fuzz_dice_notation(fuzz_input: &[u8]) {
    if let Ok(roll_list) = String::from_utf8_lossy(fuzz_input).parse::<RollList>() {
        roll_list
            .items()
            .iter()
            .for_each(|roll_list_item| assert_expression_invariants(&roll_list_item.expression));
    }
}

fn assert_expression_invariants(expression: &Expression) {
    assert_eq!(expression.to_string().parse(), Ok(expression.clone()));
    let mut dice_stream = DiceStream::new(Digest::from_text("fuzz"));
    let roll_result = expression.roll(|side_count| dice_stream.roll_die(side_count));
    assert!(expression.get_range().contains(&roll_result.total));
    drop((expression.words(), roll_result.format_faces(), expression.compute_mean()));
    if let Ok(total_distribution) = expression.compute_cheap_odds() {
        assert!(total_distribution.totals().contains(&roll_result.total));
        assert_eq!(total_distribution.at_least(i64::MIN).to_string(), "1/1");
    }
}

pub fn list_notation_seeds() -> Vec<Vec<u8>> {
    let seed_notations = [
        "2d6+1",
        "4d6dl1dh1",
        "(2d6)<=7",
        "3D6!kh2",
        "10d6r<2>=5",
        "d%*-2dF",
        "2d8ro1kl1!>6",
        "3#2d6t5f1 Archers, Coup: {d8,d6}kh1/2",
        "max(2W6,4d6 d1)e6 [flank]",
    ];
    seed_notations.map(Into::into).into()
}
