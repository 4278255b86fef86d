//! Text as editors and phones alter it, and alternative spellings.

use super::{
    CLEAN_ORDERS_BY_SCENARIO, ResettableGameFixture, build_mail, convert_plain_text_to_html,
    encode_utf16, for_each_scenario, prefix_lines, transform_order_lines,
};
use crate::support::TestEnv;

#[test]
fn orders_altered_by_editors_are_parsed() {
    for_each_scenario(|fixture, orders_text| {
        fixture.assert_parses_as_clean_orders(encode_utf16(&orders_text.replace('\n', "\r\n")));
        let altered_order_texts = [
            prefix_lines("\u{feff}", orders_text),
            orders_text.replace('\n', "\r"),
            orders_text.replace("\n  ", "\n\t"),
            orders_text.replacen("\n  ", "\n\t", 1),
            orders_text.replacen("\n  ", "\n ", 1),
            orders_text.replace(' ', "\u{a0}"),
            orders_text.replace(':', "\u{200b}:\u{2060}").replace('\n', "\u{200e}\u{202f}\n"),
            orders_text.replace("- ", "– ").replace("c3-c4", "c3 → c4").replace("d2-e2", "d2 à e2"),
            orders_text.replace("- ", "•\t"),
            orders_text.replace("  - ", "o\t"),
            orders_text.replace("- ", "1. "),
            orders_text.replace("- ", "-"),
            orders_text
                .replace("side: red", "side: “red”")
                .replace("say: ", "say: “")
                .replace("#1", "#1”"),
            transform_order_lines(orders_text, str::to_uppercase),
            transform_order_lines(orders_text, |order_line| order_line.replace(": ", ":")),
            transform_order_lines(orders_text, |order_line| order_line.replace(':', " :")),
            transform_order_lines(orders_text, |order_line| {
                if order_line.ends_with(':') {
                    order_line.into()
                } else {
                    format!("{order_line}. ")
                }
            }),
            orders_text
                .replace(":\n  ", ": ")
                .replace("\n  - ", " - ")
                .replace("\n  ", ", ")
                .replace("Unit #3 at 3:1 - ", "Unit #3 at 3:1\n  - ")
                .replace("rolls: ", "rolls:\n  "),
            prefix_lines("      ", orders_text),
            prefix_lines("    ", orders_text).trim_start().into(),
            orders_text.replace('\n', "\n\n"),
        ];
        altered_order_texts
            .iter()
            .for_each(|altered_orders| fixture.assert_parses_as_clean_orders(altered_orders));
    });
}

#[test]
fn alternative_spellings_are_accepted() {
    let spelling_pairs_by_scenario: [&[(&str, &str)]; 3] = [
        &[("c3-c4", "C3 to C4"), ("  - c3-c4\n  - ", "c3-c4\n"), ("\n  - c3-c4\n  - ", " c3-c4, ")],
        &[
            ("4.5", "4,5"),
            ("4.5", "4.5\""),
            ("4.5", "4,5”"),
            ("4.5", "4.5 in"),
            ("advance 4.5", "{advance: 4,5}"),
            ("13 9", "13,9"),
            ("13 9", "(13\", 9\")"),
            ("go to 13 9, face north-east", "{to: [13,9], face: NE}"),
            ("north-east", "NE"),
            ("knights-1", "Knights 1"),
        ],
        &[
            ("10.5 9", "10,5 9"),
            ("go to 10.5 9", "[go to 10,5, 9]"),
            ("sir-hugh", "Sir Hugh"),
            ("bertrand", "Bértrand"),
        ],
    ];
    for ((scenario_name, orders_text), spelling_pairs) in
        CLEAN_ORDERS_BY_SCENARIO.iter().zip(spelling_pairs_by_scenario)
    {
        let fixture = ResettableGameFixture::new(scenario_name, orders_text);
        spelling_pairs.iter().for_each(|(canonical_spelling, alternative_spelling)| {
            fixture.assert_parses_as_clean_orders(
                orders_text.replace(canonical_spelling, alternative_spelling),
            )
        });
    }
}

#[test]
fn scenario_accepts_same_input_formats_as_orders() {
    let clean_scenario_yaml = "rules: trial-by-battle\noptions:\n  width: 24\ntypes:\n  guard: {like: foot-knights, move: 4.5}\narmies:\n  red:\n    aelfric: {type: foot-knights, at: [12.5, 4], facing: north-east}\n  blue:\n    soren: guard\n";
    let create_and_read_game_file = |scenario_bytes: &[u8]| {
        let env = TestEnv::new();
        env.write_file("scenario", scenario_bytes).run_ok("new GAME --scenario scenario --seed x");
        env.read_game_file()
    };
    let spelling_pairs = [
        ("24", "24\""),
        ("4.5", "4,5"),
        ("12.5", "12,5"),
        ("foot-knights", "Foot Knights"),
        ("north-east", "NE"),
        ("aelfric", "Ælfric"),
        ("soren", "Søren"),
        ("\n    ", "\n\t\t"),
        ("\n  ", "\n\t"),
    ];
    let altered_scenario_yaml = spelling_pairs.iter().fold(
        clean_scenario_yaml.to_owned(),
        |scenario_yaml, (canonical_spelling, alternative_spelling)| {
            scenario_yaml.replace(canonical_spelling, alternative_spelling)
        },
    );
    let scenario_inputs = [
        encode_utf16(&altered_scenario_yaml),
        format!("How about this?\n[code]{clean_scenario_yaml}[/code]\nToo hard?").into(),
        build_mail(
            "Content-Type: text/plain",
            format!("Sam,\n\n{clean_scenario_yaml}\nAlice\n\n> rules: free\n"),
        ),
        build_mail("Content-Type: text/html", convert_plain_text_to_html(clean_scenario_yaml)),
    ];
    let expected_game_text = create_and_read_game_file(clean_scenario_yaml.as_bytes());
    scenario_inputs.iter().for_each(|scenario_bytes| {
        assert!(
            create_and_read_game_file(scenario_bytes) == expected_game_text,
            "{}",
            String::from_utf8_lossy(scenario_bytes)
        )
    });
    let env = TestEnv::new();
    env.write_file("bad", format!("Hello\n\n{}", clean_scenario_yaml.replace("width", "wdith")))
        .assert_refused("new GAME --scenario bad", "line 5");
    env.write_file(
        "flat",
        clean_scenario_yaml
            .replace("  ", "")
            .replace("width: 24\ntypes:\n", "")
            .replace("options:\nguard: {like: foot-knights, move: 4.5}\n", ""),
    )
    .assert_refused(
        "new GAME --scenario flat",
        "line 4: with no indent, `aelfric` could be under `red`",
    );
    env.write_file("two", format!("{clean_scenario_yaml}\nOr:\nrules: free"))
        .assert_refused("new GAME --scenario two", "a second scenario");
}

#[test]
fn turn_and_side_on_one_line_are_parsed() {
    let original_two_line_header = "turn: 2\nside: red";
    for_each_scenario(|fixture, orders_text| {
        for combined_line in [
            "Turn: 2. Side: red.",
            "side:red,turn:2",
            "Game: ford; Turn: 2; Side: Red # my side: the left",
            "Hello!\n\nTurn: 2 Side: red",
            "Turn: 1. Side: red.\nsay: old\n\nTurn: 2 - Side: red",
        ] {
            fixture.assert_parses_as_clean_orders(
                orders_text.replace(original_two_line_header, combined_line),
            );
        }
    });
    let (fixture, _) = super::create_shield_wall_scenario_fixture();
    fixture.assert_refused("Hello\n\nTurn: 2. Side: red.\nmoves: [a5-a6]\n", "line 4");
    fixture.assert_refused("Hello\n\nTurn: 2. Side: green.\n", "line 3");
    fixture.assert_refused("Turn: 2. Side: red. Moves: c3-c4", "Begin a new line for each");
}

#[test]
fn french_text_is_not_taken_for_a_symbol_font_arrow() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free --seed x");
    env.apply_ok("turn: 2\nside: red\nrolls:\n  - {for: site, draw: 2, from: [\"Pont à Mousson\", Fère à Tardenois]}")
        .assert_contains("Pont à Mousson")
        .assert_contains("Fère à Tardenois");
}

#[test]
fn invalid_utf16_is_reported_at_its_line() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free --seed x");
    let unpaired_surrogate = 0xd800_u16.to_le_bytes();
    let orders_bytes =
        [&encode_utf16("turn: 2\nside: red\nsay: x")[..], &unpaired_surrogate, b"x\0"].concat();
    env.write_file("orders", orders_bytes).assert_refused("apply GAME orders", "line 3");
}

#[test]
fn a_symbol_font_arrow_is_not_read_as_the_figure_labelled_a() {
    let clean_orders = "turn: 2\nside: red\nqueue: [wat, tom]\nplans:\n  wat: charge gaston\n";
    let fixture = ResettableGameFixture::new("crossroads", clean_orders);
    for (clean_text, text_with_arrow) in [
        ("wat, tom", "wat à tom"),
        ("wat, tom", "wat à, tom"),
        ("wat, tom", "wat, à tom"),
        ("wat, tom", "wat, tom à "),
        ("wat:", "wat à :"),
        ("wat:", "à wat:"),
        ("charge", "charge à"),
    ] {
        fixture.assert_parses_as_clean_orders(clean_orders.replace(clean_text, text_with_arrow));
    }
}
