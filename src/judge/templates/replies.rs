//! The judge's answers to a player's message.
//!
//! The thread audit recognizes a hold notice by the phrase "reply with just `submit: yes`".

use crate::document::{Document, DocumentBlock, capitalize, format_count, to_single_line};
use crate::game::{Error, Game};
use crate::input::PlayerConfirmationQuery;
use crate::judge::alias::AliasConfirmationCode;
use crate::judge::channel::ChannelKind;
use crate::report::{
    describe_ignored_files, describe_lines_read_as_orders, describe_pending_actions,
    describe_replaced_orders, render_parsed_orders,
};
use crate::session::{HoldReason, SubmissionReceipt};

pub const ORDERS_STILL_HELD_NOTICE: &str = "Your last orders are still held. They have not been played. Reply with \
    just `submit: yes` to play them, or send all your orders again.";

pub const HELD_ORDERS_DROPPED_NOTICE: &str =
    "Your held orders are dropped, because this message replaces them.";

pub const ALIAS_MAIL_STILL_HELD_NOTICE: &str = "A mail from another address is held, and has not been played. If you \
    wrote it, send the `confirm` line from the judge's earlier mail.";

pub const FILE_NOT_IN_HELD_ORDERS_NOTICE: &str = "Your reply has a file that the held orders do not have. To add \
    a move file, send all your orders again with that file.";

fn render_error_block(error: &Error) -> DocumentBlock {
    match error {
        Error::InvalidInput(_) => DocumentBlock::Code(error.to_string()),
        _ => DocumentBlock::Paragraph(capitalize(&format!("{error}."))),
    }
}

fn create_paragraph_document(paragraph_text: impl Into<String>) -> Document {
    Document { blocks: vec![DocumentBlock::Paragraph(paragraph_text.into())] }
}

pub fn render_rejection(
    game: &Game,
    rejection_error: &Error,
    channel_kind: ChannelKind,
) -> Document {
    let (introduction_text, retry_instructions) = match channel_kind {
        ChannelKind::Mail => (
            "Nothing in your mail was played. No other player has seen it.",
            "To try again, reply with all your orders, above any quoted text. To get the form, reply \
             with the word `report`. For instructions, reply with the word `help`.",
        ),
        ChannelKind::Discord => (
            "Nothing in your message was played.",
            "To try again, send all your orders in a new message, in a code block.",
        ),
    };
    let mut document = create_paragraph_document(introduction_text);
    document.add_block(render_error_block(rejection_error));
    document.add_text(describe_pending_actions(game));
    document.add_text(retry_instructions);
    document
}

pub fn render_message_edit_notice(game: &Game) -> Document {
    create_paragraph_document(format!(
        "You edited this message after I read it. The first text counts, and the edit changes \
         nothing. To send other orders, write a new message. {}",
        describe_pending_actions(game)
    ))
}

pub fn render_partial_acceptance_notice(played_turn_number: u32, error: &Error) -> Document {
    let mut document = create_paragraph_document(format!(
        "Your orders for turn {played_turn_number} were played, but not the rest of your message."
    ));
    document.add_block(render_error_block(error));
    document
}

pub fn render_duplicate_notice(game: &Game) -> Document {
    create_paragraph_document(format!(
        "The game already has these orders. {}",
        describe_pending_actions(game)
    ))
}

pub fn render_retired_token_notice() -> Document {
    create_paragraph_document(
        "A mail came with an old token of yours, so nothing in it was played. If you wrote it, send \
         it again as a reply to this mail, with new luck. More mails with the old token get no answer.",
    )
}

/// Asks whether the player wrote from `alias_address`. `submission_receipt` has the mail's orders, if they are legal.
pub fn render_alias_confirmation_request(
    game: &Game,
    alias_address: &str,
    confirmation_code: AliasConfirmationCode,
    submission_receipt: Option<&SubmissionReceipt>,
) -> Document {
    let mut document = create_paragraph_document(
        "A mail came with your token, but not from your address. It is held, and has not been \
         played. It came from:",
    );
    document.add_block(DocumentBlock::Code(format!("<{}>", to_single_line(alias_address))));
    document.add_text(format!(
        "If that address is yours, reply with the line `confirm {confirmation_code}` and nothing else. The judge \
         then reads that mail, and all later mail from that address."
    ));
    document.add_text(
        "If it is not yours, somebody else has your token. Reply with the line `new token` to stop \
         them. Do not share this mail.",
    );
    if let Some(submission_receipt) = submission_receipt {
        document.append(render_parsed_orders(game, &submission_receipt.validated_submission));
    }
    document
}

/// Echoes the orders of `submission_receipt`. `has_required_luck` is false if they lack luck and so are not held.
pub fn render_hold_notice(
    game: &Game,
    submission_receipt: &SubmissionReceipt,
    hold_reason: HoldReason,
    confirmation_queries: &[PlayerConfirmationQuery],
    has_required_luck: bool,
) -> Document {
    let hold_reason_text = match hold_reason {
        HoldReason::RequestedBySender => "as you asked",
        HoldReason::PossibleAmendment => "because of the lines below",
        HoldReason::TextOutsideOrders => "because `submit` is blank and your mail has other text",
        HoldReason::DiscardsSealedOrders => {
            "because `submit` is blank and you have already sealed other orders"
        }
    };
    let next_step_text = match has_required_luck {
        true => {
            "They are held. Reply with just `submit: yes` to play them as shown here, or send all your orders again."
        }
        false => {
            "They have no luck, so they are not held. To play them, send them again with `submit: yes` and your luck."
        }
    };
    render_echoed_orders(
        game,
        submission_receipt,
        format!("Your orders have not been played, {hold_reason_text}. {next_step_text}"),
        confirmation_queries,
    )
}

/// Echoes held orders again, after a reply that did not unambiguously confirm them.
pub fn render_orders_still_held(
    game: &Game,
    submission_receipt: &SubmissionReceipt,
    queries_for_player: &[PlayerConfirmationQuery],
    is_for_other_orders: bool,
) -> Document {
    let outdated_confirmation_notice =
        if is_for_other_orders { "You answered a message about earlier orders. " } else { "" };
    render_echoed_orders(
        game,
        submission_receipt,
        format!("{outdated_confirmation_notice}{ORDERS_STILL_HELD_NOTICE}"),
        queries_for_player,
    )
}

fn render_echoed_orders(
    game: &Game,
    unplayed_orders_receipt: &SubmissionReceipt,
    introduction_text: String,
    confirmation_queries: &[PlayerConfirmationQuery],
) -> Document {
    let mut document = create_paragraph_document(introduction_text);
    if let Some(mut query_error) = Error::from_confirmation_queries(confirmation_queries) {
        query_error.adapt_hints_for_guest();
        document.add_block(render_error_block(&query_error));
    }
    describe_replaced_orders(game, unplayed_orders_receipt)
        .into_iter()
        .chain(describe_ignored_files(game, unplayed_orders_receipt))
        .for_each(|warning_text| document.add_text(warning_text));
    document.append(render_parsed_orders(game, &unplayed_orders_receipt.validated_submission));
    document.add_text(describe_lines_read_as_orders(game, unplayed_orders_receipt));
    document
}

pub fn describe_daily_reply_limit(max_replies_per_day: usize) -> String {
    format!(
        "You have had {} in one day, which is the limit. For up to a day you get no more answers, \
         not even about mistakes. Legal orders with `submit: yes` are still played, and you still \
         get reports.",
        format_count(max_replies_per_day, "answer", "answers")
    )
}
