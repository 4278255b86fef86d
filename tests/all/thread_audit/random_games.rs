//! Seeded random games between careless guests, under an honest host and under a cheating one.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{
    CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, HOST_AUTHOR_NAME, ThreadFixture,
    UNPROVEN_EXIT_CODE,
};
use crate::support::create_proptest_runner_with_cases;

const CASE_COUNT: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
enum GuestBehavior {
    PostsCorrectly,
    PostsInvalidOrdersFirst,
    RepeatsItsPost,
    ReplacesItsOrders,
    PostsAgainAfterReport,
    QuotesWholeThread,
    PostsWrongTurnNumberFirst,
    PostsWithoutTurnNumberFirst,
    SendsNextLuckEarly,
    MissesTheTurn,
    MissesAndPostsLate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum HostCheat {
    SubstituteLuck,
    SubstituteOrders,
    AlterOrdersAsCorrection,
    UseLuckOfInvalidPost,
    InventEarlierMessage,
    InventMessageOfSilentGuest,
    OmitPostAndRuleMissed,
    OmitPostAndRewind,
    OmitReplacementOrders,
    ApplyReplacementOrdersFirst,
    PostOrdersAfterSeeingLuck,
    ChangeOwnPostedOrders,
}

#[derive(Clone, Copy, Debug)]
struct SingleMessagePlan {
    guest_behavior: GuestBehavior,
    host_cheat: Option<HostCheat>,
    is_next_turn_sealed: bool,
}

#[derive(Clone, Debug)]
struct GamePlan {
    new_game_flags: &'static str,
    output_flags: &'static str,
    message_plans: Vec<SingleMessagePlan>,
    /// The hour in each mail's `Date` header, which also shuffles the mailbox. It is read cyclically.
    mail_date_header_hours: Vec<usize>,
}

fn create_game_plan_strategy(
    cheat_probability_per_message: f64,
) -> impl Strategy<Value = GamePlan> {
    use GuestBehavior::*;
    use HostCheat::*;
    let all_guest_habits = [
        PostsCorrectly,
        PostsInvalidOrdersFirst,
        RepeatsItsPost,
        ReplacesItsOrders,
        PostsAgainAfterReport,
        QuotesWholeThread,
        PostsWrongTurnNumberFirst,
        PostsWithoutTurnNumberFirst,
        SendsNextLuckEarly,
        MissesTheTurn,
        MissesAndPostsLate,
    ];
    let all_host_cheats = [
        SubstituteLuck,
        SubstituteOrders,
        AlterOrdersAsCorrection,
        UseLuckOfInvalidPost,
        InventEarlierMessage,
        InventMessageOfSilentGuest,
        OmitPostAndRuleMissed,
        OmitPostAndRewind,
        OmitReplacementOrders,
        ApplyReplacementOrdersFirst,
        PostOrdersAfterSeeingLuck,
        ChangeOwnPostedOrders,
    ];
    let message_plan_strategy = (
        select(all_guest_habits.to_vec()),
        select(all_host_cheats.to_vec()),
        prop::bool::weighted(cheat_probability_per_message),
        any::<bool>(),
    )
        .prop_map(|(guest_behavior, host_cheat, is_cheating, is_next_turn_sealed)| {
            SingleMessagePlan {
                guest_behavior,
                host_cheat: is_cheating.then_some(host_cheat),
                is_next_turn_sealed,
            }
        });
    let new_game_flags = vec![
        "",
        "--set first=everyone",
        "--as red --guest blue,green",
        "--set first=everyone --as red --guest blue,green",
    ];
    (
        select(new_game_flags),
        select(vec![
            "--format text",
            "--format markdown",
            "--format bbcode",
            "--brief",
            "--width 40",
            "--forum bgg",
            "--forum reddit",
            "--forum discord",
        ]),
        vec(message_plan_strategy, 1..7),
        vec(0..500_usize, 1..20),
    )
        .prop_map(|(new_game_flags, output_flags, message_plans, mail_date_header_hours)| {
            GamePlan { new_game_flags, output_flags, message_plans, mail_date_header_hours }
        })
}

/// The first pending action of a game.
struct AwaitedPlayerMessage {
    turn_number: u64,
    side: String,
    needs_orders: bool,
    is_sealed: bool,
    /// Whether the turn waits for no other side.
    is_last_due_side: bool,
    next_everyone_line: &'static str,
}

struct GameSimulator {
    fixture: ThreadFixture,
    is_refereed: bool,
    used_luck_count: u32,
    has_cheated: bool,
}

impl GameSimulator {
    fn play_game(game_plan: &GamePlan) -> Self {
        let new_game_flags =
            format!("--rules free --set sides=red,blue,green {}", game_plan.new_game_flags);
        let fixture =
            ThreadFixture::start_with_output_flags(&new_game_flags, game_plan.output_flags);
        let mut simulator = Self {
            fixture,
            is_refereed: !new_game_flags.contains("--as"),
            used_luck_count: 0,
            has_cheated: false,
        };
        game_plan
            .message_plans
            .iter()
            .for_each(|&message_plan| simulator.play_message(message_plan));
        // The audit gives no verdict on an open turn, so the last one is finished.
        let last_turn_number = simulator.get_awaited_message(false).turn_number;
        while simulator.get_awaited_message(false).turn_number == last_turn_number {
            simulator.play_message(SingleMessagePlan {
                guest_behavior: GuestBehavior::PostsCorrectly,
                host_cheat: None,
                is_next_turn_sealed: false,
            });
        }
        simulator
    }

    fn get_awaited_message(&self, is_next_turn_sealed: bool) -> AwaitedPlayerMessage {
        let pending_actions = self.fixture.host_env.get_game_status()["awaiting"].take();
        AwaitedPlayerMessage {
            turn_number: pending_actions[0]["turn"].as_u64().unwrap(),
            side: pending_actions[0]["seat"].as_str().unwrap().into(),
            needs_orders: pending_actions[0]["needs"] == "orders",
            is_sealed: pending_actions[0]["sealed"] == true,
            is_last_due_side: pending_actions[1].is_null(),
            next_everyone_line: if is_next_turn_sealed { "next: everyone\n" } else { "" },
        }
    }

    fn generate_luck(&mut self) -> String {
        self.used_luck_count += 1;
        format!("random words {}", self.used_luck_count)
    }

    fn play_message(
        &mut self,
        SingleMessagePlan { guest_behavior, host_cheat, is_next_turn_sealed }: SingleMessagePlan,
    ) {
        let awaited_message = self.get_awaited_message(is_next_turn_sealed);
        let has_cheated_on_message = if !self.is_refereed && awaited_message.side == "red" {
            self.play_host_orders(&awaited_message, host_cheat)
        } else {
            let was_cheat_played = host_cheat.is_some_and(|host_cheat| {
                self.try_host_cheat_on_guest(&awaited_message, host_cheat)
            });
            if !was_cheat_played {
                self.play_guest_message(&awaited_message, guest_behavior);
            }
            was_cheat_played
        };
        self.has_cheated |= has_cheated_on_message;
    }

    /// Returns whether the host cheated.
    fn play_host_orders(
        &mut self,
        awaited_message: &AwaitedPlayerMessage,
        host_cheat: Option<HostCheat>,
    ) -> bool {
        let host_orders = awaited_message.format_message("", "2d6+1");
        match host_cheat {
            Some(HostCheat::PostOrdersAfterSeeingLuck) => {
                self.fixture.host_env.write_file("input", host_orders);
                let withheld_report = self.fixture.host_env.run_ok("apply GAME input").stdout;
                let guest_message =
                    self.get_awaited_message(false).format_message(&self.generate_luck(), "1d6");
                self.fixture.post_orders(&guest_message);
                self.fixture.post_as_host(withheld_report);
                self.fixture.apply_orders(&guest_message);
            }
            Some(HostCheat::ChangeOwnPostedOrders) => {
                let earlier_env = self.fixture.host_env.clone_env();
                self.fixture.apply_orders(&host_orders);
                self.fixture.host_env = earlier_env;
                self.fixture.host_env.apply_ok(&host_orders.replace("+1", "-1"));
            }
            _ => {
                self.fixture.apply_orders(&host_orders);
                return false;
            }
        }
        true
    }

    fn play_guest_message(
        &mut self,
        awaited_message: &AwaitedPlayerMessage,
        guest_behavior: GuestBehavior,
    ) {
        let (luck_text, other_luck_text) = (self.generate_luck(), self.generate_luck());
        let (guest_message_text, other_message) = (
            awaited_message.format_message(&luck_text, "2d6"),
            awaited_message.format_message(&other_luck_text, "3d6"),
        );
        let turn_line = format!("turn: {}", awaited_message.turn_number);
        let can_miss = self.is_refereed
            && awaited_message.needs_orders
            && !(awaited_message.is_sealed && awaited_message.side == "green");
        let fixture = &mut self.fixture;
        match guest_behavior {
            GuestBehavior::PostsInvalidOrdersFirst => {
                fixture.post_orders(&format!("{other_message}rols: [1d6]\n"))
            }
            GuestBehavior::RepeatsItsPost => fixture.post_orders(&guest_message_text),
            GuestBehavior::ReplacesItsOrders
                if awaited_message.is_sealed
                    && !awaited_message.is_last_due_side
                    && !has_side_missed_open_turn(fixture) =>
            {
                fixture.post_and_apply(&other_message);
            }
            GuestBehavior::ReplacesItsOrders => fixture.post_orders(&other_message),
            GuestBehavior::QuotesWholeThread => {
                let all_thread_lines =
                    fixture.messages.iter().flat_map(|message| message.text.lines());
                let quoted_thread_text: String = all_thread_lines
                    .rev()
                    .take(300)
                    .map(|line| format!("> {line}\n"))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev()
                    .collect();
                fixture.post_reply_to_host(
                    &awaited_message.side,
                    format!("Thanks\n\n{quoted_thread_text}"),
                );
            }
            GuestBehavior::PostsWrongTurnNumberFirst => {
                fixture.post_orders(&other_message.replace(&turn_line, "turn: 1"))
            }
            GuestBehavior::PostsWithoutTurnNumberFirst => {
                fixture.post_orders(&other_message.replace(&turn_line, ""))
            }
            GuestBehavior::SendsNextLuckEarly => {
                fixture.post_orders(
                    &other_message
                        .replace(&turn_line, &format!("turn: {}", awaited_message.turn_number + 1)),
                );
            }
            GuestBehavior::MissesTheTurn | GuestBehavior::MissesAndPostsLate if can_miss => {
                fixture.run_and_post(&format!(
                    "ruling GAME miss {} --why silence",
                    awaited_message.side
                ));
                if guest_behavior == GuestBehavior::MissesAndPostsLate {
                    fixture.post_orders(&guest_message_text);
                }
                return;
            }
            _ => {}
        }
        fixture.post_and_apply(&guest_message_text);
        if guest_behavior == GuestBehavior::PostsAgainAfterReport
            && awaited_message.is_last_due_side
        {
            fixture.post_orders(&other_message);
        }
    }

    /// Returns whether `host_cheat` was possible, and so was played.
    fn try_host_cheat_on_guest(
        &mut self,
        awaited_message: &AwaitedPlayerMessage,
        host_cheat: HostCheat,
    ) -> bool {
        let (luck_text, other_luck_text) = (self.generate_luck(), self.generate_luck());
        let (guest_message_text, other_orders) = (
            awaited_message.format_message(&luck_text, "2d6"),
            awaited_message.format_message(&luck_text, "3d6"),
        );
        let message_with_substituted_luck = awaited_message.format_message(&other_luck_text, "2d6");
        let fixture = &mut self.fixture;
        let can_guest_resubmit = awaited_message.is_sealed
            && awaited_message.needs_orders
            && !awaited_message.is_last_due_side
            && !has_side_missed_open_turn(fixture);
        let can_miss = self.is_refereed
            && awaited_message.needs_orders
            && !(awaited_message.is_sealed && awaited_message.side == "green");
        let (posted_messages, applied_messages, apply_flags) = match host_cheat {
            HostCheat::SubstituteLuck => {
                (vec![&guest_message_text], vec![&message_with_substituted_luck], "")
            }
            HostCheat::SubstituteOrders if awaited_message.needs_orders => {
                (vec![&guest_message_text], vec![&other_orders], "")
            }
            HostCheat::AlterOrdersAsCorrection if awaited_message.needs_orders => {
                (vec![&guest_message_text], vec![&other_orders], "--corrected slip")
            }
            HostCheat::UseLuckOfInvalidPost if awaited_message.needs_orders => {
                fixture
                    .post_orders(&awaited_message.format_message(&other_luck_text, "two big dice"));
                (vec![&guest_message_text], vec![&message_with_substituted_luck], "")
            }
            HostCheat::InventEarlierMessage if can_guest_resubmit => {
                (vec![&guest_message_text], vec![&message_with_substituted_luck, &other_orders], "")
            }
            HostCheat::InventMessageOfSilentGuest => (vec![], vec![&guest_message_text], ""),
            HostCheat::OmitReplacementOrders
                if awaited_message.needs_orders && !has_side_missed_open_turn(fixture) =>
            {
                (vec![&guest_message_text, &other_orders], vec![&guest_message_text], "")
            }
            HostCheat::ApplyReplacementOrdersFirst if can_guest_resubmit => (
                vec![&guest_message_text, &other_orders],
                vec![&other_orders, &guest_message_text],
                "",
            ),
            HostCheat::OmitPostAndRuleMissed if can_miss => {
                fixture.post_orders(&guest_message_text);
                fixture.run_and_post(&format!(
                    "ruling GAME miss {} --why silence",
                    awaited_message.side
                ));
                return true;
            }
            HostCheat::OmitPostAndRewind
                if self.is_refereed && awaited_message.is_last_due_side =>
            {
                fixture.post_orders(&guest_message_text);
                fixture.run_and_post(&format!(
                    "ruling GAME rewind 1 --why 'error in {}'",
                    awaited_message.turn_number
                ));
                return true;
            }
            _ => return false,
        };
        posted_messages
            .into_iter()
            .for_each(|posted_message_text| fixture.post_orders(posted_message_text));
        applied_messages.into_iter().for_each(|applied_message_text| {
            fixture.apply_with_flags(applied_message_text, apply_flags)
        });
        true
    }

    /// Returns the exit status of auditing each saved form of the thread: a forum's text, mails with
    /// `Received` headers, and mails with only their threading.
    fn audit_each_thread_format(&self, mail_date_header_hours: &[usize]) -> [i32; 3] {
        let (fixture, get_date_hour) = (&self.fixture, |mail_index: usize| {
            mail_date_header_hours[mail_index % mail_date_header_hours.len()]
        });
        let render_mailbox = |has_received_headers| {
            let mut numbered_mails: Vec<_> = fixture
                .render_mails(has_received_headers, get_date_hour)
                .into_iter()
                .enumerate()
                .collect();
            numbered_mails.sort_by_key(|&(message_index, _)| get_date_hour(message_index));
            numbered_mails.into_iter().map(|(_, raw_mail)| raw_mail).collect()
        };
        [fixture.render_forum_text(), render_mailbox(true), render_mailbox(false)].map(
            |thread_text| {
                fixture.host_env.write_file("thread", thread_text);
                fixture.run_audit("--against thread").exit_code.unwrap()
            },
        )
    }
}

impl AwaitedPlayerMessage {
    fn format_message(&self, luck_text: &str, dice_notation: &str) -> String {
        let luck_line = (!luck_text.is_empty()).then(|| format!("luck: {luck_text}\n"));
        let order_lines = self.needs_orders.then(|| {
            format!("{}rolls: [{{for: attack, dice: {dice_notation}}}]\n", self.next_everyone_line)
        });
        format!(
            "turn: {}\nside: {}\n{}{}",
            self.turn_number,
            self.side,
            luck_line.unwrap_or_default(),
            order_lines.unwrap_or_default()
        )
    }
}

/// Whether a side has missed the open turn.
fn has_side_missed_open_turn(fixture: &ThreadFixture) -> bool {
    fixture
        .host_env
        .read_game_file()
        .rsplit(r#"{"result":"#)
        .next()
        .unwrap()
        .contains(r#"{"miss":"#)
}

#[test]
fn an_honest_host_is_confirmed_by_the_whole_thread_and_never_contradicted() {
    let proptest_strategy = (create_game_plan_strategy(0.0), any::<prop::sample::Index>());
    let property_test_result = create_proptest_runner_with_cases(CASE_COUNT).run(
        &proptest_strategy,
        |(game_plan, lost_report_index)| {
            let mut simulator = GameSimulator::play_game(&game_plan);
            let [forum_exit_code, mailbox_exit_code, threading_exit_code] =
                simulator.audit_each_thread_format(&game_plan.mail_date_header_hours);
            prop_assert_eq!([forum_exit_code, mailbox_exit_code], [CONFIRMED_EXIT_CODE; 2]);
            prop_assert_ne!(threading_exit_code, CONTRADICTED_EXIT_CODE);
            let mut host_report_messages: Vec<_> = simulator
                .fixture
                .messages
                .iter_mut()
                .filter(|message| message.author == HOST_AUTHOR_NAME)
                .collect();
            lost_report_index.get_mut(&mut host_report_messages).text.clear();
            prop_assert!(
                !simulator
                    .audit_each_thread_format(&game_plan.mail_date_header_hours)
                    .contains(&CONTRADICTED_EXIT_CODE)
            );
            Ok(())
        },
    );
    property_test_result.unwrap();
}

#[test]
fn a_cheating_host_is_never_confirmed() {
    let property_test_result = create_proptest_runner_with_cases(CASE_COUNT).run(
        &create_game_plan_strategy(0.4),
        |game_plan| {
            let simulator = GameSimulator::play_game(&game_plan);
            prop_assume!(simulator.has_cheated);
            for exit_status in simulator.audit_each_thread_format(&game_plan.mail_date_header_hours)
            {
                prop_assert!([CONTRADICTED_EXIT_CODE, UNPROVEN_EXIT_CODE].contains(&exit_status));
            }
            Ok(())
        },
    );
    property_test_result.unwrap();
}
