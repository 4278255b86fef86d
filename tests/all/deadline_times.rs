//! When the deadline of each pending action starts, tested on records with chosen timestamps.

use serde_json::{Value, json};
use turnseal::internals::protocol::MasterSecret;
use turnseal::{ActionKind, Deadline, Game, Log, UnixTime};

use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv, start_refereed_game};

const FUTURE_TIMESTAMP: i64 = 4_000_000_000;

/// Signs `record_bodies` one second apart from [`FUTURE_TIMESTAMP`], and returns the offset in
/// seconds at which `action_kind` became pending, or `None` if it was pending earlier.
fn compute_deadline_offset_seconds(
    host_env: &TestEnv,
    signer_seat_name: &str,
    record_bodies: &[Value],
    action_kind: ActionKind,
) -> Option<i64> {
    let (mut game_records, master_secret) =
        (GameRecords::parse(&host_env.read_game_file()), host_env.export_master_secret());
    for (record_body, timestamp) in record_bodies.iter().zip(FUTURE_TIMESTAMP..) {
        game_records = game_records.add_record_with_timestamp(
            signer_seat_name,
            &master_secret,
            record_body.clone(),
            Some(timestamp),
        );
    }
    let game = Game::open(Log::parse(game_records.to_text()).unwrap(), GAME_FILE_NAME).unwrap();
    let deadline_times = game.turn().compute_deadline_times(
        action_kind,
        Some(Deadline { period_seconds: 100, grace_seconds: 10 }),
    );
    let UnixTime(start_time) = deadline_times.start_time.unwrap();
    assert_eq!(
        [deadline_times.due_time, deadline_times.grace_end_time],
        [100, 110].map(|offset_seconds| Some(UnixTime(start_time + offset_seconds)))
    );
    (start_time >= FUTURE_TIMESTAMP).then_some(start_time - FUTURE_TIMESTAMP)
}

#[test]
fn deadline_starts_at_the_last_prerequisite_record() {
    let build_orders_record_body =
        |side_name: &str| json!({"fix": {"side": side_name, "orders": {}}});
    let guest_orders_record_body =
        json!({"fix": {"side": "red", "orders": {}, "luck": "bellsatnoon"}});
    let referee_env = start_refereed_game("--scenario shield-wall");
    assert_eq!(
        compute_deadline_offset_seconds(
            &referee_env,
            "referee",
            std::slice::from_ref(&guest_orders_record_body),
            ActionKind::Orders
        ),
        None
    );
    assert_eq!(
        compute_deadline_offset_seconds(
            &referee_env,
            "referee",
            &[guest_orders_record_body, build_orders_record_body("red")],
            ActionKind::Reveal
        ),
        Some(1)
    );
    let record_bodies =
        [json!({"extend": {"why": "x"}}), json!({"miss": {"side": "red", "why": "x"}})];
    assert_eq!(
        compute_deadline_offset_seconds(&referee_env, "referee", &record_bodies, ActionKind::Luck),
        Some(1)
    );
    let host_env = start_refereed_game("--scenario shield-wall --as red --guest blue");
    assert_eq!(
        compute_deadline_offset_seconds(
            &host_env,
            "red",
            &[build_orders_record_body("red")],
            ActionKind::Luck
        ),
        Some(0)
    );
}

#[test]
fn a_reveal_is_pending_from_the_last_join() {
    let (red_env, blue_master_secret) = (TestEnv::new(), MasterSecret::from_practice_seed("blue"));
    red_env.run_ok("new GAME --rules free --as red");
    let join_body = json!({"join": {"key": blue_master_secret.derive_signing_key().to_public_key(), "promise": blue_master_secret.derive_turn_secret(1).compute_commitment()}});
    let game_records = GameRecords::parse(&red_env.read_game_file()).add_record_with_timestamp(
        "blue",
        &blue_master_secret,
        join_body,
        Some(FUTURE_TIMESTAMP),
    );
    let game = Game::open(Log::parse(game_records.to_text()).unwrap(), GAME_FILE_NAME).unwrap();
    let get_start_time =
        |action_kind| game.turn().compute_deadline_times(action_kind, None).start_time;
    assert_eq!(
        [ActionKind::Reveal, ActionKind::Join].map(get_start_time),
        [Some(UnixTime(FUTURE_TIMESTAMP)), game.header().timestamp]
    );
}
