//! HTTP: the client that the judge also uses, and drand's relays.

#[cfg(feature = "relay")]
mod http;
mod relay;
#[cfg(feature = "relay")]
mod resolver;

#[cfg(feature = "judge")]
pub use self::http::{create_http_agent, get_crypto_provider};
pub use self::relay::RelayClient;
