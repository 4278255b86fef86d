//! The main use case: a referee, two guests and a third-party auditor.

use serde_json::json;

use crate::support::{GAME_FILE_NAME, TestEnv, start_refereed_game};

const RED_MOVE_ORDERS: &str =
    "turn: 2\nside: red\nluck: bells at noon\nsay: Warning: we are #1\nmoves: [c3-c4]\n";

#[test]
fn a_whole_game_is_played_and_a_third_party_verifies_it() {
    let referee_env =
        start_refereed_game("--rules no-brain --player red=Alice --set round-limit=12");
    while referee_env.get_game_status()["over"] == false {
        let report_text = referee_env.apply_next_bot_orders().stdout;
        assert!(report_text.lines().all(|line| line.chars().count() <= 80), "{report_text}");
    }
    let (status_json, auditor_env) = (referee_env.get_game_status(), TestEnv::new());
    assert_eq!(status_json["awaiting"], json!([]));
    auditor_env.write_file(GAME_FILE_NAME, referee_env.read_game_file());
    let fingerprint = status_json["fingerprint"].as_str().unwrap();
    auditor_env
        .run_ok(&format!("verify GAME --expect {fingerprint}"))
        .assert_contains("Verified")
        .assert_contains("What had to be trusted")
        .assert_contains("The game is over");
    assert!(!auditor_env.get_store_directory().exists(), "an audit uses no store");
}

#[test]
fn report_sections_appear_in_order() {
    let referee_env = start_refereed_game("--scenario shield-wall --deadline 72h");
    let report_text = referee_env.apply_ok(RED_MOVE_ORDERS).stdout;
    let expected_substrings = [
        "ford · No Brain · turn 2 · round 1 · Red",
        "Losses: Red 0",
        "Next: orders from Blue",
        "c3 to c4 (3 melee, 1 projectile)",
        "| Warning: we are #1",
        "2.1-4",
        "c4 attacks c5",
        "│ R MMMP │",
        "red=bellsatnoon",
        "promises for turn 3",
        "What Blue can reach",
        "Turn 3 waits for orders from Blue",
        "deadline",
        "side: blue",
        "luck:\n",
        "Fingerprint: 2-",
    ];
    expected_substrings.iter().fold(&*report_text, |remaining_text, expected_substring| {
        remaining_text
            .split_once(expected_substring)
            .unwrap_or_else(|| panic!("{expected_substring}:\n{report_text}"))
            .1
    });
    assert!(report_text.lines().last().unwrap().starts_with("Fingerprint"));
    assert_eq!(referee_env.run_ok("show GAME").stdout, report_text);
    assert!(!report_text.contains('\x1b'));
}

#[test]
fn the_form_in_a_report_is_legal_once_luck_is_filled_in() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let report_text = referee_env.run_ok("show GAME").stdout;
    let order_form =
        report_text.split("\n\n").find(|paragraph| paragraph.starts_with("game:")).unwrap();
    referee_env.assert_apply_refused(order_form, "`luck` is missing");
    referee_env
        .apply_ok(&format!("{order_form}\nluck: typed below the form"))
        .assert_contains("red=typedbelowtheform");
}

#[test]
fn json_has_the_documented_keys() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let apply_json = referee_env
        .write_file("orders", RED_MOVE_ORDERS)
        .run_ok("apply GAME orders --format json")
        .parse_json();
    assert_eq!(apply_json, referee_env.get_game_status());
    assert_eq!(
        (&apply_json["turn"], &apply_json["over"], &apply_json["winner"]),
        (&json!(2), &json!(false), &json!(null))
    );
    assert_eq!(apply_json["awaiting"][0]["turn"], 3);
    assert_eq!(apply_json["events"][0]["type"], "moved");
    assert_eq!(apply_json["state"]["lost"]["red"], 0);
    let expected_square_json =
        json!({"square": "c4", "side": "red", "melee": 3, "projectile": 1, "chief": 0});
    assert!(apply_json["state"]["squares"].as_array().unwrap().contains(&expected_square_json));

    let explain_json = referee_env.run_ok("explain GAME 2 --format json").parse_json();
    assert_eq!(explain_json["contributions"][0], json!({"seat": "red", "luck": "bellsatnoon"}));
    let (game_id, referee_secret) = (
        apply_json["game_id"].as_str().unwrap(),
        explain_json["contributions"][1]["secret"].as_str().unwrap(),
    );
    assert_eq!(
        explain_json["seed_text"],
        format!("turnseal/1 {game_id} 2 red=bellsatnoon referee={referee_secret}")
    );
    assert_eq!(explain_json["dice"][0]["purpose"], "attack");

    let verify_json = referee_env.run_ok("verify GAME --format json").parse_json();
    assert_eq!((&verify_json["ok"], verify_json.get("fork")), (&json!(true), Some(&json!(null))));
    let error_json = referee_env
        .run_turnseal("apply GAME orders --format json")
        .assert_exit_code(1)
        .parse_json();
    assert_eq!((&error_json["ok"], &error_json["faults"][0]["line"]), (&json!(false), &json!(1)));
    for command_line in
        ["rules", "form GAME", "send GAME", "key export GAME", "demo", "show GAME --all"]
    {
        assert!(
            referee_env.run_ok(&format!("{command_line} --format json")).parse_json().is_object()
        );
    }
}

#[test]
fn check_needs_no_key_and_writes_nothing() {
    let (referee_env, player_env) = (start_refereed_game("--scenario shield-wall"), TestEnv::new());
    player_env
        .write_file(GAME_FILE_NAME, referee_env.read_game_file())
        .write_file("orders", RED_MOVE_ORDERS);
    player_env.run_ok("check GAME orders").assert_contains("c4 at c5: 4 dice");
    assert_eq!(player_env.read_game_file(), referee_env.read_game_file());
    assert!(!player_env.get_store_directory().exists());
    player_env.assert_refused("apply GAME orders", "does not hold the key of the referee");
}

#[test]
fn practice_game_is_deterministic_and_labelled() {
    let generate_game_file_text = |seed_text: &str| {
        let env = TestEnv::new();
        env.run_ok(&format!("new GAME --rules no-brain --bot blue --seed {seed_text}"))
            .assert_contains("practice: the dice can be foreseen");
        for _ in 0..3 {
            assert_eq!(env.list_pending_actions(), ["red orders"]);
            env.apply_next_bot_orders().assert_contains("practice: the dice can be foreseen");
        }
        env.run_ok("verify GAME").assert_contains("practice: the dice can be foreseen");
        assert!(!env.get_store_directory().exists());
        env.read_game_file()
    };
    assert_eq!(generate_game_file_text("one"), generate_game_file_text("one"));
    assert_ne!(generate_game_file_text("one"), generate_game_file_text("two"));
}

#[test]
fn a_game_is_never_overwritten() {
    let referee_env = start_refereed_game("--rules no-brain");
    referee_env.assert_refused("new GAME --rules free", "already exists");
    referee_env.assert_refused("show GAME -o GAME", "never overwritten");
    referee_env.assert_refused("key export GAME -o GAME", "already exists");
}

#[cfg(unix)]
#[test]
fn explain_shell_commands_reproduce_recorded_faces() {
    use crate::support::{GameRecords, start_peer_game};

    let referee_env = start_refereed_game("--rules no-brain");
    let (peer_env, _) = start_peer_game("--scenario horse-and-axe");
    for (env, secret_count) in [(referee_env, 1), (peer_env, 2)] {
        let game_records = GameRecords::parse(&env.read_game_file());
        let recorded_dice =
            game_records.0[game_records.find_last_index_of_kind("result")]["record"]["act"]["result"]["dice"]
                .as_array()
                .unwrap();
        let recorded_faces: Vec<_> =
            recorded_dice.iter().map(|die_json| die_json["face"].to_string()).collect();
        for (die_reference, expected_faces_text) in [
            ("1", recorded_faces.join(" ")),
            ("1.1", recorded_faces[0].clone()),
            ("1.47", recorded_faces[46].clone()),
        ] {
            let explain_stdout = env.run_ok(&format!("explain GAME {die_reference}")).stdout;
            let shell_commands: Vec<_> = explain_stdout
                .lines()
                .filter(|explanation_line| {
                    explanation_line.starts_with("printf") || explanation_line.starts_with("head")
                })
                .collect();
            let command_stdouts: Vec<_> = shell_commands
                .iter()
                .map(|shell_command| env.run_shell(shell_command).assert_exit_code(0).stdout)
                .collect();
            assert_eq!(command_stdouts.len(), secret_count + 2);
            for commitment_stdout in &command_stdouts[..secret_count] {
                assert!(
                    env.read_game_file()
                        .contains(&format!(r#""promise":"{}""#, &commitment_stdout[..64]))
                );
            }
            assert!(
                shell_commands[secret_count + 1]
                    .contains(&format!("-K {}", &command_stdouts[secret_count][..64]))
            );
            assert_eq!(command_stdouts[secret_count + 1].trim(), expected_faces_text);
        }
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (pipe_reader, pipe_writer) = std::io::pipe().unwrap();
    drop(pipe_reader);
    let env = TestEnv::new();
    let demo_output = env.build_turnseal_command("demo").stdout(pipe_writer).output().unwrap();
    assert_eq!((demo_output.status.code(), &*demo_output.stderr), (Some(0), &b""[..]));
}
