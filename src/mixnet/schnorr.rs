//! The Fiat-Shamir Schnorr prover and verifier for linear relations, used by every proof kind.

use curve25519_dalek::traits::{MultiscalarMul, VartimeMultiscalarMul};
use curve25519_dalek::{RistrettoPoint, Scalar};

use super::ProofError;
use super::group::{ELEMENT_LENGTH, PointWithEncoding, decode_scalar};
use super::hash::Transcript;

/// The index of a point in a [`ProofStatement`]. Equations refer to points only by index, so the
/// challenge covers every point that they use.
#[derive(Clone, Copy)]
pub(super) struct PointIndex(usize);

impl PointIndex {
    /// The base point `G`, which is the first point of every statement.
    pub const GENERATOR_INDEX: Self = Self(0);
}

/// The claim `Σ coefficient · point = Σ witnesses[witness_index] · point`.
struct LinearPointEquation {
    public_terms: Vec<(Scalar, PointIndex)>,
    witness_terms: Vec<(usize, PointIndex)>,
}

/// Linear equations over secret scalars.
///
/// The challenge hashes `proof_kind_label`, `proof_context` and `points`, so these must determine
/// `equations`.
pub(super) struct ProofStatement<'a> {
    proof_kind_label: &'static str,
    proof_context: &'a [u8],
    points: Vec<PointWithEncoding>,
    equations: Vec<LinearPointEquation>,
}

impl<'a> ProofStatement<'a> {
    pub fn new(proof_kind_label: &'static str, proof_context: &'a [u8]) -> Self {
        Self {
            proof_kind_label,
            proof_context,
            points: vec![PointWithEncoding::BASE_POINT],
            equations: Vec::new(),
        }
    }

    /// The DLEQ claim that one witness `w` gives both `key_point = w · G` and
    /// `product_point = w · base_point`.
    pub fn new_dleq(
        proof_kind_label: &'static str,
        proof_context: &'a [u8],
        key_point: PointWithEncoding,
        base_point: PointWithEncoding,
        product_point: PointWithEncoding,
    ) -> Self {
        let mut dleq_statement = Self::new(proof_kind_label, proof_context);
        let [key_point_index, base_point_index, product_point_index] =
            [key_point, base_point, product_point].map(|point| dleq_statement.add_point(point));
        dleq_statement.add_discrete_log_equation(key_point_index, 0, PointIndex::GENERATOR_INDEX);
        dleq_statement.add_discrete_log_equation(product_point_index, 0, base_point_index);
        dleq_statement
    }

    pub fn add_point(&mut self, curve_point: PointWithEncoding) -> PointIndex {
        self.points.push(curve_point);
        PointIndex(self.points.len() - 1)
    }

    pub fn add_points(
        &mut self,
        points: impl Iterator<Item = PointWithEncoding>,
    ) -> Vec<PointIndex> {
        points.map(|point| self.add_point(point)).collect()
    }

    /// Claims that the sum of `public_terms` equals the sum of `witness_terms`.
    pub fn add_equation(
        &mut self,
        public_terms: impl IntoIterator<Item = (Scalar, PointIndex)>,
        witness_terms: impl IntoIterator<Item = (usize, PointIndex)>,
    ) {
        self.equations.push(LinearPointEquation {
            public_terms: public_terms.into_iter().collect(),
            witness_terms: witness_terms.into_iter().collect(),
        });
    }

    /// Claims that `product = witnesses[witness_index] · base`, for the points at
    /// `product_point_index` and `base_point_index`.
    pub fn add_discrete_log_equation(
        &mut self,
        product_point_index: PointIndex,
        witness_index: usize,
        base_point_index: PointIndex,
    ) {
        self.add_equation(
            [(Scalar::ONE, product_point_index)],
            [(witness_index, base_point_index)],
        );
    }

    /// Returns a transcript of `transcript_domain_label`, the label, the context and the points added so far.
    pub fn create_transcript(&self, transcript_domain_label: &str) -> Transcript {
        Transcript::new(transcript_domain_label)
            .append_bytes(self.proof_kind_label.as_bytes())
            .append_bytes(self.proof_context)
            .append_points(&self.points)
    }

    /// Proves knowledge of `witness_scalars`, with constant-time multiplications. The nonces depend on
    /// `nonce_seed`, the whole statement and `witness_scalars`.
    pub fn create_proof(&self, nonce_seed: &[u8; 32], witness_scalars: &[Scalar]) -> Proof {
        let witness_bytes: Vec<_> = witness_scalars.iter().map(Scalar::to_bytes).collect();
        let nonces = self
            .create_transcript("nonce")
            .append_bytes(nonce_seed)
            .append_bytes(witness_bytes.as_flattened())
            .into_scalars(witness_scalars.len());
        let challenge_scalar = self.compute_challenge(|equation| {
            let (term_scalars, term_points) = self.resolve_witness_terms(equation, &nonces);
            RistrettoPoint::multiscalar_mul(&term_scalars, &term_points)
        });
        let response_scalars = nonces
            .iter()
            .zip(witness_scalars)
            .map(|(nonce, witness)| nonce + challenge_scalar * witness);
        Proof { challenge: challenge_scalar, responses: response_scalars.collect() }
    }

    /// Verifies `proof` in variable time. It must have one response for each witness.
    pub fn verify_proof(&self, proof: &Proof) -> Result<(), ProofError> {
        let negated_challenge = -proof.challenge;
        let expected_challenge = self.compute_challenge(|equation| {
            let (mut term_scalars, mut term_points) =
                self.resolve_witness_terms(equation, &proof.responses);
            for (coefficient, point_index) in &equation.public_terms {
                term_scalars.push(negated_challenge * coefficient);
                term_points.push(self.points[point_index.0].point);
            }
            RistrettoPoint::vartime_multiscalar_mul(&term_scalars, &term_points)
        });
        if expected_challenge == proof.challenge { Ok(()) } else { Err(ProofError::Invalid) }
    }

    /// Returns the scalars and points of the witness terms, with `scalars_by_witness_index` as the witnesses.
    fn resolve_witness_terms(
        &self,
        equation: &LinearPointEquation,
        scalars_by_witness_index: &[Scalar],
    ) -> (Vec<Scalar>, Vec<RistrettoPoint>) {
        let witness_terms = equation.witness_terms.iter();
        witness_terms
            .map(|&(witness_index, base_point_index)| {
                (scalars_by_witness_index[witness_index], self.points[base_point_index.0].point)
            })
            .unzip()
    }

    /// Hashes the statement and the commitment that `compute_commitment` gives for each equation.
    fn compute_challenge(
        &self,
        compute_commitment: impl Fn(&LinearPointEquation) -> RistrettoPoint,
    ) -> Scalar {
        let commitment_points: Vec<_> = self
            .equations
            .iter()
            .map(compute_commitment)
            .map(PointWithEncoding::from_point)
            .collect();
        self.create_transcript("challenge").append_points(&commitment_points).into_scalar()
    }
}

/// A challenge, and one response for each witness.
pub(super) struct Proof {
    challenge: Scalar,
    responses: Vec<Scalar>,
}

impl Proof {
    /// Decodes `encoded_proof` as exactly `leading_point_count` points, then a proof for `witness_count` witnesses.
    pub fn decode_with_leading_points(
        encoded_proof: &[u8],
        leading_point_count: usize,
        witness_count: usize,
    ) -> Result<(Vec<PointWithEncoding>, Self), ProofError> {
        if encoded_proof.len() != (leading_point_count + 1 + witness_count) * ELEMENT_LENGTH {
            return Err(ProofError::Malformed);
        }
        let (point_bytes, scalar_bytes) =
            encoded_proof.split_at(leading_point_count * ELEMENT_LENGTH);
        let (challenge_bytes, response_bytes) = scalar_bytes.split_at(ELEMENT_LENGTH);
        let leading_points = point_bytes.chunks(ELEMENT_LENGTH).map(PointWithEncoding::from_bytes);
        let response_scalars = response_bytes.chunks(ELEMENT_LENGTH).map(decode_scalar);
        let proof = Self {
            challenge: decode_scalar(challenge_bytes)?,
            responses: response_scalars.collect::<Result<_, _>>()?,
        };
        Ok((leading_points.collect::<Result<_, _>>()?, proof))
    }

    /// Decodes `encoded_proof` as one point, then a DLEQ proof, which has one witness.
    pub fn decode_dleq(encoded_proof: &[u8]) -> Result<(PointWithEncoding, Self), ProofError> {
        Self::decode_with_leading_points(encoded_proof, 1, 1)
            .map(|(leading_points, proof)| (leading_points[0], proof))
    }

    /// Encodes `leading_points`, then the challenge, then the responses.
    pub fn encode_with_leading_points(&self, leading_points: &[PointWithEncoding]) -> Vec<u8> {
        let mut encoded_elements: Vec<_> = leading_points.iter().map(|point| point.bytes).collect();
        encoded_elements.push(self.challenge.to_bytes());
        encoded_elements.extend(self.responses.iter().map(Scalar::to_bytes));
        encoded_elements.into_flattened()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nonces_depend_on_every_input() {
        let witness_scalars = [Scalar::from(5u8), Scalar::from(5u8)];
        let product_point =
            PointWithEncoding::from_point(RistrettoPoint::mul_base(&witness_scalars[0]));
        let mut seen_nonces = std::collections::BTreeSet::new();
        for (seed_byte, proof_kind_label, proof_context, extra_point) in [
            (0, "a", "bc", product_point),
            (1, "a", "bc", product_point),
            (0, "b", "bc", product_point),
            (0, "a", "bd", product_point),
            (0, "ab", "c", product_point),
            (0, "a", "bc", PointWithEncoding::BASE_POINT),
        ] {
            let mut proof_statement =
                ProofStatement::new(proof_kind_label, proof_context.as_bytes());
            let product_point_index = proof_statement.add_point(product_point);
            proof_statement.add_point(extra_point);
            proof_statement.add_discrete_log_equation(
                product_point_index,
                0,
                PointIndex::GENERATOR_INDEX,
            );
            proof_statement.add_discrete_log_equation(
                product_point_index,
                1,
                PointIndex::GENERATOR_INDEX,
            );
            let proof = proof_statement.create_proof(&[seed_byte; 32], &witness_scalars);
            for response_scalar in proof.responses {
                let recovered_nonce = response_scalar - proof.challenge * witness_scalars[0];
                assert!(
                    seen_nonces.insert(recovered_nonce.to_bytes()),
                    "repeated nonce: {proof_kind_label}, {proof_context}"
                );
            }
        }
    }
}
