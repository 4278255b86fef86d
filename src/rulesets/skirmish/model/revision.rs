//! The rulings that differ between revisions. A stored game keeps the revision that it began with.

#[derive(Clone, Copy)]
pub struct RevisionRulings {
    pub number: u32,
    /// CQ57. If false, an edit cannot give a piece `arrives`.
    pub allows_arrivals: bool,
    /// CQ7. If false, a path is sought to every side of a target that walls cut off.
    pub abandons_unreachable_target: bool,
    /// CQ18. If false, a push is a full inch straight back, or is cancelled.
    pub allows_deflected_push: bool,
    /// CQ39. If false, a spearman who loses at reach is pushed, and can fall.
    pub exempts_reach_spearman_from_push: bool,
    /// CQ44, CQ45. If false, a challenge is possible anywhere, and protects both knights at once.
    pub restricts_duels_by_position: bool,
    /// CQ56. If false, a shooter with no plan and no shot closes with the nearest enemy.
    pub moves_unordered_shooters_to_shoot: bool,
    /// CQ58. If false, a plan for a group is refused if none of its members can carry out a part.
    pub adapts_group_plans_to_members: bool,
}

const REVISIONS: [RevisionRulings; 2] = [
    RevisionRulings {
        number: 1,
        allows_arrivals: false,
        abandons_unreachable_target: false,
        allows_deflected_push: false,
        exempts_reach_spearman_from_push: false,
        restricts_duels_by_position: false,
        moves_unordered_shooters_to_shoot: false,
        adapts_group_plans_to_members: false,
    },
    RevisionRulings {
        number: 2,
        allows_arrivals: true,
        abandons_unreachable_target: true,
        allows_deflected_push: true,
        exempts_reach_spearman_from_push: true,
        restricts_duels_by_position: true,
        moves_unordered_shooters_to_shoot: true,
        adapts_group_plans_to_members: true,
    },
];

impl RevisionRulings {
    pub const LATEST: Self = REVISIONS[REVISIONS.len() - 1];

    pub fn from_number(revision_number: u32) -> Option<Self> {
        REVISIONS.into_iter().find(|revision_rulings| revision_rulings.number == revision_number)
    }
}

impl Default for RevisionRulings {
    fn default() -> Self {
        Self::LATEST
    }
}
