//! Caches host name lookups.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use ureq::config::Config;
use ureq::http::Uri;
use ureq::http::uri::{Authority, Scheme};
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;

type UrlOrigin = (Option<Scheme>, Option<Authority>);

/// By default `ureq` starts a thread and queries DNS for each request, even one that reuses a
/// connection. A client lasts for one command or poll, so no entry needs to expire.
#[derive(Debug, Default)]
pub struct CachingDnsResolver<Inner> {
    inner_resolver: Inner,
    addresses_by_origin: Mutex<HashMap<UrlOrigin, ResolvedSocketAddrs>>,
}

impl<Inner: Resolver> Resolver for CachingDnsResolver<Inner> {
    fn resolve(
        &self,
        uri: &Uri,
        agent_config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let url_origin = (uri.scheme().cloned(), uri.authority().cloned());
        let mut addresses_by_origin =
            self.addresses_by_origin.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(cached_socket_addresses) = addresses_by_origin.get(&url_origin) {
            return Ok(cached_socket_addresses.clone());
        }
        let socket_addresses = self.inner_resolver.resolve(uri, agent_config, timeout)?;
        addresses_by_origin.insert(url_origin, socket_addresses.clone());
        Ok(socket_addresses)
    }
}

#[cfg(test)]
mod tests {
    use std::net::SocketAddr;
    use std::sync::atomic::{AtomicU16, Ordering};

    use super::*;

    /// Fails at first, and then returns the number of earlier lookups as the port.
    #[derive(Debug, Default)]
    struct FakeCountingResolver(AtomicU16);

    impl Resolver for FakeCountingResolver {
        fn resolve(
            &self,
            _: &Uri,
            _: &Config,
            _: NextTimeout,
        ) -> Result<ResolvedSocketAddrs, ureq::Error> {
            let earlier_lookup_count = self.0.fetch_add(1, Ordering::Relaxed);
            let mut socket_addresses = self.empty();
            socket_addresses.push(SocketAddr::from(([127, 0, 0, 1], earlier_lookup_count)));
            (earlier_lookup_count > 0).then_some(socket_addresses).ok_or(ureq::Error::HostNotFound)
        }
    }

    #[test]
    fn each_origin_is_looked_up_until_it_resolves() {
        let resolver = CachingDnsResolver::<FakeCountingResolver>::default();
        let resolve_port = |url| {
            let (uri, agent_config) = (Uri::from_static(url), Config::default());
            Some(resolver.resolve(&uri, &agent_config, NextTimeout::default()).ok()?[0].port())
        };
        let urls = [
            "https://a.invalid/first",
            "https://a.invalid/second",
            "https://b.invalid/first",
            "http://a.invalid/first",
            "https://a.invalid/third",
        ];
        assert_eq!(urls.map(resolve_port), [None, Some(1), Some(2), Some(3), Some(1)]);
    }
}
