//! Decryption shares and their DLEQ proofs.

use super::group::{PointWithEncoding, decode_nonzero_scalar};
use super::schnorr::{Proof, ProofStatement};
use super::{Ciphertext, DecryptionSharePoint, MixnetPublicKey, ProofError, SecretKey};

impl SecretKey {
    /// Returns the share `xA` of `ciphertext`, followed by its DLEQ proof.
    ///
    /// The share also decrypts any other ciphertext with a related `A`, so `ciphertext` must come
    /// from verified shuffles, never directly from another peer.
    pub fn encode_share_with_proof(
        &self,
        proof_context: &[u8],
        ciphertext: &Ciphertext,
    ) -> Vec<u8> {
        let share_point = PointWithEncoding::from_point(self.compute_share(ciphertext).0);
        self.public_key
            .build_share_statement(proof_context, ciphertext, share_point)
            .create_proof(&self.seed, &[self.decryption_scalar])
            .encode_with_leading_points(&[share_point])
    }

    /// Returns the share of `ciphertext` without a proof, for local decryption.
    pub fn compute_share(&self, ciphertext: &Ciphertext) -> DecryptionSharePoint {
        DecryptionSharePoint(ciphertext.ephemeral_key.point * self.decryption_scalar)
    }
}

impl MixnetPublicKey {
    /// Verifies that `share_with_proof` holds this key's share of `ciphertext`.
    pub fn verify_share(
        &self,
        proof_context: &[u8],
        ciphertext: &Ciphertext,
        share_with_proof: &[u8],
    ) -> Result<(), ProofError> {
        let (share_point, dleq_proof) = Proof::decode_dleq(share_with_proof)?;
        self.build_share_statement(proof_context, ciphertext, share_point).verify_proof(&dleq_proof)
    }

    pub(super) fn build_share_statement<'a>(
        &self,
        proof_context: &'a [u8],
        ciphertext: &Ciphertext,
        share_point: PointWithEncoding,
    ) -> ProofStatement<'a> {
        let base_point = ciphertext.ephemeral_key;
        let mut share_statement = ProofStatement::new_dleq(
            "share",
            proof_context,
            self.encryption_key,
            base_point,
            share_point,
        );
        // No equation uses `B`; hashing it binds the proof to the whole ciphertext.
        share_statement.add_point(ciphertext.masked_message);
        share_statement
    }
}

impl DecryptionSharePoint {
    /// Decodes the output of [`SecretKey::encode_share_with_proof`], without verifying its proof.
    pub fn decode_without_verifying(share_with_proof: &[u8]) -> Result<Self, ProofError> {
        Proof::decode_dleq(share_with_proof).map(|(share_point, _)| Self(share_point.point))
    }

    /// Computes the share of `ciphertext` from a published `encoded_scalar`, which
    /// [`MixnetPublicKey::verify_decryption_scalar`] must have accepted.
    pub fn from_decryption_scalar(
        encoded_scalar: &[u8; 32],
        ciphertext: &Ciphertext,
    ) -> Result<Self, ProofError> {
        Ok(Self(ciphertext.ephemeral_key.point * decode_nonzero_scalar(encoded_scalar)?))
    }
}
