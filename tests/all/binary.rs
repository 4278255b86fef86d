//! Whole games through the binary, with the system clock and RNG. The equivalent test for the
//! judge is in `judge/play.rs`.

use crate::support::{CommandOutput, GAME_FILE_NAME, TestEnv};

#[test]
fn a_refereed_or_hosted_game_is_played_to_its_end() {
    for seat_options in ["", "--as red --guest blue"] {
        let host_env = TestEnv::new_subprocess_mode();
        host_env.run_ok(&format!("new GAME --scenario shield-wall {seat_options}"));
        while let Some(orders_message) = host_env.suggest_next_bot_orders() {
            host_env.apply_ok(&orders_message);
        }
        host_env.run_ok("verify GAME").assert_contains("The game is over");
    }
}

#[test]
fn a_game_between_peers_is_played_to_its_end() {
    let (mut sender_env, mut receiver_env) =
        (TestEnv::new_subprocess_mode(), TestEnv::new_subprocess_mode());
    sender_env.run_ok("new GAME --scenario shield-wall --as red");
    receiver_env
        .write_file(GAME_FILE_NAME, sender_env.read_game_file())
        .run_ok("join GAME --as blue");
    for side in ["red", "blue"].into_iter().cycle().take(2000) {
        sender_env.apply_ok(&receiver_env.read_game_file());
        let pending_actions = sender_env.list_pending_actions();
        if pending_actions.is_empty() {
            break;
        } else if pending_actions.contains(&format!("{side} orders")) {
            sender_env.apply_ok(&sender_env.suggest_orders(side));
        }
        std::mem::swap(&mut sender_env, &mut receiver_env);
    }
    sender_env.run_ok("verify GAME").assert_contains("The game is over");
}

#[test]
fn two_games_from_the_same_command_have_different_keys() {
    let [first_game_secret, second_game_secret] = [(); 2].map(|()| {
        let referee_env = TestEnv::new_subprocess_mode();
        referee_env.run_ok("new GAME --rules free");
        referee_env.export_master_secret().derive_turn_secret(1).to_string()
    });
    assert_ne!(first_game_secret, second_game_secret);
}

#[test]
fn orders_are_read_from_standard_input() {
    let player_env = TestEnv::new_subprocess_mode();
    player_env.run_ok("new GAME --scenario shield-wall --seed x");
    player_env.write_file("orders", player_env.suggest_next_bot_orders().unwrap());
    let orders_file = std::fs::File::open(player_env.get_path("orders")).unwrap();
    let check_output =
        player_env.build_turnseal_command("check GAME -").stdin(orders_file).output().unwrap();
    CommandOutput::from(check_output).assert_exit_code(0).assert_contains("standard input");
}
