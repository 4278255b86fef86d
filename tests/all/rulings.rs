//! Concessions, missed turns, and rulings by a referee and by vote.

use serde_json::json;

use crate::support::{TestEnv, advance_clock_hours, start_peer_game, start_refereed_game};

#[test]
fn concession_ends_the_game() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env
        .apply_ok("turn: 2\nside: red\nluck: bells at noon\nconcede: true")
        .assert_contains("Red conceded")
        .assert_contains("Blue wins");
    assert_eq!(referee_env.get_game_status()["winner"], "blue");
    referee_env
        .assert_apply_refused("turn: 3\nside: blue\nluck: geese on the pond", "the game is over");
    referee_env.run_ok("verify GAME").assert_contains("Turn 2: Red conceded");
}

#[test]
fn a_missed_turn_plays_the_defaults_on_another_guests_luck() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env.assert_refused("ruling GAME miss blue --why late", "Blue owes nothing");
    referee_env
        .run_ok("ruling GAME miss red --why 'No word for a week'")
        .assert_contains("No word for a week");
    assert_eq!(referee_env.list_pending_actions(), ["blue luck"]);
    referee_env.assert_apply_refused("turn: 2\nside: red\nluck: too late now", "missed turn 2");
    referee_env
        .apply_ok("turn: 2\nside: blue\nluck: geese on the pond")
        .assert_contains("Moves: none")
        .assert_contains("blue=geeseonthepond");
    referee_env
        .run_ok("verify GAME")
        .assert_contains("Turn 2: The referee ruled that Red missed the turn");
}

#[test]
fn a_miss_discards_the_luck_that_the_referee_has_seen() {
    let referee_env = start_refereed_game("--rules free --set first=everyone");
    referee_env.apply_ok("turn: 2\nside: red\nluck: bells at noon\nsay: rock");
    referee_env.run_ok("ruling GAME miss blue --why late");
    assert_eq!(referee_env.list_pending_actions(), ["red luck"]);
    referee_env.assert_apply_refused("turn: 2\nside: red\nluck: bells at noon", "already used");
    referee_env
        .apply_ok("turn: 2\nside: red\nluck: bells at dusk")
        .assert_contains("| rock")
        .assert_contains("red=bellsatdusk");
}

#[test]
fn game_awaits_a_ruling_when_every_guest_misses() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env.run_ok("ruling GAME miss red --why late");
    referee_env.run_ok("ruling GAME miss blue --why late");
    assert_eq!(referee_env.list_pending_actions(), ["referee ruling"]);
    referee_env
        .run_ok("ruling GAME replace red Carol --why 'Red has gone'")
        .assert_contains("Carol takes over Red");
    assert_eq!(referee_env.list_pending_actions(), ["red orders"]);
}

#[test]
fn miss_ruling_is_refused_until_grace_period_ends() {
    let referee_env = start_refereed_game("--scenario shield-wall --deadline 72h --grace 1d");
    let get_due_time = || {
        referee_env.get_game_status()["awaiting"][0]["due"]
            .as_str()
            .map(|due_time_text| due_time_text.parse::<jiff::Timestamp>().unwrap().as_second())
    };
    let deadline_start_time: jiff::Timestamp =
        referee_env.get_game_status()["awaiting"][0]["since"].as_str().unwrap().parse().unwrap();
    assert_eq!(get_due_time(), Some(deadline_start_time.as_second() + 72 * 3600));
    referee_env.assert_refused("ruling GAME miss red --why late", "not late until");
    referee_env.run_ok("ruling GAME extend 2d --why travelling");
    assert_eq!(get_due_time(), Some(deadline_start_time.as_second() + 120 * 3600));
    referee_env.run_ok("ruling GAME extend pause --why ill").assert_contains("paused");
    assert_eq!(get_due_time(), None);
    referee_env.assert_refused("ruling GAME miss red --why late", "paused");
    referee_env.run_ok("ruling GAME extend 1h --why better");
    assert_eq!(get_due_time(), Some(deadline_start_time.as_second() + 121 * 3600));
    referee_env
        .run_ok("verify GAME")
        .assert_contains("extended the deadline")
        .assert_contains("paused the deadline");

    advance_clock_hours(121 + 23);
    referee_env.assert_refused("ruling GAME miss --why late", "not late until");
    advance_clock_hours(1);
    referee_env.run_ok("ruling GAME miss --why late");
}

#[test]
fn a_rewind_is_a_new_turn_that_publishes_the_unused_secret() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let initial_state = referee_env.get_game_status()["state"].clone();
    referee_env.apply_ok("turn: 2\nside: red\nluck: bells at noon\nmoves: [c3-c4]");
    referee_env.assert_refused("ruling GAME rewind 3 --why x", "not a closed turn");
    let unused_secret = referee_env.export_master_secret().derive_turn_secret(3).to_string();
    referee_env
        .run_ok("ruling GAME rewind to 1 --why 'Wrong post'")
        .assert_contains(&unused_secret);
    assert_eq!(
        (&referee_env.get_game_status()["state"], &referee_env.get_game_status()["turn"]),
        (&initial_state, &json!(3))
    );
    referee_env.assert_apply_refused("turn: 4\nside: red\nluck: bells at noon", "already used");
    referee_env.assert_refused("explain GAME 3", "unrolled");
    referee_env.apply_next_bot_orders();
    referee_env.run_ok("verify GAME").assert_contains(
        "Turn 3: The referee ruled a rewind to the position after turn 1: “Wrong post”",
    );
}

#[test]
fn edit_ruling_accepts_the_shown_scenario() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let scenario_yaml = referee_env.run_ok("show GAME --format scenario").stdout;
    referee_env
        .write_file("edit.yaml", scenario_yaml.replace("c3: {melee: 3", "c3: {melee: 4"))
        .assert_refused("ruling GAME edit edit.yaml --why x", "A6");
    referee_env
        .write_file("edit.yaml", scenario_yaml.replace("c3:", "a1:"))
        .run_ok("ruling GAME edit edit.yaml --why 'Misplaced'");
    assert_eq!(referee_env.get_game_status()["state"]["squares"][0]["square"], "a1");
    referee_env.run_ok("verify GAME").assert_contains(
        "The edit changed: red a1 from unset to {melee: 3, projectile: 1}; red c3 from",
    );
}

#[test]
fn forfeit_draw_and_replace_rulings_apply() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env
        .clone_env()
        .run_ok("ruling GAME forfeit red --why gone")
        .assert_contains("Blue wins");
    referee_env.clone_env().run_ok("ruling GAME draw --why agreed").assert_contains("it is a draw");
    referee_env.run_ok("ruling GAME replace red bot --why holiday");
    assert_eq!(referee_env.list_pending_actions(), ["blue luck"]);
    referee_env.assert_refused("ruling GAME replace blue bot --why holiday", "last guest");
    referee_env.run_ok("ruling GAME replace red --why back");
    assert_eq!(referee_env.list_pending_actions(), ["red orders"]);
    referee_env.assert_apply_refused(
        "turn: 4\nside: red\nluck: bells at noon\npropose: draw",
        "has a referee",
    );
    referee_env.run_ok("verify GAME").assert_contains("the bot replaces Red");
}

/// Red proposes in turn 2, and each side votes in turn 3. Returns Blue's environment.
fn run_peer_vote(proposed_ruling: &str, red_agrees: bool, blue_agrees: bool) -> TestEnv {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    red_env.apply_ok(&format!("turn: 2\nside: red\nmoves: [d2-e2]\npropose: {proposed_ruling}"));
    blue_env
        .apply_ok(&red_env.read_game_file())
        .assert_contains("d2 to e2")
        .assert_contains("Turn 3 is a vote");
    assert_eq!(blue_env.list_pending_actions(), ["red orders", "blue orders"]);
    blue_env.assert_apply_refused("turn: 3\nside: blue\nmoves: [c5-c4]", "is a vote");
    blue_env.apply_ok(&format!("turn: 3\nside: blue\nagree: {blue_agrees}"));
    red_env.apply_ok(&blue_env.read_game_file());
    red_env.apply_ok(&format!("turn: 3\nside: red\nagree: {red_agrees}"));
    blue_env.apply_ok(&red_env.read_game_file());
    blue_env
}

#[test]
fn a_vote_passes_only_if_all_agree() {
    run_peer_vote("draw", true, true)
        .run_ok("verify GAME")
        .assert_contains("Turn 3: Every player agreed to a draw")
        .assert_contains("it is a draw");
    for (red_agrees, blue_agrees, dissenting_side) in [(true, false, "Blue"), (false, true, "Red")]
    {
        let blue_env = run_peer_vote("draw", red_agrees, blue_agrees);
        blue_env
            .run_ok("verify GAME")
            .assert_contains(&format!("failed: {dissenting_side} did not agree"));
        assert_eq!(blue_env.list_pending_actions(), ["blue orders"]);
    }
}

#[test]
fn peers_can_vote_for_a_rewind_a_forfeit_or_an_edit() {
    let rewound_env = run_peer_vote("rewind to 1", true, true);
    assert_eq!(
        rewound_env.get_game_status()["state"],
        rewound_env.run_ok("show GAME --turn 1 --format json").parse_json()["state"]
    );
    assert_eq!(run_peer_vote("forfeit blue", true, true).get_game_status()["winner"], "red");
    let edited_env =
        run_peer_vote("{edit: {first: blue, red: {a1: chief}, blue: {h8: chief}}}", true, true);
    assert_eq!(edited_env.get_game_status()["state"]["squares"].as_array().unwrap().len(), 2);
}
