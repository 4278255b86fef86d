//! A model of Discord's REST API, for the routes that the judge uses. It enforces the limits in
//! Discord's documentation, and `tests/discord_spec/check.py` compares it with the specification.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

pub const BOT_USER_ID: u64 = 1;
/// Guild channels have ids below this. A user's direct channel has this plus the user's id.
pub const DIRECT_CHANNEL_ID_OFFSET: u64 = 1_000_000;
const DISCORD_EPOCH_MILLISECONDS: i64 = 1_420_070_400_000;
const MAX_MESSAGE_TEXT_LENGTH: usize = 2000;
const MAX_ATTACHMENT_BYTES: usize = 20 << 20;
const NONCE_LIFETIME_SECONDS: i64 = 120;

pub type ApiResponse = (u16, Value);

#[derive(Clone, Debug, Default)]
pub struct MockDiscordMessage {
    pub id: u64,
    pub channel_id: u64,
    pub author_id: u64,
    pub content: String,
    pub created_unix_time: i64,
    pub edited_unix_time: Option<i64>,
    pub replied_to_message_id: Option<u64>,
    pub files: BTreeMap<String, Vec<u8>>,
    /// The users who get a notification.
    pub notified_user_ids: BTreeSet<u64>,
    pub nonce: Option<String>,
}

#[derive(Clone, Default)]
pub struct DiscordService {
    /// In Unix seconds.
    pub current_unix_time: i64,
    /// Oldest first.
    pub messages: Vec<MockDiscordMessage>,
    pub lacks_content_intent: bool,
    pub lacks_history_permission: bool,
    pub forbidden_channel_ids: BTreeSet<u64>,
    pub users_refusing_direct_messages: BTreeSet<u64>,
    pub created_message_count: u64,
    /// The origin of the attachments' URLs.
    pub attachment_origin: String,
    /// A URL is valid only while it has this signature.
    pub attachment_url_signature: u32,
}

pub fn create_api_error_response(
    http_status: u16,
    discord_error_code: u32,
    message: &str,
) -> ApiResponse {
    (http_status, json!({"code": discord_error_code, "message": message}))
}

pub fn format_timestamp(unix_seconds: i64) -> String {
    format!(
        "{}.000000+00:00",
        jiff::Timestamp::from_second(unix_seconds).unwrap().strftime("%FT%T")
    )
}

fn create_user_json(user_id: u64) -> Value {
    json!({
        "id": user_id.to_string(), "username": format!("user{user_id}"), "bot": user_id == BOT_USER_ID,
        "avatar": null, "discriminator": "0", "public_flags": 0, "flags": 0, "global_name": null,
        "primary_guild": null,
    })
}

fn parse_id(id_json: &Value) -> Option<u64> {
    id_json.as_str()?.parse().ok()
}

impl DiscordService {
    /// Stores `message` with a new id, which it returns.
    pub fn add_message(&mut self, message: MockDiscordMessage) -> u64 {
        self.created_message_count += 1;
        let id = ((self.current_unix_time * 1000 - DISCORD_EPOCH_MILLISECONDS) as u64) << 22
            | self.created_message_count;
        self.messages.push(MockDiscordMessage {
            id,
            created_unix_time: self.current_unix_time,
            ..message
        });
        id
    }

    /// `url` follows the API's base URL. A POST has a `request_body_json`, and may have `file_bytes_by_name`.
    pub fn handle_request(
        &mut self,
        url: &str,
        request_body_json: Option<&Value>,
        file_bytes_by_name: BTreeMap<String, Vec<u8>>,
    ) -> ApiResponse {
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let segments: Vec<_> = path.split('/').skip(1).collect();
        let channel_id =
            segments.get(1).and_then(|channel_id_text| channel_id_text.parse().ok()).unwrap_or(0);
        match (&segments[..], request_body_json) {
            (["users", "@me"], None) => {
                let mut user_json = create_user_json(BOT_USER_ID);
                (user_json["mfa_enabled"], user_json["locale"]) = (false.into(), "en-US".into());
                (200, user_json)
            }
            (["applications", "@me"], None) => (200, self.create_application_json()),
            (["users", "@me", "channels"], Some(request_body_json)) => {
                let user_id = parse_id(&request_body_json["recipient_id"]).unwrap();
                let direct_channel_id = (DIRECT_CHANNEL_ID_OFFSET + user_id).to_string();
                (
                    200,
                    json!({"id": direct_channel_id, "type": 1, "flags": 0, "recipients": [create_user_json(user_id)]}),
                )
            }
            _ if self.forbidden_channel_ids.contains(&channel_id) => {
                create_api_error_response(403, 50001, "Missing Access")
            }
            (["channels", _, "messages"], None) => {
                self.handle_list_messages_request(channel_id, query)
            }
            (["channels", _, "messages"], Some(request_body_json)) => self
                .handle_create_message_request(channel_id, request_body_json, file_bytes_by_name),
            (["channels", _, "messages", _], None) if self.lacks_history_permission => {
                create_api_error_response(403, 50001, "Missing Access")
            }
            (["channels", _, "messages", message_id], None) => {
                match self.messages.iter().find(|message| message.id.to_string() == *message_id) {
                    Some(message) => (200, self.serialize_message_for_response(message)),
                    None => create_api_error_response(404, 10008, "Unknown Message"),
                }
            }
            _ => create_api_error_response(404, 0, "404: Not Found"),
        }
    }

    fn format_attachment_url_path(
        &self,
        message_id: u64,
        message_attachment_index: usize,
    ) -> String {
        format!(
            "/attachments/{message_id}/{message_attachment_index}?hm={}",
            self.attachment_url_signature
        )
    }

    /// Returns the content of the attachment at `url_path`, if that is its current URL.
    pub fn find_attachment(&self, url_path: &str) -> Option<Vec<u8>> {
        self.messages.iter().find_map(|message| {
            let mut indexed_file_contents = message.files.values().enumerate();
            indexed_file_contents
                .find(|&(file_index, _)| {
                    self.format_attachment_url_path(message.id, file_index) == url_path
                })
                .map(|(_, file_bytes)| file_bytes.clone())
        })
    }

    fn create_application_json(&self) -> Value {
        let flags = if self.lacks_content_intent { 0 } else { 1 << 19 };
        json!({
            "id": "2", "name": "Judge", "icon": null, "description": "", "type": null, "flags": flags,
            "flags_new": flags.to_string(), "verify_key": "00", "redirect_uris": [],
            "interactions_endpoint_url": null, "role_connections_verification_url": null,
            "owner": create_user_json(3), "approximate_guild_count": 1, "approximate_user_install_count": 0,
            "approximate_user_authorization_count": 0, "explicit_content_filter": 0, "team": null,
            "eligible_oauth2_scopes": [],
        })
    }

    fn handle_list_messages_request(&self, channel_id: u64, query: &str) -> ApiResponse {
        let get_parameter = |prefix| -> Option<u64> {
            query.split('&').find_map(|parameter| parameter.strip_prefix(prefix)?.parse().ok())
        };
        let page_size_limit @ 1..=100 = get_parameter("limit=").unwrap_or(50) as usize else {
            return create_api_error_response(400, 50035, "Invalid Form Body");
        };
        let is_readable = !self.lacks_history_permission || channel_id > DIRECT_CHANNEL_ID_OFFSET;
        let channel_messages =
            self.messages.iter().filter(|message| is_readable && message.channel_id == channel_id);
        let mut page_messages: Vec<_> = match get_parameter("after=") {
            Some(after_id) => channel_messages
                .filter(|message| message.id > after_id)
                .take(page_size_limit)
                .collect(),
            None => channel_messages.rev().take(page_size_limit).collect(),
        };
        page_messages.sort_by_key(|message| std::cmp::Reverse(message.id));
        (
            200,
            page_messages
                .into_iter()
                .map(|message| self.serialize_message_for_response(message))
                .collect(),
        )
    }

    fn handle_create_message_request(
        &mut self,
        channel_id: u64,
        request_body_json: &Value,
        file_bytes_by_name: BTreeMap<String, Vec<u8>>,
    ) -> ApiResponse {
        let (message_text, nonce) = (
            request_body_json["content"].as_str().unwrap_or("").trim(),
            request_body_json["nonce"].as_str(),
        );
        let recipient_id = channel_id.checked_sub(DIRECT_CHANNEL_ID_OFFSET);
        let replied_to_message_id = parse_id(&request_body_json["message_reference"]["message_id"]);
        let has_invalid_reference = replied_to_message_id.is_some_and(|replied_to_message_id| {
            match self.messages.iter().find(|message| message.id == replied_to_message_id) {
                Some(message) => message.channel_id != channel_id,
                None => request_body_json["message_reference"]["fail_if_not_exists"] != false,
            }
        });
        if message_text.encode_utf16().count() > MAX_MESSAGE_TEXT_LENGTH
            || nonce.is_some_and(|nonce| nonce.len() > 25)
            || file_bytes_by_name.len() > 10
            || has_invalid_reference
        {
            return create_api_error_response(400, 50035, "Invalid Form Body");
        } else if file_bytes_by_name
            .values()
            .any(|file_bytes| file_bytes.len() > MAX_ATTACHMENT_BYTES)
        {
            return create_api_error_response(413, 40005, "Request entity too large");
        } else if message_text.is_empty() && file_bytes_by_name.is_empty() {
            return create_api_error_response(400, 50006, "Cannot send an empty message");
        } else if recipient_id
            .is_some_and(|user_id| self.users_refusing_direct_messages.contains(&user_id))
        {
            return create_api_error_response(403, 50007, "Cannot send messages to this user");
        }
        let duplicate_nonce_predicate = |message: &MockDiscordMessage| {
            request_body_json["enforce_nonce"] == true
                && nonce.is_some()
                && message.nonce.as_deref() == nonce
                && self.current_unix_time - message.created_unix_time < NONCE_LIFETIME_SECONDS
        };
        let existing_or_new_message_index =
            self.messages.iter().position(duplicate_nonce_predicate).unwrap_or(self.messages.len());
        if existing_or_new_message_index == self.messages.len() {
            self.add_message(MockDiscordMessage {
                channel_id,
                author_id: BOT_USER_ID,
                content: message_text.into(),
                replied_to_message_id,
                files: file_bytes_by_name,
                notified_user_ids: self.resolve_notified_user_ids(
                    message_text,
                    &request_body_json["allowed_mentions"],
                    replied_to_message_id,
                ),
                nonce: nonce.map(Into::into),
                ..MockDiscordMessage::default()
            });
        }
        (200, self.serialize_message_for_response(&self.messages[existing_or_new_message_index]))
    }

    /// Without `allowed_mentions`, every mention notifies. The id 0 stands for `@everyone`.
    fn resolve_notified_user_ids(
        &self,
        message_text: &str,
        allowed_mentions: &Value,
        replied_to_message_id: Option<u64>,
    ) -> BTreeSet<u64> {
        let is_mention_allowed = |allowed_mentions_key: &str, allowed_list_entry: String| {
            allowed_mentions.is_null()
                || allowed_mentions[allowed_mentions_key].as_array().is_some_and(
                    |allowed_list_json| allowed_list_json.contains(&allowed_list_entry.into()),
                )
        };
        let mentioned_ids =
            message_text.split("<@").skip(1).filter_map(|text_after_mention_prefix| {
                text_after_mention_prefix.split_once('>')?.0.parse().ok()
            });
        let mut user_ids: BTreeSet<u64> = mentioned_ids
            .filter(|user_id: &u64| {
                is_mention_allowed("parse", "users".into())
                    || is_mention_allowed("users", user_id.to_string())
            })
            .collect();
        user_ids.extend(
            (message_text.contains("@everyone") && is_mention_allowed("parse", "everyone".into()))
                .then_some(0),
        );
        if allowed_mentions.is_null() || allowed_mentions["replied_user"] == true {
            let referenced_message =
                self.messages.iter().find(|message| Some(message.id) == replied_to_message_id);
            user_ids.extend(referenced_message.map(|message| message.author_id));
        }
        user_ids
    }

    fn serialize_message_for_response(&self, message: &MockDiscordMessage) -> Value {
        let is_withheld = self.lacks_content_intent
            && message.author_id != BOT_USER_ID
            && message.channel_id < DIRECT_CHANNEL_ID_OFFSET
            && !message.content.contains(&format!("<@{BOT_USER_ID}>"));
        let attachments = message.files.iter().filter(|_| !is_withheld).zip(0..).map(|((file_name, file_bytes), file_index)| {
            let url = self.attachment_origin.clone() + &self.format_attachment_url_path(message.id, file_index);
            json!({"id": file_index.to_string(), "filename": file_name, "size": file_bytes.len(), "url": url, "proxy_url": url})
        });
        let mut message_json = json!({
            "id": message.id.to_string(), "channel_id": message.channel_id.to_string(),
            "type": if message.replied_to_message_id.is_some() { 19 } else { 0 },
            "author": create_user_json(message.author_id),
            "content": if is_withheld { "" } else { &message.content },
            "timestamp": format_timestamp(message.created_unix_time),
            "edited_timestamp": message.edited_unix_time.map(format_timestamp),
            "attachments": attachments.collect::<Value>(),
            "mentions": [], "mention_roles": [], "embeds": [], "components": [], "flags": 0,
            "pinned": false, "mention_everyone": false, "tts": false,
        });
        if let Some(replied_to_message_id) = message.replied_to_message_id {
            message_json["message_reference"] = json!({
                "type": 0, "channel_id": message.channel_id.to_string(), "message_id": replied_to_message_id.to_string(),
            });
        }
        message_json
    }
}
