//! The mail judge, through Maildirs. `tests/servers` runs it against real servers.

mod configuration;
mod deadlines;
mod discord;
mod example_game;
mod failures;
mod fairness;
mod first_come;
mod format_compatibility;
mod hidden_cards;
mod intent;
mod move_files;
mod parsed_mail;
mod pictures;
mod play;
mod provider_quirks;
mod senders;
mod snapshots;

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use parsed_mail::{JUDGE_ADDRESS, PLAYERS_CONFIG_YAML, ParsedMail};

use crate::support::{CommandOutput, TestEnv, advance_clock_hours, environment};

const NO_BRAIN_GAME_FLAGS: &str = "--scenario shield-wall";
/// A scenario in which both sides order simultaneously, so orders are sealed.
const SEALED_ORDERS_GAME_FLAGS: &str = "--scenario distant.yaml";
/// Every shipped skirmish can end in its first round. These two figures need several rounds to
/// come within melee range.
const DISTANT_ARMIES_SCENARIO_YAML: &str = "rules: skirmish
options: {depth: 144}
armies: {red: {wat: {type: sergeant, at: [18, 2]}}, blue: {jehan: {type: sergeant, at: [18, 142]}}}
";

/// The reminder is due after 60 hours and, with the grace period of 12, the miss after 84.
fn add_deadline_flag(new_game_flags: &str) -> String {
    format!("{new_game_flags} --deadline 72h")
}

/// Advances the clock from a report to its reminder.
fn advance_clock_to_reminder() {
    advance_clock_hours(60);
}

/// Advances the clock from a reminder to the end of the grace period.
fn advance_clock_to_missed_turn() {
    advance_clock_hours(24);
}

/// A referee with a judge, and the game `ford`.
struct JudgeFixture {
    referee_env: TestEnv,
    delivered_mail_count: Cell<u32>,
}

impl JudgeFixture {
    fn new(new_game_flags: &str) -> Self {
        Self::with_referee_env(TestEnv::new(), new_game_flags)
    }

    fn with_referee_env(referee_env: TestEnv, new_game_flags: &str) -> Self {
        let fixture = Self { referee_env, delivered_mail_count: Cell::new(0) };
        fixture
            .referee_env
            .write_file("distant.yaml", DISTANT_ARMIES_SCENARIO_YAML)
            .run_ok(&format!("new GAME {new_game_flags}"));
        fixture.write_config(PLAYERS_CONFIG_YAML);
        fixture
    }

    /// Returns a fixture whose set-up turn is played, with Red's and Blue's reports.
    fn start_game_past_setup(new_game_flags: &str) -> (Self, [ParsedMail; 2]) {
        let fixture = Self::new(new_game_flags);
        fixture.poll_expecting_red_and_blue_mails().iter().for_each(|invitation_mail| {
            fixture.deliver_mail(&invitation_mail.build_bot_orders_reply())
        });
        let report_mails = fixture.poll_expecting_reports();
        (fixture, report_mails)
    }

    fn clone_fixture(&self) -> Self {
        Self {
            referee_env: self.referee_env.clone_env(),
            delivered_mail_count: self.delivered_mail_count.clone(),
        }
    }

    fn write_config(&self, extra_settings_yaml: &str) {
        let base_settings_yaml = "games: .\ninbox: {maildir: in}\noutbox: {maildir: out}";
        self.referee_env.write_file(
            "judge.yaml",
            format!("address: {JUDGE_ADDRESS}\n{base_settings_yaml}\n{extra_settings_yaml}"),
        );
    }

    fn deliver_mail(&self, raw_mail: &(impl AsRef<[u8]> + ?Sized)) {
        self.deliver_backdated_mail(raw_mail, Duration::ZERO);
    }

    /// Delivers `raw_mail` as if it had arrived `mail_age` ago.
    fn deliver_backdated_mail(&self, raw_mail: &(impl AsRef<[u8]> + ?Sized), mail_age: Duration) {
        fs::create_dir_all(self.referee_env.get_path("in/new")).unwrap();
        let mail_number = self.delivered_mail_count.replace(self.delivered_mail_count.get() + 1);
        let mail_path = format!("in/new/{mail_number:04}");
        self.referee_env.write_file(&mail_path, raw_mail).set_file_age(&mail_path, mail_age);
    }

    fn run_judge(&self) -> CommandOutput {
        self.referee_env.run_turnseal("judge judge.yaml --once")
    }

    fn list_files_in_directory(&self, relative_directory: &str) -> Vec<PathBuf> {
        let directory_entries =
            fs::read_dir(self.referee_env.get_path(relative_directory)).into_iter().flatten();
        let mut paths: Vec<_> =
            directory_entries.map(|directory_entry| directory_entry.unwrap().path()).collect();
        paths.retain(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
        paths.sort();
        paths
    }

    /// Removes and returns the mails in the outbox.
    fn drain_outbox(&self) -> Vec<ParsedMail> {
        let parse_and_delete_mail = |mail_file_path: PathBuf| {
            let mail = ParsedMail::parse(&fs::read(&mail_file_path).unwrap());
            fs::remove_file(mail_file_path).unwrap();
            mail
        };
        self.list_files_in_directory("out/new").into_iter().map(parse_and_delete_mail).collect()
    }

    /// Runs one poll, asserts that it succeeds, and returns the mails that it sent.
    #[track_caller]
    fn poll_and_collect_mail(&self) -> Vec<ParsedMail> {
        self.run_judge().assert_exit_code(0);
        self.drain_outbox()
    }

    #[track_caller]
    fn poll_expecting_no_mail(&self) {
        let sent_mails = self.poll_and_collect_mail();
        assert!(sent_mails.is_empty(), "{}", sent_mails[0].body_text);
    }

    #[track_caller]
    fn poll_expecting_one_mail(&self) -> ParsedMail {
        let [mail] = expect_mail_count(self.poll_and_collect_mail());
        mail
    }

    /// Runs one poll, which must send exactly one mail to Red and one to Blue, in that order.
    #[track_caller]
    fn poll_expecting_red_and_blue_mails(&self) -> [ParsedMail; 2] {
        expect_red_and_blue_mails(self.poll_and_collect_mail())
    }

    /// Like [`Self::poll_expecting_red_and_blue_mails`], but ignores receipts.
    #[track_caller]
    fn poll_expecting_reports(&self) -> [ParsedMail; 2] {
        expect_red_and_blue_mails(
            self.poll_and_collect_mail()
                .into_iter()
                .filter(|mail| mail.attached_game_text.is_some())
                .collect(),
        )
    }

    /// Delivers `raw_mail`, asserts that the game is unchanged, and returns the only answer.
    #[track_caller]
    fn deliver_expecting_reply_only(&self, raw_mail: &str) -> ParsedMail {
        let original_game_text = self.referee_env.read_game_file();
        self.deliver_mail(raw_mail);
        let answer_mail = self.poll_expecting_one_mail();
        assert!(self.referee_env.read_game_file() == original_game_text, "the game changed");
        answer_mail
    }

    #[track_caller]
    fn assert_mail_ignored(&self, raw_mail: &(impl AsRef<[u8]> + ?Sized)) {
        let original_game_text = self.referee_env.read_game_file();
        self.deliver_mail(raw_mail);
        self.poll_expecting_no_mail();
        assert!(self.referee_env.read_game_file() == original_game_text, "the game changed");
    }

    /// Makes the Maildir `maildir_name` (`in` or `out`) unavailable while `run_during_outage` runs.
    fn with_maildir_outage(&self, maildir_name: &str, run_during_outage: impl FnOnce()) {
        let (maildir_path, backup_path) =
            (self.referee_env.get_path(maildir_name), self.referee_env.get_path("away"));
        fs::rename(&maildir_path, &backup_path).unwrap();
        fs::write(&maildir_path, "").unwrap();
        run_during_outage();
        fs::remove_file(&maildir_path).unwrap();
        fs::rename(backup_path, maildir_path).unwrap();
    }

    fn list_state_files(&self) -> Vec<PathBuf> {
        let all_env_file_paths = self.referee_env.list_files().into_iter();
        all_env_file_paths
            .filter(|path| path.starts_with(self.referee_env.get_store_directory().join("judges")))
            .collect()
    }

    fn find_delivery_state_file(&self) -> PathBuf {
        let state_file_name =
            format!("{}.json", self.referee_env.get_game_status()["game_id"].as_str().unwrap());
        self.list_state_files().into_iter().find(|path| path.ends_with(&state_file_name)).unwrap()
    }

    fn get_closed_turn_count(&self) -> u64 {
        self.referee_env.get_game_status()["turn"].as_u64().unwrap()
    }
}

#[track_caller]
fn expect_mail_count<const N: usize>(mails: Vec<ParsedMail>) -> [ParsedMail; N] {
    let mail_summaries: Vec<_> = mails
        .iter()
        .map(|mail| format!("To {}:\n{}", mail.recipient_address, mail.body_text))
        .collect();
    assert_eq!(mails.len(), N, "{}", mail_summaries.concat());
    mails.try_into().unwrap()
}

#[track_caller]
fn expect_red_and_blue_mails(mut mails: Vec<ParsedMail>) -> [ParsedMail; 2] {
    mails.sort_by_key(|mail| mail.get_recipient_side_name() != "Red");
    let red_and_blue_mails = expect_mail_count(mails);
    assert_eq!(
        red_and_blue_mails.each_ref().map(ParsedMail::get_recipient_side_name),
        ["Red", "Blue"]
    );
    red_and_blue_mails
}

/// Returns `raw_mail` without the header `header_name`.
fn remove_mail_header(header_name: &str, raw_mail: &str) -> String {
    let header_line_to_remove =
        raw_mail.lines().find(|header_line| header_line.starts_with(header_name)).unwrap();
    raw_mail.replacen(&format!("{header_line_to_remove}\n"), "", 1)
}

/// Builds a delivery status notification (RFC 3464) for `original_mail`, which failed or was delayed.
fn build_delivery_status_notification(original_mail: &ParsedMail, delivery_action: &str) -> String {
    format!(
        "Return-Path: <>\nFrom: MAILER-DAEMON@example.org\nTo: {JUDGE_ADDRESS}\nSubject: Undelivered Mail\n\
         Message-ID: <{delivery_action}@example.org>\n\
         Content-Type: multipart/report; report-type=delivery-status; boundary=cut\n\n\
         --cut\n\nIt did not arrive.\n--cut\nContent-Type: message/delivery-status\n\n\
         Reporting-MTA: dns; example.org\n\nFinal-Recipient: rfc822; {}\nAction: {delivery_action}\nStatus: 5.1.1\n\
         --cut\nContent-Type: text/rfc822-headers\n\n{}\n--cut--\n",
        original_mail.recipient_address,
        original_mail.raw_text.split("\n\n").next().unwrap()
    )
}
