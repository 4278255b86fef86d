//! Each file in `tests/messages` produces the result that `expected.yaml` lists for it.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;

use crate::support::TestEnv;

const MESSAGES_DIRECTORY: &str = "tests/messages";
const EXPECTED_RESULTS_FILE_NAME: &str = "expected.yaml";

#[derive(Deserialize)]
#[serde(untagged)]
enum ExpectedResult {
    Accepted {
        #[serde(rename = "moves")]
        move_texts: Vec<String>,
        #[serde(rename = "say")]
        say_text: Option<String>,
    },
    Refused {
        #[serde(rename = "line")]
        line_number: u32,
        #[serde(rename = "cause")]
        error_substring: String,
    },
}

#[test]
fn each_message_file_gives_its_expected_result() {
    let expected_results_yaml =
        fs::read_to_string(format!("{MESSAGES_DIRECTORY}/{EXPECTED_RESULTS_FILE_NAME}")).unwrap();
    let expected_results_by_file: BTreeMap<String, ExpectedResult> =
        serde_yaml::from_str(&expected_results_yaml).unwrap();
    let env = TestEnv::new();
    env.run_ok("new GAME --scenario shield-wall --seed x");
    for directory_entry in fs::read_dir(MESSAGES_DIRECTORY).unwrap().map(Result::unwrap) {
        let file_name = directory_entry.file_name().into_string().unwrap();
        if file_name == EXPECTED_RESULTS_FILE_NAME {
            continue;
        }
        let check_output_json = env
            .write_file("input", fs::read(directory_entry.path()).unwrap())
            .run_turnseal("check GAME input --format json")
            .parse_json();
        match &expected_results_by_file[&file_name] {
            ExpectedResult::Accepted {
                move_texts: expected_moves,
                say_text: expected_say_text,
            } => {
                let actual_moves =
                    check_output_json["orders"]["play"]["moves"].as_array().into_iter().flatten();
                let actual_moves = actual_moves.map(|move_json| {
                    format!("{}-{}", move_json["from"], move_json["to"]).replace('"', "")
                });
                assert_eq!(check_output_json["ok"], true, "{file_name}: {check_output_json}");
                assert_eq!(&actual_moves.collect::<Vec<_>>(), expected_moves, "{file_name}");
                assert_eq!(
                    check_output_json["orders"]["say"].as_str(),
                    expected_say_text.as_deref(),
                    "{file_name}"
                );
            }
            ExpectedResult::Refused {
                line_number: expected_line_number,
                error_substring: expected_error,
            } => {
                let diagnostic_json = &check_output_json["faults"][0];
                assert_eq!(
                    diagnostic_json["line"], *expected_line_number,
                    "{file_name}: {check_output_json}"
                );
                assert!(
                    diagnostic_json["message"].as_str().unwrap().contains(expected_error),
                    "{file_name}: {check_output_json}"
                );
            }
        }
    }
}
