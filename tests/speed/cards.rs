//! Times turns with hidden cards against a plain turn of free play.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use turnseal::{Desk, Game, GameFile, Log, Setup, SideId, Store, load_scenario};

use crate::games::{
    GAME_FILE_NAME, ORDERS_FILE_NAME, STORE_DIRECTORY_NAME, create_played_game_directory,
};
use crate::{
    format_bold_if_goal_missed, format_number, measure_turnseal_command, print_table_header,
    print_table_row,
};

const SCENARIO_YAML: &str = "rules: free
decks: {events: [1-110]}
tables: {crt: {dice: 1d6, rows: {1-3: AR, 4-6: DR}}}
counters: {score: 0}
";
const SIDE_NAMES: [&str; 2] = ["red", "blue"];
const TURN_COUNT: u32 = 100;
const DEAL_ORDERS_YAML: &str = "turn: 2\nside: red\nactions: [deal 8]\n";

fn create_benchmark_directory(session: Desk, apply_input_file_text: &str) -> TempDir {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join(ORDERS_FILE_NAME), apply_input_file_text).unwrap();
    let store = Store::new(&directory.path().join(STORE_DIRECTORY_NAME));
    GameFile::create(&directory.path().join(GAME_FILE_NAME), session, &store).unwrap();
    directory
}

/// Returns orders that play a card, roll on a table, change a counter and draw.
fn format_card_orders(session: &Desk) -> String {
    let (turn_number, side) = (session.game.turn().number, session.game.sides_to_answer()[0]);
    let private_view_json = serde_json::to_value(session.get_private_view(side).unwrap()).unwrap();
    let actions_yaml = match (turn_number, private_view_json["hand"]["events"][0].as_str()) {
        (1, _) => String::new(),
        (_, None) => "actions: [deal 8]\n".into(),
        (_, Some(card_name)) => {
            let reshuffle_action = if turn_number % 40 == 0 { "reshuffle events, " } else { "" };
            format!(
                "actions: [play {card_name}, roll crt for Attack, score +1, {reshuffle_action}draw 1]\n"
            )
        }
    };
    let side_name = SIDE_NAMES[usize::from(side != SideId::new(0))];
    format!(
        "turn: {turn_number}\nside: {side_name}\nluck: {side_name} words {turn_number}\n{actions_yaml}"
    )
}

fn create_refereed_directory() -> TempDir {
    let mut session = Setup::default()
        .start(Path::new(GAME_FILE_NAME), &*load_scenario(SCENARIO_YAML).unwrap())
        .unwrap();
    while session.game.log().closed() < TURN_COUNT {
        session.apply(&format_card_orders(&session)).unwrap();
    }
    let orders_yaml = format_card_orders(&session);
    create_benchmark_directory(session, &orders_yaml)
}

fn merge_and_advance(session: &mut Desk, sender_log: &Log) {
    session.game.merge(sender_log).unwrap();
    session.advance().unwrap();
}

/// Returns Red's and Blue's sessions, after Red orders the first deal and before Blue reads it.
fn start_peer_deal() -> [Desk; 2] {
    let new_game_config = Setup { seat: SIDE_NAMES[0].parse().ok(), ..Setup::default() };
    let mut red_session = new_game_config
        .start(Path::new(GAME_FILE_NAME), &*load_scenario(SCENARIO_YAML).unwrap())
        .unwrap();
    let mut blue_session =
        Desk::from_game(Game::open(red_session.game.log().clone(), GAME_FILE_NAME).unwrap());
    blue_session.join_game(&SIDE_NAMES[1].parse().unwrap(), None).unwrap();
    blue_session.advance().unwrap();
    merge_and_advance(&mut red_session, blue_session.game.log());
    red_session.apply(DEAL_ORDERS_YAML).unwrap();
    [red_session, blue_session]
}

pub fn benchmark_cards() {
    let time_apply = |directory: TempDir| {
        measure_turnseal_command(directory.path(), None, "apply GAME ORDERS").cpu_ms
    };
    let [first_turn_ms, plain_turn_ms] = [1, TURN_COUNT]
        .map(|turn_count| time_apply(create_played_game_directory("table", turn_count)));
    let [red_session, blue_session] = start_peer_deal();
    let proving_ms =
        time_apply(create_benchmark_directory(blue_session, red_session.game.log().text()));

    let [mut red_session, mut blue_session] = start_peer_deal();
    merge_and_advance(&mut blue_session, red_session.game.log());
    let shuffle_record_byte_count = blue_session.game.log().text().lines().last().unwrap().len();
    merge_and_advance(&mut red_session, blue_session.game.log());
    let checking_ms =
        time_apply(create_benchmark_directory(blue_session, red_session.game.log().text()));

    print_table_header("`apply`", ["ms", "Times a plain turn", "Target"]);
    for (row_label, time_ms, baseline_ms, max_ratio) in [
        (
            "refereed turn 101: a card, a table, a counter and a draw",
            time_apply(create_refereed_directory()),
            plain_turn_ms,
            2.0,
        ),
        ("a peer proves a shuffle of 110 cards", proving_ms, first_turn_ms, 30.0),
        ("a peer checks one, and deals 8 cards", checking_ms, first_turn_ms, 30.0),
    ] {
        let ratio_to_baseline = time_ms / baseline_ms;
        print_table_row(
            row_label,
            [
                format_number(time_ms),
                format_bold_if_goal_missed(ratio_to_baseline, ratio_to_baseline < max_ratio),
                max_ratio.to_string(),
            ],
        );
    }
    println!("\nOne pass of that shuffle adds {shuffle_record_byte_count} bytes.");
}
