//! Fetches rounds from drand's relays. No relay is trusted: each signature is verified.

use std::fmt;

use serde::Deserialize;

use crate::document::sanitize_user_text;
use crate::domain_error::DomainErrorKind;
use crate::env::Clock;
use crate::ticket::{BeaconRoundNumber, CHAIN_HASH, RoundSignature, VerifiedRound};

/// A relay may lag behind the beacon, or the local clock may be fast, by about this much.
const MAX_PUBLICATION_LAG_SECONDS: i64 = 15;
const RETRY_INTERVAL_SECONDS: u32 = 2;

#[derive(Clone, Debug)]
enum RelayFailure {
    Unreachable { transport_error_text: String },
    RoundNotFound,
    HttpStatus(u16),
    MalformedResponse,
    InvalidSignature,
}

/// No relay returned a valid signature of `round`.
#[derive(Clone, Debug)]
pub struct RelayError {
    round: BeaconRoundNumber,
    failures_by_url: Vec<(String, RelayFailure)>,
}

struct Relay {
    base_url: String,
    #[cfg(feature = "relay")]
    agent: Option<ureq::Agent>,
    /// Once it is set, no more requests are made, so a long thread waits for one timeout only.
    cached_connection_failure: Option<RelayFailure>,
}

pub struct RelayClient<'a> {
    relays: Vec<Relay>,
    clock: &'a dyn Clock,
}

#[derive(Deserialize)]
struct RoundResponse {
    signature: RoundSignature,
}

impl<'a> RelayClient<'a> {
    pub fn new(base_urls: Vec<String>, clock: &'a dyn Clock) -> Self {
        let create_relay = |base_url| Relay {
            base_url,
            #[cfg(feature = "relay")]
            agent: None,
            cached_connection_failure: None,
        };
        Self { relays: base_urls.into_iter().map(create_relay).collect(), clock }
    }

    /// Asks each relay in order. A round that was due moments ago is requested again until it appears.
    ///
    /// # Errors
    /// If no relay returns a valid signature.
    pub fn fetch_round(
        &mut self,
        round_number: BeaconRoundNumber,
    ) -> Result<VerifiedRound, RelayError> {
        loop {
            let mut failures_by_url = Vec::new();
            for relay in &mut self.relays {
                match relay.fetch_round(round_number) {
                    Ok(verified_round) => return Ok(verified_round),
                    Err(relay_failure) => {
                        failures_by_url.push((relay.base_url.clone(), relay_failure))
                    }
                }
            }
            let seconds_since_publication =
                self.clock.get_unix_time() - round_number.get_publication_time().0.0;
            let may_appear = (0..MAX_PUBLICATION_LAG_SECONDS).contains(&seconds_since_publication)
                && failures_by_url.iter().any(|(_, relay_failure)| {
                    matches!(
                        relay_failure,
                        RelayFailure::RoundNotFound | RelayFailure::HttpStatus(_)
                    )
                });
            if !may_appear {
                return Err(RelayError { round: round_number, failures_by_url });
            }
            self.clock.sleep_seconds(RETRY_INTERVAL_SECONDS);
        }
    }
}

impl Relay {
    fn fetch_round(
        &mut self,
        round_number: BeaconRoundNumber,
    ) -> Result<VerifiedRound, RelayFailure> {
        self.cached_connection_failure.clone().map_or(Ok(()), Err)?;
        let url = format!("{}/{CHAIN_HASH}/public/{round_number}", self.base_url);
        let (status_code, response_body) =
            self.send_request(&url).map_err(|transport_error_text| {
                self.cached_connection_failure
                    .insert(RelayFailure::Unreachable { transport_error_text })
                    .clone()
            })?;
        match status_code {
            200 => {
                let RoundResponse { signature } = serde_json::from_slice(&response_body)
                    .map_err(|_| RelayFailure::MalformedResponse)?;
                round_number.verify_signature(signature).ok_or(RelayFailure::InvalidSignature)
            }
            // 425 is "Too Early".
            404 | 425 => Err(RelayFailure::RoundNotFound),
            _ => Err(RelayFailure::HttpStatus(status_code)),
        }
    }

    /// Returns the status code and the start of the body.
    #[cfg(feature = "relay")]
    fn send_request(&mut self, url: &str) -> Result<(u16, Vec<u8>), String> {
        use std::io::Read;
        const USER_AGENT: &str = concat!("turnseal/", env!("CARGO_PKG_VERSION"));
        const REQUEST_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(10);
        const MAX_RESPONSE_BYTES: u64 = 1 << 16;

        let http_agent = self.agent.get_or_insert_with(|| {
            super::http::create_http_agent(&self.base_url, USER_AGENT, REQUEST_TIMEOUT)
        });
        let mut response =
            http_agent.get(url).call().map_err(|request_error| request_error.to_string())?;
        let mut response_body = Vec::new();
        (response.body_mut().as_reader().take(MAX_RESPONSE_BYTES).read_to_end(&mut response_body))
            .map_err(|body_read_error| body_read_error.to_string())?;
        Ok((response.status().as_u16(), response_body))
    }

    #[cfg(not(feature = "relay"))]
    fn send_request(&mut self, _url: &str) -> Result<(u16, Vec<u8>), String> {
        Err("this build lacks the Cargo feature `relay`".into())
    }
}

impl DomainErrorKind for RelayError {}

impl fmt::Display for RelayError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cannot fetch round {} of drand", self.round)?;
        for (failure_index, (base_url, relay_failure)) in self.failures_by_url.iter().enumerate() {
            write!(f, "{} {base_url} ", if failure_index == 0 { ":" } else { ";" })?;
            match relay_failure {
                RelayFailure::Unreachable { transport_error_text } => {
                    write!(f, "is unreachable ({:.200})", sanitize_user_text(transport_error_text))
                }
                RelayFailure::RoundNotFound => write!(f, "does not have that round"),
                RelayFailure::HttpStatus(status_code) => {
                    write!(f, "returned HTTP status {status_code}")
                }
                RelayFailure::MalformedResponse => write!(f, "returned no signature"),
                RelayFailure::InvalidSignature => write!(f, "returned an invalid signature"),
            }?;
        }
        write!(
            f,
            ". The ticket still stands. Try again later, or give another relay with `--relay URL`"
        )
    }
}
