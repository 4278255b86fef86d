//! The token introspection endpoint (RFC 7662) that Dovecot asks about each XOAUTH2 login.

use serde_json::json;
use tiny_http::{Header, Response, Server};

use crate::parsed_mail::JUDGE_ADDRESS;

pub const VALID_ACCESS_TOKEN: &str = "valid-access-token";

/// Starts the endpoint on loopback, and returns Dovecot's settings for it.
pub fn start_introspection_server() -> String {
    let server = Server::http("127.0.0.1:0").unwrap();
    let dovecot_settings = format!(
        "introspection_mode = post\nintrospection_url = http://{}/\nusername_attribute = email\n\
         active_attribute = active\nactive_value = true\n",
        server.server_addr()
    );
    std::thread::spawn(move || {
        for mut request in server.incoming_requests() {
            let form_text = std::io::read_to_string(request.as_reader()).unwrap();
            let is_active = form_text
                .split('&')
                .any(|form_field| form_field == format!("token={VALID_ACCESS_TOKEN}"));
            let response_json = json!({"active": is_active, "email": JUDGE_ADDRESS});
            let content_type: Header = "Content-Type: application/json".parse().unwrap();
            let _ = request.respond(
                Response::from_string(response_json.to_string()).with_header(content_type),
            );
        }
    });
    dovecot_settings
}
