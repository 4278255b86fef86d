//! A rule set's options. Each is declared once, which generates its field, parser, validation,
//! schema and line in `turnseal rules`.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::error::{RulesError, check_number_in_range};
use super::schema;
use crate::input::{Diagnostics, FieldReader, Keyword, YamlNode};

/// The values that an option takes.
pub trait OptionDomain {
    type Value;

    fn read_value(
        &self,
        option_name: &'static str,
        option_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> Self::Value;

    /// # Errors
    /// If the stored value of the option `_option_name` is outside this domain.
    fn check_value(
        &self,
        _option_name: &'static str,
        _value: &Self::Value,
    ) -> Result<(), RulesError> {
        Ok(())
    }

    fn build_schema(&self) -> Value;

    /// Describes the allowed values, the default first.
    fn describe_values(&self) -> String;
}

/// An integer option's default and range.
pub struct IntegerOptionDomain(pub u32, pub RangeInclusive<u32>);

/// A boolean option's default.
pub struct BooleanOptionDomain(pub bool);

/// A keyword option. The default is the first keyword.
pub struct KeywordOptionDomain<K>(PhantomData<K>);

pub const fn make_keyword_domain<K>() -> KeywordOptionDomain<K> {
    KeywordOptionDomain(PhantomData)
}

impl OptionDomain for IntegerOptionDomain {
    type Value = u32;

    fn read_value(
        &self,
        option_name: &'static str,
        option_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> u32 {
        option_fields
            .read_field(option_name, diagnostics, |option_node| {
                option_node.parse_integer_in_range(self.1.clone())
            })
            .unwrap_or(self.0)
    }

    fn check_value(&self, option_name: &'static str, option_value: &u32) -> Result<(), RulesError> {
        check_number_in_range(option_name, *option_value, self.1.clone())
    }

    fn build_schema(&self) -> Value {
        schema::build_integer_schema(self.1.clone())
    }

    fn describe_values(&self) -> String {
        match (self.0, *self.1.start(), *self.1.end()) {
            // Of just two numbers, the default and then the other.
            (default_value, min_value, max_value) if max_value == min_value + 1 => {
                format!("{default_value}, {}", min_value + max_value - default_value)
            }
            (default_value, min_value, max_value) => {
                format!("{default_value}, or {min_value} to {max_value}")
            }
        }
    }
}

impl OptionDomain for BooleanOptionDomain {
    type Value = bool;

    fn read_value(
        &self,
        option_name: &'static str,
        option_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        option_fields.read_field(option_name, diagnostics, YamlNode::parse_bool).unwrap_or(self.0)
    }

    fn build_schema(&self) -> Value {
        schema::build_boolean_schema()
    }

    fn describe_values(&self) -> String {
        format!("{}, {}", self.0, !self.0)
    }
}

impl<K: Keyword + Default> OptionDomain for KeywordOptionDomain<K> {
    type Value = K;

    fn read_value(
        &self,
        option_name: &'static str,
        option_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> K {
        option_fields.read_keyword(option_name, diagnostics)
    }

    fn build_schema(&self) -> Value {
        schema::build_enum_schema::<K>()
    }

    fn describe_values(&self) -> String {
        K::list_names().join(", ")
    }
}

/// Defines `Options` from rows of `field: Type = "name", domain, "effect";`.
macro_rules! options {
    ($($(#[$attribute:meta])* $field:ident: $kind:ty = $name:literal, $domain:expr, $effect:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct Options {
            $($(#[$attribute])* #[serde(rename = $name)] pub $field: $kind,)+
        }

        const _: () = {
            use $crate::input::{Diagnostics, FieldReader, YamlNode};
            use $crate::rules::{OptionDomain, OptionInfo, RulesError, schema};

            impl Options {
                pub const OPTION_INFOS: &[OptionInfo] =
                    &[$(OptionInfo { name: $name, describe_values: || $domain.describe_values(), effect_description: $effect }),+];

                pub fn read(node: Option<&YamlNode>, diagnostics: &mut Diagnostics) -> Self {
                    let mut fields = FieldReader::from_optional(node, diagnostics);
                    let options = Self { $($field: $domain.read_value($name, &mut fields, diagnostics)),+ };
                    fields.diagnose_unknown_keys(diagnostics);
                    options
                }

                pub fn check(&self) -> Result<(), RulesError> {
                    $($domain.check_value($name, &self.$field)?;)+
                    Ok(())
                }

                pub fn build_schema() -> serde_json::Value {
                    schema::build_mapping_schema([$(($name, $domain.build_schema())),+].into_iter().collect())
                }
            }
        };
    };
}

pub(crate) use options;
