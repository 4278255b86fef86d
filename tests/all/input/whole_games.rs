//! For each rule set, a whole game played from realistic messages equals the game played from
//! clean orders.

use super::build_mail;
use crate::support::{MESSAGE_STYLE_COUNT, TestEnv, format_in_mail_client_style};

#[test]
fn a_whole_game_of_each_rule_set_is_played_through_apply() {
    for scenario_name in ["shield-wall", "open-field", "village", "table"] {
        let (clean_input_env, styled_input_env) = (TestEnv::new(), TestEnv::new());
        let new_game_command = format!("new GAME --scenario {scenario_name} --seed x");
        clean_input_env.run_ok(&new_game_command);
        let (mut last_report_text, mut message_count) =
            (styled_input_env.run_ok(&new_game_command).stdout, 0);
        while let Some(mut orders_text) = clean_input_env.suggest_next_bot_orders() {
            // Only a concession ends free play.
            if scenario_name == "table" && message_count >= MESSAGE_STYLE_COUNT {
                orders_text += "concede: true\n";
            }
            clean_input_env.apply_ok(&orders_text);
            let message_in_mail_client_style =
                format_in_mail_client_style(message_count, &orders_text, &last_report_text);
            styled_input_env.write_file(
                "input",
                build_mail(
                    &format!("Content-Type: {}", message_in_mail_client_style.content_type),
                    message_in_mail_client_style.body,
                ),
            );
            last_report_text = styled_input_env.run_ok("apply GAME input").stdout;
            message_count += 1;
        }
        assert!(
            styled_input_env.read_game_file() == clean_input_env.read_game_file(),
            "{scenario_name}"
        );
        assert!(
            message_count >= MESSAGE_STYLE_COUNT,
            "{scenario_name} ended before every style was used"
        );
        assert_eq!(styled_input_env.get_game_status()["over"], true);
    }
}
