//! The pace of play, and the rulings that a scenario may change.

use std::ops::RangeInclusive;

use crate::input::keywords;
use crate::rules::{BooleanOptionDomain, IntegerOptionDomain, make_keyword_domain, options};

keywords! {
    Pace, "a pace" { Planned = "planned", Activation = "activation" }
}

keywords! {
    /// Who tests after a loss (CQ32).
    BraveryTestScope, "a choice of who tests" { Everyone = "everyone", Nearby = "nearby" }
}

keywords! {
    /// CQ36
    DefeatCondition, "a way to be beaten" { AllGone = "all-gone", HalfLost = "half-lost" }
}

pub const TABLE_SIZE_INCHES_RANGE: RangeInclusive<u32> = 12..=144;
pub const MISSILE_DISTANCE_INCHES_RANGE: RangeInclusive<u32> = 1..=200;
pub const VALID_ROUND_NUMBER_RANGE: RangeInclusive<u32> = 1..=1_000_000;

// Lengths here are whole inches.
options! {
    pace: Pace = "pace", make_keyword_domain::<Pace>(),
        "One sealed plan a round, or orders die by die as printed";
    width: u32 = "width", IntegerOptionDomain(36, TABLE_SIZE_INCHES_RANGE),
        "The table from west to east, in inches (CQ5)";
    depth: u32 = "depth", IntegerOptionDomain(36, TABLE_SIZE_INCHES_RANGE),
        "The table from south to north (CQ5)";
    round_limit: u32 = "round-limit", IntegerOptionDomain(12, VALID_ROUND_NUMBER_RANGE),
        "After this round the smaller share lost wins (CQ36)";
    missile_range: u32 = "range", IntegerOptionDomain(18, MISSILE_DISTANCE_INCHES_RANGE),
        "How far bows and crossbows shoot (CQ10)";
    short_range: u32 = "short-range", IntegerOptionDomain(12, MISSILE_DISTANCE_INCHES_RANGE),
        "Beyond this they shoot at -1 (CQ10)";
    uses_armour: bool = "armour", BooleanOptionDomain(true),
        "Whether the types' armour counts (CQ23)";
    bravery_test_scope: BraveryTestScope = "bravery-tests", make_keyword_domain::<BraveryTestScope>(),
        "All test after a loss, or those within 6 inches of it (CQ32)";
    can_leader_recover: bool = "leader-recovers", BooleanOptionDomain(true),
        "A fleeing leader tests to rally himself (CQ35)";
    defeat_condition: DefeatCondition = "defeat", make_keyword_domain::<DefeatCondition>(),
        "A side loses with nobody standing firm, or also with over half lost (CQ36)";
}
