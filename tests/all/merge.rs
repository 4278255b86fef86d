//! Which records are merged from another copy or a packet, and which are rejected.

use turnseal::internals::format::packet;

use crate::support::{GAME_FILE_NAME, GameRecords, start_peer_game, start_refereed_game};

#[test]
fn a_known_record_with_a_bad_signature_invalidates_its_copy() {
    let (red_env, _) = start_peer_game("--rules free");
    let game_records = GameRecords::parse(&red_env.read_game_file());
    for record_index in [
        0,
        game_records.find_last_index_of_kind("join"),
        game_records.find_last_index_of_kind("reveal"),
    ] {
        red_env.assert_apply_refused(
            &game_records.corrupt_signature(record_index).to_text(),
            "does not fit that seat's signature",
        );
    }
}

#[test]
fn corrupt_packet_line_is_reported_by_number() {
    let (red_env, _) = start_peer_game("--rules free");
    let game_records = GameRecords::parse(&red_env.read_game_file());
    let packet_payload =
        format!("{}\nnot a record\n", game_records.0[game_records.find_last_index_of_kind("join")]);
    red_env.assert_apply_refused(&packet::encode_packet(&packet_payload), "line 2 is damaged");
}

#[test]
fn a_hosts_file_truncated_before_its_result_produces_the_same_dice() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let restored_env = referee_env.clone_env();
    referee_env.apply_ok("turn: 2\nside: red\nluck: bells at noon\nmoves: [c3-c4]");
    let mut truncated_records = GameRecords::parse(&referee_env.read_game_file());
    truncated_records.0.pop();
    restored_env.write_file(GAME_FILE_NAME, truncated_records.to_text()).run_ok("apply GAME");
    let get_dice_from_status = |status_json: serde_json::Value| {
        status_json["turns"][0]["dice"].as_array().unwrap().clone()
    };
    assert!(!get_dice_from_status(referee_env.get_game_status()).is_empty());
    assert_eq!(
        get_dice_from_status(restored_env.get_game_status()),
        get_dice_from_status(referee_env.get_game_status())
    );
}
