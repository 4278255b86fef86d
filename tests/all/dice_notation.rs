//! Parsing of dice notation, and how each modifier rolls.

use turnseal::internals::dice::DiceStream;
use turnseal::{Digest, Expression};

fn parse_dice_expression(dice_notation: &str) -> Expression {
    dice_notation.parse().unwrap_or_else(|error| panic!("{dice_notation}: {error}"))
}

#[test]
fn forum_notation_variants_are_equivalent() {
    for (variant_notation, canonical_notation) in [
        (" 2D6 + 1 ", "2d6+1"),
        ("d20", "1d20"),
        ("D%", "1d100"),
        ("4df", "4dF"),
        ("4d6K3", "4d6dl1"),
        ("4d6d1", "4d6kh3"),
        ("2d20 kh", "2d20kh1"),
        ("2d6 x 10", "2d6*10"),
        ("2d6×10 − 1", "2d6*10-1"),
        ("10d6 ≥ 5", "10d6>=5"),
        ("（２ｄ６）≤７", "(2d6)<=7"),
        ("2d6r", "2d6r=1"),
        ("2d6r<3", "2d6r1r2"),
        ("6d6t5kh3!r1", "6d6r1!6kh3cs>=5"),
        ("2W6", "2d6"),
        ("4d6 d1", "4d6dl1"),
        ("3d6 e6", "3d6!"),
        ("3d6ie", "3d6!"),
        ("2d6rr2", "2d6r2"),
        ("d6≠3", "d6!=3"),
        ("2d6÷2", "2d6/2"),
        ("4d6mi2ma5", "4d6max5min2"),
        ("max(d8, d6)", "{d8,d6}kh1"),
    ] {
        assert_eq!(
            parse_dice_expression(variant_notation).words(),
            parse_dice_expression(canonical_notation).words(),
            "{variant_notation}"
        );
    }
    assert_eq!(parse_dice_expression(" 4Df X 2 − 1").to_string(), "4dF*2-1");
}

#[test]
fn scripted_dice_produce_the_expected_totals_and_marks() {
    let test_cases: [(_, &[u32], _, _); 21] = [
        ("1+2*d6-d4-1", &[5, 3], 7, "5, 3"),
        ("4d6dl1", &[3, 2, 6, 2], 11, "3 (2) 6 2"),
        ("3d20dl1dh1", &[20, 4, 9], 9, "(20) (4) 9"),
        ("3dF", &[1, 2, 3], 0, "1=-1 2=0 3=1"),
        ("2d6!", &[6, 6, 1, 4], 17, "6! 6! 1 4"),
        ("d6!", &[6; 10], 60, "6! 6! 6! 6! 6! 6! 6! 6! 6! 6"),
        ("2d6!kl1", &[6, 1, 5], 5, "(6! 1) 5"),
        ("2d6!6t5", &[6, 5, 2], 2, "6!* 5* 2"),
        ("2d6!!6t8", &[6, 2, 5], 1, "6! 2* 5"),
        ("d6r<3!", &[2, 6, 1, 3], 9, "2r 6! 1r 3"),
        ("d6ro<3", &[2, 1], 1, "2r 1"),
        ("d6r<3", &[1, 1, 1, 1, 1, 1, 1, 1, 2, 1], 3, "1r 1r 1r 1r 1r 1r 1r 1r 2r 1=3"),
        ("d2r1", &[1; 9], 2, "1r 1r 1r 1r 1r 1r 1r 1r 1r =2"),
        ("(2d6)<=7", &[4, 3], 1, "4 3"),
        ("4d10t8f1", &[8, 1, 5, 1], -1, "8* 1f 5 1f"),
        ("d6!=6", &[6], 0, "6"),
        ("(d6-4)/2", &[1], -2, "1"),
        ("{d8,2d6}kh1", &[7, 3, 5], 8, "(7), 3 5"),
        ("{d8,d6}kh1", &[4, 4], 4, "(4), 4"),
        ("3d6min2max5", &[1, 6, 3], 10, "1=2 6=5 3"),
        ("d6!max4", &[6, 2], 6, "6=4! 2"),
    ];
    for (dice_notation, die_faces, expected_total, expected_faces_text) in test_cases {
        let mut scripted_faces = die_faces.iter().copied();
        let roll_result =
            parse_dice_expression(dice_notation).roll(|_| scripted_faces.next().unwrap());
        assert_eq!(
            (roll_result.total, &*roll_result.format_faces(), scripted_faces.next()),
            (expected_total, expected_faces_text, None),
            "{dice_notation}"
        );
    }
}

#[test]
fn the_description_says_what_is_counted() {
    for (dice_notation, expected_description) in [
        ("10d6>=5", "the number of dice in 10d6 that show 5 or more"),
        ("(2d6)<=7", "1 if the sum of 2d6 is 7 or less, and otherwise 0"),
        ("d20+5>15", "1 if [1d20, plus 5] is more than 15, and otherwise 0"),
        ("3d6!>=5", "the sum of 3d6 (any 5 or 6 adds another die)"),
        ("4d6ro1dl1", "the sum of the highest 3 of 4d6 (any 1 is rerolled once)"),
        ("d8/2", "1d8 divided by 2 and rounded down"),
        ("{d8,d6}kl1", "the lowest of {1d8; 1d6}"),
        ("2d6min2", "the sum of 2d6 (a face below 2 is worth 2)"),
        (
            "3d6t5f<3",
            "the number of dice in 3d6 that show 5 or more (each die of less than 3 subtracts 1)",
        ),
        ("d8-(d4+1)*2", "1d8, minus [1d4, plus 1] times 2"),
    ] {
        assert_eq!(parse_dice_expression(dice_notation).words(), expected_description);
    }
}

#[test]
fn each_parse_error_has_a_column_a_cause_and_a_hint() {
    let nest_in_parentheses =
        |nesting_depth| format!("{}d6{}", "(".repeat(nesting_depth), ")".repeat(nesting_depth));
    parse_dice_expression(&nest_in_parentheses(32));
    for (dice_notation, expected_column, expected_phrase) in [
        ("2d6<=7", 1, "no die can fail To test the sum, write `(2d6)<=7`"),
        ("1+3d6 ≥ 11", 3, "no die can pass To test the sum, write `(1+3d6)>=11`"),
        ("5+d20>=15", 3, "`(5+d20)>=15`. To test the die, write `5+(d20>=15)`"),
        ("4d6!!>=8", 4, "put the test after `!!6`"),
        ("2d6r1>1", 1, "no die can fail"),
        ("d6!!6=12", 1, "no die can pass"),
        ("d6r<7", 3, "every face would be rerolled"),
        ("d6r<1", 3, "names no face"),
        ("d6!>0", 1, "would explode"),
        ("d2r1!", 1, "would explode"),
        ("d6r6!", 1, "rerolls every face that would explode"),
        ("9d6! >= 5", 6, "`!6`"),
        ("9d6>=5>=2", 7, "`(9d6>=5)>=2`"),
        ("2d6kh3", 4, "keeps more dice than there are"),
        ("2d6dl2", 4, "leaves no dice"),
        ("d1", 2, "from 2 to 1000000 sides"),
        ("d1000001", 2, "from 2 to 1000000 sides"),
        ("10001d6", 1, "limit of 10000 dice"),
        ("5000d6+5001d6", 1, "limit of 10000 dice"),
        ("d6*9007199254740991", 3, "limit of 9007199254740991"),
        ("99999999999999999999d6", 1, "limit of 9007199254740991"),
        (&nest_in_parentheses(33), 33, "limit of 32"),
        (&nest_in_parentheses(5000), 257, "limit of 256"),
        ("2d6 3", 5, "found `3`"),
        ("2d6/(d3-2)", 4, "divisor includes 0"),
        ("{4d6}kh1", 1, "only one member"),
        ("{d8,d6", 7, "expected `,` or `}`"),
        ("{d8,d6}kh3", 8, "keeps more dice than there are"),
        ("3d6f1", 1, "needs both a target and failures"),
        ("3d6t4f<=4", 1, "on different faces"),
        ("3d6t4t5", 6, "second modifier of its kind"),
        ("3d6min7", 4, "names no face"),
        ("3d6min5max2", 1, "minimum 5 is greater than the maximum 2"),
        ("2d6t7", 1, "no die can pass To test the sum, write `(2d6)>=7`"),
        ("(2d6", 5, "expected `)`"),
        ("3", 1, "rolls no dice"),
        ("0d6", 1, "rolls no dice"),
        ("", 1, "the dice end"),
    ] {
        let notation_error = dice_notation.parse::<Expression>().unwrap_err();
        assert!(
            format!("{} {}", notation_error.kind, notation_error.get_hint())
                .contains(expected_phrase),
            "{dice_notation}: {notation_error:?}"
        );
        assert_eq!(notation_error.column, expected_column, "{dice_notation}");
    }
}

#[test]
fn random_expressions_round_trip_and_roll_in_range() {
    let pipe_separated_fragment_list = "d|d|d6|2d6|3dF|d%|1|2|6|999999|!|!|r|ro|k|kl|dl|h|<|>=|=|+|-|*|(|)| | |é|t|cs|f|e|min|ma|/|!=|w|{d4,|}";
    let notation_fragments: Vec<_> = pipe_separated_fragment_list.split('|').collect();
    let (mut dice_stream, mut parsed_count) = (DiceStream::new(Digest::from_text("soup")), 0);
    for _ in 0..60_000 {
        let fragment_count = dice_stream.roll_die(7);
        let pick_fragment = |_| {
            notation_fragments[dice_stream.roll_die(notation_fragments.len() as u32) as usize - 1]
        };
        let dice_notation: String =
            ["4d6"].into_iter().chain((0..fragment_count).map(pick_fragment)).collect();
        let Ok(dice_expression) = dice_notation.parse::<Expression>() else { continue };
        assert_eq!(
            dice_expression.to_string().parse().as_ref(),
            Ok(&dice_expression),
            "{dice_notation}"
        );
        let mut rolled_die_count = 0;
        let roll_result = dice_expression.roll(|side_count| {
            rolled_die_count += 1;
            dice_stream.roll_die(side_count)
        });
        assert!(dice_expression.get_range().contains(&roll_result.total), "{dice_notation}");
        assert!(rolled_die_count <= dice_expression.get_max_throw_count(), "{dice_notation}");
        parsed_count += 1;
    }
    assert!(parsed_count > 2_000, "{parsed_count}");
}

#[test]
fn unary_minus_and_unicode_spaces_parse() {
    for (dice_notation, expected_total) in
        [("-d6+10", 6), ("-3*d6", -12), ("2*-(d6+1)", -10), ("d6\u{a0}+\t1", 5), ("(-d6)>=-4", 1)]
    {
        assert_eq!(
            parse_dice_expression(dice_notation).roll(|_| 4).total,
            expected_total,
            "{dice_notation}"
        );
    }
    assert_eq!(parse_dice_expression("-(d6+1)").get_range(), -7..=-2);
    assert_eq!(parse_dice_expression("4dFcs>-1").roll(|_| 2).total, 4);
    let get_error_hint =
        |dice_notation: &str| dice_notation.parse::<Expression>().unwrap_err().get_hint();
    assert!(
        get_error_hint("d6+1.5").contains("whole numbers")
            && get_error_hint("[d6]").contains("round brackets")
    );
    assert!(get_error_hint("d1000000*-1000000*1000000").contains("smaller numbers"));
}

#[test]
fn last_reroll_picks_among_remaining_faces() {
    let roll_with_last_face = |last_face| {
        parse_dice_expression("d6r2r4")
            .roll(|side_count| if side_count == 6 { 2 } else { last_face })
            .total
    };
    assert_eq!([1, 2, 3, 4].map(roll_with_last_face), [1, 3, 5, 6]);
}

#[test]
fn pass_fail_rolls_compounding_and_dropped_dice_are_described() {
    assert_eq!(
        ["d6>=5", "(2d6)<=7", "2d6t5", "d2-1"]
            .map(|dice_notation| parse_dice_expression(dice_notation).is_test()),
        [true, true, false, false]
    );
    let compounding_description_predicate = |dice_notation| {
        parse_dice_expression(dice_notation).words().contains("adds another roll to that die")
    };
    assert_eq!(
        ["3d6!!kh2", "3d6!!>5t7", "3d6!!"].map(compounding_description_predicate),
        [true, true, false]
    );
    let legend_entries =
        turnseal::RollResult::list_legend_entries(&[parse_dice_expression("4d6dl1").roll(|_| 3)]);
    assert!(
        legend_entries.len() == 1 && legend_entries[0].contains("dropped"),
        "{legend_entries:?}"
    );
}

#[test]
fn the_description_merges_adjacent_faces_and_keeps_a_numbers_sign() {
    for (dice_notation, expected_description) in [
        ("d8r1r2r3r5", "1d8 (any 1 to 3 or 5 is rerolled until it is gone)"),
        ("(4dF)>=-2", "1 if the sum of 4dF is -2 or more, and otherwise 0"),
        ("3d6!6t5", "the number of dice in 3d6 that show 5 or more (any 6 adds another die)"),
    ] {
        assert_eq!(parse_dice_expression(dice_notation).words(), expected_description);
    }
}

#[test]
fn totals_must_be_below_2_pow_53() {
    assert_eq!(*parse_dice_expression("d2+9007199254740989").get_range().end(), (1 << 53) - 1);
    assert!("d2+9007199254740990".parse::<Expression>().is_err());
}
