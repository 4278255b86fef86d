//! Correctly signed records that no honest program would write. Each breaks one protocol rule.

use serde_json::{Value, json};
use turnseal::KeyBackup;
use turnseal::internals::format::SealOpening;
use turnseal::internals::protocol::MasterSecret;
use turnseal::{Flaw, Game, Log, Setup, load_scenario};

use crate::support::{GAME_FILE_NAME, GameRecords, start_peer_game, start_refereed_game};

#[track_caller]
fn assert_audit_fails(game_records: &GameRecords, expected_error: &str) {
    let audit_flaw: Option<Flaw> =
        Log::parse(game_records.to_text()).and_then(|log| Game::audit(log, GAME_FILE_NAME)).err();
    let error_message = audit_flaw.map(|audit_flaw| audit_flaw.to_string()).unwrap_or_default();
    assert!(
        error_message.contains(expected_error),
        "`{expected_error}` is not in `{error_message}`"
    );
}

#[track_caller]
fn assert_audit_passes(game_records: &GameRecords) {
    Game::audit(Log::parse(game_records.to_text()).unwrap(), GAME_FILE_NAME).map(drop).unwrap();
}

fn create_game_records(
    scenario_name_or_yaml: &str,
    new_game_config: Setup,
) -> (GameRecords, MasterSecret) {
    let new_game_session = new_game_config
        .start(GAME_FILE_NAME.as_ref(), &*load_scenario(scenario_name_or_yaml).unwrap())
        .unwrap();
    (
        GameRecords::parse(new_game_session.game.log().text()),
        new_game_session.create_backups().remove(0).master_secret,
    )
}

/// Returns the records of the game `fixture_name`, and the master secret of `secret_owner_seat_name`.
fn load_fixture_game(
    fixture_name: &str,
    secret_owner_seat_name: &str,
) -> (GameRecords, MasterSecret) {
    let read_fixture = |file_name: &str| {
        std::fs::read_to_string(format!("tests/fixtures/format-1/{file_name}")).unwrap()
    };
    let (game_records, key_backups) = (
        GameRecords::parse(&read_fixture(&format!("{fixture_name}.turnseal"))),
        KeyBackup::parse_all(&read_fixture("keys.txt")),
    );
    let seat_backup = key_backups.into_iter().find(|key_backup| {
        key_backup.seat.as_str() == secret_owner_seat_name
            && game_records.0[1]["record"]["game"] == json!(key_backup.game_id)
    });
    (game_records, seat_backup.unwrap().master_secret)
}

#[test]
fn audit_rejects_invalid_headers() {
    let (game_records, master_secret) = create_game_records("table", Setup::default());
    let (roles_error_message, unrelated_master_secret) =
        ("roles, players and keys do not fit", MasterSecret::from_practice_seed("x"));
    let header_forgeries = [
        ("/format", json!(0), "a format that never existed"),
        ("/seed", json!("x"), "takes its key from a public seed"),
        ("/kind", json!("practice"), "takes its key from a public seed"),
        ("/scenario/options/first", json!("nobody"), "its scenario is impossible"),
        ("/seats/0/name", json!("green"), "not the scenario's sides"),
        ("/seats/0/name", json!("blue"), "two have one name"),
        ("/seats/0/out", json!(true), "fewer than two sides"),
        ("/seats/0/role", json!("peer"), roles_error_message),
        ("/seats/0/role", json!("host"), roles_error_message),
        ("/seats/2/role", json!("guest"), roles_error_message),
        ("/seats/0/player", json!("two\nlines"), roles_error_message),
        (
            "/seats/0/key",
            json!(unrelated_master_secret.derive_signing_key().to_public_key()),
            roles_error_message,
        ),
        (
            "/seats/0/promise",
            json!(unrelated_master_secret.derive_turn_secret(1).compute_commitment()),
            roles_error_message,
        ),
    ];
    for (json_pointer, forged_value, expected_error) in header_forgeries {
        let (parent_pointer, field_name) = json_pointer.rsplit_once('/').unwrap();
        assert_audit_fails(
            &game_records.forge_header(&master_secret, |header| {
                header.pointer_mut(parent_pointer).unwrap()[field_name] = forged_value
            }),
            expected_error,
        );
    }
    let forge_seats = |edit_seats: fn(&mut Vec<Value>)| {
        game_records.forge_header(&master_secret, |header| {
            edit_seats(header["seats"].as_array_mut().unwrap())
        })
    };
    assert_audit_fails(
        &forge_seats(|seats_json| seats_json.rotate_right(1)),
        "must be the host, and sit last",
    );
    assert_audit_fails(
        &forge_seats(|seats_json| {
            seats_json[..2].iter_mut().for_each(|seat_json| seat_json["role"] = json!("bot"))
        }),
        "needs a guest",
    );
    assert_audit_fails(
        &forge_seats(|seats_json| {
            seats_json.extend(
                (0..11)
                    .map(|seat_index| json!({"name": format!("s{seat_index}"), "role": "guest"})),
            )
        }),
        "too many",
    );
    assert_audit_passes(
        &create_game_records(
            "rules: free\noptions: {sides: [a, b, c, d, e, f, g, h, i, j, k, l]}",
            Setup::default(),
        )
        .0,
    );
    // Another revision's scenario need not be one that this release can read.
    assert_audit_passes(&game_records.forge_header(&master_secret, |header| {
        (header["revision"], header["scenario"]) = (json!(9), json!({}))
    }));

    let (game_records, master_secret) = create_game_records(
        "table",
        Setup {
            seat: "red".parse().ok(),
            guests: vec!["blue".parse().unwrap()],
            ..Setup::default()
        },
    );
    let guest_seat_json = json!({"name": "referee", "role": "guest"});
    assert_audit_fails(
        &game_records.forge_header(&master_secret, |header| {
            header["seats"].as_array_mut().unwrap().push(guest_seat_json)
        }),
        "must be the host",
    );
    let bots_only_setup = Setup {
        seed: Some("x".into()),
        bots: ["red", "blue"].map(|side| side.parse().unwrap()).into(),
        ..Setup::default()
    };
    let bots_only_setup_error = bots_only_setup
        .start(GAME_FILE_NAME.as_ref(), &*load_scenario("table").unwrap())
        .err()
        .unwrap();
    assert!(bots_only_setup_error.to_string().contains("bots alone would never end"));
}

#[test]
fn audit_rejects_unexpected_host_records() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let (game_records, master_secret) =
        (GameRecords::parse(&referee_env.read_game_file()), referee_env.export_master_secret());
    let append_records = |record_bodies: &[&Value]| {
        record_bodies.iter().fold(game_records.clone(), |extended_records, &record_body| {
            extended_records.add_record("referee", &master_secret, record_body.clone())
        })
    };
    let make_orders_commit_body = |side: &str, luck_text: &str| json!({"fix": {"side": side, "luck": luck_text, "orders": {}}});
    let (first_orders_commit_body, miss_body) = (
        make_orders_commit_body("red", "bellsatnoon"),
        json!({"miss": {"side": "red", "why": "late"}}),
    );
    let replacement_orders_commit_body = json!({"fix": {"side": "red", "orders": {}}});
    assert_audit_passes(&append_records(&[
        &first_orders_commit_body,
        &replacement_orders_commit_body,
    ]));

    assert_audit_fails(&append_records(&[&replacement_orders_commit_body]), "Red gives no luck");
    assert_audit_fails(
        &append_records(&[
            &first_orders_commit_body,
            &make_orders_commit_body("red", "betterluck"),
        ]),
        "gives luck that cannot count",
    );
    assert_audit_fails(
        &append_records(&[&make_orders_commit_body("red", "crowsoverthebarley")]),
        "luck that was used before",
    );
    assert_audit_fails(
        &append_records(&[&make_orders_commit_body("blue", "outofturn")]),
        "gives orders out of turn",
    );
    assert_audit_fails(
        &append_records(&[&json!({"fix": {"side": "blue", "luck": "notwanted"}})]),
        "does not owe luck",
    );
    assert_audit_fails(
        &append_records(&[&miss_body, &replacement_orders_commit_body]),
        "gives orders out of turn",
    );
    assert_audit_fails(
        &append_records(&[&json!({"miss": {"side": "blue", "why": "x"}})]),
        "a side that owes nothing",
    );
    assert_audit_fails(
        &append_records(&[
            &first_orders_commit_body,
            &json!({"miss": {"side": "referee", "why": "x"}}),
        ]),
        "a side that owes nothing",
    );
    assert_audit_fails(
        &game_records.clone().add_reveal("referee", &master_secret, None),
        "reveals before every order and luck",
    );
    assert_audit_fails(
        &append_records(&[&first_orders_commit_body]).add_reveal("referee", &master_secret, None),
        "the file is cut off",
    );
    let rewind_body = json!({"rule": {"promise": master_secret.derive_turn_secret(3).compute_commitment(), "ruling": {"rewind": {"to": 7}}, "secret": master_secret.derive_turn_secret(2), "why": "x"}});
    assert_audit_fails(&append_records(&[&rewind_body]), "turn 7 is not a closed turn");
}

#[test]
fn a_peer_cannot_order_twice_play_in_a_vote_or_sign_a_result() {
    let (red_env, blue_env) = start_peer_game("--rules free");
    let (game_records, master_secret) =
        (GameRecords::parse(&red_env.read_game_file()), red_env.export_master_secret());
    let make_orders_commit_body =
        |side: &str, orders_json: Value| json!({"fix": {"side": side, "orders": orders_json}});
    assert_audit_fails(
        &game_records
            .clone()
            .add_record("red", &master_secret, make_orders_commit_body("red", json!({})))
            .add_record("red", &master_secret, make_orders_commit_body("red", json!({}))),
        "out of turn, or twice",
    );
    let result_record_index = game_records.find_last_index_of_kind("result");
    let mut forged_records = game_records.clone();
    forged_records.0[result_record_index]["sig"] =
        game_records.0[result_record_index - 1]["sig"].clone();
    assert_audit_fails(&forged_records, "holds no key");
    forged_records = game_records.clone();
    forged_records.0[result_record_index]["record"]["by"] = json!("red");
    assert_audit_fails(&forged_records, "does not fit that seat's signature");
    let records_up_to_join = game_records.truncate_after_record_kind("join");
    assert_audit_fails(
        &records_up_to_join.edit_last_record_of_kind(
            "join",
            Some(&blue_env.export_master_secret()),
            |record_body| record_body["player"] = json!("two\nlines"),
        ),
        "not plain text",
    );

    red_env.apply_ok("turn: 2\nside: red\npropose: draw");
    blue_env.apply_ok(&red_env.read_game_file());
    red_env.apply_ok(&blue_env.read_game_file());
    // Sealed orders are validated when opened, and a vote with extra orders counts as no vote.
    let seal_opening = json!({"orders": {"agree": true, "play": {"next": "red"}}, "salt": master_secret.derive_salt(3, 1), "side": "red"});
    let game_id = Log::parse(red_env.read_game_file()).unwrap().game_id();
    let seal_digest = serde_json::from_str::<SealOpening>(&seal_opening.to_string())
        .unwrap()
        .compute_seal(&game_id, 3);
    let sealed_records = GameRecords::parse(&red_env.read_game_file()).add_record(
        "red",
        &master_secret,
        json!({"fix": {"side": "red", "seal": seal_digest}}),
    );
    blue_env.apply_ok(&sealed_records.to_text());
    blue_env.apply_ok("turn: 3\nside: blue\nagree: true");
    let mut opened_records = GameRecords::parse(&blue_env.read_game_file()).add_reveal(
        "red",
        &master_secret,
        Some(seal_opening),
    );
    let last_record_index = opened_records.0.len() - 1;
    opened_records.0.swap(last_record_index - 1, last_record_index);
    blue_env
        .apply_ok(&opened_records.to_text())
        .assert_contains("were illegal, so it played")
        .assert_contains("Red did not agree");
}

#[test]
fn wrong_result_reports_the_differing_field() {
    let (game_records, master_secret) = load_fixture_game("no-brain-unfinished", "referee");
    let forge_result_record = |edit_body: fn(&mut Value)| {
        game_records.edit_last_record_of_kind("result", Some(&master_secret), edit_body)
    };
    assert_audit_fails(
        &forge_result_record(|record_body| record_body["dice"][0]["purpose"] = json!("other")),
        "gives other dice",
    );
    assert_audit_fails(
        &forge_result_record(|record_body| {
            record_body["status"]["outcome"] = json!({"ending": "played"})
        }),
        "gives another outcome",
    );
    assert_audit_fails(
        &forge_result_record(|record_body| record_body["status"]["due"] = json!([])),
        "other seats, promises, votes or sides to move",
    );
}

#[test]
fn audit_counts_every_signature_secret_and_die() {
    let new_game_config = Setup { seed: Some("long".into()), ..Setup::default() };
    let mut game_session =
        new_game_config.start(GAME_FILE_NAME.as_ref(), &*load_scenario("table").unwrap()).unwrap();
    for turn_number in 2..=520 {
        game_session
            .apply(&format!("turn: {turn_number}\nside: red\nnext: red\nrolls: [d6 for x]"))
            .unwrap();
    }
    let (peer_records, _) = load_fixture_game("free-finished", "red");
    for game_text in [game_session.game.log().text(), &peer_records.to_text()] {
        let (_, audit_summary) =
            Game::audit(Log::parse(game_text.into()).unwrap(), GAME_FILE_NAME).unwrap();
        let expected_counts = [r#""sig":"#, r#""secret":"#, r#""face":"#]
            .map(|json_key| game_text.matches(json_key).count());
        assert_eq!(
            [audit_summary.signatures, audit_summary.secret_count, audit_summary.dice],
            expected_counts
        );
        assert!(!audit_summary.is_last_result_unconfirmed);
    }
}

#[test]
fn comparison_detects_forged_resume_headers() {
    let (old_records, _) = load_fixture_game("no-brain-unfinished", "referee");
    let old_game = Game::open(Log::parse(old_records.to_text()).unwrap(), GAME_FILE_NAME).unwrap();
    let game_session = Setup::default().resume("new.turnseal".as_ref(), &old_game).unwrap();
    let (game_records, master_secret) = (
        GameRecords::parse(game_session.game.log().text()),
        game_session.create_backups().remove(0).master_secret,
    );
    let compare_forged_header = |json_pointer: &str, forged_value: Value| {
        let forged_records = game_records.forge_header(&master_secret, |header| {
            *header.pointer_mut(json_pointer).unwrap() = forged_value
        });
        json!(old_game.compare(&Log::parse(forged_records.to_text()).unwrap()).unwrap())["verdict"]
            .take()
    };
    assert_eq!(compare_forged_header("/name", json!("renamed")), "resumed");
    assert_eq!(compare_forged_header("/follows/0/owed", json!([])), "overtaken");
    for (json_pointer, forged_value) in [
        ("/follows/0/turn", json!(99)),
        ("/follows/0/hash", json!(old_game.log().game_id())),
        ("/scenario/options/retreat-on", json!(4)),
        ("/start/lost/red", json!(9)),
    ] {
        assert_eq!(
            compare_forged_header(json_pointer, forged_value),
            "false-parent",
            "{json_pointer}"
        );
    }
}

#[test]
fn conflicting_join_is_a_fork_only_with_the_same_key() {
    let (game_records, master_secret) = load_fixture_game("free-finished", "blue");
    let (local_game, unrelated_master_secret) = (
        Game::open(Log::parse(game_records.to_text()).unwrap(), GAME_FILE_NAME).unwrap(),
        MasterSecret::from_practice_seed("x"),
    );
    let records_up_to_join = game_records.truncate_after_record_kind("join");
    let list_reported_rival_seats = |master_secret: &MasterSecret| {
        let edit_join = |record_body: &mut Value| {
            (record_body["key"], record_body["player"]) =
                (json!(master_secret.derive_signing_key().to_public_key()), json!("Eve"))
        };
        let other_log = Log::parse(
            records_up_to_join
                .edit_last_record_of_kind("join", Some(master_secret), edit_join)
                .to_text(),
        )
        .unwrap();
        json!(local_game.compare(&other_log).unwrap())["rival_joins"].take()
    };
    assert_eq!(
        [
            list_reported_rival_seats(&unrelated_master_secret),
            list_reported_rival_seats(&master_secret)
        ],
        [json!(["blue"]), json!([])]
    );

    // In a later turn, a `join` replaces a record that Blue really signed.
    let list_fork_signers = |master_secret: &MasterSecret| {
        let join_body = json!({"key": master_secret.derive_signing_key().to_public_key(), "promise": master_secret.derive_turn_secret(2).compute_commitment()});
        let other_records = game_records.truncate_after_record_kind("result").add_record(
            "blue",
            master_secret,
            json!({"join": join_body}),
        );
        local_game
            .compare(&Log::parse(other_records.to_text()).unwrap())
            .map(|log_comparison| json!(log_comparison)["signers"].take())
    };
    assert!(list_fork_signers(&unrelated_master_secret).is_err());
    assert_eq!(list_fork_signers(&master_secret), Ok(json!(["blue"])));
}
