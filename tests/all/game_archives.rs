//! A game file that travels as `.txt` or in a zip archive.

use std::io::{Cursor, Read, Write};

use base64::Engine;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{GAME_FILE_NAME, TestEnv, start_peer_game, start_refereed_game};

fn create_archive(archive_entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip_writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (entry_name, entry_text) in archive_entries {
        zip_writer.start_file(*entry_name, SimpleFileOptions::default()).unwrap();
        zip_writer.write_all(entry_text.as_bytes()).unwrap();
    }
    zip_writer.finish().unwrap().into_inner()
}

fn read_archive_entry_text(env: &TestEnv, archive_name: &str, entry_name: &str) -> String {
    let (mut archive, mut entry_text) = (
        ZipArchive::new(std::fs::File::open(env.get_path(archive_name)).unwrap()).unwrap(),
        String::new(),
    );
    archive.by_name(entry_name).unwrap().read_to_string(&mut entry_text).unwrap();
    entry_text
}

#[test]
fn every_command_reads_a_text_file_or_an_archive_as_the_game() {
    let referee_env =
        start_refereed_game("--scenario shield-wall --player red=Ada --player blue=Bea");
    referee_env.apply_next_bot_orders();
    let game_text = referee_env.read_game_file();
    referee_env.write_file("orders", referee_env.suggest_next_bot_orders().unwrap());
    referee_env
        .write_file("ford.turnseal.txt", format!("\u{feff}{}", game_text.replace('\n', "\r\n")));
    let archive_entries = [
        ("__MACOSX/games/._ford.turnseal", "\0\u{5}"),
        ("games/ford.turnseal", &*game_text),
        ("notes.txt", "Hello"),
    ];
    referee_env.write_file("ford.zip", create_archive(&archive_entries));
    for file_name in ["ford.turnseal.txt", "ford.zip"] {
        for command_line in [
            "show GAME",
            "form GAME",
            "check GAME orders",
            "send GAME",
            "verify GAME",
            "explain GAME 2",
            "stats GAME",
            "standings GAME",
            "simulate GAME --battles 5",
            "key export GAME",
        ] {
            let expected_stdout =
                referee_env.run_ok(command_line).stdout.replace(GAME_FILE_NAME, file_name);
            let stdout = referee_env.run_ok(&command_line.replace("GAME", file_name)).stdout;
            assert!(
                stdout.split_whitespace().eq(expected_stdout.split_whitespace()),
                "{command_line}:\n{stdout}"
            );
        }
        referee_env.run_ok(&format!("verify GAME {file_name}")).assert_contains("the same game");
    }
    referee_env.run_ok("apply ford.zip orders");
    referee_env.run_ok("apply GAME");
    assert_eq!(
        read_archive_entry_text(&referee_env, "ford.zip", "games/ford.turnseal"),
        referee_env.read_game_file()
    );
    assert_eq!(read_archive_entry_text(&referee_env, "ford.zip", "notes.txt"), "Hello");
}

#[test]
fn a_peer_applies_an_archive_by_itself_or_attached_to_a_mail() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    red_env.run_ok("send GAME -o ford.zip");
    red_env.apply_ok(&red_env.suggest_orders("red"));
    red_env.run_ok("send GAME -o ford.zip");
    assert_eq!(
        read_archive_entry_text(&red_env, "ford.zip", GAME_FILE_NAME),
        red_env.read_game_file()
    );
    let archive_bytes = std::fs::read(red_env.get_path("ford.zip")).unwrap();
    let mail_text = format!(
        "From: red@example.org\nSubject: ford\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nYour move.\n--b\n\
         Content-Type: application/zip\nContent-Disposition: attachment; filename=ford.zip\n\
         Content-Transfer-Encoding: base64\n\n{}\n--b--\n",
        base64::engine::general_purpose::STANDARD.encode(&archive_bytes)
    );
    for input_bytes in [archive_bytes, mail_text.into_bytes()] {
        let receiver_env = blue_env.clone_env();
        receiver_env.write_file("input", input_bytes).run_ok("apply GAME input");
        assert!(
            receiver_env.read_game_file().lines().count()
                > red_env.read_game_file().lines().count()
        );
    }
}

#[test]
fn an_archive_without_exactly_one_game_is_refused_and_never_overwritten() {
    let referee_env = start_refereed_game("--rules free");
    let (game_text, other_game_text) =
        (referee_env.read_game_file(), start_refereed_game("--rules free").read_game_file());
    let padded_game_text = game_text.clone() + &"\n".repeat(4 << 20);
    for (archive_bytes, expected_error) in [
        (create_archive(&[("notes.txt", "Hello")]), "with no game file in it"),
        (
            create_archive(&[("a.turnseal", &game_text), ("b.turnseal", &game_text)]),
            "with 2 game files",
        ),
        (create_archive(&[("a.turnseal", &game_text)])[..200].into(), "cannot be opened"),
        (create_archive(&[("a.turnseal", &padded_game_text)]), "in a zip archive of this size"),
    ] {
        referee_env.write_file("input.zip", &archive_bytes);
        referee_env.assert_refused("verify input.zip", expected_error);
        referee_env.assert_refused("apply GAME input.zip", expected_error);
        referee_env.assert_refused("send GAME -o input.zip", "already exists");
        assert_eq!(std::fs::read(referee_env.get_path("input.zip")).unwrap(), archive_bytes);
    }
    referee_env.write_file("other.zip", create_archive(&[("ford.turnseal", &other_game_text)]));
    referee_env.assert_refused("send GAME -o other.zip", "is never overwritten");
    referee_env
        .run_turnseal("show GAME -o report.zip")
        .assert_exit_code(2)
        .assert_contains("only `send`");
}
