//! No command drops an input, a plan or a file without saying so.

use crate::support::{GAME_FILE_NAME, TestEnv, start_refereed_game};

const RED_ORDERS: &str = "turn: 2\nside: red\nluck: bells at noon\nmoves: [c3-c4]";

#[test]
fn two_files_for_one_side_are_ambiguous_like_two_sets_in_one_file() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env
        .write_file("first", RED_ORDERS)
        .write_file("second", RED_ORDERS.replace("c3-c4", "d3-d4"));
    referee_env.assert_refused(
        "apply GAME first second",
        "(1) Red's from line 1 of first and (2) Red's from line 1 of second",
    );
    referee_env
        .clone_env()
        .run_ok("apply GAME first second --pick first")
        .assert_contains("c3 to c4");
    referee_env.clone_env().run_ok("apply GAME first second --pick 2").assert_contains("d3 to d4");
    referee_env
        .write_file("second", format!("Again:\n{RED_ORDERS}"))
        .run_ok("apply GAME first second");
}

#[test]
fn pick_number_selects_among_one_sides_files_only() {
    let referee_env = start_refereed_game("--scenario crossroads");
    let format_orders =
        |side, luck_word| format!("turn: 2\nside: {side}\nluck: {luck_word} at noon");
    referee_env
        .write_file("a", format_orders("red", "bells"))
        .write_file("b", format_orders("red", "geese"))
        .write_file("c", format_orders("blue", "rooks"));
    referee_env
        .clone_env()
        .run_ok("apply GAME a b c --pick 2")
        .assert_contains("red=geeseatnoon blue=rooksatnoon");
    referee_env
        .write_file("d", format_orders("blue", "crows"))
        .assert_refused("apply GAME a b c d --pick 2", "different sets");
}

#[test]
fn luck_is_recorded_as_seen_when_another_input_cannot_be_parsed() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let too_many_order_sets: String = (0..101)
        .map(|order_set_index| format!("turn: 2\nside: red\nsay: {order_set_index}\n\n"))
        .collect();
    referee_env
        .write_file("good", RED_ORDERS)
        .write_file("bad", too_many_order_sets)
        .assert_refused("apply GAME good bad", "limit of 100");
    referee_env
        .apply_ok(&RED_ORDERS.replace("bells", "geese"))
        .assert_contains("had seen its luck");
}

#[test]
fn resubmission_reports_discarded_sealed_plans() {
    let referee_env = start_refereed_game("--scenario crossroads");
    referee_env
        .apply_ok("turn: 2\nside: red\nluck: bells at noon\nplans:\n  ned: hold\n  wat: hold");
    referee_env.write_file("input", "turn: 2\nside: red\nplans:\n  wat: hold\n  ralph: hold");
    referee_env.run_ok("check GAME input").assert_contains("replace all of Red's sealed orders");
    let apply_output =
        referee_env.run_ok("apply GAME input").assert_contains("That discards `ned: hold`.");
    assert!(!apply_output.stdout.contains("ned: hold"), "the report is public");
}

#[test]
fn a_flag_that_is_repeated_for_one_key_is_refused() {
    let env = TestEnv::new();
    env.assert_refused(
        "new GAME --rules no-brain --player red=Ann --player Red=Bea",
        "`--player` is given twice for `red`",
    );
    env.assert_refused(
        "new GAME --rules skirmish --set pace=planned --set pace=activation",
        "`--set` is given twice for `pace`",
    );
}

#[test]
fn no_output_file_is_written_into_the_store() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let secrets_path =
        referee_env.list_files().into_iter().find(|path| path.ends_with("secrets.json")).unwrap();
    let original_secrets_bytes = std::fs::read(&secrets_path).unwrap();
    let mut paths_inside_store = vec![
        secrets_path.clone(),
        secrets_path.with_file_name("new.txt"),
        referee_env.get_store_directory().join("judges"),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink(&paths_inside_store[1], referee_env.get_path("link")).unwrap();
    paths_inside_store.extend(cfg!(unix).then(|| referee_env.get_path("link")));
    for path in paths_inside_store {
        referee_env
            .assert_refused(&format!("show GAME -o '{}'", path.display()), "is inside the store");
    }
    assert!(
        std::fs::read(&secrets_path).unwrap() == original_secrets_bytes
            && !secrets_path.with_file_name("new.txt").exists()
    );
}

#[test]
fn repeated_split_deletes_stale_part_files_unless_they_were_edited() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    referee_env.write_file("post-40.txt", "unrelated").run_ok("show GAME --split 500 -o post.txt");
    assert!(referee_env.get_path("post-3.txt").exists());
    referee_env.write_file("post-2.txt", "edited");
    referee_env
        .run_ok("show GAME --split 100000 -o post.txt")
        .assert_contains("is now post-2.txt.old");
    assert_eq!(referee_env.read_file("post-2.txt.old"), "edited");
    assert!(!referee_env.get_path("post-3.txt.old").exists());
    let part_existence_flags = [1, 2, 3, 40]
        .map(|part_number| referee_env.get_path(&format!("post-{part_number}.txt")).exists());
    assert_eq!(part_existence_flags, [true, false, false, true]);
}

#[test]
fn stale_game_file_is_reported_and_updated() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let old_game_text = referee_env.read_game_file();
    assert!(!referee_env.run_ok("show GAME").stderr.contains("older"));
    referee_env.apply_ok(RED_ORDERS);
    let new_game_text = referee_env.read_game_file();
    for command_line in ["show GAME", "form GAME", "check GAME input"] {
        referee_env
            .write_file(GAME_FILE_NAME, &old_game_text)
            .run_turnseal(command_line)
            .assert_contains("ford.turnseal is older than your store's copy");
    }
    assert!(
        !TestEnv::new()
            .write_file(GAME_FILE_NAME, &old_game_text)
            .run_ok("show GAME")
            .stderr
            .contains("older")
    );
    for input_file_name in ["talk", "missing"] {
        referee_env
            .write_file(GAME_FILE_NAME, &old_game_text)
            .write_file("talk", "Sorry, late this week");
        referee_env
            .run_turnseal(&format!("apply GAME {input_file_name}"))
            .assert_exit_code(1)
            .assert_contains("now has them")
            .assert_contains("--turn 2`");
        assert_eq!(referee_env.read_game_file(), new_game_text);
    }
}

#[test]
fn one_misplaced_tab_in_a_scenario_is_one_error() {
    let original_yaml =
        turnseal::internals::rulesets::find_built_in_scenario("roses").unwrap().scenario_yaml;
    let expected_scenario_json =
        turnseal::load_scenario(original_yaml).unwrap().serialize_scenario();
    let mut rejected_scenario_count = 0;
    for (scenario_line, line_number) in
        original_yaml.lines().zip(1..).filter(|(scenario_line, _)| !scenario_line.starts_with('#'))
    {
        let tabbed_yaml = original_yaml.replacen(
            &format!("\n{scenario_line}\n"),
            &format!("\n\t{}\n", scenario_line.trim_start()),
            1,
        );
        match turnseal::load_scenario(&tabbed_yaml) {
            Ok(engine) => {
                assert_eq!(engine.serialize_scenario(), expected_scenario_json, "{scenario_line}")
            }
            Err(turnseal::Error::InvalidInput(invalid_inputs)) => {
                let [diagnostic] = &invalid_inputs[0].diagnostics[..] else {
                    panic!("{scenario_line}: {invalid_inputs:?}")
                };
                assert_eq!(diagnostic.line, line_number, "{diagnostic:?}");
                rejected_scenario_count += 1;
            }
            Err(error) => panic!("{error}"),
        }
    }
    assert!(rejected_scenario_count > 0);
}

/// `ulimit -d` limits the heap, so the command is killed if it needs more.
#[cfg(target_os = "linux")]
#[test]
fn a_post_of_two_million_short_lines_takes_under_sixty_megabytes() {
    let env = TestEnv::new();
    env.run_ok("new GAME --scenario shield-wall --seed x");
    env.write_file("post", "a\n".repeat(1_999_000) + RED_ORDERS);
    env.run_shell("ulimit -d 58000; RAYON_NUM_THREADS=1 turnseal apply ford.turnseal post")
        .assert_exit_code(0)
        .assert_contains("c3 to c4");
}
