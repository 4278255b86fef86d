//! Tests whether the faces of one die size are uniformly distributed: Pearson's chi-squared test.

use std::collections::BTreeMap;

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::dice::FloatProbability;

/// The faces of a larger die are grouped into [`FACE_BIN_COUNT`] bins.
const MAX_UNBINNED_FACE_COUNT: u32 = 20;
const FACE_BIN_COUNT: u32 = 10;
/// The test is valid only if each bin has at least this expected count.
const MIN_EXPECTED_BIN_FREQUENCY: f64 = 5.0;

#[derive(Serialize)]
pub struct FaceFrequencies {
    #[serde(rename = "sides")]
    pub face_count: u32,
    #[serde(rename = "rolled")]
    pub roll_count: u64,
    #[serde(rename = "counts")]
    pub bins: Vec<FaceBin>,
    /// The probability that fair dice are at least as uneven. `None` if there are too few rolls.
    #[serde(rename = "as_uneven")]
    pub p_value: Option<FloatProbability>,
}

/// The number of rolls whose face is in `first_face..=last_face`.
#[derive(Serialize)]
pub struct FaceBin {
    #[serde(rename = "from")]
    pub first_face: u32,
    #[serde(rename = "to")]
    pub last_face: u32,
    #[serde(rename = "count")]
    pub roll_count: u64,
}

impl FaceFrequencies {
    pub fn from_face_counts(face_count: u32, counts_by_face: &BTreeMap<u32, u64>) -> Self {
        let bin_count =
            if face_count > MAX_UNBINNED_FACE_COUNT { FACE_BIN_COUNT } else { face_count };
        let create_bin = |bin_index: u32| {
            let (first_face, last_face) =
                (face_count * bin_index / bin_count + 1, face_count * (bin_index + 1) / bin_count);
            FaceBin {
                first_face,
                last_face,
                roll_count: counts_by_face
                    .range(first_face..=last_face)
                    .map(|(_, roll_count)| roll_count)
                    .sum(),
            }
        };
        let (face_bins, roll_count): (Vec<_>, u64) =
            ((0..bin_count).map(create_bin).collect(), counts_by_face.values().sum());
        let get_expected_bin_count = |face_bin: &FaceBin| {
            roll_count as f64 * f64::from(face_bin.last_face - face_bin.first_face + 1)
                / f64::from(face_count)
        };
        let bin_chi_squared_terms = face_bins.iter().map(|face_bin| {
            (face_bin.roll_count as f64 - get_expected_bin_count(face_bin)).powi(2)
                / get_expected_bin_count(face_bin)
        });
        let p_value = ChiSquared::new((bin_count - 1).into())
            .ok()
            .filter(|_| {
                face_bins
                    .iter()
                    .all(|face_bin| get_expected_bin_count(face_bin) >= MIN_EXPECTED_BIN_FREQUENCY)
            })
            .map(|chi_squared_distribution| {
                FloatProbability(chi_squared_distribution.sf(bin_chi_squared_terms.sum()))
            });
        Self { face_count, roll_count, bins: face_bins, p_value }
    }
}
