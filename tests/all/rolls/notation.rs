//! Repeats, lists and labels in tickets.

use serde_json::json;

use super::{assert_verdict_and_remarks, format_beacon_ticket, resolve_beacon_ticket};
use crate::support::TestEnv;

#[cfg(unix)]
#[test]
fn a_list_is_rolled_in_order_from_one_seed() {
    let env = TestEnv::new();
    env.run_ok("roll '2#2W6/2 damage, Notice: {d8,d6}kh1, 30d6t5 volley'");
    let roll_json = env.run_ok("roll --luck 'geese on the pond' --format json").parse_json();
    let side_counts = [&[6, 6, 6, 6, 8, 6][..], &[6; 30]].concat();
    let expected_dice =
        super::roll_with_openssl(&env, roll_json["seed_text"].as_str().unwrap(), &side_counts);
    let expected_faces: Vec<_> = expected_dice
        .as_array()
        .unwrap()
        .iter()
        .map(|die_json| die_json["face"].as_u64().unwrap())
        .collect();
    let success_count = expected_faces[6..].iter().filter(|&&face| face >= 5).count();
    assert_eq!(
        json!(["expression", "purpose", "dice", "totals", "total"].map(|key| &roll_json[key])),
        json!([
            "2#2d6/2, {d8,d6}kh1, 30d6t5",
            "damage; Notice; volley",
            expected_dice,
            [
                (expected_faces[0] + expected_faces[1]) / 2,
                (expected_faces[2] + expected_faces[3]) / 2,
                expected_faces[4].max(expected_faces[5]),
                success_count
            ],
            null
        ])
    );
    assert!(roll_json["post"].as_str().unwrap().contains(&format!("; {success_count} success")));
}

#[test]
fn labels_become_the_purpose() {
    for (roll_arguments, expected_notation, expected_purpose) in [
        ("1d20+3 bridge", "1d20+3", "bridge"),
        ("'Coup: 1d6+4'", "1d6+4", "Coup"),
        ("'2d6 [flank]' --for Assault", "2d6", "Assault: flank"),
        ("3#2d6 --for Barrage", "3#2d6", "Barrage"),
        ("'1d6, 1d6'", "1d6, 1d6", "no stated purpose"),
        ("'2d6 to hit, 1d6'", "2d6, 1d6", "to hit; 1d6"),
        ("4d6 d1 --for Strength", "4d6d1", "Strength"),
    ] {
        let ticket_json =
            TestEnv::new().run_ok(&format!("roll {roll_arguments} --format json")).parse_json();
        let (dice_text, text_after_dice) =
            ticket_json["ticket"].as_str().unwrap().split_once(" promise=").unwrap();
        assert_eq!(
            (dice_text, text_after_dice.split_once(" for ").unwrap().1),
            (&*format!("turnseal/1 roll {expected_notation}"), expected_purpose)
        );
    }
}

#[test]
fn a_purpose_flag_with_a_target_or_a_modifier_is_refused() {
    let env = TestEnv::new();
    env.assert_refused("roll 6d6 --for 'to hit on 4+'", "`6d6cs>=4`");
    env.assert_refused("roll 2d6 --for 'Assault, +1 for flank'", "`2d6+1`");
    assert_eq!(env.list_files(), TestEnv::new().list_files());
}

#[test]
fn every_roll_of_a_list_is_audited_and_counted() {
    let env = TestEnv::new();
    let ticket_post = env.run_ok("roll '2#5d10t8f1, d6!=3, 3d6e6min2*2' --for Raid").stdout;
    let result_post = env.run_ok("roll --luck 'geese on the pond'").stdout;
    let thread_text = format!("{ticket_post}\nluck: geese on the pond\n\n{result_post}");
    env.write_file("thread", &thread_text)
        .run_ok("verify thread --offline")
        .assert_contains("CONFIRMED");
    env.run_ok("stats thread --offline --format json")
        .assert_contains("successes of 5d10t8f1")
        .assert_contains("passes of d6<>3")
        .assert_contains("total of 3d6e6min2*2");
}

#[test]
fn a_false_total_of_a_later_roll_is_contradicted() {
    let result_post =
        resolve_beacon_ticket(&TestEnv::new(), &format_beacon_ticket("2#2d6+1", 1000, "Raid"));
    assert_verdict_and_remarks(
        &result_post.replacen("); ", "); 1", 1),
        "contradicted",
        "false-result ticket-not-posted",
    );
}
