//! A drand relay on loopback.

use std::sync::{Arc, Mutex};

use tiny_http::{Response, Server};

const ROUND_PATH_PREFIX: &str =
    "/52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971/public/";

pub struct MockDrandRelay {
    pub url: String,
    server: Arc<Server>,
    requested_rounds: Arc<Mutex<Vec<u64>>>,
}

/// Returns the status code and the body of an honest relay that has the test vectors' rounds.
pub fn build_valid_relay_response(beacon_round_number: u64) -> (u16, String) {
    super::find_drand_round_signature(beacon_round_number).map_or((404, String::new()), |signature_hex| {
        (200, format!(r#"{{"round":{beacon_round_number},"randomness":"unused","signature":"{signature_hex}"}}"#))
    })
}

impl MockDrandRelay {
    /// `create_response` takes the requested round.
    pub fn start(mut create_response: impl FnMut(u64) -> (u16, String) + Send + 'static) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let url = format!("http://{}", server.server_addr());
        let relay = Self { url, server: server.clone(), requested_rounds: Arc::default() };
        let requested_rounds = relay.requested_rounds.clone();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let requested_round =
                    request.url().strip_prefix(ROUND_PATH_PREFIX).unwrap().parse().unwrap();
                requested_rounds.lock().unwrap().push(requested_round);
                let (status_code, body) = create_response(requested_round);
                let _ = request.respond(Response::from_string(body).with_status_code(status_code));
            }
        });
        relay
    }

    pub fn list_requested_rounds(&self) -> Vec<u64> {
        self.requested_rounds.lock().unwrap().clone()
    }
}

impl Drop for MockDrandRelay {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

/// Returns the address of a server that closes each connection, and the receiver of one message
/// for each.
pub fn start_disconnecting_relay() -> (String, std::sync::mpsc::Receiver<()>) {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, (connection_sender, connection_receiver)) =
        (format!("http://{}", listener.local_addr().unwrap()), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        for _connection in listener.incoming() {
            let _ = connection_sender.send(());
        }
    });
    (url, connection_receiver)
}
