//! Unit types.

use serde::{Deserialize, Serialize};

use crate::format::is_default;
use crate::input::keywords;
use crate::rules::{DefinitionMap, Identifier, Length};

pub const GENERAL_NAME: Identifier = Identifier::new_unchecked("general");

keywords! {
    /// The terrain that a unit type can enter.
    TerrainAccess, "a choice of terrain" { NotWoods = "not-woods", All = "all", ClearOnly = "clear-only" }
}

pub type UnitTypes = DefinitionMap<UnitType>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct UnitType {
    #[serde(rename = "move")]
    pub move_allowance: Length,
    #[serde(rename = "terrain")]
    pub terrain_access: TerrainAccess,
    /// Added to the die for hits.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "shoot")]
    pub shoot_modifier: Option<i8>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "range")]
    pub shooting_range: Length,
    /// Added to the die for hits. A General's is added to his unit's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "melee")]
    pub melee_modifier: Option<i8>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "charge")]
    pub charge_bonus: i8,
    /// Added to the highest roll that passes a courage test; a General adds his to his unit's (B7).
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "courage")]
    pub courage_bonus: i8,
    #[serde(rename = "save")]
    pub save_threshold: u32,
    #[serde(rename = "stamina")]
    pub full_stamina: u8,
    #[serde(rename = "width")]
    pub base_width: Length,
    #[serde(rename = "depth")]
    pub base_depth: Length,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "cavalry")]
    pub is_cavalry: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "moves-and-shoots")]
    pub can_move_and_shoot: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "slow-fire")]
    pub has_slow_fire: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "piercing")]
    pub is_piercing: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "fear")]
    pub causes_fear: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "slow-turning")]
    pub is_slow_turning: bool,
    /// Whether `save_threshold` assumes pavises, which a unit may lack (B25).
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "pavises")]
    pub has_pavises: bool,
}

pub const SPECIAL_RULE_NAMES: [&str; 7] =
    ["cavalry", "moves-and-shoots", "slow-fire", "piercing", "fear", "slow-turning", "pavises"];

impl UnitType {
    /// Returns an upper bound on the distance from the centre to any point of the base.
    pub fn get_base_bounding_radius(&self) -> Length {
        (self.base_width + self.base_depth) / 2
    }

    pub fn iter_special_rules_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut bool)> {
        let Self {
            is_cavalry,
            can_move_and_shoot,
            has_slow_fire,
            is_piercing,
            causes_fear,
            is_slow_turning,
            has_pavises,
            ..
        } = self;
        SPECIAL_RULE_NAMES.into_iter().zip([
            is_cavalry,
            can_move_and_shoot,
            has_slow_fire,
            is_piercing,
            causes_fear,
            is_slow_turning,
            has_pavises,
        ])
    }

    /// Returns the names of the flags that are set.
    pub fn list_special_rules(mut self) -> Vec<&'static str> {
        self.iter_special_rules_mut()
            .filter(|(_, is_set)| **is_set)
            .map(|(rule_name, _)| rule_name)
            .collect()
    }
}
