//! Unit types as YAML. `types.yaml` has the supplement's, and a scenario may change or add any.

use std::fmt;
use std::sync::LazyLock;

use crate::input::{self, Diagnostic, Diagnostics, FieldReader, Keyword, YamlNode};
use crate::rules::{
    INCH, InchesDisplay, NO_SAVE_THRESHOLD, format_save_threshold, read_definition_overrides,
    read_length, read_save_threshold,
};
use crate::rulesets::trial_by_battle::model::unit_types::UnitTypes;
use crate::rulesets::trial_by_battle::model::{ScenarioConfigError, UnitType};

impl UnitType {
    fn apply_overrides(
        &mut self,
        override_yaml_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) {
        for (yaml_key, length_field) in [
            ("move", &mut self.move_allowance),
            ("range", &mut self.shooting_range),
            ("width", &mut self.base_width),
            ("depth", &mut self.base_depth),
        ] {
            *length_field = override_yaml_fields
                .read_field(yaml_key, diagnostics, read_length)
                .unwrap_or(*length_field);
        }
        for (yaml_key, hit_modifier_field) in
            [("shoot", &mut self.shoot_modifier), ("melee", &mut self.melee_modifier)]
        {
            *hit_modifier_field = override_yaml_fields
                .read_field(yaml_key, diagnostics, read_hit_modifier)
                .unwrap_or(*hit_modifier_field);
        }
        for (yaml_key, bonus_field) in
            [("charge", &mut self.charge_bonus), ("courage", &mut self.courage_bonus)]
        {
            *bonus_field = override_yaml_fields
                .read_field(yaml_key, diagnostics, read_hit_modifier)
                .map_or(*bonus_field, Option::unwrap_or_default);
        }
        self.terrain_access = override_yaml_fields
            .read_field("terrain", diagnostics, YamlNode::parse_keyword)
            .unwrap_or(self.terrain_access);
        self.save_threshold = override_yaml_fields
            .read_field("save", diagnostics, read_save_threshold)
            .unwrap_or(self.save_threshold);
        self.full_stamina = override_yaml_fields
            .read_field("stamina", diagnostics, |stamina_node| {
                stamina_node.parse_integer_in_range(1..=99)
            })
            .map_or(self.full_stamina, |parsed_stamina| parsed_stamina as u8);
        self.iter_special_rules_mut().for_each(|(yaml_key, special_rule_flag)| {
            *special_rule_flag = override_yaml_fields
                .read_field(yaml_key, diagnostics, YamlNode::parse_bool)
                .unwrap_or(*special_rule_flag)
        });
    }
}

/// Parses `1d6+1`, `d6`, `-2`, or `none`.
fn read_hit_modifier(modifier_node: &YamlNode) -> Result<Option<i8>, Diagnostic> {
    let normalized_notation = modifier_node.as_text()?.to_lowercase().replace(' ', "");
    match normalized_notation
        .strip_prefix("1d6")
        .or(normalized_notation.strip_prefix("d6"))
        .unwrap_or(&normalized_notation)
    {
        "none" => Ok(None),
        "" => Ok(Some(0)),
        modifier_text => modifier_text
            .parse()
            .ok()
            .filter(|modifier| (-9..=9).contains(modifier))
            .map(Some)
            .ok_or_else(|| {
                modifier_node.create_diagnostic(ScenarioConfigError::InvalidHitDie {
                    raw_notation: normalized_notation.clone(),
                })
            }),
    }
}

/// Displays a hit modifier in dice notation, such as "1d6-2".
pub struct HitDieDisplay(pub i8);

impl fmt::Display for HitDieDisplay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0 == 0 { f.write_str("1d6") } else { write!(f, "1d6{:+}", self.0) }
    }
}

/// Writes the type in scenario syntax, with every field explicit.
impl fmt::Display for UnitType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [shoot_notation, melee_notation] =
            [self.shoot_modifier, self.melee_modifier].map(|hit_modifier| {
                hit_modifier.map_or("none".into(), |modifier| HitDieDisplay(modifier).to_string())
            });
        let [move_inches, range_inches, width_inches, depth_inches] =
            [self.move_allowance, self.shooting_range, self.base_width, self.base_depth]
                .map(InchesDisplay);
        let save_text = format_save_threshold(self.save_threshold);
        let Self { charge_bonus, courage_bonus, full_stamina, .. } = self;
        write!(
            f,
            "{{move: {move_inches}, terrain: {}, shoot: {shoot_notation}, range: {range_inches}, melee: {melee_notation}, charge: {charge_bonus:+}, ",
            self.terrain_access.name()
        )?;
        write!(
            f,
            "courage: {courage_bonus:+}, save: {save_text}, stamina: {full_stamina}, width: {width_inches}, depth: {depth_inches}"
        )?;
        { *self }
            .iter_special_rules_mut()
            .try_for_each(|(yaml_key, is_set)| write!(f, ", {yaml_key}: {is_set}"))?;
        f.write_str("}")
    }
}

/// The supplement's types.
pub static STANDARD_UNIT_TYPES: LazyLock<UnitTypes> = LazyLock::new(|| {
    let (mut unit_types, mut diagnostics) = (UnitTypes::default(), Diagnostics::default());
    let root_node = input::parse_yaml(include_str!("types.yaml"), &mut diagnostics)
        .expect("the built-in types are YAML");
    read_unit_types(&mut unit_types, Some(&root_node), &mut diagnostics);
    unit_types
});

/// Reads overrides of existing types, and new types, from `types_node` into `unit_types`.
pub fn read_unit_types(
    unit_types: &mut UnitTypes,
    types_node: Option<&YamlNode>,
    diagnostics: &mut Diagnostics,
) {
    read_definition_overrides(
        unit_types,
        types_node,
        diagnostics,
        |inherited_type, type_fields, diagnostics| {
            let has_required_fields = inherited_type.is_some()
                || ["move", "melee"]
                    .iter()
                    .all(|yaml_key| type_fields.get_key_line_number(yaml_key) > 0);
            let mut unit_type = inherited_type.unwrap_or(UnitType {
                save_threshold: NO_SAVE_THRESHOLD,
                full_stamina: 6,
                base_width: 4 * INCH,
                base_depth: 2 * INCH,
                ..UnitType::default()
            });
            unit_type.apply_overrides(type_fields, diagnostics);
            if !has_required_fields {
                Err(ScenarioConfigError::IncompleteUnitType.into())
            } else if type_fields.get_key_line_number("range") > 0
                && unit_type.shooting_range > 0
                && unit_type.shoot_modifier.is_none()
                && type_fields.get_key_line_number("shoot") == 0
            {
                Err(ScenarioConfigError::RangeWithoutShootModifier.into())
            } else {
                unit_type.check_stats().map(|()| unit_type)
            }
        },
    );
}
