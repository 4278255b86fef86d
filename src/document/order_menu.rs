//! What a side may order, as data for the order page, whose script knows no rules.
//!
//! Rules are expressed with named counters. A choice adds to some counters, a [`CounterLimit`]
//! bounds their sums, and a choice may require one sum to be positive.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::scene::{AnnotationKind, UNITS_PER_INCH};

/// The placeholders are control characters, which no player's text contains.
pub const NUMBER_PLACEHOLDER: char = '\u{1}';
pub const TEXT_PLACEHOLDER: char = '\u{2}';

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OrderMenu {
    /// What a player must know about this turn before choosing.
    pub notice: Option<String>,
    /// In the order in which they are written.
    pub sections: Vec<OrderSection>,
    pub pieces: Vec<MenuPiece>,
    /// A counter that is not listed starts at 0.
    #[serde(rename = "initialCounts")]
    pub initial_counter_values: BTreeMap<String, i32>,
    #[serde(rename = "limits")]
    pub counter_limits: Vec<CounterLimit>,
}

impl OrderMenu {
    pub fn has_repeatable_choices(&self) -> bool {
        let choice_groups = self.pieces.iter().flat_map(|menu_piece| &menu_piece.choice_groups);
        choice_groups
            .flat_map(|choice_group| &choice_group.choices)
            .any(|menu_choice| menu_choice.mutual_exclusion_key.is_empty())
    }
}

/// One key of the orders.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OrderSection {
    /// A key below another has a dot, as in `standing.plans`.
    pub key: &'static str,
    #[serde(rename = "layout")]
    pub yaml_layout: SectionYamlLayout,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum SectionYamlLayout {
    /// The text of its one choice.
    Scalar,
    /// Its choices in square brackets.
    InlineList,
    /// A line for each choice.
    BlockList,
    /// A line for each piece, with its choices joined by commas.
    PieceMapping,
    /// A line for each choice, and then for each line that the player types.
    #[serde(rename_all = "camelCase")]
    #[serde(rename = "typedList")]
    ListWithTextInput {
        #[serde(rename = "label")]
        input_label: &'static str,
        #[serde(rename = "example")]
        example_text: &'static str,
    },
}

/// Something to give orders to: a piece, a square, or the side as a whole.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MenuPiece {
    pub name: String,
    pub description: String,
    /// Where it is tapped on the board, as in a [`BoardAnnotation`](super::BoardAnnotation).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[i32; 2]>,
    /// Half the size of the box around `position` in which it is tapped.
    #[serde(rename = "halfSize")]
    pub tap_box_half_size: [i32; 2],
    /// As [`SelectableMapArea::footprint_half_size`], where the piece stands until it is placed elsewhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "halfFootprint")]
    pub footprint_half_size: Option<[i32; 2]>,
    /// Whether its choices are the steps of one plan, each starting where the last one ends.
    #[serde(rename = "hasSteps")]
    pub has_sequential_choices: bool,
    #[serde(rename = "groups")]
    pub choice_groups: Vec<ChoiceGroup>,
}

impl MenuPiece {
    /// Adds a group, unless it has no `choices`.
    pub fn add_titled_choices(
        &mut self,
        group_title: impl Into<String>,
        choices: impl IntoIterator<Item = MenuChoice>,
    ) {
        self.add_choice_group(ChoiceGroup::new(group_title, choices));
    }

    /// Adds `choice_group`, unless it has no choices.
    pub fn add_choice_group(&mut self, choice_group: ChoiceGroup) {
        self.choice_groups.extend((!choice_group.choices.is_empty()).then_some(choice_group));
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ChoiceGroup {
    pub title: String,
    /// Its value replaces [`NUMBER_PLACEHOLDER`] in the choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number_input: Option<NumberInput>,
    /// Its value replaces [`TEXT_PLACEHOLDER`] in the choices, in quotes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_input: Option<TextInput>,
    pub choices: Vec<MenuChoice>,
}

impl ChoiceGroup {
    pub fn new(title: impl Into<String>, choices: impl IntoIterator<Item = MenuChoice>) -> Self {
        let choices = choices.into_iter().collect();
        Self { title: title.into(), number_input: None, text_input: None, choices }
    }

    #[must_use]
    pub fn with_number_input(
        self,
        input_label: &'static str,
        initial_value: i64,
        allowed_range: RangeInclusive<i64>,
    ) -> Self {
        let (min_value, max_value) = allowed_range.into_inner();
        Self {
            number_input: Some(NumberInput {
                label: input_label,
                initial_value,
                min: min_value,
                max: max_value,
            }),
            ..self
        }
    }

    #[must_use]
    pub fn with_text_input(self, text_input: TextInput) -> Self {
        Self { text_input: Some(text_input), ..self }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NumberInput {
    pub label: &'static str,
    pub initial_value: i64,
    pub min: i64,
    pub max: i64,
}

/// Text that the player must give.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TextInput {
    pub label: &'static str,
    pub max_length: usize,
    /// Unless this is empty, the text is selected from it and not typed.
    #[serde(rename = "options")]
    pub allowed_values: Vec<String>,
}

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MenuChoice {
    pub label: String,
    pub section_key: &'static str,
    /// What it writes there. With a `point_area`, `{point}` stands for the chosen point.
    #[serde(rename = "text")]
    pub order_text: String,
    /// It replaces its piece's other choice with the same key. With an empty key it can be
    /// repeated, and each tap appends it to the plan.
    #[serde(rename = "slot")]
    pub mutual_exclusion_key: String,
    /// A lower rank is written first. Equal ranks keep the order in which they were chosen.
    #[serde(rename = "rank")]
    pub output_order_rank: u8,
    /// Where a tap on the board selects the choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "target")]
    pub tap_target: Option<TapTarget>,
    /// The arrow to draw, and where it ends unless the choice has a `point_area`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrow: Option<(AnnotationKind, [i32; 2])>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "area")]
    pub point_area: Option<SelectableMapArea>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "odds")]
    pub odds_text_table: Option<ChoiceOddsTextTable>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counter_changes: Vec<(String, i32)>,
    /// Changes that are multiplied by the group's number.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scaled_counter_changes: Vec<(String, i32)>,
    /// Before any change, this counter is set to 0, and its value is added to the second, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "counterReset")]
    pub counter_reset_and_carry_over: Option<(String, Option<String>)>,
    /// Unless this is empty, the choice is offered only while the sum of these is positive.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "requiredCounters")]
    pub enabling_counter_names: Vec<String>,
    /// It writes nothing itself, and moves its piece's choices from that section to its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "redirectedSectionKey")]
    pub moves_choices_from_section: Option<&'static str>,
}

impl MenuChoice {
    pub fn new(
        section_key: &'static str,
        mutual_exclusion_key: impl Into<String>,
        display_label: impl Into<String>,
        generated_order_text: impl ToString,
    ) -> Self {
        Self {
            section_key,
            mutual_exclusion_key: mutual_exclusion_key.into(),
            label: display_label.into(),
            order_text: generated_order_text.to_string(),
            ..Self::default()
        }
    }

    #[must_use]
    pub fn with_arrow(self, arrow_kind: AnnotationKind, end_position: impl Into<[i32; 2]>) -> Self {
        Self { arrow: Some((arrow_kind, end_position.into())), ..self }
    }

    /// Adds an arrow to `target_position`, where a tap selects the choice.
    #[must_use]
    pub fn with_arrow_and_tap_target(
        self,
        arrow_kind: AnnotationKind,
        target_position: impl Into<[i32; 2]>,
    ) -> Self {
        let target_position = target_position.into();
        let tap_target = TapTarget::Box { position: target_position, half_size: [0; 2] };
        Self { tap_target: Some(tap_target), ..self.with_arrow(arrow_kind, target_position) }
    }

    #[must_use]
    pub fn with_fixed_odds(self, odds_text: Option<String>) -> Self {
        let wrap_odds_text = |odds_text| ChoiceOddsTextTable {
            summed_counter_name_groups: Vec::new(),
            odds_texts_by_counter_sums: [(String::new(), odds_text)].into(),
        };
        Self { odds_text_table: odds_text.map(wrap_odds_text), ..self }
    }

    #[must_use]
    pub fn with_counter_change(
        mut self,
        counter_name: impl Into<String>,
        counter_delta: i32,
    ) -> Self {
        self.counter_changes.push((counter_name.into(), counter_delta));
        self
    }

    #[must_use]
    pub fn with_scaled_counter_change(
        mut self,
        counter_name: impl Into<String>,
        scale_factor: i32,
    ) -> Self {
        self.scaled_counter_changes.push((counter_name.into(), scale_factor));
        self
    }

    #[must_use]
    pub fn with_counter_reset(
        self,
        counter_to_zero: String,
        carry_over_destination_counter: Option<String>,
    ) -> Self {
        Self {
            counter_reset_and_carry_over: Some((counter_to_zero, carry_over_destination_counter)),
            ..self
        }
    }
}

#[derive(Clone, Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum TapTarget {
    Box {
        position: [i32; 2],
        half_size: [i32; 2],
    },
    /// A piece of the menu, wherever the plan places it.
    Piece {
        piece_name: String,
    },
}

/// Odds that depend on the other choices.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ChoiceOddsTextTable {
    #[serde(rename = "counterGroups")]
    pub summed_counter_name_groups: Vec<Vec<String>>,
    /// By the sum of each group, joined by commas, or else by the value of a [`NumberInput`].
    #[serde(rename = "texts")]
    pub odds_texts_by_counter_sums: BTreeMap<String, String>,
}

/// The points of a map, in whole inches, that a choice can be given.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SelectableMapArea {
    /// The points to shade, as runs of `[y, first x, last x]`.
    #[serde(rename = "shadedRuns")]
    pub shaded_row_spans: Vec<[i32; 3]>,
    /// Whether every other point of the map is refused.
    #[serde(rename = "isExclusive")]
    pub rejects_unshaded_points: bool,
    /// Half the size of a box around the point, which must overlap no other piece's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "halfFootprint")]
    pub footprint_half_size: Option<[i32; 2]>,
    pub shading_legend: &'static str,
}

impl SelectableMapArea {
    /// Shades the points from `min_corner` to `max_corner` that satisfy `is_shaded`. Those three
    /// are in the map's units.
    pub fn from_predicate(
        [min_corner, max_corner]: [[i32; 2]; 2],
        shading_legend: &'static str,
        mut is_shaded: impl FnMut([i32; 2]) -> bool,
    ) -> Self {
        let [x_range, y_range]: [RangeInclusive<i32>; 2] = [0, 1].map(|axis_index| {
            min_corner[axis_index].max(0) / UNITS_PER_INCH..=max_corner[axis_index] / UNITS_PER_INCH
        });
        let mut shaded_row_spans: Vec<[i32; 3]> = Vec::new();
        for y in y_range {
            for x in x_range.clone().filter(|x| is_shaded([x * UNITS_PER_INCH, y * UNITS_PER_INCH]))
            {
                match shaded_row_spans.last_mut() {
                    Some([run_y, _, last_x]) if (*run_y, *last_x + 1) == (y, x) => *last_x = x,
                    _ => shaded_row_spans.push([y, x, x]),
                }
            }
        }
        Self {
            shaded_row_spans,
            rejects_unshaded_points: false,
            footprint_half_size: None,
            shading_legend,
        }
    }
}

/// A bound on the sum of some counters, which no choice may break.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CounterLimit {
    #[serde(rename = "counters")]
    pub summed_counter_names: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_sum: Option<i32>,
    pub max_sum: i32,
    /// Whether each counter that is above 0 counts as 1.
    #[serde(rename = "countsEachOnce")]
    pub caps_counters_at_one: bool,
    /// Why a choice that would break it is refused.
    #[serde(rename = "reason")]
    pub rejection_message: String,
}

impl CounterLimit {
    pub fn new(
        summed_counter_names: Vec<String>,
        max_counter_sum: i32,
        rejection_message: impl Into<String>,
    ) -> Self {
        Self {
            summed_counter_names,
            min_sum: None,
            max_sum: max_counter_sum,
            caps_counters_at_one: false,
            rejection_message: rejection_message.into(),
        }
    }
}
