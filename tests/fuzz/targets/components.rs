//! Fuzz targets for the components of free play: actions, and CSV files.

use std::path::Path;
use std::sync::LazyLock;

use turnseal::internals::rulesets::read_scenario_with_csv_files;
use turnseal::{Desk, Game, Log, Setup, SideId, load_scenario};

use super::play;

const GAME_FILE_NAME: &str = "fuzz.turnseal";
pub const SCENARIO_YAML: &str = r#"rules: free
decks: {events: [2 x Purge, Ask for More, 1-3], late: [Thaw, Wall]}
tables: {crt: {dice: 1d6, columns: ["1:1", "2:1"], rows: {1-3: [AE, EX], 4+: [DR, DE]}}}
counters: {supply: {start: 1, min: 0, max: 3}}
dice: {battle: [flag, sword]}
"#;
const DEAL_ORDERS_YAML: &str = "turn: 2\nside: red\nnext: red\nactions: [draw 4 from events, deal 1 from late, 1d6 secretly for Scouts]\n";

/// A practice game in which both sides hold cards, and Red is to play turn 3.
static PARSED_DEALT_GAME_LOG: LazyLock<Log> = LazyLock::new(|| {
    let practice_game_config = Setup { seed: Some("fuzz".into()), ..Setup::default() };
    let mut game_session = practice_game_config
        .start(Path::new(GAME_FILE_NAME), &*load_scenario(SCENARIO_YAML).unwrap())
        .unwrap();
    game_session.advance().unwrap();
    game_session.apply(DEAL_ORDERS_YAML).unwrap();
    game_session.game.log().clone()
});

/// Plays each line of `fuzz_input` as one of Red's actions.
pub fn fuzz_actions(fuzz_input: &[u8]) {
    let mut game_session =
        Desk::from_game(Game::open(PARSED_DEALT_GAME_LOG.clone(), GAME_FILE_NAME).unwrap());
    let action_lines: String = String::from_utf8_lossy(fuzz_input)
        .lines()
        .map(|action_line| format!("- {action_line}\n"))
        .collect();
    if let Err(error) = game_session.apply(&format!("turn: 3\nside: red\nactions:\n{action_lines}"))
    {
        assert!(
            !matches!(error, turnseal::Error::Audit { .. } | turnseal::Error::RecordRejected(_)),
            "{error}"
        );
        return drop(error.to_string());
    }
    Game::audit(game_session.game.log().clone(), GAME_FILE_NAME)
        .expect("a played turn passes its audit");
    play::render_markdown_and_svg(
        &game_session.game.report(3, game_session.game.log().closed()).unwrap(),
    );
    for side in [0, 1].map(SideId::new) {
        play::render_markdown_and_svg(&game_session.get_private_view(side).unwrap().document);
    }
}

pub fn list_action_seeds() -> Vec<Vec<u8>> {
    let action_texts = [
        "play Purge\ngive card 1 to blue\nshow slot 2.1 to blue\ndiscard Ask for More face down",
        "steal 1 from blue in late\ndiscard 1 at random in events\nreshuffle events\ndeal 1 from events to blue",
        "open Scouts\nroll 2d6 secretly for Ambush\nreturn Purge from hand\nshow hand to blue in events",
        "merge late into events\nreveal 2 from events\nif events is Purge or 2 then supply +1\nremove Purge from events",
        "roll crt 2:1 +1 for Smolensk\nif Smolensk is DE then roll 3 battle for Pursuit\nsupply = 0",
        "{deck: events, do: draw, count: 1}\n{secret: 1d8, for: Fog}\n{table: crt, column: '1:1', for: A}",
    ];
    action_texts.map(Into::into).into()
}

/// Imports `fuzz_input` as a deck, and as a table.
pub fn fuzz_csv(fuzz_input: &[u8]) {
    let read_file = |_: &str| Ok(String::from_utf8_lossy(fuzz_input).into_owned());
    for components_yaml in
        ["decks: {events: {csv: a.csv}}", "tables: {crt: {dice: 1d6, csv: a.csv}}"]
    {
        match read_scenario_with_csv_files(
            &format!("rules: free\n{components_yaml}\n"),
            None,
            &[],
            Some(&read_file),
        ) {
            Ok(engine) => super::texts::check_scenario_round_trip(&*engine),
            Err(diagnostics) => {
                diagnostics.iter().for_each(|diagnostic| drop(diagnostic.get_message()))
            }
        }
    }
}

pub fn list_csv_seeds() -> Vec<Vec<u8>> {
    let csv_texts = [
        "Name,Count,Text\r\nPurge,2,\"a, \"\"b\"\"\"\r\n3-4,,\r\n",
        "sep=;\nDie;1:1;2:1\n1 to 3;AE;EX\n4+;DR;DE\n",
        "card\tqty\nA\t1\n",
    ];
    csv_texts.map(Into::into).into()
}
