//! The HTTP client and its TLS settings.

use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::DefaultConnector;

use super::resolver::CachingDnsResolver;

#[allow(
    deprecated,
    reason = "ring has no post-quantum exchange, but builds with no more than `cc`"
)]
pub fn get_crypto_provider() -> Arc<rustls::crypto::CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

/// Returns a client for `base_url`. It follows no redirect, and returns a response of any status.
pub fn create_http_agent(base_url: &str, user_agent: &str, request_timeout: Duration) -> Agent {
    let agent_config = Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .user_agent(user_agent)
        .timeout_global(Some(request_timeout));
    let agent_config = if base_url.starts_with("https:") {
        let system_certificates = rustls_native_certs::load_native_certs().certs;
        let root_certificates = system_certificates
            .iter()
            .map(|root_certificate_der| Certificate::from_der(root_certificate_der).to_owned());
        let tls_config = TlsConfig::builder()
            .root_certs(RootCerts::from(root_certificates))
            .unversioned_rustls_crypto_provider(get_crypto_provider());
        agent_config.tls_config(tls_config.build())
    } else {
        // A proxy would take a token off this machine in plain text.
        agent_config.proxy(None)
    };
    let resolver = CachingDnsResolver::<DefaultResolver>::default();
    Agent::with_parts(agent_config.build(), DefaultConnector::default(), resolver)
}
