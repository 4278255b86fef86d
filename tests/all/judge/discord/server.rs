//! Serves a [`DiscordService`] on loopback, with authentication, rate limits and injected faults.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::net::TcpListener;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use mail_parser::MessageParser;
use serde_json::{Value, json};
use tiny_http::{Header, Method, Request, Response, Server};

use super::service::{ApiResponse, DiscordService, create_api_error_response};

const API_PATH: &str = "/api/v10";
/// The name, the request limit and the window of a rate limit.
type RateLimit = (String, usize, Duration);

#[derive(Clone)]
pub enum Fault {
    /// The request has no effect.
    ReplaceResponse(ApiResponse),
    /// The request takes effect, and its response is a gateway's error.
    LoseResponse,
    /// The request takes effect, and the judge's process with this id is killed.
    KillJudgeProcess(u32),
}

#[derive(Default)]
pub struct DiscordServerState {
    pub service: DiscordService,
    /// Each applies once, to the next request whose method and path contain the text. `None` lets
    /// that request pass.
    pub pending_faults: Vec<(&'static str, Option<Fault>)>,
    pub request_count: usize,
    /// If set, every download fails with this status.
    pub attachment_error_status: Option<u16>,
    /// The requests that a correct client never makes.
    pub client_violations: Vec<String>,
    /// The end of each limit's window, and the number of requests in it.
    rate_limit_windows: BTreeMap<String, (Instant, usize)>,
    /// When each route may be used again, after an injected 429.
    retry_instants_by_route: BTreeMap<String, Instant>,
}

pub struct DiscordServer {
    http_server: Arc<Server>,
    state: Arc<Mutex<DiscordServerState>>,
}

/// Accepted sockets inherit `TCP_NODELAY`, without which a response waits 40 ms for an acknowledgement.
fn bind_loopback_listener() -> TcpListener {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    #[cfg(unix)]
    std::net::TcpStream::from(std::os::fd::OwnedFd::from(listener.try_clone().unwrap()))
        .set_nodelay(true)
        .unwrap();
    listener
}

impl DiscordServer {
    pub fn start(
        mut mock_discord_service: DiscordService,
        expected_bot_token: &'static str,
    ) -> Self {
        let http_server = Arc::new(Server::from_listener(bind_loopback_listener(), None).unwrap());
        mock_discord_service.attachment_origin = format!("http://{}", http_server.server_addr());
        let shared_server_state = Arc::new(Mutex::new(DiscordServerState {
            service: mock_discord_service,
            ..DiscordServerState::default()
        }));
        let discord_server =
            Self { http_server: http_server.clone(), state: shared_server_state.clone() };
        std::thread::spawn(move || {
            for mut request in http_server.incoming_requests() {
                if request.url().starts_with("/attachments/") {
                    let (status, attachment_bytes) =
                        shared_server_state.lock().unwrap().serve_attachment(&request);
                    let _ = request
                        .respond(Response::from_data(attachment_bytes).with_status_code(status));
                    continue;
                }
                let ((status, response_json), headers) = shared_server_state
                    .lock()
                    .unwrap()
                    .handle_api_request(&mut request, expected_bot_token);
                // A chunked response would wait for a delayed acknowledgement.
                let mut response = Response::from_string(response_json.to_string())
                    .with_status_code(status)
                    .with_chunked_threshold(usize::MAX);
                headers.iter().for_each(|header_line| {
                    response.add_header(header_line.parse::<Header>().unwrap())
                });
                let _ = request.respond(response);
            }
        });
        discord_server
    }

    pub fn get_api_url(&self) -> String {
        format!("http://{}{API_PATH}", self.http_server.server_addr())
    }

    pub fn lock_state(&self) -> MutexGuard<'_, DiscordServerState> {
        self.state.lock().unwrap()
    }
}

impl Drop for DiscordServer {
    fn drop(&mut self) {
        self.http_server.unblock();
    }
}

pub fn create_rate_limit_response(retry_after_seconds: f64, is_global: bool) -> ApiResponse {
    let message = "You are being rate limited.";
    (
        429,
        json!({"code": 0, "message": message, "retry_after": retry_after_seconds, "global": is_global}),
    )
}

fn get_header(request: &Request, header_name: &'static str) -> String {
    let header = request.headers().iter().find(|header| header.field.equiv(header_name));
    header.map(|header| header.value.to_string()).unwrap_or_default()
}

/// Returns the JSON of a POST, and its files by name.
fn read_json_and_files(request: &mut Request) -> (Option<Value>, BTreeMap<String, Vec<u8>>) {
    let (content_type, mut body_bytes) = (get_header(request, "Content-Type"), Vec::new());
    let _ = request.as_reader().read_to_end(&mut body_bytes);
    if !content_type.starts_with("multipart/form-data") {
        let has_json_content_type = content_type.starts_with("application/json");
        return (
            serde_json::from_slice(&body_bytes).ok().filter(|_| has_json_content_type),
            BTreeMap::new(),
        );
    }
    let mime_bytes =
        [format!("Content-Type: {content_type}\r\n\r\n").as_bytes(), &body_bytes].concat();
    let (mut request_payload_json, mut file_bytes_by_name) = (Value::Null, BTreeMap::new());
    for part in MessageParser::new().parse(&mime_bytes).unwrap().parts() {
        let Some(disposition) = part.content_disposition() else { continue };
        let field_name = disposition.attribute("name").unwrap();
        if field_name == "payload_json" {
            request_payload_json = serde_json::from_slice(&part.decoded()).unwrap();
        } else {
            let attachment_id = request_payload_json["attachments"][file_bytes_by_name.len()]["id"]
                .as_str()
                .unwrap();
            assert_eq!(field_name, format!("files[{attachment_id}]"));
            file_bytes_by_name
                .insert(disposition.attribute("filename").unwrap().into(), part.decoded().into());
        }
    }
    (Some(request_payload_json), file_bytes_by_name)
}

impl DiscordServerState {
    /// Simulates the time between two polls.
    pub fn reset_rate_limits(&mut self) {
        self.rate_limit_windows.clear();
        self.retry_instants_by_route.clear();
    }

    /// Counts a request. Returns the requests that remain, if it was allowed, and the seconds to the reset.
    fn consume_rate_limit(
        &mut self,
        (rate_limit_name, max_count, window_duration): RateLimit,
    ) -> (Option<usize>, f64) {
        let now = Instant::now();
        let (window_end, request_count) =
            self.rate_limit_windows.entry(rate_limit_name).or_insert((now, 0));
        if *window_end <= now {
            (*window_end, *request_count) = (now + window_duration, 0);
        }
        *request_count += 1;
        (max_count.checked_sub(*request_count), (*window_end - now).as_secs_f64())
    }

    /// Returns the status and the content. Discord's file server needs no token.
    fn serve_attachment(&mut self, request: &Request) -> (u16, Vec<u8>) {
        if !get_header(request, "Authorization").is_empty() {
            self.client_violations.push("a download had the bot's token".into());
        }
        match (self.attachment_error_status, self.service.find_attachment(request.url())) {
            (None, Some(attachment_bytes)) => (200, attachment_bytes),
            (error_status, _) => (error_status.unwrap_or(404), Vec::new()),
        }
    }

    /// Returns the response and its headers.
    fn handle_api_request(
        &mut self,
        request: &mut Request,
        expected_bot_token: &str,
    ) -> (ApiResponse, Vec<String>) {
        let url_text_after_api_path = request.url().strip_prefix(API_PATH).unwrap().to_owned();
        let method_and_path_text =
            format!("{} {}", request.method(), url_text_after_api_path.split('?').next().unwrap());
        let ((request_body_json, file_bytes_by_name), mut headers) =
            (read_json_and_files(request), vec!["Content-Type: application/json".into()]);
        self.request_count += 1;
        let mut applicable_rate_limits = vec![("global".into(), 50, Duration::from_secs(1))];
        if *request.method() == Method::Post && url_text_after_api_path.ends_with("/messages") {
            // Discord's window for five messages is five seconds.
            applicable_rate_limits.push((
                method_and_path_text.clone(),
                5,
                Duration::from_millis(500),
            ));
        }
        let mut exceeded_limit_reset_seconds = None;
        for rate_limit in applicable_rate_limits {
            let is_route_limit = rate_limit.0 == method_and_path_text;
            match self.consume_rate_limit(rate_limit) {
                (None, reset_seconds) => exceeded_limit_reset_seconds = Some(reset_seconds),
                (Some(remaining_count), reset_seconds) if is_route_limit => headers.extend([
                    format!("X-RateLimit-Remaining: {remaining_count}"),
                    format!("X-RateLimit-Reset-After: {:.3}", reset_seconds + 0.001),
                ]),
                _ => {}
            }
        }
        let fault_index = self
            .pending_faults
            .iter()
            .position(|(route_text, _)| method_and_path_text.contains(route_text));
        let fault = fault_index.and_then(|fault_index| self.pending_faults.remove(fault_index).1);
        let is_early_retry = self
            .retry_instants_by_route
            .get(&method_and_path_text)
            .is_some_and(|&retry_allowed_instant| Instant::now() < retry_allowed_instant);
        let api_response = if !get_header(request, "User-Agent").starts_with("DiscordBot (") {
            create_api_error_response(403, 40333, "internal network error")
        } else if get_header(request, "Authorization") != format!("Bot {expected_bot_token}") {
            create_api_error_response(401, 0, "401: Unauthorized")
        } else if exceeded_limit_reset_seconds.is_some() || is_early_retry {
            self.client_violations.push(format!("{method_and_path_text} exceeded a rate limit"));
            create_rate_limit_response(exceeded_limit_reset_seconds.unwrap_or(0.1), false)
        } else if let Some(Fault::ReplaceResponse(replacement_response)) = &fault {
            if let Some(retry_after_seconds) = replacement_response.1["retry_after"].as_f64() {
                let earliest_retry_instant =
                    Instant::now() + Duration::from_secs_f64(retry_after_seconds);
                self.retry_instants_by_route
                    .insert(method_and_path_text.clone(), earliest_retry_instant);
            }
            replacement_response.clone()
        } else {
            let api_response = self.service.handle_request(
                &url_text_after_api_path,
                request_body_json.as_ref(),
                file_bytes_by_name,
            );
            self.client_violations.extend(
                (api_response.0 == 400)
                    .then(|| format!("{method_and_path_text} was invalid: {request_body_json:?}")),
            );
            api_response
        };
        log_http_exchange(request, &url_text_after_api_path, &request_body_json, &api_response);
        match fault {
            Some(Fault::LoseResponse) => return ((502, "Bad Gateway".into()), headers),
            Some(Fault::KillJudgeProcess(process_id)) => {
                let kill_script = format!("kill -9 {process_id}");
                assert!(Command::new("sh").args(["-c", &kill_script]).status().unwrap().success());
            }
            _ => {}
        }
        (api_response, headers)
    }
}

/// Appends one line to the file that `DISCORD_EXCHANGE_LOG` names, for `tests/discord_spec/check.py`.
fn log_http_exchange(
    request: &Request,
    url: &str,
    request_body_json: &Option<Value>,
    (status, response_json): &ApiResponse,
) {
    let Some(log_path) = std::env::var_os("DISCORD_EXCHANGE_LOG") else { return };
    let request_and_response_json = json!({
        "method": request.method().as_str(), "url": url, "content_type": get_header(request, "Content-Type"),
        "body": request_body_json, "status": status, "response": response_json,
    });
    let mut log_file = File::options().append(true).create(true).open(log_path).unwrap();
    log_file.write_all(format!("{request_and_response_json}\n").as_bytes()).unwrap();
}
