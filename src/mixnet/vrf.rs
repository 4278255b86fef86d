//! A verifiable random function (VRF): a key has one output for each input.

use super::group::PointWithEncoding;
use super::hash::Transcript;
use super::schnorr::{Proof, ProofStatement};
use super::{MixnetPublicKey, ProofError, SecretKey};

const PROOF_LABEL: &str = "vrf";

impl SecretKey {
    /// Returns the VRF point of `vrf_input`, followed by its DLEQ proof.
    pub fn create_vrf_proof(&self, proof_context: &[u8], vrf_input: &[u8]) -> Vec<u8> {
        let hashed_input_point = self.public_key.hash_vrf_input(vrf_input);
        let vrf_point = self.compute_vrf_point(hashed_input_point);
        ProofStatement::new_dleq(
            PROOF_LABEL,
            proof_context,
            self.public_key.vrf_key,
            hashed_input_point,
            vrf_point,
        )
        .create_proof(&self.seed, &[self.vrf_scalar])
        .encode_with_leading_points(&[vrf_point])
    }

    /// Returns the VRF output for `vrf_input`, which does not depend on any context.
    pub fn compute_vrf_output(&self, vrf_input: &[u8]) -> [u8; 32] {
        hash_vrf_point(self.compute_vrf_point(self.public_key.hash_vrf_input(vrf_input)))
    }

    fn compute_vrf_point(&self, hashed_input_point: PointWithEncoding) -> PointWithEncoding {
        PointWithEncoding::from_point(hashed_input_point.point * self.vrf_scalar)
    }
}

impl MixnetPublicKey {
    /// Verifies that `encoded_proof` holds this key's VRF point for `vrf_input`.
    pub fn verify_vrf_proof(
        &self,
        proof_context: &[u8],
        vrf_input: &[u8],
        encoded_proof: &[u8],
    ) -> Result<(), ProofError> {
        let (vrf_point, decoded_proof) = Proof::decode_dleq(encoded_proof)?;
        let hashed_input_point = self.hash_vrf_input(vrf_input);
        ProofStatement::new_dleq(
            PROOF_LABEL,
            proof_context,
            self.vrf_key,
            hashed_input_point,
            vrf_point,
        )
        .verify_proof(&decoded_proof)
    }

    fn hash_vrf_input(&self, vrf_input: &[u8]) -> PointWithEncoding {
        let transcript = Transcript::new("vrf-input").append_bytes(&self.vrf_key.bytes);
        PointWithEncoding::from_point(transcript.append_bytes(vrf_input).into_point())
    }
}

/// Returns the VRF output that `encoded_proof` claims, without verifying `encoded_proof`.
pub fn decode_unverified_vrf_output(encoded_proof: &[u8]) -> Result<[u8; 32], ProofError> {
    Proof::decode_dleq(encoded_proof).map(|(vrf_point, _)| hash_vrf_point(vrf_point))
}

fn hash_vrf_point(vrf_point: PointWithEncoding) -> [u8; 32] {
    let digest = Transcript::new("vrf-output").append_bytes(&vrf_point.bytes).into_digest();
    std::array::from_fn(|byte_index| digest[byte_index])
}
