//! `turn-order: any`: a turn is one side's orders, and nobody chooses between known dice.

use serde_json::{Value, json};

use crate::support::{
    GAME_FILE_NAME, GameRecords, TestEnv, advance_clock_hours, start_peer_game, start_refereed_game,
};

pub const FIRST_COME_TURN_FLAGS: &str = "--rules free --set turn-order=any";

/// Returns orders that roll `1d6` for the purpose `side`, followed by `extra_order_lines`.
pub fn format_turn_claim_orders(turn_number: u32, side: &str, extra_order_lines: &str) -> String {
    format!("turn: {turn_number}\nside: {side}\nrolls: [1d6 for {side}]\n{extra_order_lines}\n")
}

/// Returns the sides whose orders the last closed turn played.
fn list_sides_in_last_closed_turn(env: &TestEnv) -> Vec<Value> {
    let status_json = env.get_game_status();
    let orders_of_each_side = status_json["turns"][0]["orders"].as_array().unwrap();
    orders_of_each_side.iter().map(|orders_json| orders_json["side"].clone()).collect()
}

fn start_practice_game(other_flags: &str) -> TestEnv {
    let env = TestEnv::new();
    env.run_ok(&format!("new GAME {FIRST_COME_TURN_FLAGS} --seed x {other_flags}"));
    env
}

#[test]
fn any_side_plays_each_turn_alone_and_may_play_twice() {
    let env = start_practice_game("--set sides=york,tudor,percy");
    for (turn_number, side) in (2..).zip(["tudor", "tudor", "york"]) {
        assert_eq!(env.list_pending_actions(), ["york orders", "tudor orders", "percy orders"]);
        env.apply_ok(&format_turn_claim_orders(turn_number, side, "")).assert_contains(&format!(
            "Turn {} waits for orders from York, Tudor or Percy.",
            turn_number + 1
        ));
        assert_eq!(list_sides_in_last_closed_turn(&env), [side]);
    }
    env.assert_apply_refused(&format_turn_claim_orders(4, "percy", ""), "York took turn 4 first");
    env.run_ok("verify GAME");
}

#[test]
fn next_gives_one_turn_to_a_side_or_to_everyone() {
    let env = start_refereed_game(FIRST_COME_TURN_FLAGS);
    env.apply_ok(&format_turn_claim_orders(2, "red", "luck: first words here\nnext: blue"));
    assert_eq!(env.list_pending_actions(), ["blue orders"]);
    env.apply_ok(&format_turn_claim_orders(3, "blue", "luck: second words here\nnext: everyone"));
    assert_eq!(env.get_game_status()["awaiting"][0]["sealed"], true);
    env.apply_ok(&format_turn_claim_orders(4, "blue", "luck: third words here"));
    env.apply_ok(&format_turn_claim_orders(4, "red", "luck: fourth words here"));
    assert_eq!(list_sides_in_last_closed_turn(&env), ["red", "blue"]);
    let first_awaited_seat_json = &env.get_game_status()["awaiting"][0];
    assert_eq!(
        [&first_awaited_seat_json["sealed"], &first_awaited_seat_json["optional"]],
        [false, true]
    );
}

#[test]
fn bot_and_conceded_side_are_not_candidates() {
    let env = start_practice_game("--set sides=york,tudor,percy,bot --bot bot");
    env.apply_ok("turn: 2\nside: tudor\nconcede: true\n");
    assert_eq!(env.get_game_status()["turn"], 2);
    assert_eq!(env.list_pending_actions(), ["york orders", "percy orders"]);
}

#[test]
fn side_name_any_is_reserved_only_with_this_turn_order() {
    let new_command = "new GAME --rules free --seed x --set sides=any,other";
    let env = TestEnv::new();
    env.assert_refused(
        &format!("{new_command} --set turn-order=any"),
        "no side can be called `any`",
    );
    env.run_ok(new_command);
    assert_eq!(env.list_pending_actions(), ["any orders"]);
}

#[test]
fn luck_of_a_lost_claim_is_spent() {
    let env = start_refereed_game(FIRST_COME_TURN_FLAGS);
    env.apply_ok(&format_turn_claim_orders(2, "blue", "luck: geese on the pond"));
    for (side, expected_error) in [("red", "Blue took turn 2 first"), ("blue", "turn 2 is closed")]
    {
        let luck_line = format!("luck: bells at noon for {side}");
        env.assert_apply_refused(&format_turn_claim_orders(2, side, &luck_line), expected_error);
        env.assert_apply_refused(
            &format_turn_claim_orders(3, side, &luck_line),
            "this luck is spent",
        );
    }
    env.apply_ok(&format_turn_claim_orders(3, "red", "luck: a cold wet morning"));
}

#[test]
fn unclaimed_turn_has_no_deadline_and_a_named_side_has_one() {
    let env = start_refereed_game(&format!("{FIRST_COME_TURN_FLAGS} --deadline 72h"));
    advance_clock_hours(1000);
    assert_eq!(env.get_game_status()["awaiting"][0]["due"], Value::Null);
    for ruling_arguments in ["miss red", "extend 24h"] {
        env.assert_refused(
            &format!("ruling GAME {ruling_arguments} --why late"),
            "it has no deadline",
        );
    }
    env.apply_ok(&format_turn_claim_orders(2, "red", "luck: bells at noon\nnext: blue"));
    assert_eq!(env.run_ok("verify GAME --format json").parse_json()["incidents"], json!([]));
    advance_clock_hours(100);
    env.run_ok("ruling GAME miss blue --why late");
}

#[test]
fn file_with_a_second_claim_or_a_miss_is_invalid() {
    let env = start_refereed_game(FIRST_COME_TURN_FLAGS);
    let master_secret = env.export_master_secret();
    let create_claim =
        |side: &str| json!({"fix": {"side": side, "orders": {}, "luck": format!("luckof{side}")}});
    let game_records = GameRecords::parse(&env.read_game_file());
    let claimed_records =
        game_records.clone().add_record("referee", &master_secret, create_claim("blue"));
    env.write_file("forged", claimed_records.to_text()).run_ok("verify forged");
    let missed_turn_record_json = json!({"miss": {"side": "red", "why": "late"}});
    for (forged_records, expected_error) in [
        (claimed_records.add_record("referee", &master_secret, create_claim("red")), "out of turn"),
        (
            game_records.add_record("referee", &master_secret, missed_turn_record_json),
            "owes nothing",
        ),
    ] {
        env.write_file("forged", forged_records.to_text());
        env.assert_refused("verify forged", expected_error);
    }
}

#[test]
fn referee_who_saw_claim_luck_cannot_resume_game() {
    let env = start_refereed_game(FIRST_COME_TURN_FLAGS);
    env.assert_apply_refused(
        &format_turn_claim_orders(2, "red", "luck: bells at noon\nnext: nobody"),
        "nobody",
    );
    env.assert_refused("new other.turnseal --resume GAME", "resuming would roll them again");
}

#[test]
fn playing_host_accepts_luck_only_after_it_publishes_a_claim() {
    let env = start_refereed_game(&format!("{FIRST_COME_TURN_FLAGS} --as red --guest blue"));
    assert_eq!(env.list_pending_actions(), ["red orders", "blue orders"]);
    env.apply_ok(&format_turn_claim_orders(2, "blue", "luck: sent too early"))
        .assert_contains("Blue has fixed its orders for turn 2");
    assert_eq!(env.list_pending_actions(), ["blue luck"]);
    env.assert_apply_refused(&format_turn_claim_orders(2, "red", ""), "Blue took turn 2 first");
    env.assert_apply_refused("turn: 2\nside: blue\nluck: sent too early\n", "this luck is spent");
    env.apply_ok("turn: 2\nside: blue\nluck: sent in time\n");
    assert_eq!(list_sides_in_last_closed_turn(&env), ["blue"]);

    env.apply_ok(&format_turn_claim_orders(3, "red", ""));
    env.assert_apply_refused(
        &format_turn_claim_orders(3, "blue", "luck: crossed in the mail"),
        "Red took turn 3",
    );
    env.assert_apply_refused("turn: 3\nside: blue\nluck: crossed in the mail\n", "luck is spent");
    env.apply_ok("turn: 3\nside: blue\nluck: after the report\n");
    assert_eq!(list_sides_in_last_closed_turn(&env), ["red"]);

    let claim_with_luck_record_body =
        json!({"fix": {"side": "blue", "orders": {}, "luck": "withtheclaim"}});
    let game_records = GameRecords::parse(&env.read_game_file());
    let records_with_luck_in_claim =
        game_records.add_record("red", &env.export_master_secret(), claim_with_luck_record_body);
    env.write_file("forged", records_with_luck_in_claim.to_text());
    env.assert_refused("verify forged", "luck that cannot count");
}

#[test]
fn peer_reveals_nothing_until_the_other_has_yielded() {
    let (red_env, blue_env) = start_peer_game(FIRST_COME_TURN_FLAGS);
    blue_env.apply_ok(&format_turn_claim_orders(2, "blue", ""));
    assert_eq!(blue_env.list_pending_actions(), ["red yield"]);
    let blue_master_secret = blue_env.export_master_secret();
    let blue_turn_secret = blue_master_secret.derive_turn_secret(2).to_string();
    assert!(!blue_env.read_game_file().contains(&blue_turn_secret));
    let records_with_early_reveal = GameRecords::parse(&blue_env.read_game_file()).add_reveal(
        "blue",
        &blue_master_secret,
        None,
    );
    red_env
        .assert_apply_refused(&records_with_early_reveal.to_text(), "reveals before every order");
    red_env.apply_ok(&blue_env.read_game_file());
    red_env.assert_apply_refused(&format_turn_claim_orders(2, "red", ""), "Blue took turn 2 first");
    blue_env.apply_ok(&red_env.read_game_file());
    assert_eq!(list_sides_in_last_closed_turn(&blue_env), ["blue"]);
}

#[test]
fn crossed_claims_of_peers_go_to_the_side_that_did_not_play_last() {
    let (red_env, blue_env) = start_peer_game(FIRST_COME_TURN_FLAGS);
    for (turn_number, expected_side, losing_side_name) in [(2, "red", "Blue"), (3, "blue", "Red")] {
        red_env.apply_ok(&format_turn_claim_orders(turn_number, "red", ""));
        blue_env.apply_ok(&format_turn_claim_orders(turn_number, "blue", ""));
        for _ in 0..2 {
            let [red_text, blue_text] = [&red_env, &blue_env].map(TestEnv::read_game_file);
            red_env.apply_ok(&blue_text);
            blue_env
                .apply_ok(&red_text)
                .assert_contains(&format!("{losing_side_name} also gave orders"));
        }
        assert_eq!(red_env.read_game_file(), blue_env.read_game_file());
        assert_eq!(list_sides_in_last_closed_turn(&red_env), [expected_side]);
        assert_eq!(red_env.get_game_status()["turns"][0]["dice"].as_array().unwrap().len(), 1);
    }
    red_env.run_ok("verify GAME");
}

#[test]
fn peer_who_closes_a_turn_cannot_block_the_response() {
    let (red_env, blue_env) = start_peer_game(FIRST_COME_TURN_FLAGS);
    red_env.apply_ok(&format_turn_claim_orders(2, "red", ""));
    blue_env.apply_ok(&red_env.read_game_file());
    red_env.apply_ok(&blue_env.read_game_file());
    red_env.apply_ok(&format_turn_claim_orders(3, "red", ""));
    blue_env.apply_ok(&red_env.read_game_file()).assert_contains("Blue has priority");
    assert_eq!(blue_env.list_pending_actions(), ["blue yield"]);
    let yielding_env = blue_env.clone_env();
    yielding_env.run_ok("apply GAME");
    assert_eq!(yielding_env.list_pending_actions(), ["red reveal"]);
    blue_env.apply_ok(&format_turn_claim_orders(3, "blue", ""));
    red_env.apply_ok(&blue_env.read_game_file());
    assert_eq!(list_sides_in_last_closed_turn(&red_env), ["blue"]);
}

#[test]
fn three_peers_converge_when_one_yields_to_a_claim_that_is_then_overridden() {
    let peer_envs = [(); 3].map(|()| TestEnv::new());
    let [york_env, tudor_env, percy_env] = &peer_envs;
    york_env.run_ok(&format!(
        "new GAME {FIRST_COME_TURN_FLAGS} --set sides=york,tudor,percy --as york"
    ));
    for (env, side) in [(tudor_env, "tudor"), (percy_env, "percy")] {
        env.write_file(GAME_FILE_NAME, york_env.read_game_file());
        env.run_ok(&format!("join GAME --as {side}"));
    }
    let exchange_files = || {
        for (sender_index, recipient_index) in [(0, 1), (1, 2), (2, 0)].repeat(3) {
            peer_envs[recipient_index].apply_ok(&peer_envs[sender_index].read_game_file());
        }
    };
    exchange_files();
    percy_env.apply_ok(&format_turn_claim_orders(2, "percy", ""));
    york_env.apply_ok(&percy_env.read_game_file());
    tudor_env.apply_ok(&format_turn_claim_orders(2, "tudor", ""));
    exchange_files();
    for env in &peer_envs {
        assert_eq!(list_sides_in_last_closed_turn(env), ["tudor"]);
        env.run_ok("verify GAME");
    }
}

#[test]
fn peers_cannot_all_yield() {
    let (red_env, blue_env) = start_peer_game(FIRST_COME_TURN_FLAGS);
    let game_records = GameRecords::parse(&red_env.read_game_file())
        .add_record("red", &red_env.export_master_secret(), json!({"fix": {"side": "red"}}))
        .add_record("blue", &blue_env.export_master_secret(), json!({"fix": {"side": "blue"}}));
    red_env.write_file("forged", game_records.to_text());
    red_env.assert_refused("verify forged", "Blue does not owe luck alone");
}

#[test]
fn edit_gives_the_turn_to_one_side_and_an_unclaimed_turn_is_held_up_by_nobody() {
    let env = start_refereed_game(FIRST_COME_TURN_FLAGS);
    let count_blocking_players = || {
        let standings_json = env.run_ok("standings GAME --format json").parse_json();
        let player_standings = standings_json["players"].as_array().unwrap().iter();
        player_standings.filter(|player_json| player_json["holding_up"] != json!([])).count()
    };
    assert_eq!(count_blocking_players(), 0);
    let exported_scenario_yaml = env.run_ok("show GAME --format scenario").stdout;
    env.write_file("edited.yaml", exported_scenario_yaml.replace("next: any", "next: blue"));
    env.run_ok("ruling GAME edit edited.yaml --why silent");
    assert_eq!(env.list_pending_actions(), ["blue orders"]);
    assert_eq!(count_blocking_players(), 1);
}
