//! `verify --against`: an honest host is confirmed, and a cheating one never is.

mod cheats;
mod corrections;
mod first_come;
mod forums;
mod hidden_cards;
mod honest_hosts;
mod mails;
mod missed_turns;
mod move_files;
mod random_games;
mod resumptions;
mod saved_threads;

use serde_json::Value;

use crate::support::{CommandOutput, TestEnv, split_at_post_separators};

const CONFIRMED_EXIT_CODE: i32 = 0;
const CONTRADICTED_EXIT_CODE: i32 = 1;
const UNPROVEN_EXIT_CODE: i32 = 4;

const HOST_AUTHOR_NAME: &str = "host";
const REFEREED_FLAGS: &str = "--scenario shield-wall";
const PLAYING_HOST_FLAGS: &str = "--scenario shield-wall --as red --guest blue";
/// Turn 2 is sealed.
const SEALED_TURN_FLAGS: &str = "--rules free --set first=everyone";
const ADVANCE_ORDERS: &str = "turn: 2\nside: red\nluck: rain on the downs\nmoves: [c3-c4, d3-d4]\n";

/// Returns a message for turn 2 of a free game.
fn format_roll_orders(side: &str, luck_text: &str, dice_notation: &str) -> String {
    format!(
        "turn: 2\nside: {side}\nluck: {luck_text}\nrolls: [{{for: attack, dice: {dice_notation}}}]\n"
    )
}

#[derive(Clone, Debug)]
struct ThreadMessage {
    author: String,
    text: String,
    /// The index of the message that it replies to.
    parent_index: Option<usize>,
}

/// A host, and every message in its thread so far.
struct ThreadFixture {
    host_env: TestEnv,
    output_flags: &'static str,
    messages: Vec<ThreadMessage>,
}

impl ThreadFixture {
    /// Creates a game with `new_game_flags`, and plays until it waits for turn 2.
    fn new(new_game_flags: &str) -> Self {
        Self::start_with_output_flags(new_game_flags, "--format text")
    }

    fn start_with_output_flags(new_game_flags: &str, output_flags: &'static str) -> Self {
        let mut fixture = Self { host_env: TestEnv::new(), output_flags, messages: Vec::new() };
        fixture.run_and_post(&format!("new GAME {new_game_flags}"));
        while fixture.host_env.get_game_status()["turn"] == 0 {
            fixture.play_next_bot_message();
        }
        fixture
    }

    fn clone_fixture(&self) -> Self {
        Self { host_env: self.host_env.clone_env(), messages: self.messages.clone(), ..*self }
    }

    fn post_as_host(&mut self, message_text: String) {
        self.messages.push(ThreadMessage {
            author: HOST_AUTHOR_NAME.into(),
            text: message_text,
            parent_index: None,
        });
    }

    fn run_and_post(&mut self, command_line: &str) {
        let output = self.host_env.run_ok(&format!("{command_line} {}", self.output_flags));
        split_at_post_separators(&output.stdout)
            .into_iter()
            .for_each(|post_text| self.post_as_host(post_text));
    }

    /// Posts `message_text` as a reply to the host's last message.
    fn post_reply_to_host(&mut self, author: &str, message_text: String) {
        let parent_index =
            self.messages.iter().rposition(|message| message.author == HOST_AUTHOR_NAME);
        self.messages.push(ThreadMessage {
            author: author.into(),
            text: message_text,
            parent_index,
        });
    }

    /// Posts `orders_text` among other text, by the side that they name.
    fn post_orders(&mut self, orders_text: &str) {
        let side =
            orders_text.lines().find_map(|line| line.strip_prefix("side: ")).unwrap_or("red");
        self.post_reply_to_host(
            side,
            format!("Here are mine.\n\n{orders_text}\nPainting table: Saxons\nGood luck!\n"),
        );
    }

    fn apply_with_flags(&mut self, orders_text: &str, flags: &str) {
        self.host_env.write_file("input", orders_text);
        self.run_and_post(&format!("apply GAME input {flags}"));
    }

    fn apply_orders(&mut self, orders_text: &str) {
        self.apply_with_flags(orders_text, "");
    }

    fn post_and_apply(&mut self, orders_text: &str) {
        self.post_orders(orders_text);
        self.apply_orders(orders_text);
    }

    /// Only guests post their messages. The host's orders appear in its reports.
    fn play_next_bot_message(&mut self) {
        match self.host_env.suggest_next_bot_orders() {
            Some(orders_text) if orders_text.contains("\nluck: ") => {
                self.post_and_apply(&orders_text)
            }
            Some(orders_text) => self.apply_orders(&orders_text),
            None => {}
        }
    }

    /// Returns the thread as it is copied from a forum, which names no author in a known form.
    fn render_forum_text(&self) -> String {
        let format_post = |(message, post_number): (&ThreadMessage, u32)| {
            format!("Post {post_number}\nJoined in May\nPosts: 41\n\n{}\n", message.text)
        };
        self.messages.iter().zip(1..).map(format_post).collect()
    }

    /// Returns each message as an mbox entry. They arrive an hour apart. `get_date_hour` gives the
    /// hour that each one's `Date` claims, from its index.
    fn render_mails(
        &self,
        has_received_headers: bool,
        get_date_hour: impl Fn(usize) -> usize,
    ) -> Vec<String> {
        let format_time = |hours_since_start: usize| {
            format!(
                "{} Jan 2027 {:02}:00:00 +0000",
                1 + hours_since_start / 24,
                hours_since_start % 24
            )
        };
        let format_mail = |(message_index, ThreadMessage { author, text, parent_index }): (
            usize,
            &ThreadMessage,
        )| {
            // The lower `Received` header is the sender's, and so may be as false as its `Date`.
            let date_text = format_time(get_date_hour(message_index));
            let received_headers = has_received_headers.then(|| {
                format!(
                    "Received: from out.example.org by in.example.org; {}\nReceived: from home by out.example.org; {date_text}\n",
                    format_time(message_index)
                )
            });
            let reply_header = parent_index
                .map(|parent_index| format!("In-Reply-To: <{parent_index}@example.org>\n"));
            format!(
                "From - Mon Jan  4 12:00:00 2027\n{}From: {author}@example.org\nSubject: ford\nDate: {date_text}\n\
                 Message-ID: <{message_index}@example.org>\n{}\n{text}\n",
                received_headers.unwrap_or_default(),
                reply_header.unwrap_or_default()
            )
        };
        self.messages.iter().enumerate().map(format_mail).collect()
    }

    fn run_audit(&self, verify_arguments: &str) -> CommandOutput {
        self.host_env.run_turnseal(&format!("verify GAME --format json {verify_arguments}"))
    }

    /// Runs `verify` with `verify_arguments`, asserts its verdict, and returns the `against` object.
    #[track_caller]
    fn assert_verdict(&self, verify_arguments: &str, expected_exit_code: i32) -> ThreadAuditJson {
        let mut result_json =
            self.run_audit(verify_arguments).assert_exit_code(expected_exit_code).parse_json();
        let expected_verdict = match expected_exit_code {
            CONFIRMED_EXIT_CODE => "confirmed",
            CONTRADICTED_EXIT_CODE => "contradicted",
            _ => "unproven",
        };
        assert_eq!(result_json["verdict"], expected_verdict);
        assert_eq!(result_json["ok"], expected_exit_code == CONFIRMED_EXIT_CODE);
        ThreadAuditJson(result_json["against"].take())
    }

    #[track_caller]
    fn audit_text(&self, thread_text: &str, expected_exit_code: i32) -> ThreadAuditJson {
        self.host_env.write_file("thread.txt", thread_text);
        self.assert_verdict("--against thread.txt", expected_exit_code)
    }

    #[track_caller]
    fn audit_as_forum_text(&self, expected_exit_code: i32) -> ThreadAuditJson {
        self.audit_text(&self.render_forum_text(), expected_exit_code)
    }

    /// Audits the mails as their recipients saved them, with true dates.
    #[track_caller]
    fn audit_mailbox(&self, expected_exit_code: i32) -> ThreadAuditJson {
        self.audit_text(
            &self.render_mails(true, |message_index| message_index).concat(),
            expected_exit_code,
        )
    }

    /// Returns the dice that the open turn would have if the host applied `orders_text`.
    fn preview_dice(&self, orders_text: &str) -> Value {
        let preview_env = self.host_env.clone_env();
        preview_env.apply_ok(orders_text);
        preview_env.get_game_status()["turns"][0]["dice"].take()
    }
}

/// The `against` object of `verify --format json`.
struct ThreadAuditJson(Value);

impl ThreadAuditJson {
    /// Asserts the turn, kind and any verdict of each remark, such as `2 difference contradicted`.
    #[track_caller]
    fn assert_remarks_equal(self, expected_remarks: &[&str]) -> Self {
        let format_remark = |single_remark_json: &Value| {
            let kind_and_verdict = [&single_remark_json["kind"], &single_remark_json["verdict"]]
                .into_iter()
                .filter_map(Value::as_str);
            format!(
                "{} {}",
                single_remark_json["turn"],
                kind_and_verdict.collect::<Vec<_>>().join(" ")
            )
        };
        let formatted_audit_remarks: Vec<_> =
            self.0["remarks"].as_array().unwrap().iter().map(format_remark).collect();
        assert_eq!(formatted_audit_remarks, expected_remarks, "{:#}", self.0);
        self
    }

    #[track_caller]
    fn assert_remarks_contain(self, expected_phrase: &str) -> Self {
        assert!(
            self.0["remarks"].to_string().contains(expected_phrase),
            "`{expected_phrase}` is not in {:#}",
            self.0
        );
        self
    }

    /// Returns the verdict of each turn, from turn 0.
    fn list_turn_verdicts(&self) -> Vec<&str> {
        self.0["turns"]
            .as_array()
            .unwrap()
            .iter()
            .map(|turn_audit_json| turn_audit_json["verdict"].as_str().unwrap())
            .collect()
    }

    fn get_remark_hypothetical_dice(&self) -> &Value {
        &self.0["remarks"][0]["would_have"]["dice"]
    }
}
