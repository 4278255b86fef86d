//! Move files, applied by hand.

use serde_json::{Value, json};

use crate::support::{
    ABC_SHA256, GAME_FILE_NAME, GameRecords, TestEnv, build_attachment, build_mail_with_parts,
    build_mime_part, start_peer_game, start_refereed_game,
};

const RED_ORDERS: &str = "turn: 2\nside: red\nluck: bells at noon\nrolls: [2d6 for Attack]\n";

/// Returns the `files` of the first side's orders in the last closed turn.
fn get_recorded_files(env: &TestEnv) -> Value {
    env.get_game_status()["turns"][0]["orders"][0]["files"].take()
}

#[test]
fn attached_file_is_recorded_reported_and_verified() {
    let env = start_refereed_game("--rules free");
    env.write_file("orders", RED_ORDERS)
        .write_file("Turn 2.vlog", "abc")
        .write_file("other", "abd");
    let expected_file_hash_line = format!("File `Turn-2.vlog`, SHA-256 {ABC_SHA256}");
    env.run_ok("check GAME orders --attach 'Turn 2.vlog'")
        .assert_contains(&expected_file_hash_line);
    env.run_ok("apply GAME orders --attach 'Turn 2.vlog'")
        .assert_contains(&expected_file_hash_line)
        .assert_contains("Attach it to the turn's report");
    assert_eq!(get_recorded_files(&env), json!([{"name": "Turn-2.vlog", "sha256": ABC_SHA256}]));
    env.run_ok("show GAME --brief").assert_contains(ABC_SHA256);
    env.run_ok("verify GAME --file 'Turn 2.vlog'").assert_contains("in Red's orders for turn 2");
    env.assert_refused(
        "verify GAME --file other",
        "No orders in this game file have the hash of other",
    );
}

#[test]
fn parts_of_the_mail_and_of_this_program_are_not_move_files() {
    let env = start_refereed_game("--rules free");
    let order_page = env.run_ok("form GAME --side red --format html").stdout;
    let mime_parts = [
        build_attachment("orders.txt", RED_ORDERS.as_bytes()),
        build_mime_part(
            "Content-Type: image/png\nContent-ID: <logo>\nContent-Disposition: inline; filename=logo.png\n",
            &[0; 9],
        ),
        build_attachment("smime.p7s", &[0; 9]),
        build_attachment("signature.asc", b"-----BEGIN PGP SIGNATURE-----"),
        build_attachment("saved-page.html", order_page.as_bytes()),
        build_attachment("copy.txt", env.read_game_file().as_bytes()),
        build_attachment("empty.vlog", b""),
        // Apple Mail marks every attachment as inline, and Gmail gives each a `Content-ID`.
        build_mime_part(
            "Content-Type: application/octet-stream\nContent-Disposition: inline; filename=move.gmv\n",
            b"abc",
        ),
        build_mime_part(
            "Content-Type: image/png\nContent-ID: <f_1>\nContent-Disposition: attachment; filename=map.png\n",
            &[0; 9],
        ),
        build_attachment("notes.txt", b"Panzers go east"),
    ];
    env.apply_ok(&build_mail_with_parts("", &mime_parts));
    let recorded_files = get_recorded_files(&env);
    let recorded_file_names: Vec<_> = recorded_files
        .as_array()
        .unwrap()
        .iter()
        .map(|recorded_file_json| &recorded_file_json["name"])
        .collect();
    assert_eq!(recorded_file_names, ["move.gmv", "map.png", "notes.txt"]);
    assert_eq!(recorded_files[0]["sha256"], ABC_SHA256);
}

#[test]
fn each_mail_of_a_mailbox_keeps_its_own_files() {
    let env = start_refereed_game("--rules free --set turn-order=sealed");
    let raw_mails_to_concatenate = [
        build_mail_with_parts(
            "turn: 2\nside: blue\nluck: geese on the pond",
            &[build_attachment("b.vlog", b"b")],
        ),
        build_mail_with_parts(RED_ORDERS, &[build_attachment("r.vlog", b"abc")]),
    ];
    env.apply_ok(
        &raw_mails_to_concatenate
            .map(|raw_mail| format!("From - Mon Jan  4 12:00:00 2027\n{raw_mail}\n"))
            .concat(),
    );
    assert_eq!(get_recorded_files(&env), json!([{"name": "r.vlog", "sha256": ABC_SHA256}]));
}

#[test]
fn files_over_a_limit_or_of_a_forbidden_type_refuse_the_orders() {
    let env = start_refereed_game("--rules free");
    let build_files = |file_count: usize, byte_count: usize| -> Vec<_> {
        (0..file_count)
            .map(|file_index| build_attachment(&format!("{file_index}.vlog"), &vec![0; byte_count]))
            .collect()
    };
    for (mime_parts, expected_error) in [
        (build_files(5, 1), "5 files are attached, and the limit is 4"),
        (build_files(1, (8 << 20) + 1), "the limit is 8388608 (8 MiB)"),
        (vec![build_attachment("move.vlog.EXE", &[0; 9])], "`move.vlog.EXE` cannot be a move file"),
        (vec![build_attachment("winmail.dat", &[0; 9])], "not as rich text"),
    ] {
        env.assert_apply_refused(&build_mail_with_parts(RED_ORDERS, &mime_parts), expected_error);
    }
    env.apply_ok(&build_mail_with_parts(RED_ORDERS, &build_files(4, 2 << 20)));
}

#[test]
fn peers_file_stays_inside_the_seal() {
    let (red_env, blue_env) = start_peer_game("--rules free --set turn-order=sealed");
    red_env.write_file("orders", RED_ORDERS).write_file("ambush.vlog", "abc");
    let apply_output = red_env
        .run_ok("apply GAME orders --attach ambush.vlog")
        .assert_contains("Share nothing until");
    for public_text in [apply_output.stdout, red_env.read_game_file()] {
        assert!(!public_text.contains("ambush") && !public_text.contains(ABC_SHA256));
    }
    blue_env.apply_ok(&red_env.read_game_file());
    blue_env.apply_ok("turn: 2\nside: blue\n");
    red_env.apply_ok(&blue_env.read_game_file());
    let mime_parts = [
        build_attachment(GAME_FILE_NAME, red_env.read_game_file().as_bytes()),
        build_attachment("ambush.vlog", b"abc"),
    ];
    blue_env
        .apply_ok(&build_mail_with_parts("Here it is.", &mime_parts))
        .assert_contains(ABC_SHA256);
    blue_env.write_file("received", "abc").run_ok("verify GAME --file received");
}

#[test]
fn file_that_cannot_be_recorded_is_named() {
    let mime_parts = [build_attachment("move.vlog", b"abc")];
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free");
    env.apply_ok(&build_mail_with_parts("turn: 1\nside: red\nluck: bells at noon", &mime_parts))
        .assert_contains(
            "Not recorded, and not passed on: `move.vlog`. A move file must come with orders",
        );
    env.assert_refused("apply GAME GAME --attach input", "needs exactly one INPUT");

    let env = start_refereed_game("--scenario shield-wall");
    env.write_file("orders", env.suggest_orders("red"));
    env.assert_refused("apply GAME orders --attach orders", "take no move files");
    env.apply_ok(&build_mail_with_parts(&env.read_file("orders"), &mime_parts))
        .assert_contains("`move.vlog`. The rules of this game take no move files.");
    assert_eq!(get_recorded_files(&env), Value::Null);
}

#[test]
fn verify_rejects_invalid_move_file_entries() {
    for (new_game_flags, file_name, file_count, expected_exit_code) in [
        ("--rules free", "move.vlog", 4, 0),
        ("--rules free", "move.vlog", 5, 1),
        ("--rules free", "../move.vlog", 1, 1),
        ("--rules free", "move\n.vlog", 1, 1),
        ("--scenario shield-wall", "move.vlog", 1, 1),
    ] {
        let env = start_refereed_game(new_game_flags);
        let file_entries_json = vec![json!({"name": file_name, "sha256": ABC_SHA256}); file_count];
        let orders_record_json = json!({"fix": {"side": "red", "luck": "bellsatnoon", "orders": {"files": file_entries_json}}});
        let forged_game_records = GameRecords::parse(&env.read_game_file()).add_record(
            "referee",
            &env.export_master_secret(),
            orders_record_json,
        );
        let verify_output =
            env.write_file("forged", forged_game_records.to_text()).run_turnseal("verify forged");
        assert_eq!(
            verify_output.stderr.contains("`files`"),
            expected_exit_code == 1,
            "{}",
            verify_output.stderr
        );
        verify_output.assert_exit_code(expected_exit_code);
    }
}
