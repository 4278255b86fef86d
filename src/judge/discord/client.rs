//! Discord's REST API, within its rate limits.

use std::collections::{BTreeMap, VecDeque};
use std::io::Read;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::http::Response;
use ureq::unversioned::multipart::{Form, Part};
use ureq::{Agent, Body};

use super::api::{Application, DiscordMessage, ErrorResponse, PrivateChannel, Snowflake, User};
use super::config::DiscordConfig;
use super::post::DiscordPost;
use crate::judge::error::{DEFAULT_DISCORD_TOKEN_VARIABLE, DiscordError};
use crate::judge::settings::read_environment_variable;
use crate::network::create_http_agent;

const USER_AGENT: &str =
    concat!("DiscordBot (https://turnseal.invalid, ", env!("CARGO_PKG_VERSION"), ")");
/// Discord's global limit is 50.
const MAX_REQUESTS_PER_SECOND: usize = 45;
/// A request that would have to wait longer, or be refused more often, is left to a later poll.
const MAX_RETRY_DELAY: Duration = Duration::from_secs(30);
const MAX_ATTEMPT_COUNT: u32 = 5;
/// The delay after a 429 response that states none.
const DEFAULT_RETRY_DELAY: Duration = Duration::from_secs(60);
/// The largest `limit` that Discord accepts.
const PAGE_SIZE: usize = 100;
/// The only origin, besides that of the API, from which an attachment is downloaded. It is that of
/// "Signed Attachment CDN URLs" in Discord's API reference.
const ATTACHMENT_ORIGIN: &str = "https://cdn.discordapp.com";
/// The message flag `SUPPRESS_EMBEDS`, so that a player's link gets no preview.
const SUPPRESS_EMBEDS_FLAG: u32 = 1 << 2;

#[derive(Clone, Copy)]
enum RequestBody<'a> {
    /// The request is a GET.
    None,
    Json(&'a Value),
    /// The message's JSON, and the post whose files are attached.
    Multipart(&'a Value, &'a DiscordPost),
}

/// After an outage, it makes no more requests.
pub struct DiscordClient<'a> {
    discord_config: &'a DiscordConfig,
    http_agent: Agent,
    authorization: String,
    pub outage_error: Option<DiscordError>,
    /// When each of the latest requests was answered.
    recent_response_instants: VecDeque<Instant>,
    /// When each route whose bucket is empty can be used again.
    reset_times_by_route: BTreeMap<String, Instant>,
    has_message_content_intent: Option<bool>,
}

impl<'a> DiscordClient<'a> {
    pub fn new(discord_config: &'a DiscordConfig) -> Self {
        let bot_token = read_environment_variable(&discord_config.token_variable_name);
        Self {
            discord_config,
            http_agent: create_http_agent(
                &discord_config.api_url,
                USER_AGENT,
                discord_config.timeout,
            ),
            outage_error: bot_token.is_none().then_some(DiscordError::TokenVariableUnset {
                is_default_variable: discord_config.token_variable_name
                    == DEFAULT_DISCORD_TOKEN_VARIABLE,
            }),
            authorization: format!("Bot {}", bot_token.unwrap_or_default().trim()),
            recent_response_instants: VecDeque::new(),
            reset_times_by_route: BTreeMap::new(),
            has_message_content_intent: None,
        }
    }

    pub fn get_own_user(&mut self) -> Result<User, DiscordError> {
        self.request_json("/users/@me", RequestBody::None)
    }

    /// # Errors
    /// If Discord withholds the text of channel messages from this bot.
    pub fn require_message_content_intent(&mut self) -> Result<(), DiscordError> {
        if self.has_message_content_intent.is_none() {
            let bot_application: Application =
                self.request_json("/applications/@me", RequestBody::None)?;
            self.has_message_content_intent = Some(bot_application.has_message_content_intent());
        }
        (self.has_message_content_intent == Some(true))
            .then_some(())
            .ok_or(DiscordError::MissingContentIntent)
    }

    pub fn open_direct_channel(&mut self, user_id: Snowflake) -> Result<Snowflake, DiscordError> {
        self.request_json(
            "/users/@me/channels",
            RequestBody::Json(&json!({"recipient_id": user_id})),
        )
        .map(|direct_message_channel: PrivateChannel| direct_message_channel.id)
    }

    /// Returns the id of the channel's newest message, or zero.
    pub fn get_latest_message_id(
        &mut self,
        channel_id: Snowflake,
    ) -> Result<Snowflake, DiscordError> {
        let messages: Vec<DiscordMessage> = self
            .request_json(&format!("/channels/{channel_id}/messages?limit=1"), RequestBody::None)?;
        Ok(messages.first().map(|message| message.id).unwrap_or_default())
    }

    pub fn get_message(
        &mut self,
        channel_id: Snowflake,
        message_id: Snowflake,
    ) -> Result<DiscordMessage, DiscordError> {
        self.request_json(
            &format!("/channels/{channel_id}/messages/{message_id}"),
            RequestBody::None,
        )
    }

    /// Returns every message after `last_read_message_id`, and the latest page, which shows edits.
    /// Oldest first.
    pub fn list_new_and_recent_messages(
        &mut self,
        channel_id: Snowflake,
        mut last_read_message_id: Snowflake,
    ) -> Result<Vec<DiscordMessage>, DiscordError> {
        let endpoint_path = format!("/channels/{channel_id}/messages?limit={PAGE_SIZE}");
        let mut messages: Vec<DiscordMessage> =
            self.request_json(&endpoint_path, RequestBody::None)?;
        let oldest_listed_id =
            messages.iter().map(|message| message.id).min().filter(|_| messages.len() >= PAGE_SIZE);
        while let Some(end_id) =
            oldest_listed_id.filter(|&oldest_id| last_read_message_id < oldest_id)
        {
            let message_page: Vec<DiscordMessage> = self.request_json(
                &format!("{endpoint_path}&after={last_read_message_id}"),
                RequestBody::None,
            )?;
            let newest_id = message_page.iter().map(|message| message.id).max();
            last_read_message_id =
                newest_id.filter(|&newest_id| newest_id > last_read_message_id).unwrap_or(end_id);
            messages.extend(message_page.into_iter().filter(|message| message.id < end_id));
        }
        messages.sort_by_key(|message| message.id);
        Ok(messages)
    }

    /// Downloads the attachment at `attachment_url`, without the bot's token. Returns `None` if `attachment_url` has another
    /// origin than Discord's, has expired, or has more than `max_byte_count` bytes.
    pub fn download_attachment(
        &self,
        attachment_url: &str,
        max_byte_count: usize,
    ) -> Result<Option<Vec<u8>>, DiscordError> {
        let get_origin = |url: &str| url.split('/').take(3).collect::<Vec<_>>().join("/");
        let attachment_origin = get_origin(attachment_url);
        if attachment_origin != ATTACHMENT_ORIGIN
            && attachment_origin != get_origin(&self.discord_config.api_url)
        {
            return Ok(None);
        }
        let to_connection_error =
            |transport_error: ureq::Error| DiscordError::ConnectionFailed(transport_error.into());
        let mut response =
            self.http_agent.get(attachment_url).call().map_err(to_connection_error)?;
        match response.status().as_u16() {
            200 => {}
            status_code @ (408 | 429 | 500..) => {
                return Err(DiscordError::UnexpectedStatus(status_code));
            }
            _ => return Ok(None),
        }
        let mut attachment_bytes = Vec::new();
        let mut body_reader = response.body_mut().as_reader().take(max_byte_count as u64 + 1);
        body_reader
            .read_to_end(&mut attachment_bytes)
            .map_err(|io_error| to_connection_error(io_error.into()))?;
        Ok((attachment_bytes.len() <= max_byte_count).then_some(attachment_bytes))
    }

    /// Within a few minutes, Discord creates only one message for each `post_nonce`.
    pub fn create_message(
        &mut self,
        channel_id: Snowflake,
        outgoing_post: &DiscordPost,
        post_nonce: &str,
    ) -> Result<DiscordMessage, DiscordError> {
        let mut json_payload = json!({
            "content": outgoing_post.content,
            "nonce": post_nonce,
            "enforce_nonce": true,
            "flags": SUPPRESS_EMBEDS_FLAG,
            "allowed_mentions": {"parse": [], "users": outgoing_post.mentioned_user_ids, "replied_user": false},
        });
        if let Some(message_id) = outgoing_post.referenced_message_id {
            json_payload["message_reference"] =
                json!({"message_id": message_id, "fail_if_not_exists": false});
        }
        let endpoint_path = format!("/channels/{channel_id}/messages");
        if outgoing_post.files.is_empty() {
            return self.request_json(&endpoint_path, RequestBody::Json(&json_payload));
        }
        let indexed_files = outgoing_post.files.iter().enumerate();
        json_payload["attachments"] = indexed_files
            .map(|(file_index, attached_file)| json!({"id": file_index.to_string(), "filename": attached_file.name}))
            .collect();
        self.request_json(&endpoint_path, RequestBody::Multipart(&json_payload, outgoing_post))
    }

    fn request_json<T: DeserializeOwned>(
        &mut self,
        endpoint_path: &str,
        request_body: RequestBody,
    ) -> Result<T, DiscordError> {
        if let Some(outage_error) = &self.outage_error {
            return Err(outage_error.clone());
        }
        let parsed_response_result =
            self.request_with_retries(endpoint_path, request_body).and_then(|response_bytes| {
                serde_json::from_slice(&response_bytes).map_err(|_| DiscordError::InvalidResponse)
            });
        self.outage_error =
            parsed_response_result.as_ref().err().filter(|error| error.is_outage()).cloned();
        parsed_response_result
    }

    fn request_with_retries(
        &mut self,
        endpoint_path: &str,
        request_body: RequestBody,
    ) -> Result<Vec<u8>, DiscordError> {
        let http_method = if matches!(request_body, RequestBody::None) { "GET" } else { "POST" };
        let method_and_path =
            format!("{http_method} {}", endpoint_path.split('?').next().unwrap_or_default());
        let mut attempt_count = 0;
        loop {
            self.wait_for_rate_limits(&method_and_path)?;
            attempt_count += 1;
            let to_connection_error = |transport_error: ureq::Error| {
                DiscordError::ConnectionFailed(transport_error.into())
            };
            let mut response =
                self.send_request(endpoint_path, request_body).map_err(to_connection_error)?;
            self.recent_response_instants.push_back(Instant::now());
            let response_bytes = response.body_mut().read_to_vec().map_err(to_connection_error)?;
            let parse_numeric_header = |header_name| -> Option<f64> {
                response.headers().get(header_name)?.to_str().ok()?.parse().ok()
            };
            if parse_numeric_header("x-ratelimit-remaining") == Some(0.0) {
                let reset_delay =
                    to_retry_duration(parse_numeric_header("x-ratelimit-reset-after"));
                self.reset_times_by_route
                    .insert(method_and_path.clone(), Instant::now() + reset_delay);
            }
            let status_code = response.status().as_u16();
            if response.status().is_success() {
                return Ok(response_bytes);
            }
            let error_response = serde_json::from_slice::<ErrorResponse>(&response_bytes).ok();
            match (status_code, error_response) {
                (429, error_response) => {
                    let stated_seconds =
                        error_response.as_ref().and_then(|error_body| error_body.retry_after);
                    let retry_delay =
                        to_retry_duration(stated_seconds.or(parse_numeric_header("retry-after")));
                    // Discord's firewall limits every route, and does not answer in JSON.
                    let is_global = error_response.is_none_or(|error_body| error_body.global);
                    self.reset_times_by_route
                        .insert(method_and_path.clone(), Instant::now() + retry_delay);
                    if retry_delay > MAX_RETRY_DELAY || attempt_count == MAX_ATTEMPT_COUNT {
                        return Err(DiscordError::RateLimited { retry_delay, is_global });
                    }
                }
                (401, _) => return Err(DiscordError::BotTokenRejected),
                (400..500, Some(ErrorResponse { code, message, .. })) => {
                    return Err(DiscordError::RequestRefused {
                        status: status_code,
                        discord_error_code: code,
                        error_message: message,
                    });
                }
                _ => return Err(DiscordError::UnexpectedStatus(status_code)),
            }
        }
    }

    fn wait_for_rate_limits(&mut self, method_and_path: &str) -> Result<(), DiscordError> {
        if let Some(reset_time) = self.reset_times_by_route.get(method_and_path) {
            let retry_delay = reset_time.saturating_duration_since(Instant::now());
            if retry_delay > MAX_RETRY_DELAY {
                return Err(DiscordError::RateLimited { retry_delay, is_global: false });
            }
            sleep(retry_delay);
        }
        if self.recent_response_instants.len() >= MAX_REQUESTS_PER_SECOND
            && let Some(oldest_time) = self.recent_response_instants.pop_front()
        {
            sleep(Duration::from_secs(1).saturating_sub(oldest_time.elapsed()));
        }
        Ok(())
    }

    fn send_request(
        &self,
        endpoint_path: &str,
        request_body: RequestBody,
    ) -> Result<Response<Body>, ureq::Error> {
        let url = format!("{}{endpoint_path}", self.discord_config.api_url);
        let create_post_request =
            || self.http_agent.post(&url).header("Authorization", &self.authorization);
        match request_body {
            RequestBody::None => {
                self.http_agent.get(&url).header("Authorization", &self.authorization).call()
            }
            RequestBody::Json(json_payload) => create_post_request()
                .content_type("application/json")
                .send(json_payload.to_string()),
            RequestBody::Multipart(json_payload, outgoing_post) => {
                let payload_json = json_payload.to_string();
                let multipart_file_field_names: Vec<_> = (0..outgoing_post.files.len())
                    .map(|file_index| format!("files[{file_index}]"))
                    .collect();
                let mut multipart_form = Form::new()
                    .part("payload_json", Part::text(&payload_json).mime_str("application/json")?);
                for (field_name, attached_file) in
                    multipart_file_field_names.iter().zip(&outgoing_post.files)
                {
                    multipart_form = multipart_form.part(
                        field_name,
                        Part::bytes(&attached_file.bytes).file_name(&attached_file.name),
                    );
                }
                create_post_request().send(multipart_form)
            }
        }
    }
}

/// Converts a server's `delay_seconds`, which is limited to a day.
fn to_retry_duration(delay_seconds: Option<f64>) -> Duration {
    let parsed_delay = delay_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    parsed_delay.unwrap_or(DEFAULT_RETRY_DELAY).min(Duration::from_hours(24))
}
