//! Formats replies and reports as Discord messages.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::api::Snowflake;
use crate::document::{Document, DocumentBlock};
use crate::format::SeatRole;
use crate::game::{Error, Game};
use crate::judge::channel::ChannelKind;
use crate::judge::message::{NotificationKind, ReportNotification};
use crate::judge::move_files::ForwardedFile;
use crate::judge::order_page::create_order_page_file;
use crate::judge::templates;
use crate::render::{ColourMode, Forum, Markup, PictureCache, measure_post_length};
use crate::report::OrderDeliveryChannel;
use crate::report::{
    MAX_BRIEF_REPORT_LENGTH, render_brief_reports, render_opening_post, render_turn_reports,
};

const DISCORD_MARKUP_DIALECT: Markup = Markup::Forum(Forum::DISCORD);
const MAX_POST_CHARACTER_COUNT: usize = MAX_BRIEF_REPORT_LENGTH;
/// Discord's limit for one file.
const MAX_FILE_BYTES: usize = 20 << 20;
/// The limit on the attachments of one message.
const MAX_ATTACHMENTS_PER_POST: usize = 10;
/// Longer notices to the players get a message of their own, to leave the report its room.
const MAX_NOTICE_LENGTH_ABOVE_REPORT: usize = 300;
/// The room that is kept for the sentence that refers to an attachment.
const ATTACHMENT_NOTICE_RESERVED_LENGTH: usize = 80;

#[derive(Default, Serialize, Deserialize)]
pub struct DiscordPost {
    pub content: String,
    pub files: Vec<PostAttachment>,
    /// The only users who are notified, whatever `content` says.
    pub mentioned_user_ids: Vec<Snowflake>,
    pub referenced_message_id: Option<Snowflake>,
}

#[derive(Serialize, Deserialize)]
pub struct PostAttachment {
    pub name: String,
    #[serde(serialize_with = "serialize_base64", deserialize_with = "deserialize_base64")]
    pub bytes: Vec<u8>,
}

fn serialize_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn deserialize_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

fn render_markdown(document: &Document) -> String {
    document.to_markup(DISCORD_MARKUP_DIALECT).trim_end().into()
}

fn render_markdown_paragraph(paragraph_text: impl Into<String>) -> String {
    render_markdown(&DocumentBlock::Paragraph(paragraph_text.into()).into())
}

impl DiscordPost {
    /// Formats `document` as one message. A board becomes a picture, and a long text a file.
    pub fn from_document(document: &Document, picture_cache: &mut PictureCache) -> Self {
        let mut document_without_boards = document.clone();
        document_without_boards.blocks.retain(|block| !matches!(block, DocumentBlock::Board(_)));
        let mut post =
            Self { content: render_markdown(&document_without_boards), ..Self::default() };
        if document.find_last_board_index().is_some() {
            post.attach_board_picture(document, picture_cache);
        }
        if measure_post_length(&post.content) > MAX_POST_CHARACTER_COUNT {
            let max_excerpt_length = MAX_POST_CHARACTER_COUNT - ATTACHMENT_NOTICE_RESERVED_LENGTH;
            let leading_excerpt = document_without_boards
                .to_posts(DISCORD_MARKUP_DIALECT, max_excerpt_length)
                .into_iter()
                .next();
            post.content = leading_excerpt
                .filter(|excerpt_text| measure_post_length(excerpt_text) <= max_excerpt_length)
                .unwrap_or_default()
                + "\n"
                + &render_markdown_paragraph(templates::FULL_TEXT_ATTACHED_NOTICE);
            post.attach_file("message.txt", document.to_text(ColourMode::Off));
        }
        post
    }

    /// Formats `forwarded_files`, which are one side's in one turn, as one message.
    pub fn from_move_files(forwarded_files: &[ForwardedFile]) -> Self {
        let post_text = render_markdown(&templates::render_forwarded_files(forwarded_files));
        let mut post = Self { content: post_text, ..Self::default() };
        for ForwardedFile {
            attachment_file_name: file_name, content: optional_file_bytes, ..
        } in forwarded_files
        {
            optional_file_bytes
                .iter()
                .for_each(|file_bytes| post.attach_file(file_name, file_bytes.clone()));
        }
        post
    }

    fn attach_file(&mut self, file_name: &str, file_bytes: impl Into<Vec<u8>>) {
        // Discord removes other characters, and a quote would end the name in its header.
        let is_unsafe_name_character = |file_name_character: char| {
            !file_name_character.is_ascii_alphanumeric() && !".-".contains(file_name_character)
        };
        self.files.push(PostAttachment {
            name: file_name.replace(is_unsafe_name_character, "_"),
            bytes: file_bytes.into(),
        });
    }

    fn attach_board_picture(
        &mut self,
        board_document: &Document,
        picture_cache: &mut PictureCache,
    ) {
        if board_document.has_board_or_tile_block() {
            self.attach_file(
                "board.png",
                picture_cache.get_or_render_png(&board_document.to_picture()),
            );
        }
    }
}

/// Returns the posts with the lines that address single players. They mention only those who must act.
pub fn create_player_notice_posts(
    game: &Game,
    notifications: &[ReportNotification],
) -> Vec<DiscordPost> {
    let mut notice_posts = Vec::<DiscordPost>::new();
    for notification in notifications {
        let notice_texts = templates::list_player_notices(game, notification, ChannelKind::Discord);
        if notice_texts.is_empty() {
            continue;
        }
        let must_act = game.turn().get_pending_action(notification.seat_index).is_some()
            && notification.kind != NotificationKind::RequestedReportCopy;
        let user_id: Option<Snowflake> =
            notification.recipient_state.address.parse().ok().filter(|_| must_act);
        let notice_line = format!(
            "{}{}\n",
            user_id.map(|user_id| format!("<@{user_id}> ")).unwrap_or_default(),
            render_markdown_paragraph(format!(
                "For {}. {}",
                notification.seat_name.to_display_name(),
                notice_texts.join(" ")
            ))
        );
        let can_fit_notice_line = |notice_post: &DiscordPost| {
            measure_post_length(&notice_post.content) + measure_post_length(&notice_line)
                <= MAX_POST_CHARACTER_COUNT
        };
        if !notice_posts.last().is_some_and(can_fit_notice_line) {
            notice_posts.push(DiscordPost::default());
        }
        let last_post = notice_posts.last_mut().expect("a post was added");
        last_post.content += &notice_line;
        let user_id_to_mention =
            user_id.filter(|user_id| !last_post.mentioned_user_ids.contains(user_id));
        last_post.mentioned_user_ids.extend(user_id_to_mention);
    }
    notice_posts
}

/// Removes and returns the only one of `notice_posts`, if it is short enough to head a report.
pub fn take_sole_short_notice(notice_posts: &mut Vec<DiscordPost>) -> DiscordPost {
    let is_only_post = notice_posts.len() == 1;
    notice_posts
        .pop_if(|notice_post| {
            is_only_post
                && measure_post_length(&notice_post.content) <= MAX_NOTICE_LENGTH_ABOVE_REPORT
        })
        .unwrap_or_default()
}

/// Adds the brief report of `turn_number` to `post`, with its picture and its full text. That of the
/// last closed turn also has the game file and the order pages. If `is_invitation` is set, the full
/// text has the rules.
pub fn add_turn_report_to_post(
    mut post: DiscordPost,
    game: &Game,
    turn_number: u32,
    is_invitation: bool,
    picture_cache: &mut PictureCache,
) -> Result<DiscordPost, Error> {
    let to_audit_error = |audit_flaw| game.to_audit_error(audit_flaw);
    let mut full_report = Document::default();
    if is_invitation && turn_number > 0 {
        full_report.append(render_opening_post(game));
    }
    full_report
        .append(render_turn_reports(game, None, turn_number, turn_number).map_err(to_audit_error)?);
    post.attach_board_picture(&full_report, picture_cache);
    post.attach_file(&format!("report-{turn_number}.txt"), full_report.to_text(ColourMode::Off));
    if turn_number == game.log().closed() && game.log().text().len() <= MAX_FILE_BYTES {
        post.attach_file(game.file_name(), game.log().text());
    } else if turn_number == game.log().closed() {
        post.content += &(render_markdown_paragraph(templates::GAME_FILE_TOO_LARGE_NOTICE) + "\n");
    }
    if turn_number == game.log().closed() {
        let open_turn = &game.open_turn;
        let guest_seat_indices = open_turn.filter_seat_indices(|seat_index| {
            open_turn.seats()[seat_index].role == SeatRole::Guest
        });
        let order_pages: Vec<_> = guest_seat_indices
            .filter_map(|seat_index| {
                create_order_page_file(game, seat_index, OrderDeliveryChannel::DiscordPost)
            })
            .collect();
        if post.files.len() + order_pages.len() <= MAX_ATTACHMENTS_PER_POST {
            for (file_name, page_html) in order_pages {
                post.attach_file(&file_name, page_html);
            }
        }
    }
    let available_length = MAX_POST_CHARACTER_COUNT - measure_post_length(&post.content);
    let fits_available_length = |candidate_report: &Document| {
        measure_post_length(&render_markdown(candidate_report)) <= available_length
    };
    let brief_reports =
        render_brief_reports(game, turn_number, turn_number, &fits_available_length)
            .map_err(to_audit_error)?;
    post.content += &match brief_reports
        .iter()
        .find(|candidate_brief_report| fits_available_length(candidate_brief_report))
    {
        Some(brief_report) => render_markdown(brief_report),
        None => render_markdown_paragraph(templates::FULL_TEXT_ATTACHED_NOTICE),
    };
    Ok(post)
}
