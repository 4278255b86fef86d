//! One troop type: its definition in a scenario, and the profile that results (AQ32).

use serde::{Deserialize, Serialize};

use super::figures::Figure;
use super::options::Options;
use super::type_errors::TroopTypeErrorKind;
use super::type_keys::{MIN_HIT_ROLL, TROOP_STAT_DESCRIPTORS, UNREACHABLE_ROLL};
use crate::rules::Identifier;

/// A 6 kills (A17).
pub const DEFAULT_MIN_KILL_ROLL: u32 = 6;
/// What huscarls add to their dice (A35, AQ27).
pub const HUSCARL_ROLL_BONUS: u32 = 1;

/// An entry of `types`. An omitted key stays omitted, so that it follows a change of `retreat-on`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypeDefinition {
    pub name: Identifier,
    #[serde(rename = "like", skip_serializing_if = "Option::is_none")]
    pub base_name: Option<Identifier>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub move_distance: Option<u32>,
    #[serde(rename = "range", skip_serializing_if = "Option::is_none")]
    pub attack_range: Option<u32>,
    #[serde(rename = "dice", skip_serializing_if = "Option::is_none")]
    pub die_count: Option<u32>,
    #[serde(rename = "kill", skip_serializing_if = "Option::is_none")]
    pub min_kill_roll: Option<u32>,
    #[serde(rename = "retreat", skip_serializing_if = "Option::is_none")]
    pub min_retreat_roll: Option<u32>,
    /// The number of figures in each randomly deployed army.
    #[serde(rename = "count", skip_serializing_if = "Option::is_none")]
    pub figure_count_per_army: Option<u32>,
}

/// What one figure can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TroopProfile {
    pub move_distance: u32,
    pub attack_range: u32,
    pub attack_dice_profile: AttackDiceProfile,
}

/// The dice of one figure. `min_retreat_roll` is below `min_kill_roll`, or is unreachable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttackDiceProfile {
    pub die_count: u32,
    pub min_kill_roll: u32,
    pub min_retreat_roll: u32,
}

impl AttackDiceProfile {
    /// Returns the lowest faces that hit at all and that kill, if each die loses `roll_penalty`.
    pub fn get_hit_thresholds(self, roll_penalty: u32) -> [u32; 2] {
        [self.min_retreat_roll.min(self.min_kill_roll), self.min_kill_roll]
            .map(|base_threshold| (base_threshold + roll_penalty).min(UNREACHABLE_ROLL))
    }
}

impl TroopProfile {
    /// Returns the author's profile for `figure_kind` (A10, A12, A13, A15, A31, A32, A35).
    pub fn new_built_in(figure_kind: Figure, scenario_options: &Options) -> Self {
        let roll_bonus = if figure_kind == Figure::Huscarl { HUSCARL_ROLL_BONUS } else { 0 };
        Self {
            move_distance: if figure_kind == Figure::Cavalry { 2 } else { 1 },
            attack_range: if figure_kind == Figure::Projectile { 2 } else { 1 },
            attack_dice_profile: AttackDiceProfile {
                die_count: 1,
                min_kill_roll: DEFAULT_MIN_KILL_ROLL - roll_bonus,
                min_retreat_roll: scenario_options.min_retreat_roll.saturating_sub(roll_bonus),
            },
        }
    }
}

impl TypeDefinition {
    pub fn from_stat_values(
        troop_type_name: Identifier,
        base_name: Option<Identifier>,
        stat_values: [Option<u32>; 6],
    ) -> Self {
        let [
            move_distance,
            attack_range,
            die_count,
            min_kill_roll,
            min_roll_causing_retreat,
            figure_count_per_army,
        ] = stat_values;
        Self {
            name: troop_type_name,
            base_name,
            move_distance,
            attack_range,
            die_count,
            min_kill_roll,
            min_retreat_roll: min_roll_causing_retreat,
            figure_count_per_army,
        }
    }

    /// Returns a definition that gives `troop_profile` in any scenario, and adds no figure to its armies.
    pub fn from_profile(troop_type_name: Identifier, troop_profile: TroopProfile) -> Self {
        let TroopProfile { move_distance, attack_range, attack_dice_profile } = troop_profile;
        let AttackDiceProfile { die_count, min_kill_roll, min_retreat_roll } = attack_dice_profile;
        let stat_values =
            [move_distance, attack_range, die_count, min_kill_roll, min_retreat_roll, 0];
        Self::from_stat_values(troop_type_name, None, stat_values.map(Some))
    }

    pub fn get_stat_values(&self) -> [Option<u32>; 6] {
        [
            self.move_distance,
            self.attack_range,
            self.die_count,
            self.min_kill_roll,
            self.min_retreat_roll,
            self.figure_count_per_army,
        ]
    }

    /// Returns `base_profile` with this definition's values.
    ///
    /// # Errors
    /// If a value is out of range, or `retreat` is not below `kill`.
    pub fn apply_to_profile(
        &self,
        base_profile: TroopProfile,
    ) -> Result<TroopProfile, TroopTypeErrorKind> {
        for (stat_descriptor, optional_stat_value) in
            TROOP_STAT_DESCRIPTORS.into_iter().zip(self.get_stat_values())
        {
            let is_stat_value_allowed = |stat_value: &u32| {
                stat_descriptor.allowed_range.contains(stat_value)
                    || (stat_descriptor.is_roll_threshold && *stat_value == UNREACHABLE_ROLL)
            };
            if let Some(stat_value) =
                optional_stat_value.filter(|stat_value| !is_stat_value_allowed(stat_value))
            {
                return Err(TroopTypeErrorKind::InvalidStatValue {
                    stat_descriptor,
                    raw_value: stat_value.to_string(),
                });
            }
        }
        let base_dice_profile = base_profile.attack_dice_profile;
        let min_kill_roll = self.min_kill_roll.unwrap_or(base_dice_profile.min_kill_roll);
        let min_retreat_roll = match self.min_retreat_roll {
            Some(min_retreat_roll @ ..UNREACHABLE_ROLL) if min_retreat_roll >= min_kill_roll => {
                return Err(TroopTypeErrorKind::RetreatNotBelowKill {
                    min_retreat_roll,
                    min_kill_roll,
                });
            }
            Some(min_retreat_roll) => min_retreat_roll,
            None => compute_default_retreat_roll(base_dice_profile, min_kill_roll),
        };
        Ok(TroopProfile {
            move_distance: self.move_distance.unwrap_or(base_profile.move_distance),
            attack_range: self.attack_range.unwrap_or(base_profile.attack_range),
            attack_dice_profile: AttackDiceProfile {
                die_count: self.die_count.unwrap_or(base_dice_profile.die_count),
                min_kill_roll,
                min_retreat_roll,
            },
        })
    }
}

/// Keeps `retreat` as far below `min_kill_roll` as in `base_dice_profile`, but a 1 never hits (AQ35).
fn compute_default_retreat_roll(base_dice_profile: AttackDiceProfile, min_kill_roll: u32) -> u32 {
    let min_roll_causing_retreat = if min_kill_roll == UNREACHABLE_ROLL {
        base_dice_profile.min_retreat_roll
    } else {
        let threshold_difference =
            base_dice_profile.min_kill_roll.saturating_sub(base_dice_profile.min_retreat_roll);
        min_kill_roll.saturating_sub(threshold_difference).max(MIN_HIT_ROLL)
    };
    if min_roll_causing_retreat < min_kill_roll {
        min_roll_causing_retreat
    } else {
        UNREACHABLE_ROLL
    }
}
