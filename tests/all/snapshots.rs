//! The whole output of every command, for every rule set. After a deliberate change, review the
//! differences with `cargo insta review`, or accept them with `INSTA_UPDATE=always cargo test`.

use turnseal::internals::rulesets::RULE_SETS;

use crate::support::{CommandTranscript, GAME_FILE_NAME, TestEnv, advance_clock_hours};

#[test]
fn every_command_on_a_practice_game_of_each_rule_set() {
    for rule_set in &RULE_SETS {
        let (rule_set_name, env, mut transcript) =
            (rule_set.info.name, TestEnv::new(), CommandTranscript::default());
        transcript.record_command(&env, &format!("rules {rule_set_name}"));
        // The skirmish's first scenario can end within the turns that are played here.
        let scenario_name =
            if rule_set_name == "skirmish" { "village" } else { rule_set.info.scenarios[0].name };
        transcript.record_command(
            &env,
            &format!("new GAME --scenario {scenario_name} --seed pinned --player red=Ada"),
        );
        transcript.record_command(&env, "form GAME");
        for turn_index in 0..3 {
            let bot_name = ["strong", "simple"][turn_index % 2];
            let suggested_orders_text =
                env.run_ok(&format!("form GAME --suggest --bot {bot_name}")).stdout;
            env.write_file("orders", suggested_orders_text.replace("say:", "say: Forward!"));
            transcript.record_command(&env, "check GAME orders");
            transcript.record_command(&env, "apply GAME orders");
        }
        for command_line in [
            "check GAME orders",
            "show GAME -o game.json",
            "show GAME --format markdown",
            "show GAME --format bbcode --split 2000",
            "show GAME --format scenario",
            "show GAME --turn 99",
            "show GAME -o board.svg",
            "show GAME -o board.png",
            "explain GAME 3",
            "explain GAME 3.1 --format json",
            "send GAME -o packet.txt",
            "stats GAME",
            "simulate GAME --battles 20 --seed 1",
            "ruling GAME rewind 2 --why 'A rule was misread'",
            "ruling GAME draw --why 'Both agree'",
            "verify GAME",
            "verify GAME --format json",
            "standings GAME",
            "new next.turnseal --after GAME --seed pinned",
        ] {
            transcript.record_command(&env, command_line);
        }
        ["ford.turnseal", "packet.txt", "game.json", "board.svg", "board.png"]
            .into_iter()
            .for_each(|file_name| transcript.record_file_hash(&env, file_name));
        let forum_thread_text = env.run_ok("show GAME --all").stdout;
        env.write_file("thread", forum_thread_text);
        transcript.record_command(&env, "verify GAME --against thread");
        insta::assert_snapshot!(rule_set_name, transcript.text);
    }
}

#[test]
fn every_scenario_gives_the_same_seeded_game() {
    let (env, mut transcript) = (TestEnv::new(), CommandTranscript::default());
    let wargame_rule_sets = RULE_SETS.iter().filter(|rule_set| rule_set.info.is_wargame);
    for scenario_name in wargame_rule_sets
        .flat_map(|rule_set| rule_set.info.scenarios)
        .map(|built_in_scenario| built_in_scenario.name)
    {
        env.run_ok(&format!(
            "demo --scenario {scenario_name} --seed pinned --bot simple --out {scenario_name}"
        ));
        transcript.record_file_hash(&env, &format!("{scenario_name}/demo.turnseal"));
    }
    insta::assert_snapshot!("seeded-games", transcript.text);
}

#[test]
fn commands_that_need_no_game() {
    let (env, mut transcript) = (TestEnv::new(), CommandTranscript::default());
    for command_line in [
        "--help",
        "rules",
        "rules --format json",
        "odds 4d6dl1",
        "odds '10d6>=5' --format json",
        "odds 2d",
        "simulate --scenario tribes --battles 50 --seed 1",
        "demo --rules free",
        "new GAME --scenario nowhere",
        "new GAME --rules skirmish --set pase=planned",
        "show missing.turnseal",
        "judge missing.yaml --once",
        "checker -o check.html",
        "completions fish -o turnseal.fish",
    ] {
        transcript.record_command(&env, command_line);
    }
    insta::assert_snapshot!("no-game", transcript.text);
}

#[test]
fn every_command_on_a_refereed_game() {
    let (referee_env, mut transcript) = (TestEnv::new(), CommandTranscript::default());
    transcript.record_command(
        &referee_env,
        "new GAME --scenario shield-wall --player red=Ada --deadline 72h",
    );
    let mut forum_thread_text = referee_env.run_ok("show GAME").stdout;
    for _ in 0..3 {
        advance_clock_hours(5);
        let orders_message = referee_env.suggest_next_bot_orders().unwrap();
        transcript
            .record_command(referee_env.write_file("orders", &orders_message), "apply GAME orders");
        forum_thread_text +=
            &format!("\n{orders_message}\n{}", referee_env.run_ok("show GAME").stdout);
    }
    referee_env
        .write_file("thread", &forum_thread_text)
        .write_file("other-thread", forum_thread_text.replace("words 2", "words 9"));
    for command_line in [
        "verify GAME --against thread",
        "verify GAME --against other-thread",
        "ruling GAME miss --why 'No answer'",
        "ruling GAME extend 2d --why 'Blue is travelling'",
        "ruling GAME extend soon --why 'Blue is travelling'",
    ] {
        transcript.record_command(&referee_env, command_line);
    }
    advance_clock_hours(7 * 24);
    for command_line in [
        "ruling GAME miss --why 'No answer'",
        "ruling GAME replace blue Carol --why 'Blue has left'",
        "ruling GAME forfeit red --why 'Ada has left'",
        "verify GAME",
    ] {
        transcript.record_command(&referee_env, command_line);
    }
    transcript.record_file_hash(&referee_env, GAME_FILE_NAME);
    insta::assert_snapshot!("refereed-game", transcript.text);
}

#[test]
fn every_command_on_a_game_between_peers() {
    let [red_env, blue_env, restored_env] = [(); 3].map(|()| TestEnv::new());
    let mut transcript = CommandTranscript::default();
    transcript
        .record_command(&red_env, "new GAME --scenario shield-wall --as red --player red=Ada");
    advance_clock_hours(1);
    transcript.record_command(
        blue_env.write_file(GAME_FILE_NAME, red_env.read_game_file()),
        "join GAME --as blue --player Bea",
    );
    transcript.record_command(&blue_env, "send GAME");
    transcript.record_command(
        red_env.write_file("packet", blue_env.run_ok("send GAME").stdout),
        "apply GAME packet",
    );
    transcript.record_command(
        red_env.write_file("orders", red_env.suggest_orders("red")),
        "apply GAME orders",
    );
    transcript.record_command(&red_env, "ruling GAME draw --why 'Both agree'");
    transcript.record_command(&blue_env, "key export GAME");
    transcript.record_command(&blue_env, "key export GAME -o backup");
    restored_env
        .write_file(GAME_FILE_NAME, blue_env.read_game_file())
        .write_file("backup", blue_env.read_file("backup"))
        .write_file("copy", red_env.read_game_file());
    for command_line in
        ["key export GAME", "key import GAME backup", "verify GAME copy", "apply GAME copy"]
    {
        transcript.record_command(&restored_env, command_line);
    }
    transcript.record_file_hash(&restored_env, GAME_FILE_NAME);
    insta::assert_snapshot!("peer-game", transcript.text);
}
