//! The modifiers of one attack. The rules and the combat log both use this one value, so a result
//! and its explanation cannot disagree.

use serde::{Deserialize, Serialize};

use super::options::{ChargeBonusMode, FlankEffect};
use super::state::{BaseFace, UnitIndex};
use super::terrain::TerrainKind;
use super::view::View;
use crate::format::is_default;
use crate::input::keywords;

keywords! {
    /// Why hits are halved (BQ13).
    Cover, "cover" { Woods = "woods", Town = "town", Uphill = "uphill", Riverbank = "riverbank" }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct AttackModifiers {
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "charge")]
    pub charge_bonus: i8,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "cover")]
    pub target_cover_kind: Option<Cover>,
    /// The face that was struck, if that doubles the hits.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "doubled")]
    pub struck_face_doubling_hits: Option<BaseFace>,
    /// The face that was struck, if that worsens the save.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "exposed")]
    pub struck_face_worsening_save: Option<BaseFace>,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "general")]
    pub general_bonus: i8,
    /// What the unit's type adds to the die.
    #[serde(rename = "modifier")]
    pub attacker_type_modifier: i8,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "no-pavises")]
    pub target_lacks_pavises: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "piercing")]
    pub has_piercing_save_penalty: bool,
    /// The save of the target's type.
    #[serde(rename = "save")]
    pub base_save_threshold: u8,
}

impl AttackModifiers {
    /// Returns the hits for `die_face`: never below 0 (BQ9); doubled, and then halved once,
    /// rounding up (BQ12, BQ13).
    pub fn convert_roll_to_hits(&self, die_face: u32) -> u32 {
        let total_modifier = [self.attacker_type_modifier, self.charge_bonus, self.general_bonus]
            .map(i32::from)
            .iter()
            .sum();
        let hit_count = die_face
            .saturating_add_signed(total_modifier)
            .saturating_mul(if self.struck_face_doubling_hits.is_some() { 2 } else { 1 });
        if self.target_cover_kind.is_some() { hit_count.div_ceil(2) } else { hit_count }
    }

    /// Returns the lowest die face that saves; above 6, none does (B25, B27, BQ32).
    pub fn get_save_threshold(&self) -> u32 {
        u32::from(self.base_save_threshold)
            + [
                self.target_lacks_pavises,
                self.has_piercing_save_penalty,
                self.struck_face_worsening_save.is_some(),
            ]
            .map(u32::from)
            .iter()
            .sum::<u32>()
    }
}

impl View<'_> {
    /// Whether the unit's centre is in a feature of `terrain_kind`.
    pub fn is_on_terrain(self, unit_index: UnitIndex, terrain_kind: TerrainKind) -> bool {
        self.filter_features(|feature_kind| feature_kind == terrain_kind).any(|terrain_feature| {
            terrain_feature.compute_shape().contains(self.get_unit(unit_index).position)
        })
    }

    fn get_common_attack_modifiers(
        self,
        target_index: UnitIndex,
        attacker_type_modifier: i8,
    ) -> AttackModifiers {
        let terrain_cover_pairs =
            [(TerrainKind::Woods, Cover::Woods), (TerrainKind::Town, Cover::Town)];
        let target_cover_kind = terrain_cover_pairs
            .into_iter()
            .find(|&(terrain_kind, _)| self.is_on_terrain(target_index, terrain_kind))
            .map(|(_, cover_kind)| cover_kind);
        AttackModifiers {
            attacker_type_modifier,
            target_cover_kind,
            base_save_threshold: self.get_unit_type(target_index).save_threshold as u8,
            target_lacks_pavises: self.get_unit(target_index).lacks_pavises,
            ..AttackModifiers::default()
        }
    }

    /// Returns `None` if the unit cannot shoot.
    pub fn get_shot_modifiers(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
    ) -> Option<AttackModifiers> {
        Some(AttackModifiers {
            has_piercing_save_penalty: self.get_unit_type(unit_index).is_piercing,
            ..self.get_common_attack_modifiers(
                target_index,
                self.get_unit_type(unit_index).shoot_modifier?,
            )
        })
    }

    /// Returns `None` if the unit cannot strike, even with a General (BQ38).
    pub fn get_melee_modifiers(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
        has_charged: bool,
    ) -> Option<AttackModifiers> {
        let (scenario_options, unit_type) =
            (&self.rules.scenario_options, self.get_unit_type(unit_index));
        let common_modifiers =
            self.get_common_attack_modifiers(target_index, unit_type.melee_modifier?);
        let has_charge_bonus = if scenario_options.charge_bonus == ChargeBonusMode::OnCharge {
            has_charged
        } else {
            !self.get_unit_type(target_index).is_cavalry
        };
        let flank_or_rear_face = Some(BaseFace::from_attack(
            self.get_unit(target_index).facing,
            self.get_unit(unit_index).facing,
        ))
        .filter(|&struck_face| struck_face != BaseFace::Front);
        let is_target_uphill = self.is_on_terrain(target_index, TerrainKind::Hill)
            && !self.is_on_terrain(unit_index, TerrainKind::Hill);
        let water_shapes = self
            .filter_features(TerrainKind::is_water)
            .map(|water_feature| water_feature.compute_shape());
        let is_target_on_riverbank = water_shapes
            .clone()
            .any(|water_shape| water_shape.overlaps(&self.get_base_shape(unit_index)))
            && !{ water_shapes }.any(|water_shape| {
                water_shape.bounds.with_margin(1).contains(self.get_unit(target_index).position)
            });
        Some(AttackModifiers {
            charge_bonus: if has_charge_bonus { unit_type.charge_bonus } else { 0 },
            general_bonus: self
                .get_attached_general_type(unit_index)
                .and_then(|general_type| general_type.melee_modifier)
                .unwrap_or(0),
            struck_face_doubling_hits: flank_or_rear_face
                .filter(|_| scenario_options.flank_effect == FlankEffect::Double),
            struck_face_worsening_save: flank_or_rear_face
                .filter(|_| scenario_options.flank_effect == FlankEffect::WorseSave),
            target_cover_kind: common_modifiers
                .target_cover_kind
                .or(is_target_uphill.then_some(Cover::Uphill))
                .or(is_target_on_riverbank.then_some(Cover::Riverbank)),
            ..common_modifiers
        })
    }
}
