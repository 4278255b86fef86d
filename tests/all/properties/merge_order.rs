//! The game file does not depend on the order in which peers' copies and packets arrive.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use turnseal::internals::rulesets::read_scenario;
use turnseal::{Desk, Game, Log, Setup};

use crate::support::{SimulatedClock, create_environment, create_proptest_runner};

const GAME_FILE_NAME: &str = "table.turnseal";
const SCENARIO_YAML: &str = "rules: free\noptions: {sides: [red, blue, green], first: everyone}";
const SIDE_NAMES: [&str; 3] = ["red", "blue", "green"];

/// What one peer could send at one moment.
struct PeerSnapshot {
    game_file_text: String,
    packet_lines: String,
}

/// The index of a [`PeerSnapshot`], and the part of it that is sent.
#[derive(Clone, Copy, Debug)]
enum SnapshotDelivery {
    GameFileCopy(usize),
    Packet(usize),
}

fn parse_game_text(game_file_text: &str) -> Game {
    Game::open(Log::parse(game_file_text.into()).unwrap(), GAME_FILE_NAME).unwrap()
}

/// Records a snapshot of each peer, and then merges all those copies into every peer.
fn exchange_game_copies(
    peer_sessions: &mut [Desk],
    recorded_snapshots_output: &mut Vec<PeerSnapshot>,
) {
    let pre_merge_game_texts: Vec<_> = peer_sessions
        .iter()
        .map(|peer_session| peer_session.game.log().text().to_owned())
        .collect();
    for (peer_session, game_file_text) in peer_sessions.iter_mut().zip(&pre_merge_game_texts) {
        let packet_lines = peer_session.game.select_packet_lines(None).unwrap();
        recorded_snapshots_output
            .push(PeerSnapshot { game_file_text: game_file_text.clone(), packet_lines });
        for other_game_text in &pre_merge_game_texts {
            peer_session.game.merge(&Log::parse(other_game_text.clone()).unwrap()).unwrap();
        }
    }
}

/// Plays three peers who all act at once, and returns the first file, their snapshots and the last
/// file. The last turn stays open with two peers' orders, so that no one snapshot has every record.
fn play_three_peer_game() -> (String, Vec<PeerSnapshot>, String) {
    let (clock, engine) = (SimulatedClock::new(), read_scenario(SCENARIO_YAML, None, &[]).unwrap());
    let new_game_config = Setup { seat: Some(SIDE_NAMES[0].parse().unwrap()), ..Setup::default() };
    let founder_session = new_game_config.start_with_environment(
        Path::new(GAME_FILE_NAME),
        &*engine,
        &create_environment(&clock, 0),
    );
    let (mut peer_sessions, mut peer_snapshots) = (vec![founder_session.unwrap()], Vec::new());
    let initial_game_text = peer_sessions[0].game.log().text().to_owned();
    for (entropy_seed, side_name) in (1..).zip(&SIDE_NAMES[1..]) {
        let mut peer_session = Desk::without_keys(
            parse_game_text(&initial_game_text),
            create_environment(&clock, entropy_seed),
        );
        peer_session.join_game(&side_name.parse().unwrap(), None).unwrap();
        peer_sessions.push(peer_session);
    }
    exchange_game_copies(&mut peer_sessions, &mut peer_snapshots);
    for (turn_number, acting_peer_count) in [(2, 3), (3, 2)] {
        // Each peer reveals its secret, which closes the previous turn.
        peer_sessions.iter_mut().for_each(|peer_session| peer_session.advance().unwrap());
        exchange_game_copies(&mut peer_sessions, &mut peer_snapshots);
        for (peer_session, side_name) in
            peer_sessions.iter_mut().zip(SIDE_NAMES).take(acting_peer_count)
        {
            clock.advance_seconds(60);
            let orders_yaml = "next: everyone\nrolls: [2d6 for Attack]";
            peer_session
                .apply(&format!("turn: {turn_number}\nside: {side_name}\n{orders_yaml}"))
                .unwrap();
        }
        exchange_game_copies(&mut peer_sessions, &mut peer_snapshots);
    }
    (initial_game_text, peer_snapshots, peer_sessions[0].game.log().text().to_owned())
}

#[test]
fn any_order_and_duplication_gives_the_same_file() {
    let (initial_game_text, peer_snapshots, expected_game_text) = play_three_peer_game();
    assert!(peer_snapshots.iter().all(|snapshot| snapshot.game_file_text != expected_game_text));
    let make_delivery_strategy = |snapshot_index| {
        select(vec![
            SnapshotDelivery::GameFileCopy(snapshot_index),
            SnapshotDelivery::Packet(snapshot_index),
        ])
    };
    let copy_or_packet_strategies: Vec<_> =
        (0..peer_snapshots.len()).map(make_delivery_strategy).collect();
    let duplicate_deliveries_strategy =
        vec((0..peer_snapshots.len()).prop_flat_map(make_delivery_strategy), 0..6);
    let deliveries_strategy = (copy_or_packet_strategies, duplicate_deliveries_strategy)
        .prop_map(|delivery_lists| <[_; 2]>::from(delivery_lists).concat());
    let check_property = |mut pending_deliveries: Vec<SnapshotDelivery>| {
        let mut game = parse_game_text(&initial_game_text);
        while !pending_deliveries.is_empty() {
            let previous_pending_delivery_count = pending_deliveries.len();
            // A packet that precedes the records it builds on is refused, and is sent again.
            pending_deliveries.retain(|&snapshot_delivery| match snapshot_delivery {
                SnapshotDelivery::Packet(snapshot_index) => {
                    game.merge_packet(&peer_snapshots[snapshot_index].packet_lines).is_err()
                }
                SnapshotDelivery::GameFileCopy(snapshot_index) => {
                    game.merge(
                        &Log::parse(peer_snapshots[snapshot_index].game_file_text.clone()).unwrap(),
                    )
                    .unwrap();
                    false
                }
            });
            prop_assert!(
                pending_deliveries.len() < previous_pending_delivery_count,
                "never accepted: {:?}",
                pending_deliveries
            );
        }
        prop_assert_eq!(game.log().text(), &expected_game_text);
        Ok(())
    };
    // Each case verifies every signature of a game, so this runs fewer than other properties.
    let mut proptest_config = create_proptest_runner().config().clone();
    proptest_config.cases = proptest_config.cases.div_ceil(8);
    TestRunner::new(proptest_config)
        .run(&deliveries_strategy.prop_shuffle(), check_property)
        .unwrap();
}
