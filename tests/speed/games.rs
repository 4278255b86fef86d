//! Fresh refereed games of any length. Battles are short, so the referee rewinds each one that ends.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use turnseal::{Bot, Desk, Engine, GameFile, Markup, Setup, Store, load_scenario};
use turnseal::{ColourMode, Decision, Ruling};

pub const GAME_FILE_NAME: &str = "bench.turnseal";
pub const ORDERS_FILE_NAME: &str = "orders.yaml";
pub const FORUM_THREAD_FILE_NAME: &str = "thread.txt";
pub const STORE_DIRECTORY_NAME: &str = "home";

pub fn generate_next_orders_message(game_session: &Desk) -> String {
    let (game, side) = (&game_session.game, game_session.game.sides_to_answer()[0]);
    let luck_line = format!("luck: words for {} from {side}\n", game.turn().number);
    let orders_message = game.form(side, Some(Bot::Simple)).unwrap().replace("luck:\n", &luck_line);
    let should_add_roll_orders =
        game.header().rule_set_name == "free" && !game.turn().is_setup_turn();
    orders_message
        + if should_add_roll_orders {
            "rolls: [{for: attack, dice: 2d6+1}, {for: volley, dice: 10d6>=5}]\n"
        } else {
            ""
        }
}

/// Plays about `turn_count` turns, until one more message would close the next turn. Calls
/// `on_message` with each message, and the session that has just applied it.
pub fn play_turns_with_rewinds(
    game_path: &Path,
    engine: &dyn Engine,
    turn_count: u32,
    mut on_message: impl FnMut(&str, &Desk),
) -> Desk {
    let mut game_session = Setup::default().start(game_path, engine).unwrap();
    on_message("", &game_session);
    while game_session.game.log().closed() < turn_count
        || game_session.game.sides_to_answer().len() != 1
    {
        let orders_message = if game_session.game.is_over() {
            String::new()
        } else {
            generate_next_orders_message(&game_session)
        };
        if orders_message.is_empty() {
            game_session
                .record_decision(Decision::Ruling(Ruling::Rewind { target_turn: 1 }), "again")
                .unwrap();
            game_session.advance().unwrap();
        } else {
            game_session.apply(&orders_message).unwrap();
        }
        on_message(&orders_message, &game_session);
    }
    game_session
}

/// Creates a directory with a game of `turn_count` turns, its store, its thread and next orders.
pub fn create_played_game_directory(scenario_name: &str, turn_count: u32) -> TempDir {
    let (game_directory, mut forum_thread_text, mut last_reported_turn) =
        (TempDir::new().unwrap(), String::new(), None);
    let game_path = game_directory.path().join(GAME_FILE_NAME);
    let played_game_session = play_turns_with_rewinds(
        &game_path,
        &*load_scenario(scenario_name).unwrap(),
        turn_count,
        |orders_message, game_session| {
            let last_closed_turn_number = game_session.game.log().closed();
            forum_thread_text += orders_message;
            if last_reported_turn.replace(last_closed_turn_number) != Some(last_closed_turn_number)
            {
                forum_thread_text += &game_session
                    .game
                    .report(last_closed_turn_number, last_closed_turn_number)
                    .unwrap()
                    .to_markup(Markup::Text(ColourMode::Off));
            }
        },
    );
    fs::write(game_directory.path().join(FORUM_THREAD_FILE_NAME), forum_thread_text).unwrap();
    fs::write(
        game_directory.path().join(ORDERS_FILE_NAME),
        generate_next_orders_message(&played_game_session),
    )
    .unwrap();
    GameFile::create(
        &game_path,
        played_game_session,
        &Store::new(&game_directory.path().join(STORE_DIRECTORY_NAME)),
    )
    .unwrap();
    game_directory
}

/// Creates a directory with a peer game that Red has started on another machine.
pub fn create_peer_game_directory() -> TempDir {
    let (game_directory, new_game_config) =
        (TempDir::new().unwrap(), Setup { seat: "red".parse().ok(), ..Setup::default() });
    let game_session = new_game_config
        .start(Path::new(GAME_FILE_NAME), &*load_scenario("tribes").unwrap())
        .unwrap();
    fs::write(game_directory.path().join(GAME_FILE_NAME), game_session.game.log().text()).unwrap();
    game_directory
}
