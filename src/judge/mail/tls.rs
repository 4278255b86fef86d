//! Verifies a mail server's certificate against the system's roots and the account's `ca-file`.

use std::sync::Arc;

use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, ClientConnection, DigitallySignedStruct, RootCertStore,
    SignatureScheme,
};

use super::account::MailAccount;
use crate::judge::error::MailError;
use crate::network::get_crypto_provider;

/// Standard verification, except that a CA certificate from `ca-file` may be the server's own.
/// Proton Bridge presents such a certificate.
#[derive(Debug)]
struct CaFileVerifier {
    standard_verifier: Arc<WebPkiServerVerifier>,
    ca_file_certificates: Vec<CertificateDer<'static>>,
}

impl CaFileVerifier {
    fn for_account(account: &MailAccount) -> Result<Self, MailError> {
        let (mut root_store, ca_file_certificates) =
            (RootCertStore::empty(), load_ca_file_certificates(account)?);
        root_store.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        root_store.add_parsable_certificates(ca_file_certificates.clone());
        let verifier_builder =
            WebPkiServerVerifier::builder_with_provider(root_store.into(), get_crypto_provider());
        let standard_verifier = verifier_builder.build().map_err(MailError::from_external)?;
        Ok(Self { standard_verifier, ca_file_certificates })
    }
}

impl ServerCertVerifier for CaFileVerifier {
    fn verify_server_cert(
        &self,
        server_certificate: &CertificateDer,
        intermediate_certificates: &[CertificateDer],
        server_name: &ServerName,
        ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        match self.standard_verifier.verify_server_cert(
            server_certificate,
            intermediate_certificates,
            server_name,
            ocsp_response,
            now,
        ) {
            // `CaUsedAsEndEntity` is reported as `Other`, after the validity period is checked.
            Err(rustls::Error::InvalidCertificate(CertificateError::Other(_)))
                if self.ca_file_certificates.contains(server_certificate) =>
            {
                let parsed_certificate = ParsedCertificate::try_from(server_certificate)?;
                rustls::client::verify_server_name(&parsed_certificate, server_name)
                    .map(|()| ServerCertVerified::assertion())
            }
            verification_result => verification_result,
        }
    }

    fn verify_tls12_signature(
        &self,
        signed_bytes: &[u8],
        server_certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.standard_verifier.verify_tls12_signature(signed_bytes, server_certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        signed_bytes: &[u8],
        server_certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.standard_verifier.verify_tls13_signature(signed_bytes, server_certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.standard_verifier.supported_verify_schemes()
    }
}

fn load_ca_file_certificates(
    account: &MailAccount,
) -> Result<Vec<CertificateDer<'static>>, MailError> {
    let Some(ca_file_path) = &account.ca_file_path else { return Ok(Vec::new()) };
    match CertificateDer::pem_file_iter(ca_file_path)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
    {
        Ok(certificates) if certificates.is_empty() => {
            Err(MailError::NoCertificateInCaFile { ca_file_path: ca_file_path.clone() })
        }
        load_result => load_result.map_err(|pem_error| MailError::UnreadableCaFile {
            ca_file_path: ca_file_path.clone(),
            cause: MailError::from_external(pem_error).into(),
        }),
    }
}

fn parse_server_name(account: &MailAccount) -> Result<ServerName<'static>, MailError> {
    ServerName::try_from(account.host.clone()).map_err(MailError::from_external)
}

pub fn create_tls_connection(account: &MailAccount) -> Result<ClientConnection, MailError> {
    let tls_config = ClientConfig::builder_with_provider(get_crypto_provider())
        .with_safe_default_protocol_versions()
        .map_err(MailError::from_external)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(CaFileVerifier::for_account(account)?))
        .with_no_client_auth();
    ClientConnection::new(tls_config.into(), parse_server_name(account)?)
        .map_err(MailError::from_external)
}

/// Verifies the `der_chain` that a server presented, with the server's own certificate first.
pub fn verify_certificate_chain(
    account: &MailAccount,
    der_chain: Vec<Vec<u8>>,
) -> Result<(), MailError> {
    let certificate_chain: Vec<_> = der_chain.into_iter().map(CertificateDer::from).collect();
    let (server_certificate, intermediate_certificates) = certificate_chain
        .split_first()
        .ok_or_else(|| MailError::from_external(rustls::Error::NoCertificatesPresented))?;
    CaFileVerifier::for_account(account)?
        .verify_server_cert(
            server_certificate,
            intermediate_certificates,
            &parse_server_name(account)?,
            &[],
            UnixTime::now(),
        )
        .map(drop)
        .map_err(MailError::from_external)
}
