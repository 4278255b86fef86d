//! Seeded properties of message parsing, for each rule set: damaged orders never lose content
//! silently, and harmless prose never causes a refusal.

use std::cell::{Cell, RefCell};
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use serde_json::Value;
use turnseal::{Desk, Error, Setup, Source};

use crate::support::{create_proptest_runner, validate_message_orders};

/// A scenario, and legal orders for its turn 2 with one order to a line.
const ORDERS_BY_SCENARIO: [(&str, &str); 4] = [
    (
        "shield-wall",
        "turn: 2\nside: red\nsay: Hold the ford\nmoves:\n  - c3-c4\n  - d3-d4\n  - f2-g2 with 2 projectile\n  - chief to d1\nsweep: right-to-left\nattacks:\n  - c4 at c5 else d5, advance\n  - d4 holds\n  - e3 at e5 with 1 projectile",
    ),
    (
        "open-field",
        "turn: 2\nside: red\nsay: Hold the ford\nstanding:\n  refuge: foot-1\nunits:\n  knights-1: advance 4.5\n  bows-1: go to 13 9, face north-east\n  spears-1: advance 2, otherwise stand\n  foot-1: face east\n  general: join foot-1",
    ),
    (
        "crossroads",
        "turn: 2\nside: red\nsay: Hold the ford\nqueue:\n  - ned\n  - ralph wants 2\nstanding:\n  challenge: refuse\nplans:\n  ned: go to 10.5 9, shoot gaston\n  sir-hugh: rally, charge bertrand\n  ralph: close with gaston, fight\n  wat: hold",
    ),
    (
        "table",
        "turn: 2\nside: red\nsay: Hold the ford\nnext: everyone\nrolls:\n  - 2d6+1 for Attack on Ludlow\n  - draw 2 from Rain, Fog, Sun for Weather\n  - shuffle Kent, York, Bath for Levies\n  - d20 for morale",
    ),
];

const SAMPLE_HEADINGS: [&str; 6] =
    ["Left flank", "Centre:", "**Reserve**", "Rechter Flügel", "Aile gauche :", "左翼"];
const POSTSCRIPT_PREFIXES: [&str; 6] =
    ["PS: ", "and also ", "und auch ", "et aussi ", "EDIT: ", "还有 "];
const PROSE_LINES: [&str; 32] = [
    "Sorry for the wait!",
    "Your move, Bea.",
    "Good luck",
    "Thanks, Alice",
    "- Alice",
    "CAUTION: This email originated from outside the organisation.",
    "Note: I am away until Monday",
    "PS: see you at 10:30",
    "Tel: 555 0100",
    "Had a driving test today, please check my blog",
    "https://example.org/battles/ford?turn=2",
    "Sent from my iPhone",
    "EDIT: fixed a typo",
    "Nice moves last turn, what can I say",
    "Is the deadline Friday or Saturday?",
    "Viele Grüße aus München",
    "Hinweis: Ich bin nächste Woche im Urlaub",
    "Entschuldige die Verspätung, viel Glück!",
    "Bonne chance, à toi de jouer",
    "Remarque : je pars lundi",
    "Perdón por el retraso, ¡suerte!",
    "Saludos, Ana",
    "Buona fortuna e a presto",
    "Met vriendelijke groet",
    "Powodzenia, twój ruch",
    "Hyvää viikonloppua",
    "Извини за задержку",
    "Καλή τύχη",
    "よろしくお願いします",
    "祝你好运",
    "حظ سعيد",
    "👍",
];

/// Lines of prose, each with the line breaks that separate it from its neighbour.
type ProseLinesWithLineBreaks = Vec<(&'static str, &'static str)>;

#[derive(Clone, Debug)]
enum Typo {
    Delete,
    Duplicate,
    Transpose,
    Replace(char),
    Insert(char),
}

/// A change of layout, which leaves the meaning as it was.
#[derive(Clone, Debug)]
enum LayoutMutation {
    InsertedHeading(Index, &'static str),
    OneDashRemoved(Index),
    AllDashesRemoved,
    AllIndentsRemoved,
    JoinedLines(Index, &'static str),
    /// The last order is moved below the others, after this lead-in.
    LastOrderAsPostscript(&'static str),
}

fn create_typo_strategy() -> impl Strategy<Value = (Index, Typo)> {
    let generate_character =
        || select("abcdefghijklmnopqrstuvwxyz123456789 ,.;-".chars().collect::<Vec<_>>());
    let typo_strategy = prop_oneof![
        Just(Typo::Delete),
        Just(Typo::Duplicate),
        Just(Typo::Transpose),
        generate_character().prop_map(Typo::Replace),
        generate_character().prop_map(Typo::Insert),
    ];
    (any::<Index>(), typo_strategy)
}

fn create_layout_mutation_strategy() -> impl Strategy<Value = LayoutMutation> {
    prop_oneof![
        (any::<Index>(), select(&SAMPLE_HEADINGS[..])).prop_map(|(line_selector, heading)| {
            LayoutMutation::InsertedHeading(line_selector, heading)
        }),
        any::<Index>().prop_map(LayoutMutation::OneDashRemoved),
        Just(LayoutMutation::AllDashesRemoved),
        Just(LayoutMutation::AllIndentsRemoved),
        (any::<Index>(), select(&[" ", ""][..])).prop_map(|(line_selector, separator)| {
            LayoutMutation::JoinedLines(line_selector, separator)
        }),
        select(&POSTSCRIPT_PREFIXES[..]).prop_map(LayoutMutation::LastOrderAsPostscript),
    ]
}

fn apply_typo(orders_text: &str, (offset_selector, typo): &(Index, Typo)) -> String {
    let mut orders_text_characters: Vec<_> = orders_text.chars().collect();
    // Line ends stay as they are.
    let affected_character_count = if matches!(typo, Typo::Transpose) { 2 } else { 1 };
    let character_windows = orders_text_characters.windows(affected_character_count).enumerate();
    let candidate_offsets: Vec<_> = character_windows
        .filter(|(_, character_window)| !character_window.contains(&'\n'))
        .map(|(character_offset, _)| character_offset)
        .collect();
    let typo_offset = *offset_selector.get(&candidate_offsets);
    match *typo {
        Typo::Delete => drop(orders_text_characters.remove(typo_offset)),
        Typo::Duplicate => {
            orders_text_characters.insert(typo_offset, orders_text_characters[typo_offset])
        }
        Typo::Transpose => orders_text_characters.swap(typo_offset, typo_offset + 1),
        Typo::Replace(character) => orders_text_characters[typo_offset] = character,
        Typo::Insert(character) => orders_text_characters.insert(typo_offset, character),
    }
    orders_text_characters.into_iter().collect()
}

fn apply_layout_mutation(orders_text: String, layout_mutation: &LayoutMutation) -> String {
    let mut order_lines: Vec<_> = orders_text.lines().map(String::from).collect();
    let line_count = order_lines.len();
    let remove_dash =
        |list_item_line: &mut String| *list_item_line = list_item_line.replacen("- ", "", 1);
    match layout_mutation {
        LayoutMutation::InsertedHeading(line_selector, heading) => {
            order_lines.insert(line_selector.index(line_count), heading.to_string())
        }
        LayoutMutation::OneDashRemoved(line_selector) => {
            remove_dash(line_selector.get_mut(&mut order_lines))
        }
        LayoutMutation::AllDashesRemoved => order_lines.iter_mut().for_each(remove_dash),
        LayoutMutation::AllIndentsRemoved => {
            order_lines.iter_mut().for_each(|line| *line = line.trim_start().into())
        }
        LayoutMutation::JoinedLines(line_selector, separator) => {
            let joined_line_index = 1 + line_selector.index(line_count - 1);
            let line_to_join = order_lines.remove(joined_line_index);
            order_lines[joined_line_index - 1].extend([*separator, &line_to_join]);
        }
        LayoutMutation::LastOrderAsPostscript(postscript_prefix) => {
            let last_order_text = order_lines.pop().unwrap();
            order_lines.push(format!(
                "\n{postscript_prefix}{}",
                last_order_text.trim_start_matches([' ', '-'])
            ));
        }
    }
    order_lines.join("\n")
}

/// Calls `run_test` for each rule set with its orders, their parsed value, and a message parser.
fn for_each_rule_set(
    run_test: impl Fn(TestRunner, &str, &Value, &dyn Fn(&str) -> Result<Value, Error>),
) {
    for (scenario_name, orders_text) in ORDERS_BY_SCENARIO {
        let practice_game_setup = Setup { seed: Some("x".into()), ..Setup::default() };
        let scenario_engine = turnseal::load_scenario(scenario_name).unwrap();
        let practice_game_session: RefCell<Desk> = practice_game_setup
            .start(Path::new("ford.turnseal"), &*scenario_engine)
            .unwrap()
            .into();
        let parse_orders = |message_text: &str| {
            let receipts = validate_message_orders(
                &mut practice_game_session.borrow_mut(),
                &Source::new("message", message_text),
            )?;
            Ok(serde_json::to_value(&receipts[0].validated_submission.orders).unwrap())
        };
        run_test(
            create_proptest_runner(),
            orders_text,
            &parse_orders(orders_text).unwrap(),
            &parse_orders,
        );
    }
}

/// Returns the number of values in `orders_json`, however they are nested. A lost order, target,
/// intention or option lowers it.
fn count_json_leaves(orders_json: &Value) -> usize {
    match orders_json {
        Value::Array(array_items) => array_items.iter().map(count_json_leaves).sum(),
        // Which figures or cards are chosen is one value, which a typing error may change.
        Value::Object(object_fields) => object_fields
            .iter()
            .map(|(json_key, child_value)| {
                if ["with", "from", "shuffle"].contains(&&**json_key) {
                    1
                } else {
                    count_json_leaves(child_value)
                }
            })
            .sum(),
        _ => 1,
    }
}

/// Returns `orders_json` without free text, which a heading that follows it may lengthen.
fn strip_say_and_roll_labels(orders_json: &Value) -> Value {
    let mut rules_orders_json = orders_json["play"].clone();
    for roll_json in rules_orders_json["rolls"].as_array_mut().into_iter().flatten() {
        roll_json["for"].take();
    }
    rules_orders_json
}

#[test]
fn damaged_layout_parses_identically_or_is_rejected() {
    for_each_rule_set(|mut test_runner, orders_text, expected_orders, parse_orders| {
        let accepted_case_count = Cell::new(0);
        let check_property = |layout_damages: Vec<LayoutMutation>| {
            let damaged_text =
                layout_damages.iter().fold(orders_text.to_owned(), apply_layout_mutation);
            if let Ok(parsed_orders) = parse_orders(&damaged_text) {
                accepted_case_count.update(|previous_count| previous_count + 1);
                prop_assert_eq!(
                    strip_say_and_roll_labels(&parsed_orders),
                    strip_say_and_roll_labels(expected_orders),
                    "\n{}",
                    damaged_text
                );
                prop_assert!(
                    parsed_orders["say"]
                        .as_str()
                        .is_some_and(|say_text| say_text.starts_with("Hold the ford")),
                    "\n{}",
                    damaged_text
                );
            }
            Ok(())
        };
        test_runner
            .run(&vec(create_layout_mutation_strategy(), 1..=3), check_property)
            .unwrap_or_else(|property_failure| panic!("{property_failure}"));
        assert!(accepted_case_count.get() > 10, "a reader that refuses everything proves nothing");
    });
}

/// A typo can produce other legal orders, such as `advance 4.6`, which no parser could detect.
#[test]
fn a_typing_error_never_loses_an_order() {
    for_each_rule_set(|mut test_runner, orders_text, expected_orders, parse_orders| {
        let check_property = |(typo, layout_damages): (_, Vec<LayoutMutation>)| {
            let damaged_text =
                layout_damages.iter().fold(apply_typo(orders_text, &typo), apply_layout_mutation);
            if let Ok(parsed_orders) = parse_orders(&damaged_text) {
                prop_assert!(
                    count_json_leaves(&parsed_orders) >= count_json_leaves(expected_orders),
                    "\n{}\n{}",
                    damaged_text,
                    parsed_orders
                );
            }
            Ok(())
        };
        // A postscript whose only name is mistyped names nothing, so it counts as prose.
        let non_postscript_damage_predicate = |layout_damage: &LayoutMutation| {
            !matches!(layout_damage, LayoutMutation::LastOrderAsPostscript(_))
        };
        let test_input_strategy = (
            create_typo_strategy(),
            vec(
                create_layout_mutation_strategy().prop_filter("", non_postscript_damage_predicate),
                0..=1,
            ),
        );
        test_runner
            .run(&test_input_strategy, check_property)
            .unwrap_or_else(|property_failure| panic!("{property_failure}"));
    });
}

#[test]
fn an_error_quotes_only_what_was_typed() {
    for_each_rule_set(|mut test_runner, orders_text, _, parse_orders| {
        let check_property = |(typo, is_uppercase)| {
            let mistyped_text = apply_typo(
                &if is_uppercase { orders_text.to_uppercase() } else { orders_text.into() },
                &typo,
            );
            let Err(Error::InvalidInput(input_diagnostics)) = parse_orders(&mistyped_text) else {
                return Ok(());
            };
            for diagnostic in
                input_diagnostics.iter().flat_map(|diagnosed_input| &diagnosed_input.diagnostics)
            {
                use turnseal::DiagnosticKind::*;
                if let UnknownKey { key: quoted_text }
                | UnknownName { raw: quoted_text, .. }
                | AmbiguousName { raw: quoted_text, .. }
                | UnexpectedToken { found: quoted_text, .. }
                | TrailingToken { found: quoted_text }
                | InvalidNumber { raw: quoted_text, .. } = &diagnostic.kind
                {
                    prop_assert!(
                        mistyped_text.contains(quoted_text),
                        "`{}` is not in\n{}",
                        quoted_text,
                        mistyped_text
                    );
                }
            }
            let error_message = Error::InvalidInput(input_diagnostics).to_string();
            for (_, quoted_source_line) in error_message
                .lines()
                .filter_map(|error_message_line| error_message_line.split_once(" | "))
            {
                prop_assert!(
                    mistyped_text.lines().any(|line| line
                        .split_whitespace()
                        .eq(quoted_source_line.split_whitespace())),
                    "{}",
                    error_message
                );
            }
            Ok(())
        };
        test_runner
            .run(&(create_typo_strategy(), any::<bool>()), check_property)
            .unwrap_or_else(|property_failure| panic!("{property_failure}"));
    });
}

#[test]
fn harmless_prose_in_any_language_changes_nothing() {
    for_each_rule_set(|mut test_runner, orders_text, expected_orders, parse_orders| {
        let generate_prose = || vec((select(&PROSE_LINES[..]), select(&["\n", "\n\n"][..])), 0..4);
        let check_property = |(prose_above, prose_below, has_indents): (
            ProseLinesWithLineBreaks,
            ProseLinesWithLineBreaks,
            bool,
        )| {
            let mut message_text: String = prose_above
                .iter()
                .flat_map(|&(prose_line, line_separator)| [prose_line, line_separator])
                .collect();
            // Without indents, only the last key's lines are unambiguous.
            let (text_before_last_list, last_list_text) =
                orders_text.split_at(orders_text.rfind(":\n").unwrap());
            message_text.extend([
                text_before_last_list,
                &last_list_text.replace("\n  ", if has_indents { "\n  " } else { "\n" }),
            ]);
            // Directly below a list, a line with a dash is one more item.
            let is_dash_line_below_orders = |line_index_below_orders: usize, prose_line: &str| {
                line_index_below_orders == 0 && prose_line.starts_with('-')
            };
            message_text.extend(prose_below.iter().enumerate().flat_map(
                |(line_index, &(prose_line, line_separator))| {
                    [
                        if is_dash_line_below_orders(line_index, prose_line) {
                            "\n\n"
                        } else {
                            line_separator
                        },
                        prose_line,
                    ]
                },
            ));
            prop_assert_eq!(
                parse_orders(&message_text).map_err(|error| error.to_string()),
                Ok(expected_orders.clone()),
                "\n{}",
                message_text
            );
            Ok(())
        };
        let test_input_strategy = (generate_prose(), generate_prose(), any::<bool>());
        test_runner
            .run(&test_input_strategy, check_property)
            .unwrap_or_else(|property_failure| panic!("{property_failure}"));
    });
}
