//! `stats` on threads of single rolls.

use super::relay::{MockDrandRelay, build_valid_relay_response};
use super::*;

#[test]
fn each_roll_with_known_dice_is_counted_once_for_its_roller() {
    let (env, relay) = (TestEnv::new(), MockDrandRelay::start(build_valid_relay_response));
    let ticket_lines = [1, 2, 3, 4].map(|id_digit| {
        format_beacon_ticket("2d6+1", 1000, &format!("Attack {id_digit}"))
            .replace("id=0", &format!("id={id_digit}"))
    });
    let roll_total_per_ticket = ticket_lines.each_ref().map(|ticket_line| {
        let result_post = resolve_beacon_ticket(&env, ticket_line);
        result_post
            .split_once("Result: ")
            .unwrap()
            .1
            .split(' ')
            .next()
            .unwrap()
            .parse::<u64>()
            .unwrap()
    });
    let discord_export_text = format_discord_export(&[
        ("alice", ROUND_1000_UNIX_TIME - 9, false, &ticket_lines[0]),
        ("alice", ROUND_1000_UNIX_TIME - 8, false, &ticket_lines[1]),
        (
            "bea",
            ROUND_1000_UNIX_TIME - 7,
            false,
            &format!("{}\n{}", prefix_lines_with_quote_marker(&ticket_lines[0]), ticket_lines[2]),
        ),
        ("bea", ROUND_1000_UNIX_TIME + 1, false, &ticket_lines[3]),
        ("bea", ROUND_1000_UNIX_TIME + 2, false, &env.run_ok("roll d6 --for Rally").stdout),
    ]);
    let stats_command = format!("stats export.json --relay {}", relay.url);
    let statistics_json = env
        .write_file("export.json", discord_export_text)
        .run_ok(&format!("{stats_command} --format json"))
        .parse_json();
    let summarize_side = |side_statistics_json: &Value| {
        let measure_json = &side_statistics_json["measures"][0];
        let statistical_expectation = measure_json["expected"].as_f64().unwrap().round();
        json!([
            side_statistics_json["name"],
            side_statistics_json["faces"][0]["rolled"],
            measure_json["measure"],
            statistical_expectation,
            measure_json["actual"]
        ])
    };
    assert_eq!(
        statistics_json["sides"].as_array().unwrap().iter().map(summarize_side).collect::<Value>(),
        json!([
            [
                "alice (alice)",
                4,
                "total of 2d6+1",
                16.0,
                roll_total_per_ticket[0] + roll_total_per_ticket[1]
            ],
            ["bea (bea)", 2, "total of 2d6+1", 8.0, roll_total_per_ticket[2]],
        ])
    );
    env.run_ok(&stats_command)
        .assert_contains("Dice statistics for 3 rolls")
        .assert_contains("2 tickets are not counted");
}
