//! The rulings that differ between revisions. A stored game keeps the revision that it began with.

#[derive(Clone, Copy)]
pub struct Revision {
    pub number: u32,
    /// BQ43. If false, an edit cannot give a piece `arrives`.
    pub allows_arrivals: bool,
    /// BQ5. If false, only the gap to the target is measured, and reported.
    pub limits_charge_distance: bool,
    /// BQ6. If false, a friend blocks a shot from a hill too.
    pub allows_overhead_shots: bool,
    /// BQ25. If false, cavalry test whenever their base would touch a defence.
    pub tests_only_when_crossing_defence: bool,
    /// BQ36. If false, pivots are added up, more than 90° allows no move, and squaring up is free.
    pub counts_only_largest_pivot: bool,
    /// If false, events omit why a shot lapsed.
    pub logs_lapsed_shot_cause: bool,
}

const REVISIONS: [Revision; 2] = [
    Revision {
        number: 1,
        allows_arrivals: false,
        limits_charge_distance: false,
        allows_overhead_shots: false,
        tests_only_when_crossing_defence: false,
        counts_only_largest_pivot: false,
        logs_lapsed_shot_cause: false,
    },
    Revision {
        number: 2,
        allows_arrivals: true,
        limits_charge_distance: true,
        allows_overhead_shots: true,
        tests_only_when_crossing_defence: true,
        counts_only_largest_pivot: true,
        logs_lapsed_shot_cause: true,
    },
];

impl Revision {
    pub const LATEST: Self = REVISIONS[REVISIONS.len() - 1];

    pub fn from_number(revision_number: u32) -> Option<Self> {
        REVISIONS.into_iter().find(|revision_rulings| revision_rulings.number == revision_number)
    }
}

impl Default for Revision {
    fn default() -> Self {
        Self::LATEST
    }
}
