//! Stat lines, weapons and armour. A figure's own skill and its weapon's effects are kept apart
//! (C36, CQ51).

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::format::is_default;
use crate::input::keywords;
use crate::rules::{
    DefinitionMap, INCH, Identifier, Length, NO_SAVE_THRESHOLD, RulesError, check_length_in_range,
    check_number_in_range,
};

keywords! {
    HitLocation, "a location" { Head = "head", Arms = "arms", Body = "body", Legs = "legs" }
}

impl HitLocation {
    /// C28
    pub fn from_die_face(die_face: u32) -> Self {
        match die_face {
            ..=1 => Self::Head,
            2 | 3 => Self::Arms,
            4 | 5 => Self::Body,
            _ => Self::Legs,
        }
    }
}

keywords! {
    Ability, "an ability" {
        AimedBlow = "aimed-blow",
        /// On foot, he counts as a man-at-arms to an archer's mallet (CQ40).
        ArmouredFoot = "armoured-foot",
        Mallets = "mallets", UsesPavise = "uses-pavise", Pavise = "pavise", Challenge = "challenge", Rally = "rally", Pray = "pray", Peace = "peace",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Weapon {
    /// Added to the die for the wound.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "damage")]
    pub damage_modifier: i8,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "initiative")]
    pub initiative_modifier: i8,
    /// Added to its wielder's roll to fight or shoot with it.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "skill")]
    pub skill_modifier: i8,
    /// Added to the die for the save (CQ25).
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "save")]
    pub save_modifier: i8,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "reach")]
    pub has_reach: bool,
    /// It shoots as a crossbow does (C60, C61).
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "slow")]
    pub shoots_once_per_activation: bool,
    /// Overrides the option `range`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "range")]
    pub max_range: Option<Length>,
    /// Overrides the option `short-range`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "short-range")]
    pub short_range: Option<Length>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FigureType {
    #[serde(rename = "initiative")]
    pub initiative_modifier: i8,
    #[serde(rename = "move")]
    pub move_distance: Length,
    /// Its move when mounted; 0 if it has no horse.
    #[serde(rename = "ride")]
    pub mounted_move_distance: Length,
    #[serde(rename = "shoot")]
    pub shoot_skill: i8,
    #[serde(rename = "melee")]
    pub melee_skill: i8,
    pub bravery: u32,
    #[serde(rename = "weapon")]
    pub melee_weapon_name: Identifier,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "missile")]
    pub missile_weapon_name: Option<Identifier>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "lance")]
    pub lance_weapon_name: Option<Identifier>,
    /// The save of each [`HitLocation`].
    #[serde(rename = "armour")]
    pub armour_saves_by_location: [u32; 4],
    pub abilities: BTreeSet<Ability>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TypeAndWeaponCatalogues {
    #[serde(rename = "types")]
    pub figure_types: DefinitionMap<FigureType>,
    pub weapons: DefinitionMap<Weapon>,
}

impl TypeAndWeaponCatalogues {
    pub fn validate(&self) -> Result<(), RulesError> {
        let weapon_results = self
            .weapons
            .iter()
            .map(|(&weapon_name, weapon_definition)| (weapon_name, weapon_definition.validate()));
        let type_results = self
            .figure_types
            .iter()
            .map(|(&type_name, figure_type)| (type_name, figure_type.validate(&self.weapons)));
        weapon_results.chain(type_results).try_for_each(|(definition_name, validation_result)| {
            validation_result.map_err(|validation_error| {
                RulesError::InvalidTypeOrWeaponDefinition {
                    definition_name,
                    cause: validation_error.into(),
                }
            })
        })
    }
}

impl Weapon {
    pub fn validate(&self) -> Result<(), RulesError> {
        for (field_name, missile_range) in
            [("range", self.max_range), ("short-range", self.short_range)]
        {
            missile_range.map_or(Ok(()), |missile_range| {
                check_length_in_range(field_name, missile_range, INCH..=200 * INCH)
            })?;
        }
        check_number_in_range("damage", self.damage_modifier, -9..=9)?;
        check_number_in_range("initiative", self.initiative_modifier, -9..=9)?;
        check_number_in_range("skill", self.skill_modifier, -9..=9)?;
        check_number_in_range("save", self.save_modifier, -9..=9)
    }
}

impl FigureType {
    pub fn has_ability(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    pub fn validate(
        &self,
        weapon_catalogue: &BTreeMap<Identifier, Weapon>,
    ) -> Result<(), RulesError> {
        check_length_in_range("move", self.move_distance, 0..=24 * INCH)?;
        check_length_in_range("ride", self.mounted_move_distance, 0..=24 * INCH)?;
        let mut referenced_weapon_names =
            [Some(self.melee_weapon_name), self.missile_weapon_name, self.lance_weapon_name]
                .into_iter()
                .flatten();
        if let Some(weapon_name) =
            referenced_weapon_names.find(|weapon_name| !weapon_catalogue.contains_key(weapon_name))
        {
            return Err(RulesError::UndefinedName { undefined_name: weapon_name });
        }
        check_number_in_range("initiative", self.initiative_modifier, -9..=9)?;
        check_number_in_range("shoot", self.shoot_skill, -9..=9)?;
        check_number_in_range("melee", self.melee_skill, -9..=9)?;
        check_number_in_range("bravery", self.bravery, 0..=30)?;
        self.armour_saves_by_location.iter().try_for_each(|&armour_save| {
            check_number_in_range("armour", armour_save, 2..=NO_SAVE_THRESHOLD)
        })
    }
}
