//! The numeric keys of a troop type's definition, and their limits.

use std::ops::RangeInclusive;

/// The threshold `none`, which no d6 reaches.
pub const UNREACHABLE_ROLL: u32 = 7;
/// The number of figures in an army besides its chief, one of the 16 melee figures (A2, A3, AQ1).
pub const ARMY_SIZE_WITHOUT_CHIEF: u32 = 23;
pub const MAX_MOVE_DISTANCE: u32 = 4;
pub const MAX_ATTACK_RANGE: u32 = 7;
pub const MAX_DICE_PER_FIGURE: u32 = 4;
pub const MIN_HIT_ROLL: u32 = 2;

/// A numeric key of a definition.
#[derive(Clone, Debug, PartialEq)]
pub struct TroopStatDescriptor {
    pub name: &'static str,
    pub allowed_range: RangeInclusive<u32>,
    /// Whether it is the lowest face of a d6, for which `none` is also allowed.
    pub is_roll_threshold: bool,
}

/// In the order of `TypeDefinition::get_stat_values`.
pub const TROOP_STAT_DESCRIPTORS: [TroopStatDescriptor; 6] = [
    TroopStatDescriptor {
        name: "move",
        allowed_range: 0..=MAX_MOVE_DISTANCE,
        is_roll_threshold: false,
    },
    TroopStatDescriptor {
        name: "range",
        allowed_range: 1..=MAX_ATTACK_RANGE,
        is_roll_threshold: false,
    },
    TroopStatDescriptor {
        name: "dice",
        allowed_range: 1..=MAX_DICE_PER_FIGURE,
        is_roll_threshold: false,
    },
    TroopStatDescriptor { name: "kill", allowed_range: MIN_HIT_ROLL..=6, is_roll_threshold: true },
    TroopStatDescriptor {
        name: "retreat",
        allowed_range: MIN_HIT_ROLL..=6,
        is_roll_threshold: true,
    },
    TroopStatDescriptor {
        name: "count",
        allowed_range: 0..=ARMY_SIZE_WITHOUT_CHIEF,
        is_roll_threshold: false,
    },
];
