//! The author's optional rules, and the rulings that a scenario may change.

use std::ops::RangeInclusive;

use crate::input::keywords;
use crate::rules::{BooleanOptionDomain, IntegerOptionDomain, make_keyword_domain, options};

keywords! {
    /// The files on which an army is deployed (AQ2).
    Deployment, "a deployment" { SixFiles = "six-files", EveryFile = "every-file" }
}

keywords! {
    /// What counts against the four moves when a square splits (AQ5).
    SplitCost, "a cost of splitting" { Square = "square", Destination = "destination" }
}

keywords! {
    /// Who picks the figure that is hit (AQ12).
    CasualtySelection, "a way to pick casualties" { Owner = "owner", Random = "random" }
}

keywords! {
    /// Which of a retreat's two squares kills when it is full of friends (AQ15).
    RetreatBlocking, "a square of a retreat" { Landing = "landing", Either = "either" }
}

/// A side moves the figures of at most four squares (A9).
pub const DEFAULT_MOVES_PER_TURN: u32 = 4;
const MOVES_PER_TURN_RANGE: RangeInclusive<u32> = 1..=24;
const MIN_RETREAT_ROLL_RANGE: RangeInclusive<u32> = 4..=5;
pub const ROUND_NUMBER_RANGE: RangeInclusive<u32> = 1..=1_000_000;

options! {
    min_retreat_roll: u32 = "retreat-on", IntegerOptionDomain(5, MIN_RETREAT_ROLL_RANGE),
        "The lowest roll that drives a figure back (A29)";
    is_hex_grid: bool = "hexes", BooleanOptionDomain(false),
        "Play on 8 by 8 hexes (A30)";
    has_cavalry: bool = "cavalry", BooleanOptionDomain(false),
        "Four melee figures ride, and move two squares (A31)";
    has_huscarls: bool = "huscarls", BooleanOptionDomain(false),
        "Four melee figures add 1 to their dice (A35)";
    is_blind_draw: bool = "blind-draw", BooleanOptionDomain(false),
        "Both armies are drawn from one larger pool (A33)";
    uses_bases: bool = "bases", BooleanOptionDomain(false),
        "Reports say bases, not figures (A34)";
    deployment: Deployment = "deployment", make_keyword_domain::<Deployment>(),
        "Four figures to files b to g, or three to all (AQ2)";
    split_cost: SplitCost = "split-cost", make_keyword_domain::<SplitCost>(),
        "A split is one move, or one for each part (AQ5)";
    casualties: CasualtySelection = "casualties", make_keyword_domain::<CasualtySelection>(),
        "Standing orders pick the figure hit, or a die does (AQ12)";
    retreat_blocked_by: RetreatBlocking = "retreat-blocked-by", make_keyword_domain::<RetreatBlocking>(),
        "Which square kills a retreater if full (AQ15)";
    round_limit: u32 = "round-limit", IntegerOptionDomain(100, ROUND_NUMBER_RANGE),
        "After this round the side with fewer losses wins (AQ23)";
    // The default is omitted, so that a game without house rules is stored as in revision 1.
    #[serde(default = "get_default_moves_per_turn", skip_serializing_if = "is_default_moves_per_turn")]
    moves_per_turn: u32 = "moves-per-turn", IntegerOptionDomain(DEFAULT_MOVES_PER_TURN, MOVES_PER_TURN_RANGE),
        "How many squares a side may move each turn (AQ41)";
}

fn get_default_moves_per_turn() -> u32 {
    DEFAULT_MOVES_PER_TURN
}

fn is_default_moves_per_turn(moves_per_turn: &u32) -> bool {
    *moves_per_turn == DEFAULT_MOVES_PER_TURN
}
