//! The summary, the length and the width of reports.

use std::path::Path;

use turnseal::internals::rulesets::RULE_SETS;
use turnseal::{Bot, Decision, Ruling, Setup, load_scenario};

use crate::support::{
    CommandTranscript, MAX_POST_LENGTH_BY_FORUM, TestEnv, play_bot_game, split_at_post_separators,
    start_peer_game, start_refereed_game,
};

const ONE_ROLL_ORDERS: &str =
    "turn: 2\nside: red\nluck: bells at noon\nrolls: [2d6+1 for Attack on Smolensk]";

/// Returns the summary lines of each report in plain text.
fn extract_report_summary_lines(reports_text: &str) -> Vec<Vec<&str>> {
    let heading_paragraphs = reports_text
        .split("\n\n")
        .filter(|paragraph| paragraph.lines().next().unwrap().contains(" · "));
    heading_paragraphs
        .map(|paragraph| paragraph.lines().skip_while(|line| !line.starts_with("- ")).collect())
        .collect()
}

/// Runs `check_game` on a finished bot game of each wargame's scenarios.
fn for_each_bot_game(check_game: impl Fn(&TestEnv, &str)) {
    let wargame_rule_sets = RULE_SETS.iter().filter(|rule_set| rule_set.info.is_wargame);
    for built_in_scenario in wargame_rule_sets.flat_map(|rule_set| rule_set.info.scenarios) {
        let env = play_bot_game(built_in_scenario.name, "layout");
        check_game(&env, built_in_scenario.name);
    }
}

#[test]
fn each_turn_of_a_short_game_adds_at_most_12_kb_to_its_replay() {
    for_each_bot_game(|env, scenario_name| {
        let page_html = env.run_ok("show GAME --format html").stdout;
        let measure_span = |span_start_marker: &str, span_end_marker: &str| {
            let start_index = page_html.rfind(span_start_marker).unwrap();
            page_html[start_index..].find(span_end_marker).unwrap()
        };
        // These are in a page once, however long its game is.
        let head_and_script_size =
            measure_span("<!doctype", "<main>") + measure_span("<script>", "</html>");
        let last_board_size = measure_span("<figure><svg", "</figure>");
        let average_bytes_per_turn = (page_html.len() - head_and_script_size - last_board_size)
            / page_html.matches("<section id=").count();
        assert!(
            average_bytes_per_turn <= 12_000,
            "{scenario_name}: {average_bytes_per_turn} bytes a turn"
        );
        assert!(head_and_script_size <= 60_000, "{head_and_script_size} bytes");
    });
}

/// `village` has the largest turns. Its battles are short, so each one that ends is rewound.
#[test]
fn the_whole_replay_of_100_skirmish_turns_takes_at_most_12_kb_a_turn() {
    let new_game_config = Setup { seed: Some("layout".into()), ..Setup::default() };
    let engine = load_scenario("village").unwrap();
    let mut game_session = new_game_config.start(Path::new("long.turnseal"), &*engine).unwrap();
    while game_session.game.log().closed() < 100 {
        if let Some(&side) = game_session.game.sides_to_answer().first() {
            let player_luck_text_line =
                format!("\nluck: words for {} from {side}", game_session.game.turn().number);
            let bot_orders_yaml = game_session.game.form(side, Some(Bot::Simple)).unwrap();
            game_session
                .apply(&bot_orders_yaml.replace("\nluck:", &player_luck_text_line))
                .unwrap();
        } else {
            let rewind_decision = Decision::Ruling(Ruling::Rewind { target_turn: 1 });
            game_session.record_decision(rewind_decision, "again").unwrap();
            game_session.advance().unwrap();
        }
    }
    let mut replay_html_buffer = Vec::new();
    game_session.game.write_replay(100, &mut replay_html_buffer).unwrap();
    assert!(replay_html_buffer.len() <= 100 * 12_000, "{} bytes", replay_html_buffer.len());
}

#[test]
fn every_report_opens_with_a_summary_and_fits_a_brief_post_and_a_phone() {
    for_each_bot_game(|env, scenario_name| {
        let expected_report_count = env.get_game_status()["turn"].as_u64().unwrap() as usize + 1;
        let reports_text = env.run_ok("show GAME --all").stdout;
        let summary_lines_per_report = extract_report_summary_lines(&reports_text);
        assert_eq!(summary_lines_per_report.len(), expected_report_count, "{scenario_name}");
        for (summary_lines, turn_number) in summary_lines_per_report.iter().zip(1..) {
            let expected_last_summary_prefix = if turn_number == expected_report_count {
                "- The game is over"
            } else {
                "- Next: "
            };
            assert!((2..=5).contains(&summary_lines.len()), "{summary_lines:#?}");
            assert!(
                summary_lines.last().unwrap().starts_with(expected_last_summary_prefix),
                "{summary_lines:#?}"
            );
        }
        let brief_posts = split_at_post_separators(
            &env.run_ok("show GAME --all --brief --format markdown").stdout,
        );
        assert_eq!(brief_posts.len(), expected_report_count);
        for post_text in brief_posts {
            assert!(
                post_text.chars().count() <= 2000 && !post_text.contains("only in its full"),
                "{post_text}"
            );
        }
        for report_line in env.run_ok("show GAME --all --width 40").stdout.lines() {
            let is_hash_line = report_line
                .split(|hex_digit_candidate: char| !hex_digit_candidate.is_ascii_hexdigit())
                .any(|hex_digit_run| hex_digit_run.len() >= 32);
            assert!(
                report_line.chars().count() <= 40
                    || is_hash_line
                    || report_line.contains(" · a new game"),
                "{scenario_name}: {report_line}"
            );
        }
    });
}

#[test]
fn a_summary_names_each_leader_and_figure_that_the_turn_killed() {
    let mut total_dead_leader_count = 0;
    for seed in 0..6 {
        let env = play_bot_game("tourney", &seed.to_string());
        let game_json = env.run_ok("show GAME --all --format json").parse_json();
        let reports_text = env.run_ok("show GAME --all").stdout;
        for (turn_json, summary_lines) in game_json["turns"]
            .as_array()
            .unwrap()
            .iter()
            .zip(&extract_report_summary_lines(&reports_text)[1..])
        {
            let summary_text = summary_lines.concat().to_lowercase();
            for event_json in turn_json["events"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|event_json| event_json["now"] == "dead")
            {
                let figures_json = game_json["state"]["figures"].as_array().unwrap();
                let figure_json = figures_json
                    .iter()
                    .find(|figure_json| figure_json["name"] == event_json["figure"])
                    .unwrap();
                let [figure_name, side] = ["name", "side"]
                    .map(|json_key| figure_json[json_key].as_str().unwrap().replace('-', " "));
                if figure_json["leader"] == true {
                    total_dead_leader_count += 1;
                    assert!(
                        summary_lines[0]
                            .to_lowercase()
                            .contains(&format!("{side}'s leader {figure_name} is killed")),
                        "{summary_text}"
                    );
                } else {
                    assert!(
                        summary_text.contains(&figure_name) && summary_text.contains(" killed"),
                        "{summary_text}"
                    );
                }
            }
        }
    }
    assert!(total_dead_leader_count > 0);
}

#[test]
fn one_free_roll_takes_at_most_24_lines_and_shows_its_dice() {
    let referee_env = start_refereed_game("--rules free --player red=Alice --player blue=Bea");
    let refereed_report = referee_env.apply_ok(ONE_ROLL_ORDERS).stdout;
    let dice_json = referee_env.get_game_status()["turns"][0]["dice"].take();
    assert!(
        refereed_report
            .contains(&format!("[dice 2.1-2: {} {}]", dice_json[0]["face"], dice_json[1]["face"]))
    );
    let (red_env, blue_env) = start_peer_game("--rules free");
    red_env.apply_ok(ONE_ROLL_ORDERS);
    blue_env.apply_ok(&red_env.read_game_file());
    let peer_report = red_env.apply_ok(&blue_env.read_game_file()).stdout;
    // Peers have a second promise, and no luck.
    for (report_text, max_line_count) in [(refereed_report, 24), (peer_report, 25)] {
        assert!(
            report_text.lines().count() <= max_line_count && report_text.contains("[dice 2.1-2"),
            "{report_text}"
        );
    }
}

#[test]
fn a_brief_report_fits_with_the_most_sides_rolls_and_text() {
    let side_names: Vec<_> =
        (0..12).map(|side_index| format!("{}{side_index}", "side-".repeat(6))).collect();
    let player_flags: String =
        side_names.iter().map(|side| format!(" --player {side}={}", "_*".repeat(20))).collect();
    let referee_env = TestEnv::new();
    let assert_posts_fit = |command_line: &str| {
        for post_text in
            split_at_post_separators(&referee_env.run_ok(&format!("{command_line} --brief")).stdout)
        {
            assert!(post_text.encode_utf16().count() <= 2000, "{post_text}");
            assert!(
                post_text.contains("Fingerprint: ") && post_text.contains("\nluck:\n"),
                "{post_text}"
            );
        }
    };
    assert_posts_fit(&format!(
        "new GAME --rules free --set sides={} --set first=everyone{player_flags} --forum discord",
        side_names.join(",")
    ));
    let rolls_yaml =
        format!("rolls:\n{}", format!(" - 3d6+2d20 for {}\n", "🎲".repeat(100)).repeat(8));
    for (turn_number, rolls_yaml) in [(1, ""), (2, &*rolls_yaml)] {
        for (side_index, side) in side_names.iter().enumerate() {
            let (luck_text, say_text) =
                (format!("{turn_number}x{side_index}").repeat(45), "word ".repeat(150));
            referee_env.write_file("orders", format!("turn: {turn_number}\nside: {side}\nluck: {luck_text}\nsay: {say_text}\n\n{rolls_yaml}"));
            assert_posts_fit("apply GAME orders");
        }
    }
    referee_env
        .run_ok("show GAME --brief")
        .assert_contains("The dice of turn 2 are only in its full report.");
    assert_posts_fit(&format!("ruling GAME rewind 1 --why '{}'", "*_ ".repeat(333)));
}

#[test]
fn a_guests_report_lists_what_each_piece_can_reach() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    // Red's front rank is the third, and Blue's the fifth: a projectile reaches two squares.
    referee_env
        .run_ok("show GAME")
        .assert_contains("What Red can reach:")
        .assert_contains("- c3 can move to c2, b3, c4; can attack c5");
    for scenario_name in ["roses", "crossroads"] {
        let referee_env = start_refereed_game(&format!("--scenario {scenario_name}"));
        let form_command_output = referee_env.run_ok("form GAME").stdout.replace("\n#  ", "");
        let parsed_prefix_distance_pairs: Vec<_> = form_command_output
            .split(", ")
            .filter_map(|reach_phrase| {
                reach_phrase.split_inclusive("\")").next()?.rsplit_once(" (")
            })
            .collect();
        assert!(
            parsed_prefix_distance_pairs.iter().any(|(_, distance)| distance.ends_with("\")")),
            "{form_command_output}"
        );
        for (text_before, distance_text) in parsed_prefix_distance_pairs
            .into_iter()
            .filter(|(_, distance_text)| distance_text.ends_with("\")"))
        {
            referee_env.run_ok("show GAME").assert_contains(&format!(
                "{} ({distance_text}",
                text_before.rsplit(' ').next().unwrap()
            ));
        }
    }
    assert!(
        !start_peer_game("--scenario roses").0.run_ok("show GAME").stdout.contains("can reach")
    );
}

#[test]
fn standing_plans_are_shown_with_a_sides_orders_in_later_rounds() {
    let env = TestEnv::new();
    env.run_ok("new GAME --scenario village --seed x");
    env.apply_ok("turn: 2\nside: red\nstanding: {plans: {ned: hold}}");
    env.apply_ok("turn: 2\nside: blue").assert_contains("From now on, ned: hold");
    env.apply_ok("turn: 3\nside: red");
    env.apply_ok("turn: 3\nside: blue").assert_contains("The orders of Red: - Standing: ned: hold");
}

#[test]
fn each_rule_set_in_each_format_and_width() {
    for scenario_name in ["shield-wall", "roses", "crossroads", "table"] {
        let (referee_env, mut transcript) = (
            start_refereed_game(&format!("--scenario {scenario_name} --player red=Ada")),
            CommandTranscript::default(),
        );
        if scenario_name == "table" {
            referee_env.apply_ok(ONE_ROLL_ORDERS);
        } else {
            (0..2).for_each(|_| drop(referee_env.apply_next_bot_orders()));
        }
        for format_name in ["text", "markdown", "bbcode"] {
            for layout_flags in ["", " --width 40", " --brief"] {
                transcript.record_command(
                    &referee_env,
                    &format!("show GAME --format {format_name}{layout_flags}"),
                );
            }
        }
        for (forum_name, _) in MAX_POST_LENGTH_BY_FORUM {
            transcript.record_command(&referee_env, &format!("show GAME --forum {forum_name}"));
        }
        insta::assert_snapshot!(scenario_name, transcript.text);
    }
}
