//! A scenario's `notes` and `names`.

use turnseal::internals::rulesets::{RULE_SETS, read_scenario};

use crate::support::TestEnv;

const SIDE_NAMES_AND_NOTES_YAML: &str = "names: {red: House of York, blue: USSR}\nnotes: |\n  Hold the bridge.\n\n  House rule: no [b]rerolls[/b].\n";

fn assert_has_no_colour_names(report_text: &str) {
    // A promise is listed under its seat's id, as the seed text has it.
    for report_line in
        report_text.lines().filter(|report_line| !report_line.contains(" promises for turn "))
    {
        let mut words = report_line.split(|character: char| !character.is_alphabetic());
        assert!(!words.any(|word| ["Red", "Blue"].contains(&word)), "{report_line}\n{report_text}");
    }
}

#[test]
fn reports_of_every_rule_set_use_the_display_names() {
    for rule_set in &RULE_SETS {
        let env = TestEnv::new();
        env.write_file(
            "mine.yaml",
            [rule_set.info.scenarios[0].scenario_yaml, SIDE_NAMES_AND_NOTES_YAML].concat(),
        );
        let mut report_text = env.run_ok("new GAME --scenario mine.yaml").stdout;
        for expected_phrase in
            ["Hold the bridge.", "House rule: no [b]rerolls[/b].", "House of York (`side: red`)"]
        {
            assert!(report_text.contains(expected_phrase), "{expected_phrase}\n{report_text}");
        }
        (0..4).for_each(|_| report_text += &env.apply_next_bot_orders().stdout);
        report_text += &env.run_ok("ruling GAME forfeit blue --why absent").stdout;
        for command_line in ["show GAME --all", "verify GAME", "stats GAME"] {
            report_text += &env.run_ok(command_line).stdout;
        }
        assert!(
            report_text.contains("a forfeit by USSR") && report_text.contains("House of York wins"),
            "{report_text}"
        );
        assert_has_no_colour_names(&report_text);
    }
}

#[test]
fn free_play_keeps_the_letter_case_of_its_sides() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free --set 'sides=USSR,North Korea,nato' --seed x")
        .assert_contains("USSR, North Korea and Nato");
    env.apply_ok("turn: 2\nside: USSR\nrolls: [1d6 for Coup]\n").assert_contains("USSR rolls");
    env.apply_ok("turn: 3\nside: North Korea\nrolls: [1d6 for Coup]\n")
        .assert_contains("North Korea rolls");
    env.run_ok("explain GAME 2.1").assert_contains("is USSR's");
    env.run_ok("verify GAME");
}

#[test]
fn labels_survive_a_printed_scenario_and_an_edit() {
    let env = TestEnv::new();
    env.write_file("mine.yaml", format!("rules: no-brain\n{SIDE_NAMES_AND_NOTES_YAML}"))
        .run_ok("new GAME --scenario mine.yaml --seed x");
    env.write_file("now.yaml", env.run_ok("show GAME --format scenario").stdout);
    env.run_ok("new copy.turnseal --scenario now.yaml --seed x");
    for scenario_key in ["notes", "names"] {
        assert_eq!(
            env.read_game_header("copy")["scenario"][scenario_key],
            env.read_game_header("ford")["scenario"][scenario_key]
        );
    }
    assert_eq!(
        env.read_game_header("copy")["scenario"]["notes"],
        "Hold the bridge.\n\nHouse rule: no [b]rerolls[/b]."
    );
    for (old_text, new_text) in [("USSR", "Tudor"), ("bridge", "ford")] {
        env.write_file("edit.yaml", env.read_file("now.yaml").replace(old_text, new_text));
        env.assert_refused("ruling GAME edit edit.yaml --why test", "can change only the position");
    }
    env.run_ok("ruling GAME edit now.yaml --why test");
}

#[test]
fn orders_under_a_display_name_are_refused_with_the_id() {
    let env = TestEnv::new();
    env.write_file("mine.yaml", format!("rules: free\n{SIDE_NAMES_AND_NOTES_YAML}"))
        .run_ok("new GAME --scenario mine.yaml --seed x");
    env.assert_apply_refused(
        "turn: 2\nside: House of York\nrolls: [1d6 for Coup]\n",
        "Did you mean `red`?",
    );
}

#[test]
fn invalid_labels_are_refused_with_their_cause() {
    for (labels_yaml, expected_message) in [
        ("names: {red: Blue}".into(), "the display name `Blue` also names side `blue`"),
        ("names: {red: York, blue: YORK}".into(), "also names side `red`"),
        ("names: {green: York}".into(), "`green` is not a side"),
        ("names: {red: '[url=x]York'}".into(), "cannot be a display name"),
        ("names: {red: The Referee}".into(), "cannot be a display name"),
        (format!("names: {{red: {}}}", "x".repeat(33)), "cannot be a display name"),
        (
            format!("notes: {}", "x".repeat(4001)),
            "`notes` has 4001 characters, but the limit is 4000",
        ),
    ] {
        let diagnostics =
            read_scenario(&format!("rules: no-brain\n{labels_yaml}"), None, &[]).err().unwrap();
        assert_eq!(diagnostics[0].line, 2);
        assert!(
            diagnostics[0].get_message().contains(expected_message),
            "{}",
            diagnostics[0].get_message()
        );
    }
}

#[test]
fn notes_are_read_as_typed() {
    for (notes_yaml, expected_notes) in [
        ("notes: Turn limit: none, see thread #12 [sic]", "Turn limit: none, see thread #12 [sic]"),
        ("notes: \"Two\\nlines\"", "Two\nlines"),
        ("notes: >\n  Folded\n  text", "Folded text"),
        (
            "notes: |\n  > “Quoted”\n  ---\n  # rules: free\n    *indented*",
            "> “Quoted”\n---\n# rules: free\n  *indented*",
        ),
        ("notes:\n- No rerolls\n- Größe: 3", "- No rerolls\n- Größe: 3"),
        (
            "Notes: First line\n  rules: as agreed\n\n  Last line",
            "First line\nrules: as agreed\n\nLast line",
        ),
        ("notes: |  # briefing\n  A: b", "A: b"),
        ("notes: \"Hold the ford\" # comment", "Hold the ford"),
        ("notes:", ""),
    ] {
        let engine = turnseal::load_scenario(&format!(
            "rules: no-brain\n{notes_yaml}\noptions: {{hexes: true}}\n"
        ))
        .unwrap();
        assert_eq!(engine.get_notes(), expected_notes);
        assert!(engine.write_scenario().contains("hexes: true"), "{notes_yaml}");
        assert_eq!(
            turnseal::load_scenario(&engine.write_scenario()).unwrap().get_notes(),
            expected_notes
        );
    }
}

#[test]
fn unindented_text_after_notes_is_refused() {
    for (following_text, expected_error) in [
        ("Two", "Indent it"),
        ("\nVictory: kill the chief", "Indent it"),
        ("# Heading\nTwo", "Indent it"),
        ("options\n  retreat-on: 4", "line 4"),
    ] {
        let env = TestEnv::new();
        env.write_file(
            "mine.yaml",
            format!("rules: no-brain\nnotes: |\n  One\n{following_text}\n"),
        )
        .assert_refused("new GAME --scenario mine.yaml --seed x", expected_error);
    }
    let fenced_scenario = "```\nrules: no-brain\nnotes: |\n  One\n```\nCheers\n";
    assert_eq!(turnseal::load_scenario(fenced_scenario).unwrap().get_notes(), "One");
}

#[test]
fn a_name_with_a_curly_apostrophe_does_not_prevent_an_edit() {
    let env = TestEnv::new();
    env.write_file(
        "mine.yaml",
        "rules: no-brain\nnames: {red: \"King’s Men\"}\nnotes: King’s day\n",
    )
    .run_ok("new GAME --scenario mine.yaml --seed x");
    env.write_file("edit.yaml", env.run_ok("show GAME --format scenario").stdout);
    env.run_ok("ruling GAME edit edit.yaml --why test").assert_contains("King's Men");
}
