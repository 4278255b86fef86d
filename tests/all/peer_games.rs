//! Two peers, with no third party.

use crate::support::{GAME_FILE_NAME, TestEnv, start_peer_game, start_refereed_game};

#[test]
fn peer_game_needs_one_mail_per_turn_plus_repeated_sides() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall --set round-limit=8");
    let (side_env_pairs, mut sender_index) = ([("red", &red_env), ("blue", &blue_env)], 0);
    let (mut mail_count, mut side_of_each_turn) = (0, Vec::new());
    while side_env_pairs[sender_index].1.get_game_status()["over"] == false {
        let (side, env) = side_env_pairs[sender_index];
        if env.list_pending_actions() == [format!("{side} orders")] {
            env.apply_next_bot_orders();
            side_of_each_turn.push(side);
        }
        let packet_text = env.run_ok("send GAME").stdout;
        assert!(packet_text.chars().count() <= 2000, "{} characters", packet_text.len());
        (sender_index, mail_count) = (1 - sender_index, mail_count + 1);
        side_env_pairs[sender_index].1.apply_ok(&packet_text);
    }
    let repeated_side_turn_count = side_of_each_turn
        .windows(2)
        .filter(|adjacent_sides| adjacent_sides[0] == adjacent_sides[1])
        .count();
    assert_eq!(mail_count, side_of_each_turn.len() + repeated_side_turn_count);
    side_env_pairs[1 - sender_index]
        .1
        .apply_ok(&side_env_pairs[sender_index].1.run_ok("send GAME").stdout)
        .assert_contains("The game is over");
    assert_eq!(red_env.read_game_file(), blue_env.read_game_file());
    red_env.run_ok("verify GAME").assert_contains("Nobody, for the dice");
}

#[test]
fn a_sealed_turn_takes_two_mails_and_opens_together() {
    let (red_env, blue_env) = start_peer_game("--rules free --set first=everyone");
    red_env.apply_ok("turn: 2\nside: red\nsay: rock");
    assert!(!red_env.read_game_file().contains("rock"));
    blue_env.apply_ok(&red_env.read_game_file());
    blue_env.apply_ok("turn: 2\nside: blue\nsay: paper");
    red_env
        .apply_ok(&blue_env.read_game_file())
        .assert_contains("Red says: | rock")
        .assert_contains("Blue says: | paper");
    assert_eq!(red_env.get_game_status()["turn"], 2);
}

#[test]
fn concurrent_seals_merge_to_identical_files() {
    let (red_env, blue_env) = start_peer_game("--rules free --set first=everyone");
    red_env.apply_ok("turn: 2\nside: red\nsay: rock");
    blue_env.apply_ok("turn: 2\nside: blue\nsay: paper");
    for _ in 0..2 {
        let (red_game_text, blue_game_text) = (red_env.read_game_file(), blue_env.read_game_file());
        assert_ne!(red_game_text, blue_game_text);
        red_env.apply_ok(&blue_game_text);
        blue_env.apply_ok(&red_game_text);
    }
    assert_eq!(red_env.read_game_file(), blue_env.read_game_file());
    red_env.apply_ok(&blue_env.read_game_file());
    assert_eq!(red_env.read_game_file(), blue_env.read_game_file());
    assert_eq!(red_env.get_game_status()["turn"], 2);
}

#[test]
fn peer_game_is_playable_with_packets_only() {
    let (red_env, blue_env) = (TestEnv::new(), TestEnv::new());
    red_env.run_ok("new GAME --scenario shield-wall --as red");
    blue_env.apply_ok(&red_env.run_ok("send GAME").stdout).assert_contains("turnseal join");
    let public_key_prefix =
        red_env.get_game_status()["seats"][0]["key"].as_str().unwrap()[..32].to_owned();
    blue_env
        .run_ok("join GAME --as blue")
        .assert_contains(&public_key_prefix)
        .assert_contains("The rules in force")
        .assert_contains("key export");
    let red_env_with_input_files = red_env
        .write_file(
            "packet",
            [
                b"It\x92s me\n",
                blue_env.run_ok("send GAME").stdout.as_bytes(),
                red_env.run_ok("send GAME").stdout.as_bytes(),
            ]
            .concat(),
        )
        .write_file("orders", "turn: 2\nside: red");
    red_env_with_input_files.run_ok("apply GAME orders packet");
    blue_env.apply_ok(&red_env.run_ok("send GAME").stdout);
    assert_eq!(blue_env.list_pending_actions(), ["blue orders"]);
}

#[test]
fn a_packet_survives_quoting_and_rewrapping() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    red_env.apply_next_bot_orders();
    let packet_text = red_env.run_ok("send GAME").stdout;
    let quoted_packet: String = packet_text.lines().map(|line| format!("> > {line}\r\n")).collect();
    let rewrapped_packet = packet_text
        .replace('\n', " ")
        .as_bytes()
        .chunks(37)
        .map(|line_bytes| str::from_utf8(line_bytes).unwrap())
        .collect::<Vec<_>>()
        .join("\n");
    for reformatted_packet in [
        quoted_packet,
        rewrapped_packet,
        format!("Hi Bea!\n[code]\n{packet_text}[/code]\n-- \nSent from my phone"),
    ] {
        let reader_env = blue_env.clone_env();
        reader_env.apply_ok(&reformatted_packet);
        assert_eq!(reader_env.get_game_status()["turn"], 2);
    }
    blue_env.assert_apply_refused(&packet_text[..packet_text.len() / 2], "cut off");
    let mut packet_with_changed_byte = packet_text.clone().into_bytes();
    packet_with_changed_byte[100] = if packet_with_changed_byte[100] == b'A' { b'B' } else { b'A' };
    blue_env.assert_apply_refused(str::from_utf8(&packet_with_changed_byte).unwrap(), "checksum");
}

#[test]
fn lost_packet_is_detected_and_can_be_resent() {
    let (referee_env, reader_env) = (start_refereed_game("--scenario shield-wall"), TestEnv::new());
    reader_env.write_file(GAME_FILE_NAME, referee_env.read_game_file());
    referee_env.apply_next_bot_orders();
    referee_env.apply_next_bot_orders();
    reader_env
        .assert_apply_refused(&referee_env.run_ok("send GAME").stdout, "A packet was lost")
        .assert_contains("send ford.turnseal --from 2");
    reader_env.apply_ok(&referee_env.run_ok("send GAME --from 2").stdout);
    assert_eq!(reader_env.read_game_file(), referee_env.read_game_file());
}

#[test]
fn the_turn_rotates_among_three_peers_unless_next_overrides_it() {
    let (peer_envs, side_names) =
        ([TestEnv::new(), TestEnv::new(), TestEnv::new()], ["york", "lancaster", "tudor"]);
    peer_envs[0].run_ok("new GAME --rules free --set sides=york,lancaster,tudor --as york");
    for (env, side) in peer_envs.iter().zip(side_names).skip(1) {
        env.write_file(GAME_FILE_NAME, peer_envs[0].read_game_file())
            .run_ok(&format!("join GAME --as {side}"));
    }
    let exchange_games = || {
        for (sender_index, receiver_index) in [(0, 1), (1, 2), (2, 0)].repeat(3) {
            peer_envs[receiver_index].apply_ok(&peer_envs[sender_index].read_game_file());
        }
    };
    let scripted_turns = [
        (0, "", vec!["lancaster orders"]),
        (1, "next: york", vec!["york orders"]),
        (0, "concede: true", vec!["lancaster orders"]),
        (1, "next: everyone", vec!["lancaster orders", "tudor orders"]),
    ];
    exchange_games();
    for ((moving_peer_index, orders_yaml, expected_pending_actions), turn_number) in
        scripted_turns.into_iter().zip(2..)
    {
        peer_envs[moving_peer_index].apply_ok(&format!(
            "turn: {turn_number}\nside: {}\n{orders_yaml}",
            side_names[moving_peer_index]
        ));
        exchange_games();
        assert_eq!(peer_envs[2].list_pending_actions(), expected_pending_actions);
    }
}

#[test]
fn a_stale_or_truncated_file_is_repaired_from_the_store() {
    let (red_env, _) = start_peer_game("--scenario shield-wall");
    let stale_game_text = red_env.read_game_file();
    red_env.apply_next_bot_orders();
    let latest_game_text = red_env.read_game_file();
    for incomplete_game_text in [&stale_game_text, &latest_game_text[..latest_game_text.len() - 90]]
    {
        red_env
            .write_file(GAME_FILE_NAME, incomplete_game_text)
            .run_ok("apply GAME")
            .assert_contains("lacked records");
        assert_eq!(red_env.read_game_file(), latest_game_text);
    }
}
