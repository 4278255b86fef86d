//! How to play, for the invitation and the `help` command.
//!
//! Text follows each `submit` value and each command, so that no copy of it parses as one.

use crate::document::Document;
use crate::judge::channel::ChannelKind;

pub const CONCEDE_INSTRUCTIONS: &str =
    "To concede, add the line `concede: true` to your next orders.";
const ORDER_PAGE_NOTE: &str = "In a wargame you can also open the attached orders page in a browser, tap out your orders on \
    the board, and paste the text that it gives you.";
const MOVE_FILE_NOTE: &str = "In free play, attach any move file, such as a VASSAL log, to the message with your orders. \
    The other players get it with the turn's report.";
const ORDER_CHANGE_DISCLOSURE_NOTE: &str = "If you send luck and then change your orders, the report says so. To see only the odds, leave \
    the luck out.";

pub fn render_help(channel_kind: ChannelKind) -> Document {
    match channel_kind {
        ChannelKind::Mail => render_mail_help(),
        ChannelKind::Discord => render_discord_help(),
    }
}

fn render_mail_help() -> Document {
    let mut document = Document::default();
    document.add_text(
        "To play, reply to the latest report. Copy its form to the top of your reply, and fill it \
         in. The judge does not read quoted lines. If your orders have a mistake, only you are told.",
    );
    document.add_text(ORDER_PAGE_NOTE);
    document.add_text(MOVE_FILE_NOTE);
    let submit_lines = [
        "With `submit: yes` they are played at once. You cannot take them back.",
        "With `submit: no` the judge shows you the orders and their odds, and holds them.",
        "If it is blank, they are played only if your mail has no other text, not even a signature. Otherwise they are held.",
        "A reply with just `submit: yes` plays the held orders, with their luck.",
        ORDER_CHANGE_DISCLOSURE_NOTE,
    ];
    document.add_list(
        "The form's `submit` line says what happens to your orders:",
        submit_lines.map(Into::into).into(),
    );
    let command_lines = [
        "`report`, to get the latest report and form.",
        "`help`, to get these instructions.",
        "`new token`, if somebody else has seen the subject of these mails.",
    ];
    document.add_list(
        "You can also write one of these on its own line:",
        command_lines.map(Into::into).into(),
    );
    document.add_text(CONCEDE_INSTRUCTIONS);
    document.add_text(
        "The subject contains your private token. Do not forward these mails. If you copy a reply \
         to somebody else, you get a new token. If you write from another address, you must \
         confirm that address once. You can share the text, the picture and the game file.",
    );
    document
}

fn render_discord_help() -> Document {
    let mut document = Document::default();
    let help_lines = [
        "Copy the form from the latest report, fill it in, and post it in a code block: put three backticks above and below it.",
        ORDER_PAGE_NOTE,
        MOVE_FILE_NOTE,
        "Orders in a code block are played at once. You cannot take them back, and an edit changes nothing.",
        "When all sides give orders at the same time, send yours to me by direct message.",
        "Add the line `submit: no` to see the odds first. Then send just `submit: yes` to play those orders.",
        ORDER_CHANGE_DISCLOSURE_NOTE,
        CONCEDE_INSTRUCTIONS,
        "Mention me and then write `report` or `help`, or send me that word by direct message.",
    ];
    document.add_list("How to play:", help_lines.map(Into::into).into());
    document
}
