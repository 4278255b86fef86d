//! Options that let an owner of the book correct the reconstruction of the base game.

use std::ops::RangeInclusive;

use crate::input::keywords;
use crate::rules::{
    BooleanOptionDomain, IntegerOptionDomain, SideColor, make_keyword_domain, options,
};

keywords! {
    /// BQ20
    DeploymentMode, "a deployment" { Fixed = "fixed", Players = "players" }
}

keywords! {
    /// BQ9
    SaveMode, "a way to save" { EachHit = "each-hit", WholeAttack = "whole-attack" }
}

keywords! {
    /// BQ10
    StrikerMode, "a choice of who strikes" { Active = "active", Both = "both" }
}

keywords! {
    /// BQ12
    FlankEffect, "an effect of a flank attack" { Double = "double", WorseSave = "worse-save" }
}

keywords! {
    /// BQ15
    FailedCourageEffect, "an effect of a failed test" { Removed = "removed", Weakened = "weakened" }
}

keywords! {
    /// When "1d6+1/1d6" has its +1 (BQ21).
    ChargeBonusMode, "a reading of the knights' bonus" { OnCharge = "on-charge", AgainstFoot = "against-foot" }
}

keywords! {
    /// Which losses are added up toward a test for fear (BQ34).
    FearMode, "a way to count fear" { ByKind = "by-kind", Together = "together", EachVolley = "each-volley" }
}

pub const TABLE_SIZE_RANGE: RangeInclusive<u32> = 12..=144;
pub const DEPLOYMENT_DEPTH_RANGE: RangeInclusive<u32> = 2..=72;
pub const ROUND_LIMIT_RANGE: RangeInclusive<u32> = 1..=1_000_000;
pub const COURAGE_THRESHOLD_RANGE: RangeInclusive<u32> = 2..=12;
pub const BREAK_POINT_PERCENT_RANGE: RangeInclusive<u32> = 0..=99;

// Lengths here are whole inches.
options! {
    width: u32 = "width", IntegerOptionDomain(36, TABLE_SIZE_RANGE),
        "The table from west to east, in inches (BQ1)";
    depth: u32 = "depth", IntegerOptionDomain(36, TABLE_SIZE_RANGE),
        "The table from south to north (BQ1)";
    attacker: SideColor = "attacker", make_keyword_domain::<SideColor>(),
        "Who deploys second and moves first (BQ20)";
    deployment: DeploymentMode = "deployment", make_keyword_domain::<DeploymentMode>(),
        "The scenario's, or each side's own in a turn of its own (BQ20)";
    deployment_depth: u32 = "deployment-depth", IntegerOptionDomain(6, DEPLOYMENT_DEPTH_RANGE),
        "How far from its edge a side deploys (BQ20)";
    round_limit: u32 = "round-limit", IntegerOptionDomain(15, ROUND_LIMIT_RANGE),
        "After this round objectives decide, and then losses (BQ19)";
    break_point: u32 = "break-point", IntegerOptionDomain(50, BREAK_POINT_PERCENT_RANGE),
        "A side loses with more than this percentage of its units (BQ19)";
    max_courage_roll: u32 = "courage", IntegerOptionDomain(7, COURAGE_THRESHOLD_RANGE),
        "The highest roll of two dice that passes a test (B6)";
    save_mode: SaveMode = "saves", make_keyword_domain::<SaveMode>(),
        "A die for each hit, or one for them all (BQ9)";
    striker_mode: StrikerMode = "strikers", make_keyword_domain::<StrikerMode>(),
        "Who strikes in a melee (BQ10)";
    flank_effect: FlankEffect = "flanks", make_keyword_domain::<FlankEffect>(),
        "Blows on a flank or rear double, or save at -1 (BQ12)";
    failed_courage: FailedCourageEffect = "failed-courage", make_keyword_domain::<FailedCourageEffect>(),
        "A unit that fails breaks, or loses 1 stamina (BQ15)";
    tests_at_half_stamina: bool = "test-at-half", BooleanOptionDomain(false),
        "A unit also tests on falling to half stamina (BQ16)";
    charge_bonus: ChargeBonusMode = "charge-bonus", make_keyword_domain::<ChargeBonusMode>(),
        "When knights have their +1 (BQ21)";
    fear_mode: FearMode = "fear", make_keyword_domain::<FearMode>(),
        "Which losses to gunfire are added up (BQ34)";
    removes_crossed_defences: bool = "remove-crossed", BooleanOptionDomain(false),
        "A defence goes once a unit has crossed it (BQ29)";
}
