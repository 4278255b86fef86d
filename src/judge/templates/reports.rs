//! The text around a report: whose turn it is, and by when.

use super::help::render_help;
use super::move_files::render_forwarded_files;
use super::replies::{ALIAS_MAIL_STILL_HELD_NOTICE, ORDERS_STILL_HELD_NOTICE};
use crate::document::Document;
use crate::format::ActionKind;
use crate::game::{Error, Game};
use crate::judge::channel::ChannelKind;
use crate::judge::deadline_schedule::DeadlineSchedule;
use crate::judge::message::{NotificationKind, ReportNotification};
use crate::judge::move_files::ForwardedFile;
use crate::report::{render_opening_post, render_turn_reports};

/// A report that is delayed by more than this says so, as the deadline in it is too early.
const DELAY_NOTICE_THRESHOLD_SECONDS: u32 = 600;

pub fn render_report_mail_body(
    game: &Game,
    notification: &ReportNotification,
    move_files: &[ForwardedFile],
) -> Result<Document, Error> {
    let (mut document, closed_turn_count) = (Document::default(), game.log().closed());
    let player_notices = list_player_notices(game, notification, ChannelKind::Mail);
    player_notices.into_iter().for_each(|notice_text| document.add_text(notice_text));
    document.append(render_forwarded_files(move_files));
    if notification.kind == NotificationKind::Invitation {
        document.append(render_help(ChannelKind::Mail));
        if closed_turn_count > 0 {
            document.append(render_opening_post(game));
        }
    }
    let (seat_index, first_turn_number) =
        (notification.seat_index, notification.get_first_turn_number());
    document.append(
        render_turn_reports(game, Some(seat_index), first_turn_number, closed_turn_count)
            .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?,
    );
    Ok(document)
}

/// Returns the paragraphs that address one player. In a mail they are all that a preview shows.
pub fn list_player_notices(
    game: &Game,
    notification: &ReportNotification,
    channel_kind: ChannelKind,
) -> Vec<String> {
    let ReportNotification { kind: notification_kind, recipient_state, .. } = notification;
    let (side_name, is_mail) =
        (notification.seat_name.to_display_name(), channel_kind == ChannelKind::Mail);
    let mut notice_texts = Vec::new();
    notice_texts.extend(
        notification
            .get_unreported_missed_turn()
            .map(|missed_turn_number| format!("You missed turn {missed_turn_number}.")),
    );
    if recipient_state.is_token_new {
        notice_texts.push(
            "Your token has changed. Either you asked for that, or a mail with the old token went to \
             other people. Reply to this mail or a later one. Replies to older mails do not count."
                .into(),
        );
    }
    match notification_kind {
        NotificationKind::Invitation if is_mail => {
            notice_texts.push(format!("You are invited to play {side_name}. You need only email."))
        }
        NotificationKind::Invitation => notice_texts.push("You are invited to play.".into()),
        NotificationKind::FinalReportToReplacedPlayer => notice_texts.push(format!(
            "The bot now plays {side_name}. This is your last report. The judge no longer reads your messages."
        )),
        _ => {}
    }
    let is_still_playing =
        *notification_kind != NotificationKind::FinalReportToReplacedPlayer && !game.is_over();
    notice_texts.extend(
        describe_required_action(game, notification, channel_kind)
            .or((is_mail && is_still_playing).then(|| "You have nothing to send now.".into())),
    );
    notice_texts.extend(notification.has_held_orders().then(|| ORDERS_STILL_HELD_NOTICE.into()));
    if *notification_kind == NotificationKind::DeadlineReminder
        && recipient_state.address_aliases.has_unconfirmed_mail()
    {
        notice_texts.push(ALIAS_MAIL_STILL_HELD_NOTICE.into());
    }
    notice_texts
}

fn describe_required_action(
    game: &Game,
    notification: &ReportNotification,
    channel_kind: ChannelKind,
) -> Option<String> {
    let (turn_state, seat_index) = (game.turn(), notification.seat_index);
    let action_kind = turn_state.get_pending_action(seat_index)?;
    let is_reminder = notification.kind == NotificationKind::DeadlineReminder;
    let mut required_action_text = match turn_state.is_unclaimed() {
        true => format!("You may take turn {}, unless another side is first.", turn_state.number),
        false => format!(
            "Your {} {}due for turn {}.",
            if action_kind == ActionKind::Luck { "luck is" } else { "orders are" },
            if is_reminder { "still " } else { "" },
            turn_state.number
        ),
    };
    required_action_text += match channel_kind {
        ChannelKind::Mail => {
            " Copy the form at the end of this mail to the top of your reply, and fill it in."
        }
        ChannelKind::Discord if turn_state.is_sealed() && action_kind != ActionKind::Luck => {
            " Send them by direct message."
        }
        ChannelKind::Discord => "",
    };
    let stated_due_at =
        turn_state.compute_deadline_times(action_kind, game.header().deadline).due_time;
    match DeadlineSchedule::for_seat(
        game,
        seat_index,
        notification.sent_report_metadata.first_sent_at,
    ) {
        Some(deadline_schedule) if is_reminder && turn_state.has_referee() => {
            let missed_turn_time =
                deadline_schedule.get_turn_expiry_time(notification.created_at, None);
            required_action_text +=
                &format!(" If you do not answer by {missed_turn_time}, you miss the turn.");
        }
        Some(deadline_schedule)
            if stated_due_at.is_some_and(|due_at| {
                due_at.count_seconds_until(deadline_schedule.due_at)
                    > DELAY_NOTICE_THRESHOLD_SECONDS
            }) =>
        {
            required_action_text += &format!(
                " This report was delayed, so you have until {}.",
                deadline_schedule.due_at
            );
        }
        _ => {}
    }
    Some(required_action_text)
}
