//! The stored games that fuzz inputs are applied to.

use std::fs;
use std::sync::LazyLock;

use serde_json::Value;
use turnseal::internals::rulesets::RULE_SETS;
use turnseal::{KeyBackup, Log};

const FIXTURE_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

pub struct GameFixture {
    pub parsed_game_log: Log,
    pub json_records: Vec<Value>,
    pub key_backups: Vec<KeyBackup>,
}

pub static GAME_FIXTURES: LazyLock<Vec<GameFixture>> = LazyLock::new(|| {
    let read_file =
        |file_name: String| fs::read_to_string(format!("{FIXTURE_DIRECTORY}/{file_name}")).unwrap();
    let load_fixture = |file_name| {
        let (game_log, mut key_backups) = (
            Log::parse(read_file(file_name)).unwrap(),
            KeyBackup::parse_all(&read_file("keys.txt".into())),
        );
        key_backups.retain(|key_backup| key_backup.game_id == game_log.game_id());
        let parse_record =
            |record_line| serde_json::from_str::<Value>(record_line).unwrap()["record"].take();
        GameFixture {
            json_records: game_log.text().lines().map(parse_record).collect(),
            parsed_game_log: game_log,
            key_backups,
        }
    };
    let list_fixture_names_with_suffix = |file_name_suffix| {
        RULE_SETS
            .iter()
            .map(move |rule_set| format!("{}-{file_name_suffix}.turnseal", rule_set.info.name))
    };
    list_fixture_names_with_suffix("unfinished")
        .chain(list_fixture_names_with_suffix("finished"))
        .map(load_fixture)
        .collect()
});

/// Returns the item that the first of `fuzz_input` selects, and the remaining bytes.
pub fn select_by_first_byte<'a, 'b, T>(
    selectable_items: &'a [T],
    fuzz_input: &'b [u8],
) -> (&'a T, &'b [u8]) {
    let (selector_byte, remaining_input) = fuzz_input.split_first().unwrap_or((&0, fuzz_input));
    (&selectable_items[usize::from(*selector_byte) % selectable_items.len()], remaining_input)
}
