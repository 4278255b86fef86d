//! A host who plays, bots, and sealed turns among guests.

use serde_json::json;

use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv, start_refereed_game};

const HOSTED_GAME_CLI_FLAGS: &str = "--scenario shield-wall --as red --guest blue";

#[test]
fn a_playing_host_commits_its_orders_and_then_needs_the_guests_luck() {
    let host_env = start_refereed_game(HOSTED_GAME_CLI_FLAGS);
    let apply_output = host_env
        .apply_ok("turn: 2\nside: red\nluck: my own luck\nmoves: [c3-c4]")
        .assert_contains("c3 to c4")
        .assert_contains("luck from Blue");
    assert!(!apply_output.stdout.contains("Rolled"));
    host_env.run_ok("apply GAME");
    assert_eq!(host_env.list_pending_actions(), ["blue luck"]);
    host_env.assert_apply_refused("turn: 2\nside: red", "final");
    host_env
        .apply_ok("turn: 2\nside: blue\nluck: geese on the pond")
        .assert_contains("blue=geeseonthepond");
    assert_eq!(host_env.list_pending_actions(), ["blue orders"]);
    host_env.apply_next_bot_orders().assert_contains("turn 3");
    assert!(!host_env.read_game_file().contains("myownluck"));
    host_env.run_ok("verify GAME").assert_contains("Red, as host");
}

#[test]
fn luck_sent_before_host_orders_is_rejected() {
    let (host_env, luck_message) = (
        start_refereed_game(HOSTED_GAME_CLI_FLAGS),
        "turn: 2\nside: blue\nluck: geese on the pond",
    );
    let host_env_clone = host_env.clone_env();
    host_env.assert_apply_refused(luck_message, "this luck is spent");
    host_env.apply_ok("turn: 2\nside: red");
    host_env.assert_apply_refused(luck_message, "this luck is spent");
    host_env.apply_ok("turn: 2\nside: blue\nluck: ducks on the pond");
    host_env_clone
        .write_file("orders", "turn: 2\nside: red")
        .write_file("luck", luck_message)
        .assert_refused("apply GAME orders luck", "this luck is spent");
}

#[test]
fn audit_rejects_host_records_out_of_order() {
    let host_env = start_refereed_game(HOSTED_GAME_CLI_FLAGS);
    let (initial_records, master_secret, auditor_env) = (
        GameRecords::parse(&host_env.read_game_file()),
        host_env.export_master_secret(),
        TestEnv::new(),
    );
    let assert_rejected = |forged_records: GameRecords, expected_error: &str| {
        drop(
            auditor_env
                .write_file(GAME_FILE_NAME, forged_records.to_text())
                .assert_refused("verify GAME", expected_error),
        )
    };
    let (orders_commit_body, luck_commit_body) = (
        json!({"fix": {"side": "red", "orders": {}}}),
        json!({"fix": {"side": "blue", "luck": "geeseonthepond"}}),
    );
    assert_rejected(
        initial_records.clone().add_record("red", &master_secret, orders_commit_body).add_reveal(
            "red",
            &master_secret,
            None,
        ),
        "Red reveals before every order and luck is fixed",
    );
    assert_rejected(
        initial_records.add_record("red", &master_secret, luck_commit_body),
        "Red takes luck before fixing its own",
    );
}

#[test]
fn a_host_cannot_choose_among_guests_luck() {
    let host_env = start_refereed_game(
        "--rules free --set sides=york,lancaster,tudor --as york --guest lancaster,tudor",
    );
    host_env.apply_ok("turn: 2\nside: york");
    assert_eq!(host_env.list_pending_actions(), ["lancaster luck"]);
    host_env.assert_apply_refused(
        "turn: 2\nside: tudor\nluck: geese on the pond",
        "Tudor has nothing to give",
    );
    let unowed_luck_record_body = json!({"fix": {"side": "tudor", "luck": "geeseonthepond"}});
    let forged_records = GameRecords::parse(&host_env.read_game_file()).add_record(
        "york",
        &host_env.export_master_secret(),
        unowed_luck_record_body,
    );
    TestEnv::new()
        .write_file(GAME_FILE_NAME, forged_records.to_text())
        .assert_refused("verify GAME", "Tudor does not owe luck");
}

#[test]
fn a_bots_orders_are_committed_before_the_luck_for_them() {
    let referee_env = start_refereed_game("--scenario shield-wall --bot red");
    assert_eq!(referee_env.list_pending_actions(), ["blue luck"]);
    referee_env.run_ok("show GAME").assert_contains("Red has fixed its orders for turn 2");
    referee_env.assert_apply_refused("turn: 2\nside: red", "the bot plays Red");
    referee_env.apply_next_bot_orders().assert_contains("blue=luckywords");
    assert_eq!(referee_env.get_game_status()["turn"], 2);
    TestEnv::new().assert_refused("new GAME --rules no-brain --as red --bot blue", "needs a guest");
}

#[test]
fn resubmission_replaces_sealed_orders_but_not_luck() {
    let referee_env = start_refereed_game("--rules free --set first=everyone");
    referee_env.run_ok("show GAME").assert_contains("privately");
    referee_env.apply_ok("turn: 2\nside: red\nluck: the first luck\nsay: rock");
    referee_env.apply_ok("turn: 2\nside: red\nluck: the second luck\nsay: scissors");
    let apply_output =
        referee_env.apply_ok("turn: 2\nside: blue\nluck: geese on the pond\nsay: paper");
    apply_output
        .assert_contains("| scissors")
        .assert_contains("red=thefirstluck")
        .assert_contains("replace its earlier ones");
    assert!(!referee_env.read_game_file().contains("rock"));
}

#[test]
fn in_a_sealed_turn_guests_wait_for_the_hosts_seal() {
    let host_env = start_refereed_game("--rules free --set first=everyone --as red --guest blue");
    host_env.run_ok("show GAME").assert_contains("wait for the host's seal");
    host_env.assert_apply_refused(
        "turn: 2\nside: blue\nluck: geese on the pond\nsay: paper",
        "this luck is spent",
    );
    host_env.apply_ok("turn: 2\nside: red\nsay: rock").assert_contains("privately");
    host_env
        .apply_ok("turn: 2\nside: blue\nluck: ducks on the pond\nsay: paper")
        .assert_contains("| rock");
}

#[test]
fn verify_lists_refused_and_corrected_messages() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env
        .assert_apply_refused("turn: 2\nside: red\nluck: bells at noon\nmoves: [c3-c44]", "c44");
    referee_env.write_file("mended", "turn: 2\nside: red\nluck: bells at noon\nmoves: [c3-c4]");
    referee_env.run_ok("apply GAME mended --corrected 'c44 for c4'").assert_contains("c44 for c4");
    let verify_output =
        referee_env.run_ok("verify GAME").assert_contains("Turn 2: The referee corrected");
    assert!(!verify_output.stdout.contains("again, after"), "Red sent only one message");
    referee_env
        .assert_apply_refused("turn: 3\nside: blue\nluck: geese on the pond\nmoves: [c66]", "c66");
    referee_env.apply_ok("turn: 3\nside: blue\nluck: geese on the pond\nsay: I wait");
    referee_env.run_ok("verify GAME").assert_contains(
        "Turn 3: Blue sent its message again, after the referee had seen its luck",
    );
}

#[test]
fn luck_is_recorded_as_exposed_even_in_a_rejected_message() {
    let host_env = start_refereed_game(HOSTED_GAME_CLI_FLAGS);
    host_env.assert_apply_refused("Hello!\n> Luck: geese on the pond\n[", "no orders here");
    host_env.apply_ok("turn: 2\nside: red");
    host_env
        .assert_apply_refused("turn: 2\nside: blue\nluck: geese on the pond", "this luck is spent");

    let referee_env = start_refereed_game("--rules free --set first=everyone");
    referee_env
        .write_file("good", "turn: 2\nside: red\nluck: bells at noon")
        .write_file("bad", "turn: 2\nside: blue");
    referee_env.assert_refused("apply GAME good bad", "`luck` is missing");
    referee_env.run_ok("ruling GAME miss blue --why late");
    referee_env.assert_refused("apply GAME good", "this luck is spent");
}
