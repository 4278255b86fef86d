//! Different phrasings of one order parse to the same stored orders.

use turnseal::{Diagnostic, RawJson, SideId};

use crate::support::{TestEnv, parse_orders_yaml};

const CHARGE_SCENARIO_YAML: &str = "rules: trial-by-battle
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [7, 18]}, other: {type: infantry, at: [13, 18]}}
";

const NO_BRAIN_SCENARIO_YAML: &str = "rules: no-brain
position:
  first: red
  red: {c3: {melee: 3}, c4: {melee: 1}, d3: {melee: 2}, e3: {projectile: 2}, a1: {chief: 1}}
  blue: {c5: {melee: 2}, e5: {melee: 1}, h8: {chief: 1}}
";
const TRIAL_BY_BATTLE_SCENARIO_YAML: &str = "rules: trial-by-battle
terrain:
  west-wood: {type: woods, from: [0, 12], to: [6, 18]}
armies:
  red:
    us: {type: mounted-knights, at: [12, 4]}
    bows-1: {type: archers, at: [20, 4]}
    bows-2: {type: archers, at: [28, 4], facing: east}
    general: {type: general, at: [16, 1]}
  blue: {foe: {type: infantry, at: [12, 20]}, general: {type: general, at: [16, 35]}}
";
const SKIRMISH_SCENARIO_YAML: &str = "rules: skirmish
armies:
  red: {tom: {type: sergeant, at: [20, 17]}, ned: {type: archer, at: [10, 3]}}
  blue:
    gaston: {type: knight, at: [20, 30]}
    luc: {type: archer, at: [10, 30]}
    remy: {type: archer, at: [14, 30]}
";

fn parse_red_orders(
    scenario_yaml: &str,
    orders_yaml: &str,
) -> Result<Option<RawJson>, Vec<Diagnostic>> {
    let engine = turnseal::load_scenario(scenario_yaml).unwrap();
    parse_orders_yaml(&*engine.create_initial_position(&mut |_| 1).0, SideId::new(0), orders_yaml)
}

fn parse_unit_order(order_text: &str) -> Result<Option<RawJson>, Vec<Diagnostic>> {
    parse_red_orders(CHARGE_SCENARIO_YAML, &format!("units:\n  us: {order_text}"))
}

/// Asserts that, under `section_key`, each phrasing parses the same as its canonical form.
#[track_caller]
fn assert_orders_equivalent(
    scenario_yaml: &str,
    section_key: &str,
    phrasing_pairs: &[(&str, &str)],
) {
    for (variant_phrasing, canonical_phrasing) in phrasing_pairs {
        let [actual_orders, expected_orders] =
            [variant_phrasing, canonical_phrasing].map(|order_text| {
                parse_red_orders(scenario_yaml, &format!("{section_key}:\n  {order_text}"))
            });
        assert_eq!(
            actual_orders,
            Ok(Some(expected_orders.unwrap().unwrap())),
            "{variant_phrasing}"
        );
    }
}

/// Asserts that, under `section_key`, each order in `order_error_pairs` has exactly one diagnostic,
/// whose message or hint contains the paired text.
#[track_caller]
fn assert_orders_rejected(
    scenario_yaml: &str,
    section_key: &str,
    order_error_pairs: &[(&str, &str)],
) {
    for (order_text, expected_error) in order_error_pairs {
        let diagnostics =
            parse_red_orders(scenario_yaml, &format!("{section_key}:\n  {order_text}"))
                .expect_err(order_text);
        let [diagnostic] = &diagnostics[..] else { panic!("{diagnostics:?}") };
        let (error_message, hint) =
            (diagnostic.get_message(), diagnostic.get_hint().expect(order_text));
        assert!(
            format!("{error_message}. {hint}").contains(expected_error),
            "{order_text}: {diagnostics:?}"
        );
    }
}

#[test]
fn second_charge_target_parses_as_a_fallback_order() {
    let expected_orders = parse_unit_order("charge foe, otherwise charge other").unwrap();
    assert_ne!(expected_orders, parse_unit_order("charge foe").unwrap());
    for short_form in
        ["charge foe else other", "charge foe or other", "charge foe, else charge other"]
    {
        assert_eq!(parse_unit_order(short_form).unwrap(), expected_orders, "{short_form}");
    }
    assert_eq!(
        parse_unit_order("charge foe else hold"),
        Ok(parse_unit_order("charge foe, otherwise stand").unwrap())
    );
    for (order_text, expected_error) in [
        ("charge foe else other else foe", "only one alternative"),
        ("charge foe else us", "not one of the enemy"),
        ("charge foe else", "one after it"),
    ] {
        assert!(
            parse_unit_order(order_text).unwrap_err()[0].get_message().contains(expected_error),
            "{order_text}"
        );
    }
}

#[test]
fn no_brain_accepts_unambiguous_plain_english() {
    assert_orders_equivalent(
        NO_BRAIN_SCENARIO_YAML,
        "moves",
        &[
            ("- c3 moves to c4", "- c3-c4"),
            ("- move c3 to c4, move from d3 to d4", "[c3-c4, d3-d4]"),
            ("- 2 melee from c3 to c4", "- c3-c4 with 2 melee"),
            (
                "- c3-c4 with 1 melee, move 1 melee from d3 to d4",
                "[c3-c4 with 1 melee, d3-d4 with 1 melee]",
            ),
        ],
    );
    assert_orders_equivalent(
        NO_BRAIN_SCENARIO_YAML,
        "attacks",
        &[
            ("- e3 fires at e5", "- e3 at e5"),
            ("- c4 at c5, follow up", "- c4 at c5, advance"),
            ("- c4 at c5 with 1 melee and follow up", "- c4 at c5 with 1 melee, advance"),
            ("- c4 advances into c5 if it can", "- c4 advances into c5"),
            ("- c4 advances if it can", "- c4 advances"),
        ],
    );
}

#[test]
fn no_brain_refuses_ambiguous_orders() {
    assert_orders_rejected(
        NO_BRAIN_SCENARIO_YAML,
        "moves",
        &[
            ("- c3-c4, 2 melee from d3 to d4", "either of two moves"),
            ("- c3-c4 with 1 melee, 1 melee from d3 to d4", "either of two moves"),
            ("- 1 melee from c3 to c4 with 2 melee", "found `with`"),
        ],
    );
    assert_orders_rejected(
        NO_BRAIN_SCENARIO_YAML,
        "attacks",
        &[("- c4 charges c5", "`c4 at c5`, or `c4 at c5, advance`")],
    );
    assert_orders_rejected(
        NO_BRAIN_SCENARIO_YAML,
        "combat",
        &[("- c4 at c5", "Did you mean `attacks`?")],
    );
    let get_violated_rule = |order_text| {
        parse_red_orders(NO_BRAIN_SCENARIO_YAML, &format!("moves: [{order_text}]")).unwrap_err()[0]
            .rule
    };
    assert_eq!(
        [get_violated_rule("c3 to c9"), get_violated_rule("c3 runs to c4")],
        [Some("A1"), None]
    );
}

#[test]
fn trial_by_battle_accepts_unambiguous_plain_english() {
    assert_orders_equivalent(
        TRIAL_BY_BATTLE_SCENARIO_YAML,
        "units",
        &[
            ("us: hold position", "us: stand"),
            ("us: about face", "us: face south"),
            ("us: turn left 45", "us: face north-west"),
            ("bows-1 bows-2: wheel right 90 degrees", "{bows-1: face east, bows-2: face south}"),
            ("us: move into west-wood", "us: move toward west-wood"),
            ("us: advance on foe", "us: move toward foe"),
            ("general: stay with us", "general: join us"),
            ("general: attach to us", "general: join us"),
        ],
    );
}

#[test]
fn trial_by_battle_errors_suggest_the_correct_syntax() {
    assert_orders_rejected(
        TRIAL_BY_BATTLE_SCENARIO_YAML,
        "units",
        &[
            ("bows-2: wheel left", "`face north-east` for 45 degrees, or `face north` for 90"),
            ("us: turn left 90, move toward foe", "before the move, or after it"),
            ("us: advance 4, about face", "before the move, or after it"),
            ("us: move into foe", "`move toward NAME` or `charge NAME`"),
            ("us: advance 12", "Write `advance 9`, or just `advance`"),
            ("us: advance 2, otherwise move east 12", "Write `move east 9`"),
            ("us: charge foe", "`foe` is 14 inches away"),
            ("us: face nowhere", "us, bows-1, bows-2, general, foe, west-wood."),
        ],
    );
}

#[test]
fn skirmish_plans_need_an_unambiguous_target() {
    assert_orders_equivalent(
        SKIRMISH_SCENARIO_YAML,
        "plans",
        &[
            ("tom: close with gaston and fight him", "tom: close with gaston, fight gaston"),
            ("ned: shoot nearest enemy", "ned: shoot nearest"),
        ],
    );
    assert_orders_rejected(
        SKIRMISH_SCENARIO_YAML,
        "plans",
        &[
            ("tom: close with luc else remy, fight him", "Name him"),
            ("tom: advance 6", "`move north 6`"),
            ("tom: run away", "`keep away`"),
            ("tom: retreat", "`keep away`"),
            ("tom: keep away from gaston", "`keep away`"),
        ],
    );
}

#[test]
fn free_play_accepts_a_purpose_after_to_and_a_draw_of_cards() {
    assert_orders_equivalent(
        "rules: free",
        "rolls",
        &[
            ("- 2d6 to hit", "- {dice: 2d6, for: to hit}"),
            ("- draw a card from A, B for x", "- draw 1 from A, B for x"),
            ("- draw 2 cards from A, B for x", "- draw 2 from A, B for x"),
        ],
    );
    assert_orders_rejected(
        "rules: free",
        "rolls",
        &[
            ("- shuffle Road to York, Ford", "does not say what it is for"),
            ("- draw cards from A, B for x", "`draw 2 from A, B, C for PURPOSE`"),
            ("- 10d6 5+ for shots", "`10d6t5`. To test the total, write `(10d6)>=5`"),
            ("- d66 for table", "`(d6*10+d6)`. For one die of 66 sides, write `1d66`"),
            ("- 1+D666 for table", "`(d6*100+d6*10+d6)`"),
        ],
    );
}

#[test]
fn a_d66_that_is_already_stored_is_still_one_die() {
    let engine = turnseal::load_scenario("rules: free").unwrap();
    let stored_orders_json =
        RawJson::from_value(&serde_json::json!({"rolls": [{"for": "A", "dice": "d66"}]}));
    assert_eq!(
        engine
            .create_initial_position(&mut |_| 1)
            .0
            .check_orders(SideId::new(0), Some(&stored_orders_json)),
        Ok(())
    );
    let stored_dice_expression: turnseal::Expression = serde_json::from_str("\"d66\"").unwrap();
    assert_eq!(
        (stored_dice_expression.get_range(), stored_dice_expression.to_string()),
        (1..=66, "d66".into())
    );
    TestEnv::new().run_ok("odds 1d66").assert_contains("is 1 to 66");
}

#[test]
fn a_plan_for_a_figure_that_has_fled_is_legal_but_noted() {
    let env = TestEnv::new();
    env.write_file(
        "fray.yaml",
        SKIRMISH_SCENARIO_YAML.replace("at: [10, 3]", "at: [10, 3], fled: true"),
    );
    env.run_ok("new GAME --scenario fray.yaml --seed x");
    env.write_file("orders", "turn: 2\nside: red\nplans:\n  ned: shoot");
    env.run_ok("check GAME orders")
        .assert_contains("is legal")
        .assert_contains("ned is not on the table");
}

#[test]
fn a_move_in_english_without_a_list_dash_is_not_treated_as_prose() {
    let env = TestEnv::new();
    env.run_ok("new GAME --scenario shield-wall --seed x");
    let run_check_with_line = |order_line: &str| {
        let mail_body = format!("Hi\n\nturn: 2\nside: red\nmoves:\nd3-d4\n{order_line}\n\nCheers");
        env.write_file("mail", mail_body).run_turnseal("check GAME mail")
    };
    run_check_with_line("move c3 to c4").assert_contains("d3 to d4 (4 melee); c3 to c4");
    run_check_with_line("2 melee from c3 to c4").assert_contains("c3 to c4 (2 melee)");
    for prose_line in ["\nThat was a lucky shot from e5!", "2 more turns and e5 falls!"] {
        run_check_with_line(prose_line)
            .assert_exit_code(0)
            .assert_contains("Moves: d3 to d4 (4 melee).");
    }
    run_check_with_line("Move c3 to c4?")
        .assert_exit_code(1)
        .assert_contains("line 7: this line reads as an order");
    run_check_with_line("From c3 I can see your chief.")
        .assert_exit_code(1)
        .assert_contains("line 7: this line names `c3`");
}

#[test]
fn two_rolls_on_one_line_are_not_parsed_as_one() {
    let env = TestEnv::new();
    env.run_ok("new GAME --rules free --seed x");
    let run_check_with_roll = |roll_text: &str| {
        env.write_file("orders", format!("turn: 2\nside: red\nrolls:\n- {roll_text}\n"))
            .run_turnseal("check GAME orders")
    };
    for (roll_text, expected_error) in [
        ("2d6 to hit and D6 to wound", "another roll"),
        ("2d6 for Smolensk - draw 1 from A, B for Weather", "looks like two rolls"),
    ] {
        run_check_with_roll(roll_text).assert_exit_code(1).assert_contains(expected_error);
    }
    run_check_with_roll("2d6 for attack, 3 to 1").assert_contains("attack, 3 to 1");
}

#[test]
fn no_brain_accepts_directions_types_and_the_boards_symbols() {
    assert_orders_equivalent(
        NO_BRAIN_SCENARIO_YAML,
        "moves",
        &[
            ("- d3 forward", "- d3-d4"),
            ("- d3 advances", "- d3-d4"),
            ("- move c3 left", "- c3-b3"),
            ("- e3 moves back with 1 archer", "- e3-e2 with 1 projectile"),
            ("- e3 east", "- e3-f3"),
            ("- chief to b1", "- a1-b1 with chief"),
            ("- the chief: forward", "- a1-a2 with chief"),
            ("- 1 archer to e4", "- e3-e4 with 1 projectile"),
            ("[d3-d4, chief to b1]", "[d3-d4, a1-b1 with chief]"),
            ("- d3-d4 with 1 melee, the chief forward", "[d3-d4 with 1 melee, a1-a2 with chief]"),
            ("- c3-b3 with MM", "- c3-b3 with 2 melee"),
            ("- c3-b3 with 2M", "- c3-b3 with 2 melee"),
            ("- a1-a2 with *", "- a1-a2 with 1 chief"),
            ("[c3 stays put, d3-d4]", "[d3-d4]"),
            ("[c4 stays put, c3 left, all forward]", "[c3-b3, a1-a2, d3-d4, e3-e4]"),
        ],
    );
    assert_orders_equivalent(
        NO_BRAIN_SCENARIO_YAML,
        "attacks",
        &[
            ("- e3 fire on e5", "- e3 at e5"),
            ("- the archers shoot at e5", "- e3 at e5 with projectile"),
            ("[all hold, c4 at c5]", "[a1 holds, c3 holds, d3 holds, e3 holds, c4 at c5]"),
        ],
    );
    let mixed_square_scenario =
        NO_BRAIN_SCENARIO_YAML.replace("a1: {chief: 1}", "a1: {chief: 1, melee: 2}");
    assert_orders_equivalent(
        &mixed_square_scenario,
        "moves",
        &[("- a1-a2 with *M", "- a1-a2 with 1 chief, 1 melee")],
    );
    assert_orders_rejected(
        &mixed_square_scenario,
        "attacks",
        &[("- chief attacks", "whether the other figures on a1 fight")],
    );
    assert_orders_rejected(
        NO_BRAIN_SCENARIO_YAML,
        "moves",
        &[
            ("- melee to b3", "Choose from: c3, d3, c4."),
            ("- cheif to b1", "Did you mean `chief`?"),
            ("- chief back", "`back` leads off the board"),
            ("- c3 holds", "not to move, or not to fight"),
        ],
    );
    assert_orders_rejected(NO_BRAIN_SCENARIO_YAML, "attacks", &[("- c4 stays put", "`c4 holds`")]);
}

#[test]
fn a_leading_advance_is_named_when_it_leads_off_the_board() {
    assert_orders_rejected(
        &NO_BRAIN_SCENARIO_YAML.replace("a1: {chief", "a8: {chief"),
        "moves",
        &[("- advance a8", "`advance` leads off the board from a8")],
    );
}

#[test]
fn no_brain_directions_are_relative_to_the_side() {
    let engine =
        turnseal::load_scenario(&NO_BRAIN_SCENARIO_YAML.replace("first: red", "first: blue"))
            .unwrap();
    let parse_blue_orders = |orders_yaml| {
        parse_orders_yaml(
            &*engine.create_initial_position(&mut |_| 1).0,
            SideId::new(1),
            orders_yaml,
        )
        .unwrap()
    };
    assert_eq!(
        parse_blue_orders("moves: [e5 forward, c5 left]"),
        parse_blue_orders("moves: [e5-e4, c5-d5]")
    );
}

#[test]
fn trial_by_battle_accepts_partial_names_labels_types_and_all() {
    assert_orders_equivalent(
        TRIAL_BY_BATTLE_SCENARIO_YAML,
        "units",
        &[
            ("R1: stay put", "us: stand"),
            ("the general: move toward the wood", "general: move toward west-wood"),
            ("mounted knights: move north 6", "us: move toward north by 6"),
            ("knights: north 6", "us: move toward north by 6"),
            ("us: move 2 back", "us: retire 2"),
            ("archers: advance 2", "{bows-1: advance 2, bows-2: advance 2}"),
            ("all the bows: advance 2", "{bows-1: advance 2, bows-2: advance 2}"),
            ("bows-1: fire on the infantry", "bows-1: shoot foe"),
            ("bows-1: shoot nearest infantry", "bows-1: shoot foe"),
            ("all: shoot nearest", "{bows-1: shoot nearest, bows-2: shoot nearest}"),
            ("{us: stand, all: advance 1}", "{us: stand, bows-1 bows-2 general: advance 1}"),
            ("us: face nearest enemy", "us: face foe"),
        ],
    );
    assert_orders_rejected(
        TRIAL_BY_BATTLE_SCENARIO_YAML,
        "units",
        &[
            ("Bwos-1: advance", "`Bwos-1` is not one of your own. Did you mean `bows-1`?"),
            ("general: join bows", "Choose from: bows-1, bows-2."),
            ("b1: advance", "`b1` is not one of your own"),
        ],
    );
    assert_orders_rejected(
        CHARGE_SCENARIO_YAML,
        "units",
        &[("us: charge nearest", "Choose from: foe, other.")],
    );
    assert_orders_equivalent(
        &CHARGE_SCENARIO_YAML.replace("[7, 18]", "[9, 17]"),
        "units",
        &[("us: charge nearest", "us: charge foe")],
    );
}

#[test]
fn the_skirmish_accepts_partial_names_labels_types_and_compass_moves() {
    assert_orders_equivalent(
        SKIRMISH_SCENARIO_YAML,
        "plans",
        &[
            ("A: charge b", "tom: charge luc"),
            ("tom: charge the knight", "tom: charge gaston"),
            ("tom: move north 6", "tom: go to 20 23"),
            ("tom: move 6 west, go south 2", "tom: go to 14 17, go to 14 15"),
            ("all: north 2", "{tom: go to 20 19, ned: go to 10 5}"),
            ("tom: stay put", "tom: hold"),
            ("the archer: fire on gaston", "ned: shoot gaston"),
            ("ned: shoot nearest archer", "ned: shoot luc else remy"),
            ("tom: charge nearest archer", "tom: charge remy else luc"),
        ],
    );
    let titled_names_scenario =
        SKIRMISH_SCENARIO_YAML.replace("tom:", "sir-tom:").replace("ned:", "sir-ned:");
    assert_orders_equivalent(&titled_names_scenario, "plans", &[("Tom: hold", "sir-tom: hold")]);
    assert_orders_rejected(
        &titled_names_scenario,
        "plans",
        &[
            ("sir: hold", "Choose from: sir-tom, sir-ned."),
            (
                "tom: charge Gastno, fight",
                "`Gastno` is not one of the enemy. Did you mean `gaston`?",
            ),
            ("tom: chrage gaston", "Did you mean `charge`?"),
            ("tom: charge luc, move north 2", "no known starting point"),
            ("ned: move south 6", "off the table"),
        ],
    );
    assert_orders_rejected(
        SKIRMISH_SCENARIO_YAML,
        "standing",
        &[("plans: {tom: move north 6}", "a standing plan cannot")],
    );
}

#[test]
fn synonyms_negations_and_lists_parse_to_canonical_orders() {
    assert_orders_equivalent(
        NO_BRAIN_SCENARIO_YAML,
        "moves",
        &[
            ("- advance c3", "- c3-c4"),
            ("- move d3 forward one square", "- d3-d4"),
            ("- d3 forward 1", "- d3-d4"),
            ("- d3 and e3 forward", "[d3-d4, e3-e4]"),
            ("- d3, e3 forward", "[d3-d4, e3-e4]"),
            ("- c3, c4", "- c3-c4"),
            ("- advance c3-b3", "- c3-b3"),
        ],
    );
    assert_orders_equivalent(
        NO_BRAIN_SCENARIO_YAML,
        "attacks",
        &[("- c4 does not attack", "- c4 holds"), ("- c4 at c5, don't advance", "- c4 at c5")],
    );
    assert_orders_equivalent(
        TRIAL_BY_BATTLE_SCENARIO_YAML,
        "units",
        &[
            ("us: advance six inches", "us: advance 6"),
            ("us: do nothing", "us: stand"),
            ("us: head for the west wood", "us: move toward west-wood"),
            ("bows-1: don't shoot", "bows-1: hold fire"),
            ("bows-1: fire at will", "bows-1: shoot nearest"),
        ],
    );
    assert_orders_equivalent(
        SKIRMISH_SCENARIO_YAML,
        "plans",
        &[
            ("ned: shoot an archer", "ned: shoot luc else remy"),
            ("ned: shoot a knight", "ned: shoot gaston"),
            ("A, archers: hold", "tom, ned: hold"),
        ],
    );
}

#[test]
fn a_square_cannot_both_move_and_stay() {
    assert_orders_rejected(
        NO_BRAIN_SCENARIO_YAML,
        "moves",
        &[
            ("[a1 right, chief stays put]", "also told to stay"),
            ("[e3 forward, archers stay put]", "also told to stay"),
            ("[c3-b3, c3 stays put]", "also told to stay"),
        ],
    );
}

#[test]
fn an_ambiguous_list_or_purpose_is_refused() {
    let scenario_yaml = "rules: free";
    assert_orders_rejected(
        scenario_yaml,
        "rolls",
        &[
            ("- draw 1 from Rain, Mud and Fog for Weather", "one item or two"),
            ("- draw 1 from Hit and Run, Ambush and Retreat for x", "one item or two"),
            ("- 2d6 to hit and 1d6 damage", "`2d6, 1d6`"),
            ("- 2d6 for Attack, then a d20 to rally", "`2d6, d20`"),
        ],
    );
    assert_orders_equivalent(
        scenario_yaml,
        "rolls",
        &[
            ("- shuffle A, B, and C for x", "- shuffle A, B, C for x"),
            ("- shuffle [A, B and C] for x", "- {for: x, shuffle: [A, B and C]}"),
        ],
    );
}
