//! Repeats, lists and labels, and the ambiguous spellings that are refused, in each command that reads dice.

use turnseal::RollList;

use crate::support::TestEnv;

/// Each line, with the spellings that its error must give.
const AMBIGUOUS_DICE_NOTATION_CASES: [(&str, &[&str]); 51] = [
    ("3x2d6", &["3#2d6", "3*2d6"]),
    ("6 4d6", &["6#4d6", "6*4d6"]),
    ("2d6>=5", &["2d6cs>=5", "(2d6)>=5"]),
    ("3d6!=6", &["3d6cs<>6", "(3d6)<>6"]),
    ("d20>=10+5", &["d20cs>=10", "(d20)>=10"]),
    ("{d8,d6}>=4", &["{(d8)>=4,(d6)>=4}", "({d8,d6})>=4"]),
    ("+d20", &["2d20kh1", "1d20"]),
    ("-d20", &["2d20kl1", "-1d20"]),
    ("6d6 d2", &["6d6dl2", "6d6+d2"]),
    ("3d6e5", &["3d6e=5", "3d6e>=5"]),
    ("5d10t8f2", &["5d10t8f=2", "5d10t8f<=2"]),
    ("3d6 E6", &["3d6e6", "3d6 for E6"]),
    ("4d6 ! damage", &["4d6!", "4d6 for damage"]),
    ("d20 with advantage", &["2d20kh1", "d20 for with advantage"]),
    ("6d6 to hit on 4+", &["6d6cs>=4", "(6d6)>=4", "\"4+\""]),
    ("2d6 for Assault, +1 for flank", &["2d6+1", "\"+1\""]),
    ("2d6 for Assault, +1d6 for flank", &["2d6+1d6", "\"+1d6\""]),
    ("(2d6)>=7 for Rally DRM-1", &["(2d6)-1>=7", "\"DRM-1\""]),
    ("2d6 attack 1d6 damage", &["2d6, 1d6", "\"1d6\""]),
    ("2d6 + 1 leader - 2 terrain", &["2d6+1-2", "\"- 2\""]),
    ("2d6 for Attack - 2 terrain", &["2d6-2", "\"- 2\""]),
    ("2d6 for Attack - 2", &["2d6-2"]),
    ("2d6 for Attack- 2", &["2d6-2"]),
    ("2d6 for Attack − 1d4", &["2d6-1d4"]),
    ("2d6+1 for Attack / 2", &["(2d6+1)/2"]),
    ("2d6 for Attack x 2", &["2d6*2"]),
    ("2d6 for Attack +1/-1", &["\"+1/-1\""]),
    ("2d6+1 leader terrain-2", &["2d6+1 for leader terrain-2"]),
    ("10d6 hitting on 4s", &["10d6cs>=4", "10d6 for hitting on 4s", "\"4s\""]),
    ("10d6 hitting on fours", &["10d6t4"]),
    ("10d6 hits on 5 or 6", &["10d6cs>=5"]),
    ("10d6 hits on 5-6", &["10d6cs>=5"]),
    ("10d6 to hit on 4", &["10d6cs>=4"]),
    ("10d6 needing 4", &["10d6t4", "10d6 for needing 4"]),
    ("10d6 rerolling ones", &["10d6ro1", "10d6 for rerolling ones"]),
    ("4d6 dropping the least", &["4d6dl1"]),
    ("2d6 / 2 round up", &["(2d6+1)/2"]),
    ("2d6 x3 attacks", &["3#2d6", "2d6*3"]),
    ("2d6x3 attacks", &["3#2d6", "2d6*3"]),
    ("2d6+1 x 3 for attacks", &["3#2d6+1", "(2d6+1)*3"]),
    ("2d6 x3 +1 attacks", &["3#2d6+1", "2d6*3+1"]),
    ("2d6 for Attack -2terrain", &["2d6-2"]),
    ("2D6 Assault, D6 Rally", &["2d6, D6"]),
    ("2d6 for 6\" range +1 and 3\" move", &["2d6+1"]),
    ("2d6 for leader/-1", &["2d6-1"]),
    ("d100 under 45", &["(d100)<45"]),
    ("2d6 for morale on 4-", &["(2d6)<=4"]),
    ("2d6 for attacks x3", &["3#2d6", "2d6*3"]),
    ("2d6 +1/-1", &["2d6+1-1", "2d6+1, 2d6-1"]),
    ("2d6+1/2", &["(2d6+1)/2", "2d6+(1)/2"]),
    ("1/2d6", &["d6*1/2", "(1)/2d6"]),
];

fn parse_and_format_rolls(roll_list_notation: &str) -> Vec<String> {
    let roll_list: RollList =
        roll_list_notation.parse().unwrap_or_else(|error| panic!("{roll_list_notation}: {error}"));
    (roll_list.list_rolls().into_iter())
        .map(|(expression, label)| format!("{expression}|{}", label.unwrap_or_default()))
        .collect()
}

#[test]
fn a_line_is_split_into_labelled_rolls() {
    let test_cases: [(_, &[_]); _] = [
        ("3#2d6", &["2d6|"; 3]),
        ("2#2d6+1 volley", &["2d6+1|volley (1/2)", "2d6+1|volley (2/2)"]),
        ("1d6, 1d8; d4", &["1d6|", "1d8|", "d4|"]),
        ("1d20+3 bridge", &["1d20+3|bridge"]),
        ("Coup: 1d6+4", &["1d6+4|Coup"]),
        ("2d6 [flank]", &["2d6|flank"]),
        ("[flank] 2d6", &["2d6|flank"]),
        ("2d6[fire]+1d4[cold] for damage", &["2d6+1d4|damage (fire, cold)"]),
        ("2d6 # Hill 112", &["2d6|Hill 112"]),
        ("2d6 (flank)", &["2d6|(flank)"]),
        ("Rome, Italy: 1d6, 1d8", &["1d6|Rome, Italy (1/2)", "1d8|Rome, Italy (2/2)"]),
        ("1d6, 1d8 for Coup", &["1d6|Coup (1/2)", "1d8|Coup (2/2)"]),
        ("2d6 to hit, d6 to wound", &["2d6|to hit", "d6|to wound"]),
        ("{d8, d6}kh1 Notice, max(1, d4-1) damage", &["{d8,d6}kh1|Notice", "max(1,d4-1)|damage"]),
        ("5d10 t8 f1 stealth", &["5d10t8f1|stealth"]),
        ("2d6 * 10 gold", &["2d6*10|gold"]),
        ("2d6x10 for gold", &["2d6*10|gold"]),
        ("2d6*3/2, (100)/d6", &["2d6*3/2|", "(100)/d6|"]),
        ("2d6 for Attack - 2nd wave", &["2d6|Attack - 2nd wave"]),
        ("2d6 for odds 2-1, hexes 12-14", &["2d6|odds 2-1, hexes 12-14"]),
    ];
    for (roll_list_notation, expected_rolls) in test_cases {
        assert_eq!(
            parse_and_format_rolls(roll_list_notation),
            expected_rolls,
            "{roll_list_notation}"
        );
    }
}

#[test]
fn a_label_that_only_resembles_notation_is_kept() {
    for roll_label in [
        "raid",
        "damage",
        "kill",
        "exit",
        "fire",
        "mine",
        "xbow",
        "west",
        "атака",
        "vs T-34 at 3:1",
        "attack on C5, D6",
        "Attack - 2nd wave",
        "Assault #2",
        "Hill \"112\"",
        "assault, \"+1\" included",
    ] {
        assert_eq!(
            parse_and_format_rolls(&format!("2d6 {roll_label}")),
            [format!("2d6|{roll_label}")]
        );
    }
    assert!("2d6 - 3:1 odds".parse::<RollList>().is_err());
    assert_eq!(parse_and_format_rolls("6d6t4 to hit on 4+"), ["6d6t4|to hit on 4+"]);
}

#[test]
fn an_invalid_list_has_a_column_and_a_cause() {
    for (roll_list_notation, expected_error) in [
        ("0#2d6", "a line has from 1 to 100 rolls, at character 1"),
        ("60#d6, 60#d8", "a line has from 1 to 100 rolls, at character 1"),
        ("3#5000d6", "this is more than the limit of 10000 dice in one roll, at character 1"),
        ("Épée: d6, 2d1 x", "a die has from 2 to 1000000 sides, not 1, at character 13"),
        ("4d6 b1", "`b1` is not dice notation, and would not change the roll, at character 5"),
    ] {
        assert_eq!(roll_list_notation.parse::<RollList>().unwrap_err().to_string(), expected_error);
    }
}

#[test]
fn an_ambiguous_line_is_refused_with_each_spelling() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free --seed x");
    for (roll_list_notation, expected_spellings) in AMBIGUOUS_DICE_NOTATION_CASES {
        let orders_yaml = format!("turn: 2\nside: red\nrolls:\n- {roll_list_notation}");
        let mut refusal_output_per_command = vec![env.assert_apply_refused(&orders_yaml, "write")];
        refusal_output_per_command.extend(["odds", "roll"].map(|subcommand_name| {
            env.assert_refused(&format!("{subcommand_name} -- '{roll_list_notation}'"), "write")
        }));
        for refusal_output in refusal_output_per_command {
            let error_text = refusal_output.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
            for suggested_notation in expected_spellings {
                assert!(
                    error_text.contains(&format!("`{suggested_notation}`")),
                    "{roll_list_notation}: {error_text}"
                );
            }
        }
    }
}

#[test]
fn a_negative_term_is_not_parsed_as_an_option() {
    let env = TestEnv::new();
    for negative_term in ["-1", "-1d4", "-d4", "-1+d4"] {
        let expected_notation = format!("2d6{negative_term}");
        env.run_ok(&format!("roll 2d6 {negative_term} --for X"))
            .assert_contains(&format!("roll {expected_notation} promise="))
            .assert_contains("for X");
        let odds_json = env.run_ok(&format!("odds 2d6 {negative_term} --format json")).parse_json();
        assert_eq!(odds_json["expression"], expected_notation);
    }
    env.run_turnseal("roll 2d6 -z").assert_exit_code(2);
}

#[test]
fn an_existing_ticket_is_read_without_the_checks_for_new_input() {
    for (dice_notation, expected_error) in
        [("2d6+1/-1", "is ambiguous"), ("2d6>=5", "two meanings")]
    {
        let env = TestEnv::new();
        env.assert_refused(&format!("roll '{dice_notation}'"), expected_error);
        let ticket_post = env.run_ok("roll 2d6+7 --for Attack").stdout;
        let ticket_post =
            ticket_post.replace("2d6+7", dice_notation).replace("Attack", "Attack - 2");
        let verify_output =
            env.write_file("thread", ticket_post).run_turnseal("verify thread --offline");
        verify_output.assert_contains(dice_notation).assert_contains("Attack - 2");
    }
}
