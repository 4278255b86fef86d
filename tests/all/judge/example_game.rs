//! The game in `examples/salt-road`, played to its end by mail.

use super::JudgeFixture;
use super::parsed_mail::generate_luck_line;
use crate::support::TestEnv;

const SCENARIO_YAML: &str = include_str!("../../../examples/salt-road/scenario.yaml");
const RED_TURN_YAML: &str = include_str!("../../../examples/salt-road/red-turn.yaml");
const WINNING_POINT_COUNT: i64 = 4;

#[test]
fn the_chit_cup_example_is_played_to_its_end() {
    let referee_env = TestEnv::new();
    referee_env.write_file("scenario.yaml", SCENARIO_YAML);
    let fixture = JudgeFixture::with_referee_env(referee_env, "--scenario scenario.yaml");
    for invitation_mail in fixture.poll_expecting_red_and_blue_mails() {
        fixture.deliver_mail(&invitation_mail.build_bot_orders_reply());
    }
    let mut report_mails = fixture.poll_expecting_reports();
    let (_, actions_yaml) = RED_TURN_YAML.split_once("side: red\n").unwrap();
    let mut expected_points_so_far = [0, 0];
    for (turn_number, side_index) in (2..).zip([0, 1].into_iter().cycle()) {
        let side = ["red", "blue"][side_index];
        let has_lost = expected_points_so_far[1 - side_index] >= WINNING_POINT_COUNT;
        let orders_yaml = match has_lost {
            true => "concede: true\n".into(),
            false => actions_yaml.replace("red-points", &format!("{side}-points")),
        };
        let player_reply_text =
            format!("turn: {turn_number}\nside: {side}\n{}{orders_yaml}", generate_luck_line());
        fixture.deliver_mail(&report_mails[side_index].build_reply(&player_reply_text));
        report_mails = fixture.poll_expecting_reports();
        if has_lost {
            break;
        }
        let game_status_json = fixture.referee_env.get_game_status();
        let turn_events_json = game_status_json["events"].as_array().unwrap();
        let table_results: Vec<_> = turn_events_json
            .iter()
            .filter_map(|event_json| event_json["result"].as_str())
            .collect();
        assert_eq!(table_results.len(), 1, "each chit leads to one attack");
        expected_points_so_far[side_index] += match table_results[0] {
            "Hit" => 1,
            "Rout" => 2,
            _ => 0,
        };
        assert_eq!(
            game_status_json["state"]["counters"][format!("{side}-points")],
            expected_points_so_far[side_index]
        );
    }
    fixture.referee_env.run_ok("verify GAME").assert_contains("The game is over");
}
