//! Parses the judge's mail as a mail client does, and simulates a player who has only that mail.

use std::cell::Cell;

use mail_parser::MessageParser;
use turnseal::internals::report::render_order_form;
use turnseal::{Bot, Game, Log};

use super::environment::{SimulatedClock, create_environment};

pub const JUDGE_ADDRESS: &str = "judge@example.org";
pub const PLAYERS_CONFIG_YAML: &str =
    "players:\n  ford: {red: red@example.org, blue: blue@example.org}\n";

#[derive(Clone, Debug)]
pub struct ParsedMail {
    pub recipient_address: String,
    pub subject: String,
    pub message_id: String,
    pub referenced_message_ids: Vec<String>,
    pub body_text: String,
    pub attached_game_text: Option<String>,
    pub attached_png: Option<Vec<u8>>,
    pub raw_text: String,
    /// All MIME parts, decoded and concatenated.
    pub concatenated_decoded_parts: String,
}

fn allocate_serial_number() -> u32 {
    thread_local!(static COUNT: Cell<u32> = const { Cell::new(0) });
    COUNT.replace(COUNT.get() + 1)
}

pub fn generate_luck_line() -> String {
    format!("luck: rain on the hill {}\n", allocate_serial_number())
}

/// Returns the simple bot's orders for `side_name`, with any luck that they need.
pub fn generate_bot_orders(game: &Game, side_name: &str) -> String {
    let side = game.find_side(&side_name.parse().unwrap()).unwrap();
    let simulated_clock_and_rng =
        create_environment(&SimulatedClock::new(), allocate_serial_number().into());
    render_order_form(game, side, Some(Bot::Simple), &simulated_clock_and_rng)
        .unwrap()
        .replace("luck:\n", &generate_luck_line())
}

impl ParsedMail {
    pub fn parse(raw_mail: &[u8]) -> Self {
        let mime_message = MessageParser::new().parse(raw_mail).unwrap();
        let decode_utf8 = |utf8_bytes: &[u8]| String::from_utf8_lossy(utf8_bytes).into_owned();
        let find_attachment_by_extension = |file_extension| {
            mime_message.parts().find(|mime_part| {
                mime_part
                    .attachment_name()
                    .is_some_and(|attachment_name| attachment_name.ends_with(file_extension))
            })
        };
        let recipients: Vec<_> = mime_message.to().unwrap().mailboxes().collect();
        let [recipient] = &recipients[..] else { panic!("expected one recipient") };
        let references_header = mime_message.references();
        Self {
            recipient_address: recipient.address().unwrap().into(),
            subject: mime_message.subject().unwrap().into(),
            message_id: mime_message.message_id().unwrap().into(),
            referenced_message_ids: references_header
                .iter()
                .flat_map(|message_ids| message_ids.iter())
                .map(String::from)
                .collect(),
            body_text: mime_message.body_text(0).unwrap().replace('\r', ""),
            attached_game_text: find_attachment_by_extension(".turnseal")
                .map(|mime_part| decode_utf8(&mime_part.decoded())),
            attached_png: find_attachment_by_extension(".png")
                .map(|mime_part| mime_part.decoded().into()),
            raw_text: decode_utf8(raw_mail),
            concatenated_decoded_parts: mime_message
                .parts()
                .map(|mime_part| decode_utf8(&mime_part.decoded()))
                .collect(),
        }
    }

    pub fn get_recipient_side_name(&self) -> &str {
        self.subject.rsplit(' ').nth(1).unwrap()
    }

    pub fn get_seat_token(&self) -> &str {
        self.subject.rsplit_once('[').unwrap().1.trim_end_matches(']')
    }

    pub fn contains(&self, phrase: &str) -> bool {
        self.body_text.split_whitespace().collect::<Vec<_>>().join(" ").contains(phrase)
    }

    #[track_caller]
    pub fn assert_contains(&self, phrase: &str) -> &Self {
        assert!(self.contains(phrase), "`{phrase}` is not in:\n{}", self.body_text);
        self
    }

    pub fn is_answer_required(&self) -> bool {
        self.contains("due for turn")
    }

    /// Builds a reply as mail clients do, with this mail quoted below `body`.
    pub fn build_reply(&self, body: &str) -> String {
        let quoted_original_text: String =
            self.body_text.lines().map(|line| format!("> {line}\n")).collect();
        self.build_unquoted_reply(
            "text/plain; charset=utf-8",
            &format!("{body}\n\nOn 4 January, {JUDGE_ADDRESS} wrote:\n{quoted_original_text}"),
        )
    }

    /// Builds a reply in this mail's thread, with only `body`.
    pub fn build_unquoted_reply(&self, content_type: &str, body: &str) -> String {
        let referenced_message_ids = self
            .referenced_message_ids
            .iter()
            .chain([&self.message_id])
            .map(|message_id| format!(" <{message_id}>"));
        format!(
            "From: {}\nTo: {JUDGE_ADDRESS}\nSubject: Re: {}\nMessage-ID: <{}@example.org>\n\
             In-Reply-To: <{}>\nReferences:{}\nContent-Type: {content_type}\n\n{body}",
            self.recipient_address,
            self.subject,
            allocate_serial_number(),
            self.message_id,
            referenced_message_ids.collect::<String>(),
        )
    }

    pub fn open_attached_game(&self) -> Game {
        Game::open(
            Log::parse(self.attached_game_text.clone().unwrap()).unwrap(),
            "attached.turnseal",
        )
        .unwrap()
    }

    pub fn generate_bot_orders(&self) -> String {
        generate_bot_orders(&self.open_attached_game(), self.get_recipient_side_name())
    }

    pub fn build_bot_orders_reply(&self) -> String {
        self.build_reply(&self.generate_bot_orders())
    }
}

/// Answers every report until the game is over, and returns the final game file. `exchange_mail`
/// delivers mails, runs the judge, and returns what the players then receive.
pub fn play_game_by_mail(mut exchange_mail: impl FnMut(Vec<String>) -> Vec<ParsedMail>) -> String {
    let mut received_mails = exchange_mail(Vec::new());
    for closed_turn_count in 0.. {
        received_mails.retain(|mail| mail.attached_game_text.is_some());
        let [first_report, second_report] = &received_mails[..] else {
            panic!("after turn {closed_turn_count}: {received_mails:?}")
        };
        assert_ne!(first_report.recipient_address, second_report.recipient_address);
        assert_eq!(first_report.attached_game_text, second_report.attached_game_text);
        assert_eq!(first_report.open_attached_game().log().closed(), closed_turn_count);
        assert!(
            closed_turn_count == 0
                || first_report.attached_png.as_ref().unwrap().starts_with(b"\x89PNG")
        );
        assert!(first_report.attached_png == second_report.attached_png);
        if first_report.open_attached_game().is_over() {
            assert!(
                closed_turn_count > 1,
                "a rout can end a battle in the first turn after its set-up"
            );
            break;
        }
        received_mails = exchange_mail(
            received_mails
                .iter()
                .filter(|mail| mail.is_answer_required())
                .map(ParsedMail::build_bot_orders_reply)
                .collect(),
        );
    }
    received_mails[0].assert_contains("The game is over").attached_game_text.clone().unwrap()
}
