//! Key derivation, proofs of possession and the joint encryption key.

use curve25519_dalek::{RistrettoPoint, Scalar};

use super::ProofError;
use super::group::{ELEMENT_LENGTH, PointWithEncoding, decode_nonzero_scalar};
use super::hash::Transcript;
use super::schnorr::{PointIndex, Proof, ProofStatement};

/// One peer's seed, with the decryption scalar `x` and the VRF scalar `v` derived from it.
pub struct SecretKey {
    pub(super) seed: [u8; 32],
    pub(super) decryption_scalar: Scalar,
    pub(super) vrf_scalar: Scalar,
    pub(super) public_key: MixnetPublicKey,
}

impl SecretKey {
    /// Derives both scalars from `key_derivation_seed`, which must be secret and uniformly random.
    pub fn from_seed(key_derivation_seed: [u8; 32]) -> Self {
        let [decryption_scalar, vrf_scalar] =
            ["decryption-scalar", "vrf-scalar"].map(|domain_separation_label| {
                Transcript::new(domain_separation_label)
                    .append_bytes(&key_derivation_seed)
                    .into_scalar()
            });
        let public_key = MixnetPublicKey {
            encryption_key: PointWithEncoding::from_point(RistrettoPoint::mul_base(
                &decryption_scalar,
            )),
            vrf_key: PointWithEncoding::from_point(RistrettoPoint::mul_base(&vrf_scalar)),
        };
        Self { seed: key_derivation_seed, decryption_scalar, vrf_scalar, public_key }
    }

    /// Returns the encoded public key (`X`, then `V`) and a proof of possession of both scalars.
    pub fn encode_public_key_with_proof(&self, proof_context: &[u8]) -> ([u8; 64], Vec<u8>) {
        let mut encoded_key = [0; 64];
        encoded_key[..ELEMENT_LENGTH].copy_from_slice(&self.public_key.encryption_key.bytes);
        encoded_key[ELEMENT_LENGTH..].copy_from_slice(&self.public_key.vrf_key.bytes);
        let possession_statement = self.public_key.build_possession_statement(proof_context);
        let possession_proof = possession_statement
            .create_proof(&self.seed, &[self.decryption_scalar, self.vrf_scalar]);
        (encoded_key, possession_proof.encode_with_leading_points(&[]))
    }

    /// Returns `x`, for a leaving peer to publish. It reveals neither the seed nor `v`.
    pub fn export_decryption_scalar(&self) -> [u8; 32] {
        self.decryption_scalar.to_bytes()
    }
}

/// One peer's encryption key `X = xG` and VRF key `V = vG`.
#[derive(Clone)]
pub struct MixnetPublicKey {
    pub(super) encryption_key: PointWithEncoding,
    pub(super) vrf_key: PointWithEncoding,
}

impl MixnetPublicKey {
    /// Decodes `X`, then `V`. Neither may be the identity.
    pub fn from_bytes(elgamal_and_vrf_key_bytes: &[u8; 64]) -> Result<Self, ProofError> {
        let encryption_key =
            PointWithEncoding::from_bytes(&elgamal_and_vrf_key_bytes[..ELEMENT_LENGTH])?;
        let vrf_key = PointWithEncoding::from_bytes(&elgamal_and_vrf_key_bytes[ELEMENT_LENGTH..])?;
        if encryption_key.is_identity() || vrf_key.is_identity() {
            return Err(ProofError::Malformed);
        }
        Ok(Self { encryption_key, vrf_key })
    }

    /// Verifies a `encoded_proof` from [`SecretKey::encode_public_key_with_proof`].
    pub fn verify_possession(
        &self,
        proof_context: &[u8],
        encoded_proof: &[u8],
    ) -> Result<(), ProofError> {
        let (_, decoded_proof) = Proof::decode_with_leading_points(encoded_proof, 0, 2)?;
        self.build_possession_statement(proof_context).verify_proof(&decoded_proof)
    }

    /// Verifies that `encoded_scalar` is the discrete logarithm of `X`.
    pub fn verify_decryption_scalar(&self, encoded_scalar: &[u8; 32]) -> Result<(), ProofError> {
        let derived_key = RistrettoPoint::mul_base(&decode_nonzero_scalar(encoded_scalar)?);
        if derived_key == self.encryption_key.point { Ok(()) } else { Err(ProofError::Invalid) }
    }

    fn build_possession_statement<'a>(&self, proof_context: &'a [u8]) -> ProofStatement<'a> {
        let mut possession_statement = ProofStatement::new("possession", proof_context);
        for (witness_index, key_point) in
            [self.encryption_key, self.vrf_key].into_iter().enumerate()
        {
            let key_point_index = possession_statement.add_point(key_point);
            possession_statement.add_discrete_log_equation(
                key_point_index,
                witness_index,
                PointIndex::GENERATOR_INDEX,
            );
        }
        possession_statement
    }
}

/// The sum `Y` of the peers' encryption keys. Decryption needs a share from every peer.
pub struct JointKey(pub(super) PointWithEncoding);

impl JointKey {
    /// Sums `peer_public_keys`. Each must have passed [`MixnetPublicKey::verify_possession`];
    /// otherwise one peer can choose a key that cancels the others.
    pub fn from_keys<'a>(peer_public_keys: impl IntoIterator<Item = &'a MixnetPublicKey>) -> Self {
        Self(PointWithEncoding::from_point(
            peer_public_keys
                .into_iter()
                .map(|peer_public_key| peer_public_key.encryption_key.point)
                .sum(),
        ))
    }
}
