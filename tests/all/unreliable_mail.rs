//! Seeded games over mail that is delayed, lost, duplicated, crossed and reordered. Honest copies
//! always converge, and some seat always has a pending action.

use turnseal::Digest;
use turnseal::internals::dice::DiceStream;

use crate::support::{GAME_FILE_NAME, TestEnv};

const RANDOM_STEP_COUNT: usize = 36;

struct UnreliableMailNetwork {
    /// Each participant who has a copy of the game, with the sides that they control.
    member_envs_and_sides: Vec<(TestEnv, Vec<&'static str>)>,
    /// Undelivered messages, each with the index of its recipient.
    undelivered_mails: Vec<(usize, String)>,
    is_refereed_or_hosted: bool,
    rng: DiceStream,
}

impl UnreliableMailNetwork {
    fn pick_random_index(&mut self, choice_count: usize) -> usize {
        self.rng.roll_die(choice_count as u32) as usize - 1
    }

    /// Performs the pending action in the member's own copy, and returns whether there was one.
    fn run_pending_action(&mut self, member_index: usize) -> bool {
        let (env, controlled_sides) = &self.member_envs_and_sides[member_index];
        let (status_json, pending_actions) = (env.get_game_status(), env.list_pending_actions());
        assert!(
            status_json["over"] == true || !pending_actions.is_empty(),
            "nobody is told what to do"
        );
        let own_pending_action = pending_actions
            .iter()
            .map(|pending_action| pending_action.split_once(' ').unwrap())
            .find(|(seat_name, _)| controlled_sides.contains(seat_name));
        match own_pending_action {
            None => return false,
            Some((side, "join")) => drop(env.run_ok(&format!("join GAME --as {side}"))),
            Some((_, "reveal")) => panic!("`apply` left a reveal pending"),
            Some((side, _)) => {
                let mut suggested_orders_text = env.suggest_orders(side);
                if status_json["rules"] == "free"
                    && suggested_orders_text.contains("say:")
                    && self.rng.roll_die(2) == 1
                {
                    suggested_orders_text += "next: everyone\n";
                }
                if self.is_refereed_or_hosted && member_index > 0 {
                    self.undelivered_mails.push((0, suggested_orders_text))
                } else {
                    drop(env.apply_ok(&suggested_orders_text))
                }
            }
        }
        true
    }

    fn enqueue_mail_to_random_member(&mut self, sender_index: usize) {
        let (receiver_index, should_send_packet) = (
            self.pick_random_index(self.member_envs_and_sides.len()),
            self.pick_random_index(2) == 0,
        );
        let sender_env = &self.member_envs_and_sides[sender_index].0;
        let packet_text = Some(sender_env.run_turnseal("send GAME").stdout)
            .filter(|packet_text| should_send_packet && !packet_text.is_empty());
        self.undelivered_mails
            .push((receiver_index, packet_text.unwrap_or_else(|| sender_env.read_game_file())));
    }

    fn apply_mail_at_receiver(&mut self, (receiver_index, mail_body): (usize, String)) {
        let should_save_mail_as_game_file =
            self.pick_random_index(3) == 0 && mail_body.starts_with('{');
        let env = &self.member_envs_and_sides[receiver_index].0;
        let apply_output = if should_save_mail_as_game_file {
            env.write_file(GAME_FILE_NAME, mail_body).run_turnseal("apply GAME")
        } else {
            env.write_file("input", mail_body).run_turnseal("apply GAME input")
        };
        let benign_error_phrases =
            ["A packet was lost", "already", "stale", "nothing to give", "the game is over"];
        let error_message = apply_output.stderr.replace('\n', " ");
        assert!(
            apply_output.exit_code == Some(0)
                || (apply_output.exit_code == Some(1)
                    && benign_error_phrases
                        .iter()
                        .any(|error_phrase| error_message.contains(error_phrase))),
            "{error_message}"
        );
    }

    fn run_random_steps(&mut self) {
        for _ in 0..RANDOM_STEP_COUNT {
            let member_index = self.pick_random_index(self.member_envs_and_sides.len());
            self.run_pending_action(member_index);
            self.enqueue_mail_to_random_member(member_index);
            while !self.undelivered_mails.is_empty() && self.pick_random_index(4) > 0 {
                let mail_index = self.pick_random_index(self.undelivered_mails.len());
                match self.pick_random_index(6) {
                    0 => drop(self.undelivered_mails.remove(mail_index)),
                    1 => self.apply_mail_at_receiver(self.undelivered_mails[mail_index].clone()),
                    _ => {
                        let undelivered_mail = self.undelivered_mails.remove(mail_index);
                        self.apply_mail_at_receiver(undelivered_mail);
                    }
                }
            }
        }
    }

    /// Sends whole game files from member to member, and asserts that all copies become identical.
    fn synchronize_game_copies(&mut self) {
        let member_count = self.member_envs_and_sides.len();
        for sender_index in (0..3 * member_count).map(|step_index| step_index % member_count) {
            self.member_envs_and_sides[(sender_index + 1) % member_count]
                .0
                .apply_ok(&self.member_envs_and_sides[sender_index].0.read_game_file());
        }
        assert!(self.member_envs_and_sides.iter().all(
            |(env, _)| env.read_game_file() == self.member_envs_and_sides[0].0.read_game_file()
        ));
    }
}

fn assert_game_converges(cli_options: &str, sides_by_member: &[&[&'static str]]) {
    for seed in 0..2 {
        let member_envs_and_sides: Vec<_> = sides_by_member
            .iter()
            .map(|controlled_sides| (TestEnv::new(), controlled_sides.to_vec()))
            .collect();
        let game_kind = member_envs_and_sides[0]
            .0
            .run_ok(&format!("new GAME {cli_options} --format json"))
            .parse_json()["kind"]
            .clone();
        for (env, _) in &member_envs_and_sides[1..] {
            env.write_file(GAME_FILE_NAME, member_envs_and_sides[0].0.read_game_file());
        }
        let rng = DiceStream::new(Digest::from_text(&format!("{cli_options} {seed}")));
        let mut mail_network = UnreliableMailNetwork {
            member_envs_and_sides,
            undelivered_mails: Vec::new(),
            is_refereed_or_hosted: game_kind != "peer",
            rng,
        };
        mail_network.run_random_steps();
        mail_network.synchronize_game_copies();
        let reached_turn_number =
            mail_network.member_envs_and_sides[0].0.get_game_status()["turn"].as_u64().unwrap();
        while mail_network.member_envs_and_sides[0].0.get_game_status()["turn"]
            == reached_turn_number
            && mail_network.member_envs_and_sides[0].0.get_game_status()["over"] == false
        {
            mail_network.undelivered_mails.clear();
            assert!(
                (0..sides_by_member.len())
                    .any(|member_index| mail_network.run_pending_action(member_index)),
                "the game is stuck"
            );
            std::mem::take(&mut mail_network.undelivered_mails)
                .into_iter()
                .for_each(|undelivered_mail| mail_network.apply_mail_at_receiver(undelivered_mail));
            mail_network.synchronize_game_copies();
        }
        mail_network.member_envs_and_sides[1].0.run_ok("verify GAME");
    }
}

#[test]
fn two_peer_game_converges() {
    assert_game_converges("--rules no-brain --as red", &[&["red"], &["blue"]]);
}

#[test]
fn three_peer_sealed_game_converges() {
    assert_game_converges(
        "--rules free --set sides=a,b,c --set first=everyone --as a",
        &[&["a"], &["b"], &["c"]],
    );
}

#[test]
fn refereed_game_converges() {
    assert_game_converges("--rules free --set first=everyone", &[&[], &["red"], &["blue"]]);
}

#[test]
fn hosted_game_with_bot_converges() {
    assert_game_converges(
        "--rules free --set sides=a,b,c --as a --guest b --bot c",
        &[&["a"], &["b"]],
    );
}

#[test]
fn practice_game_converges() {
    assert_game_converges("--rules no-brain --seed x", &[&["red"], &["blue"]]);
}
