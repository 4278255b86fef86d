//! Runs the case files in `tests/cases/`, whose README describes their format.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_yaml::{Mapping, Value};
use turnseal::internals::document::DocumentBlock;
use turnseal::internals::rules::{
    IncomingArmy, OrdersDisplayStage, Position, TurnDiceAndEvents, Verdict,
};
use turnseal::internals::rulesets::{RULE_SETS, find_rule_set, read_scenario};
use turnseal::{ColourMode, Diagnostic, Document, Engine, RawJson, SideId};

use crate::support::{parse_orders_yaml, play_turn};

const CASES_DIRECTORY: &str = "tests/cases";

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct RuleTestCase {
    #[serde(rename = "case")]
    description: String,
    /// An earlier revision of the rules to play by.
    revision: Option<u32>,
    /// The earlier battle.
    #[serde(rename = "after")]
    previous_battle: Option<Box<Self>>,
    /// The sides that carry an army from `previous_battle`, each with its number of reinforcements.
    #[serde(default)]
    #[serde(rename = "carry")]
    reinforcement_counts_by_side: BTreeMap<String, u32>,
    #[serde(rename = "no-army")]
    side_expected_without_survivors: Option<String>,
    #[serde(default)]
    #[serde(rename = "set-up")]
    setup_dice: Vec<Value>,
    #[serde(rename = "orders")]
    first_turn_orders: Option<Value>,
    #[serde(default)]
    #[serde(rename = "blue")]
    first_turn_blue_orders: Value,
    #[serde(default)]
    #[serde(rename = "dice")]
    first_turn_dice: Vec<Value>,
    #[serde(default)]
    #[serde(rename = "then")]
    later_turns: Vec<ScriptedTurn>,
    #[serde(default)]
    #[serde(rename = "expect")]
    expected_position: Mapping,
    #[serde(rename = "winner")]
    expected_winner: Option<String>,
    #[serde(rename = "refused")]
    expected_error: Option<String>,
    #[serde(default)]
    #[serde(rename = "says")]
    expected_report_phrases: Vec<String>,
    #[serde(flatten)]
    scenario_fields: Mapping,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScriptedTurn {
    #[serde(rename = "orders")]
    first_due_side_orders: Value,
    #[serde(default)]
    #[serde(rename = "blue")]
    blue_orders: Value,
    #[serde(default)]
    #[serde(rename = "dice")]
    scripted_dice: Vec<Value>,
}

/// Runs `rolling_function` with the scripted `scripted_dice`, and asserts that it rolls exactly those dice.
fn run_with_scripted_dice<T>(
    scripted_dice: &[Value],
    rolling_function: impl FnOnce(&mut dyn FnMut(u32) -> u32) -> T,
) -> T {
    let scripted_faces =
        scripted_dice.iter().flat_map(|scripted_die| match scripted_die.as_str() {
            Some(highest_count_text) => {
                vec![None; highest_count_text.trim_end_matches(" highest").parse().unwrap()]
            }
            None => vec![Some(scripted_die.as_u64().unwrap() as u32)],
        });
    let mut scripted_faces: VecDeque<_> = scripted_faces.collect();
    let return_value = rolling_function(&mut |side_count| {
        let scripted_face =
            scripted_faces.pop_front().expect("more dice were rolled than the case gives");
        scripted_face
            .filter(|&scripted_face| scripted_face > side_count)
            .inspect(|scripted_face| panic!("a d{side_count} cannot show {scripted_face}"));
        scripted_face.unwrap_or(side_count)
    });
    assert!(
        scripted_faces.is_empty(),
        "{} of the case's dice were not rolled",
        scripted_faces.len()
    );
    return_value
}

fn append_combat_log(
    game_position: &dyn Position,
    roll_log: &TurnDiceAndEvents,
    report_document: &mut Document,
) {
    let combat_log_table =
        game_position.build_combat_log(&roll_log.events_json, &roll_log.dice).unwrap();
    combat_log_table.rows.iter().for_each(|log_row| {
        report_document.add_block(DocumentBlock::Code(format!(
            "{} | {} | {}",
            log_row.action_text, log_row.rolled_faces_text, log_row.result_text
        )))
    });
}

fn play_scripted_turn(
    game_position: &mut dyn Position,
    scripted_turn: &ScriptedTurn,
    report_document: &mut Document,
) -> Result<TurnDiceAndEvents, Vec<Diagnostic>> {
    let parse_side_orders = |(side, orders_yaml_value)| {
        Ok((
            side,
            parse_orders_yaml(
                game_position,
                side,
                &serde_yaml::to_string(orders_yaml_value).unwrap(),
            )?,
        ))
    };
    let orders_by_side = game_position
        .list_due_sides()
        .into_iter()
        .zip([&scripted_turn.first_due_side_orders, &scripted_turn.blue_orders])
        .map(parse_side_orders)
        .collect::<Result<Vec<_>, Vec<_>>>()?;
    for (side, orders_json) in &orders_by_side {
        report_document.append(game_position.describe_orders(
            *side,
            orders_json.as_ref(),
            OrdersDisplayStage::InReceipt,
        ));
    }
    Ok(run_with_scripted_dice(&scripted_turn.scripted_dice, |roll_die| {
        play_turn(game_position, &orders_by_side, roll_die)
    }))
}

/// Returns whether `actual_value` contains everything in `expected_yaml_value`. A square's contents
/// must match exactly; for a unit, which has a `type`, only the fields in `expected_yaml_value` are
/// compared.
fn matches_expected_yaml(
    actual_value: &Value,
    expected_yaml_value: &Value,
    nesting_depth: u32,
) -> bool {
    if let (Some(actual_items), Some(expected_items)) =
        (actual_value.as_sequence(), expected_yaml_value.as_sequence())
    {
        return actual_items.len() == expected_items.len()
            && actual_items.iter().zip(expected_items).all(|(actual_item, expected_item)| {
                matches_expected_yaml(actual_item, expected_item, nesting_depth)
            });
    }
    if let Some((min_text, max_text)) =
        expected_yaml_value.as_str().and_then(|range_text| range_text.split_once(" to "))
    {
        let expected_range = min_text.parse().unwrap()..=max_text.parse().unwrap();
        return actual_value
            .as_f64()
            .is_some_and(|actual_number| expected_range.contains(&actual_number));
    }
    match expected_yaml_value
        .as_mapping()
        .filter(|_| nesting_depth < 2 || actual_value.get("type").is_some())
    {
        Some(expected_fields) => {
            expected_fields.iter().all(|(field_name, expected_field_value)| {
                matches_expected_yaml(
                    &actual_value[field_name],
                    expected_field_value,
                    nesting_depth + 1,
                )
            })
        }
        None => actual_value == expected_yaml_value,
    }
}

fn find_side(engine: &dyn Engine, side_name: &str) -> SideId {
    let side_index = engine.sides().iter().position(|seat_name| seat_name.as_str() == side_name);
    SideId::new(side_index.expect("unknown side"))
}

/// Returns the scenario of `test_case`, with any armies that it carries from an earlier battle.
fn load_case_engine(
    rule_set_name: &str,
    test_case: &RuleTestCase,
) -> Result<Box<dyn Engine>, Vec<Diagnostic>> {
    let scenario_yaml = serde_yaml::to_string(&test_case.scenario_fields).unwrap();
    let rule_set = find_rule_set(rule_set_name).unwrap();
    let mut engine = read_scenario(&scenario_yaml, Some(rule_set), &[])?;
    if let Some(revision) = test_case.revision {
        engine =
            rule_set.load_stored_scenario_engine(&engine.serialize_scenario(), revision).unwrap();
        assert_eq!(engine.get_info().revision, revision, "no such revision");
    }
    assert_eq!(
        test_case.previous_battle.is_some(),
        !test_case.reinforcement_counts_by_side.is_empty(),
        "`after` and `carry` go together"
    );
    let Some(earlier_case) = &test_case.previous_battle else { return Ok(engine) };
    let previous_armies =
        run_test_case(rule_set_name, earlier_case).expect("the `after` case is refused");
    let to_imported_army = |(side_name, &reinforcement_count): (&String, &u32)| {
        let side = find_side(&*engine, side_name);
        IncomingArmy {
            side,
            army_json: previous_armies[side.index()].as_ref().expect("no army to carry"),
            reinforcement_count,
        }
    };
    let mut imported_armies: Vec<_> =
        test_case.reinforcement_counts_by_side.iter().map(to_imported_army).collect();
    imported_armies.sort_by_key(|imported_army| imported_army.side);
    engine
        .with_armies(&imported_armies)
        .map_err(|army_import_error| vec![Diagnostic::new(0, army_import_error)])
}

/// Plays and checks `test_case`, and returns the army that each side has left.
fn run_test_case(
    rule_set_name: &str,
    test_case: &RuleTestCase,
) -> Result<Vec<Option<RawJson>>, Vec<Diagnostic>> {
    let engine = load_case_engine(rule_set_name, test_case)?;
    let (mut game_position, roll_log) = run_with_scripted_dice(&test_case.setup_dice, |roll_die| {
        engine.create_initial_position(roll_die)
    });
    let initial_position_json = game_position.to_json();
    let mut report_document = Document::default();
    append_combat_log(&*game_position, &roll_log, &mut report_document);
    let first_scripted_turn =
        test_case.first_turn_orders.clone().map(|first_turn_orders| ScriptedTurn {
            first_due_side_orders: first_turn_orders,
            blue_orders: test_case.first_turn_blue_orders.clone(),
            scripted_dice: test_case.first_turn_dice.clone(),
        });
    for scripted_turn in first_scripted_turn.iter().chain(&test_case.later_turns) {
        let roll_log =
            play_scripted_turn(&mut *game_position, scripted_turn, &mut report_document)?;
        append_combat_log(&*game_position, &roll_log, &mut report_document);
    }
    report_document.append(game_position.describe_state());
    report_document.add_block(DocumentBlock::Code(game_position.describe_score().join(" ")));
    let report_text = report_document.to_text(ColourMode::Off);
    test_case.expected_report_phrases.iter().for_each(|phrase| {
        assert!(report_text.contains(phrase), "`{phrase}` is not in:\n{report_text}")
    });
    let winner_name = game_position.get_verdict().map(|verdict| match verdict {
        Verdict::Won(side) => engine.sides()[side].to_string(),
        Verdict::Drawn => "nobody".into(),
    });
    assert_eq!(winner_name, test_case.expected_winner, "the winner\n{report_text}");
    let final_position_as_scenario: Value =
        serde_yaml::from_str(&game_position.write_scenario_yaml()).unwrap();
    let expected_position = Value::Mapping(test_case.expected_position.clone());
    assert!(
        matches_expected_yaml(&final_position_as_scenario["position"], &expected_position, 0),
        "expected {expected_position:?} in\n{}{report_text}",
        game_position.write_scenario_yaml()
    );
    let export_side_army =
        |side| engine.export_army(&initial_position_json, &game_position.to_json(), side).unwrap();
    let exported_armies: Vec<_> =
        SideId::iter_all(engine.sides().len()).map(export_side_army).collect();
    if let Some(side_name) = &test_case.side_expected_without_survivors {
        assert_eq!(
            exported_armies[find_side(&*engine, side_name).index()],
            None,
            "the army of {side_name}"
        );
    }
    Ok(exported_armies)
}

fn check_test_case(rule_set_name: &str, test_case: &RuleTestCase) {
    let has_expectations = !test_case.expected_position.is_empty()
        || !test_case.expected_report_phrases.is_empty()
        || test_case.expected_winner.is_some();
    match (run_test_case(rule_set_name, test_case), &test_case.expected_error) {
        (Ok(_), None) => assert!(has_expectations, "the case expects nothing"),
        (Err(diagnostics), Some(expected_error)) => {
            let diagnostic_matches_expected_error = |diagnostic: &Diagnostic| {
                diagnostic.rule == Some(expected_error)
                    || diagnostic.get_message().contains(expected_error)
            };
            assert!(
                diagnostics.iter().all(diagnostic_matches_expected_error),
                "refused for another reason: {diagnostics:?}"
            );
        }
        (case_result, expected_error) => {
            panic!("expected the refusal {expected_error:?}, but got {case_result:?}")
        }
    }
}

/// Returns the entries of `directory`, sorted.
fn list_sorted_paths(directory: &Path) -> Vec<PathBuf> {
    let directory_entries =
        fs::read_dir(directory).unwrap_or_else(|error| panic!("{directory:?}: {error}"));
    let mut paths: Vec<_> =
        directory_entries.map(|directory_entry| directory_entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn list_wargame_rule_set_names() -> impl Iterator<Item = &'static str> {
    RULE_SETS.iter().filter(|rule_set| rule_set.info.is_wargame).map(|rule_set| rule_set.info.name)
}

/// Splits a rule number such as `AQ29` into its prefix and its number.
fn split_rule_prefix_and_number(rule_number_text: &str) -> Option<(&str, u32)> {
    let (letter_prefix, digits) = rule_number_text
        .split_at(rule_number_text.find(|character: char| !character.is_ascii_uppercase())?);
    let is_one_letter_prefix = letter_prefix.strip_suffix('Q').unwrap_or(letter_prefix).len() == 1;
    Some((letter_prefix, digits.parse().ok().filter(|_| is_one_letter_prefix)?))
}

/// Returns the case file name of each rule in the first column of a table in `rules_markdown`. A
/// cell is a list of numbers and ranges, such as `B4 to B7, B13`.
fn list_required_case_file_names(rules_markdown: &str) -> BTreeSet<String> {
    let first_column_cells = rules_markdown
        .lines()
        .filter_map(|markdown_line| markdown_line.strip_prefix('|')?.split('|').next());
    let expand_rule_range = |rule_range_text: &str| {
        let rule_range_text = rule_range_text.trim_matches([' ', '★']);
        let (first_rule_text, last_rule_text) =
            rule_range_text.split_once(" to ").unwrap_or((rule_range_text, rule_range_text));
        let ((rule_prefix, first_rule_number), (_, last_rule_number)) = (
            split_rule_prefix_and_number(first_rule_text)?,
            split_rule_prefix_and_number(last_rule_text)?,
        );
        Some(
            (first_rule_number..=last_rule_number)
                .map(|rule_number| format!("{rule_prefix}{rule_number:02}.yaml"))
                .collect::<Vec<_>>(),
        )
    };
    first_column_cells
        .flat_map(|table_cell| table_cell.split(','))
        .filter_map(expand_rule_range)
        .flatten()
        .collect()
}

#[test]
fn every_documented_rule_has_a_case_file() {
    for rule_set_name in list_wargame_rule_set_names() {
        let rules_markdown = fs::read_to_string(format!("docs/{rule_set_name}.md")).unwrap();
        let mut missing_file_names = list_required_case_file_names(&rules_markdown);
        assert!(!missing_file_names.is_empty(), "docs/{rule_set_name}.md has no numbered rules");
        missing_file_names.retain(|file_name| {
            !Path::new(CASES_DIRECTORY).join(rule_set_name).join(file_name).is_file()
        });
        assert!(
            missing_file_names.is_empty(),
            "{CASES_DIRECTORY}/{rule_set_name} lacks {missing_file_names:?}"
        );
    }
}

#[test]
fn every_case_file_passes() {
    let mut failed_paths = Vec::new();
    for rule_set_directory in
        list_sorted_paths(Path::new(CASES_DIRECTORY)).iter().filter(|path| path.is_dir())
    {
        let rule_set_name = rule_set_directory.file_name().unwrap().to_str().unwrap();
        for case_file_path in list_sorted_paths(rule_set_directory) {
            for case_yaml in fs::read_to_string(&case_file_path).unwrap().split("\n---\n") {
                let test_case: RuleTestCase = serde_yaml::from_str(case_yaml)
                    .unwrap_or_else(|error| panic!("{case_file_path:?}: {error}"));
                if std::panic::catch_unwind(|| check_test_case(rule_set_name, &test_case)).is_err()
                {
                    eprintln!("^ {}: {}\n", case_file_path.display(), test_case.description);
                    failed_paths.push(case_file_path.clone());
                }
            }
        }
    }
    assert!(failed_paths.is_empty(), "{failed_paths:?}");
}
