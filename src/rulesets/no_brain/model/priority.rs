//! The order in which a side's kinds of figure take hits (AQ12, AQ36).

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::figures::Figure;

/// A list of kinds. It is stored inline, so that states copy without allocating.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitPriorityList {
    kind_buffer: [Figure; Figure::KIND_COUNT],
    kind_count: u8,
}

impl HitPriorityList {
    pub fn as_slice(&self) -> &[Figure] {
        &self.kind_buffer[..self.kind_count.into()]
    }

    /// Whether it lists each of the first `kind_count` kinds once, and no other.
    pub fn is_complete(&self, kind_count: usize) -> bool {
        let kind_mask = self
            .as_slice()
            .iter()
            .fold(0_u32, |kind_mask, &figure_kind| kind_mask | 1 << figure_kind as u8);
        usize::from(self.kind_count) == kind_count && kind_mask == (1 << kind_count) - 1
    }
}

/// Takes at most [`Figure::KIND_COUNT`] kinds.
impl FromIterator<Figure> for HitPriorityList {
    fn from_iter<I: IntoIterator<Item = Figure>>(figure_kinds: I) -> Self {
        let (mut kind_buffer, mut kind_count) = ([Figure::default(); Figure::KIND_COUNT], 0);
        for (buffer_entry, figure_kind) in kind_buffer.iter_mut().zip(figure_kinds) {
            *buffer_entry = figure_kind;
            kind_count += 1;
        }
        Self { kind_buffer, kind_count }
    }
}

impl Serialize for HitPriorityList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_slice().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for HitPriorityList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let figure_kinds = Vec::<Figure>::deserialize(deserializer)?;
        if figure_kinds.len() > Figure::KIND_COUNT {
            return Err(Error::invalid_length(figure_kinds.len(), &"each kind of figure once"));
        }
        Ok(figure_kinds.into_iter().collect())
    }
}
