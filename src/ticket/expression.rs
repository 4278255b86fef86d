//! The dice of a ticket. This is the only use of the notation for single rolls.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::dice::{DiceStream, Digest, Expression, NotationError, RollList, RollResult};

/// One or more rolls, with no labels.
#[derive(Clone, Debug, PartialEq)]
pub struct TicketExpression(RollList);

#[derive(Clone, Copy, Serialize)]
pub struct TicketDie {
    #[serde(rename = "sides")]
    pub side_count: u32,
    pub face: u32,
}

/// One roll of a repeat or a list.
#[derive(Clone)]
pub struct RolledItem {
    pub expression: Expression,
    pub total: i64,
    /// Its indices in [`RolledExpression::dice`].
    pub die_index_range: Range<usize>,
}

#[derive(Clone)]
pub struct RolledExpression {
    /// Every throw, in the order rolled.
    pub dice: Vec<TicketDie>,
    pub rolled_items: Vec<RolledItem>,
    /// Each total and its faces as a result states them, such as `8 (dice: 3 4); 5 (dice: 5)`.
    pub result_text: String,
    /// The meaning of each mark among the faces.
    pub legend_entries: Vec<String>,
}

impl TicketExpression {
    /// Parses what a user typed. Returns the dice, and one purpose made of `purpose_text` and any labels.
    ///
    /// # Errors
    /// If the dice are invalid, or the purpose has a target or a modifier.
    pub fn parse_with_purpose(
        dice_notation: &str,
        purpose_text: &str,
    ) -> Result<(Self, Option<String>), NotationError> {
        let mut roll_list = dice_notation.parse::<RollList>()?.with_purpose(purpose_text)?;
        let combined_purpose_text = roll_list.take_labels();
        Ok((Self(roll_list), combined_purpose_text))
    }

    /// Parses the dice of an existing ticket. Returns `None` if they are invalid or have a label.
    pub fn parse_unlabelled(notation: &str) -> Option<Self> {
        RollList::parse_stored(notation).map(Self)
    }

    /// Makes the rolls in order, from one stream of dice.
    pub fn roll(&self, seed_digest: Digest) -> RolledExpression {
        let mut dice_stream = DiceStream::new(seed_digest);
        let (mut rolled_dice, mut rolled_items, mut result_texts) =
            (Vec::new(), Vec::new(), Vec::new());
        let mut roll_results = Vec::new();
        for (expression, _) in self.0.list_rolls() {
            let dice_range_start = rolled_dice.len();
            let roll_result = expression.roll(|side_count| {
                let die_face = dice_stream.roll_die(side_count);
                rolled_dice.push(TicketDie { side_count, face: die_face });
                die_face
            });
            let roll_total = roll_result.total;
            let total_text = match roll_total {
                0 if expression.is_test() => "fail".into(),
                1 if expression.is_test() => "pass".into(),
                _ => expression
                    .format_success_count(roll_total)
                    .unwrap_or_else(|| roll_total.to_string()),
            };
            result_texts.push(format!("{total_text} (dice: {})", roll_result.format_faces()));
            let die_index_range = dice_range_start..rolled_dice.len();
            rolled_items.push(RolledItem {
                expression: expression.clone(),
                total: roll_total,
                die_index_range,
            });
            roll_results.push(roll_result);
        }
        RolledExpression {
            dice: rolled_dice,
            rolled_items,
            result_text: result_texts.join("; "),
            legend_entries: RollResult::list_legend_entries(&roll_results),
        }
    }

    /// Returns what is counted, in words.
    pub fn describe_rolls(&self) -> String {
        let roll_descriptions: Vec<_> = (self.0.items().iter())
            .map(|roll_list_item| match roll_list_item.repeat_count {
                1 => roll_list_item.expression.words(),
                repeat_count => {
                    format!("{repeat_count} rolls of {}", roll_list_item.expression.words())
                }
            })
            .collect();
        roll_descriptions.join("; then ")
    }
}

impl Serialize for TicketExpression {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for TicketExpression {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let notation = String::deserialize(deserializer)?;
        Self::parse_unlabelled(&notation).ok_or_else(|| {
            de::Error::invalid_value(de::Unexpected::Str(&notation), &"dice notation with no label")
        })
    }
}

/// Writes `*` between spaces, where no Markdown dialect parses it as emphasis.
impl fmt::Display for TicketExpression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.to_string().replace('*', " * "))
    }
}
