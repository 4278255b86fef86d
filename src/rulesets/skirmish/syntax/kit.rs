//! Types and weapons as YAML. `kit.yaml` has the defaults, and a scenario may change or add any.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use crate::input::{self, Diagnostic, Diagnostics, FieldReader, Keyword, YamlNode};
use crate::rules::{
    INCH, Identifier, InchesDisplay, NO_SAVE_THRESHOLD, format_save_threshold,
    read_definition_overrides, read_definition_reference, read_length, read_save_threshold,
};
use crate::rulesets::skirmish::model::{
    FigureType, HitLocation, ScenarioConfigError, TypeAndWeaponCatalogues, Weapon,
};

pub static DEFAULT_CATALOGUES: LazyLock<TypeAndWeaponCatalogues> = LazyLock::new(|| {
    let (mut catalogues, mut diagnostics) =
        (TypeAndWeaponCatalogues::default(), Diagnostics::default());
    let root_node = input::parse_yaml(include_str!("kit.yaml"), &mut diagnostics)
        .expect("the built-in kit is YAML");
    catalogues.read_catalogue_overrides(
        &mut FieldReader::from_optional(Some(&root_node), &mut diagnostics),
        &mut diagnostics,
    );
    catalogues
});

fn read_modifier(modifier_node: &YamlNode) -> Result<i8, Diagnostic> {
    let modifier_text = modifier_node.as_text()?;
    modifier_text
        .parse()
        .ok()
        .filter(|modifier_amount| (-9..=9).contains(modifier_amount))
        .ok_or_else(|| {
            modifier_node.create_diagnostic(ScenarioConfigError::InvalidModifier {
                modifier_text: modifier_text.into(),
            })
        })
}

impl TypeAndWeaponCatalogues {
    /// Reads a scenario's `weapons` and `types`.
    pub fn read_catalogue_overrides(
        &mut self,
        scenario_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) {
        read_definition_overrides(
            &mut self.weapons,
            scenario_fields.get("weapons"),
            diagnostics,
            |base_weapon, weapon_fields, diagnostics| {
                let mut weapon_definition = base_weapon.unwrap_or_default();
                for (field_key, modifier_field) in [
                    ("damage", &mut weapon_definition.damage_modifier),
                    ("initiative", &mut weapon_definition.initiative_modifier),
                    ("skill", &mut weapon_definition.skill_modifier),
                    ("save", &mut weapon_definition.save_modifier),
                ] {
                    *modifier_field = weapon_fields
                        .read_field(field_key, diagnostics, read_modifier)
                        .unwrap_or(*modifier_field);
                }
                for (field_key, weapon_flag) in [
                    ("reach", &mut weapon_definition.has_reach),
                    ("slow", &mut weapon_definition.shoots_once_per_activation),
                ] {
                    *weapon_flag = weapon_fields
                        .read_field(field_key, diagnostics, YamlNode::parse_bool)
                        .unwrap_or(*weapon_flag);
                }
                for (field_key, range_distance) in [
                    ("range", &mut weapon_definition.max_range),
                    ("short-range", &mut weapon_definition.short_range),
                ] {
                    *range_distance = weapon_fields
                        .read_field(field_key, diagnostics, read_length)
                        .or(*range_distance);
                }
                Ok(weapon_definition.validate().map(|()| weapon_definition)?)
            },
        );
        let weapon_catalogue = &self.weapons;
        read_definition_overrides(
            &mut self.figure_types,
            scenario_fields.get("types"),
            diagnostics,
            |base_type, type_fields, diagnostics| {
                let has_inherited_or_explicit_move =
                    base_type.is_some() || type_fields.get_key_line_number("move") > 0;
                let mut figure_type = base_type.unwrap_or(FigureType {
                    initiative_modifier: 0,
                    move_distance: 6 * INCH,
                    mounted_move_distance: 0,
                    shoot_skill: 0,
                    melee_skill: 0,
                    bravery: 7,
                    melee_weapon_name: Identifier::new_unchecked("sword"),
                    missile_weapon_name: None,
                    lance_weapon_name: None,
                    armour_saves_by_location: [NO_SAVE_THRESHOLD; 4],
                    abilities: BTreeSet::new(),
                });
                figure_type.read_stat_overrides(weapon_catalogue, type_fields, diagnostics);
                if has_inherited_or_explicit_move {
                    Ok(figure_type.validate(weapon_catalogue).map(|()| figure_type)?)
                } else {
                    Err(ScenarioConfigError::IncompleteFigureType.into())
                }
            },
        );
    }
}

impl FigureType {
    fn read_stat_overrides(
        &mut self,
        weapon_catalogue: &BTreeMap<Identifier, Weapon>,
        type_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) {
        for (field_key, modifier_field) in [
            ("initiative", &mut self.initiative_modifier),
            ("shoot", &mut self.shoot_skill),
            ("melee", &mut self.melee_skill),
        ] {
            *modifier_field = type_fields
                .read_field(field_key, diagnostics, read_modifier)
                .unwrap_or(*modifier_field);
        }
        for (field_key, move_distance) in
            [("move", &mut self.move_distance), ("ride", &mut self.mounted_move_distance)]
        {
            *move_distance = type_fields
                .read_field(field_key, diagnostics, read_length)
                .unwrap_or(*move_distance);
        }
        self.bravery = type_fields
            .read_field("bravery", diagnostics, |bravery_node| {
                bravery_node.parse_integer_in_range(0..=30)
            })
            .unwrap_or(self.bravery);
        self.melee_weapon_name = type_fields
            .read_field("weapon", diagnostics, |melee_weapon_node| {
                read_definition_reference(weapon_catalogue, melee_weapon_node)
            })
            .unwrap_or(self.melee_weapon_name);
        for (field_key, weapon_name) in
            [("missile", &mut self.missile_weapon_name), ("lance", &mut self.lance_weapon_name)]
        {
            let read_optional_weapon = |weapon_name_node: &YamlNode| {
                if weapon_name_node.as_text()?.eq_ignore_ascii_case("none") {
                    Ok(None)
                } else {
                    read_definition_reference(weapon_catalogue, weapon_name_node).map(Some)
                }
            };
            *weapon_name = type_fields
                .read_field(field_key, diagnostics, read_optional_weapon)
                .unwrap_or(*weapon_name);
        }
        let read_abilities = |abilities_node: &YamlNode| {
            abilities_node.split_comma_items().iter().map(YamlNode::parse_keyword).collect()
        };
        self.abilities = type_fields
            .read_field("abilities", diagnostics, read_abilities)
            .unwrap_or(self.abilities.clone());
        let Some(armour_node) = type_fields.get("armour") else { return };
        let read_armour_save =
            |armour_save_node: &YamlNode| match &*input::normalize_key(armour_save_node.as_text()?)
            {
                "mail" | "brigandine" => Ok(5),
                "plate" => Ok(4),
                _ => read_save_threshold(armour_save_node),
            };
        if armour_node.is_map() {
            let mut armour_fields = FieldReader::from_optional(Some(armour_node), diagnostics);
            HitLocation::ALL.iter().zip(&mut self.armour_saves_by_location).for_each(
                |(hit_location, armour_save)| {
                    *armour_save = armour_fields
                        .read_field(hit_location.name(), diagnostics, read_armour_save)
                        .unwrap_or(*armour_save)
                },
            );
            armour_fields.diagnose_unknown_keys(diagnostics);
        } else {
            self.armour_saves_by_location = diagnostics
                .ok_or_record(read_armour_save(armour_node))
                .map_or(self.armour_saves_by_location, |armour_save| [armour_save; 4]);
        }
    }

    /// Returns the type in scenario syntax, with every key explicit.
    pub fn to_yaml(&self) -> String {
        let Self {
            initiative_modifier, shoot_skill, melee_skill, bravery, melee_weapon_name, ..
        } = self;
        let [missile_name, lance_weapon_name] = [self.missile_weapon_name, self.lance_weapon_name]
            .map(|weapon_name| {
                weapon_name.map_or("none".into(), |weapon_name| weapon_name.to_string())
            });
        let armour_save_entries: Vec<_> = HitLocation::ALL
            .iter()
            .zip(self.armour_saves_by_location)
            .map(|(hit_location, armour_save)| {
                format!("{}: {}", hit_location.name(), format_save_threshold(armour_save))
            })
            .collect();
        let ability_names: Vec<_> = self.abilities.iter().map(|ability| ability.name()).collect();
        format!(
            "{{initiative: {initiative_modifier}, move: {}, ride: {}, shoot: {shoot_skill}, melee: {melee_skill}, bravery: {bravery}, weapon: {melee_weapon_name}, \
             missile: {missile_name}, lance: {lance_weapon_name}, armour: {{{}}}, abilities: [{}]}}",
            InchesDisplay(self.move_distance),
            InchesDisplay(self.mounted_move_distance),
            armour_save_entries.join(", "),
            ability_names.join(", ")
        )
    }
}

impl Weapon {
    pub fn to_yaml(self) -> String {
        let Self {
            damage_modifier,
            initiative_modifier,
            skill_modifier,
            save_modifier,
            has_reach,
            shoots_once_per_activation: is_slow_to_reload,
            max_range,
            short_range,
        } = self;
        let range_fields_yaml: String = [("range", max_range), ("short-range", short_range)]
            .into_iter()
            .filter_map(|(field_key, range_distance)| {
                Some(format!(", {field_key}: {}", InchesDisplay(range_distance?)))
            })
            .collect();
        format!(
            "{{damage: {damage_modifier}, initiative: {initiative_modifier}, skill: {skill_modifier}, save: {save_modifier}, reach: {has_reach}, slow: {is_slow_to_reload}{range_fields_yaml}}}"
        )
    }
}
