//! All the troop types of a scenario, indexed so that play processes several kinds at once.

use super::figures::{Figure, FigureGroup};
use super::options::Options;
use super::type_definition::{AttackDiceProfile, TroopProfile, TypeDefinition};
use super::type_errors::{TroopTypeError, TroopTypeErrorKind};
use super::type_keys::{MAX_ATTACK_RANGE, MAX_MOVE_DISTANCE};
use super::type_names::TypeNames;
use crate::input::Keyword;

/// The number of projectile figures in an army (A2).
const PROJECTILE_FIGURES_PER_ARMY: u8 = 8;
/// The number of melee figures that become cavalry, huscarls or an added type (AQ25, AQ27, AQ33).
const DEFAULT_SPECIALIST_FIGURE_COUNT: u8 = 4;

#[derive(Clone)]
pub struct TroopTypes {
    scenario_type_definitions: Vec<TypeDefinition>,
    names: TypeNames,
    profiles: [TroopProfile; Figure::KIND_COUNT],
    /// The figures of a randomly deployed army, other than its chief and its melee figures.
    non_melee_counts_per_army: FigureGroup,
    /// For each distance, the selection of the kinds that move at least that far.
    kinds_by_min_move_distance: [FigureGroup; MAX_MOVE_DISTANCE as usize + 1],
    /// Each range in use, shortest first, with the selection of the kinds that have it.
    kinds_grouped_by_attack_range: Vec<(u32, FigureGroup)>,
    /// Each run of kinds in [`Figure::ATTACK_ROLL_ORDER`] that roll the same dice, with its selection.
    kinds_grouped_by_dice_profile: Vec<(AttackDiceProfile, FigureGroup)>,
}

impl TroopTypes {
    /// Returns the built-in types.
    pub fn with_built_in_types(scenario_options: &Options) -> Self {
        let mut non_melee_counts_per_army =
            FigureGroup::from_single_kind(Figure::Projectile, PROJECTILE_FIGURES_PER_ARMY);
        non_melee_counts_per_army[Figure::Cavalry] =
            u8::from(scenario_options.has_cavalry) * DEFAULT_SPECIALIST_FIGURE_COUNT;
        non_melee_counts_per_army[Figure::Huscarl] =
            u8::from(scenario_options.has_huscarls) * DEFAULT_SPECIALIST_FIGURE_COUNT;
        let mut troop_types = Self {
            scenario_type_definitions: Vec::new(),
            names: TypeNames::default(),
            profiles: std::array::from_fn(|kind_index| {
                TroopProfile::new_built_in(Figure::ALL[kind_index], scenario_options)
            }),
            non_melee_counts_per_army,
            kinds_by_min_move_distance: Default::default(),
            kinds_grouped_by_attack_range: Vec::new(),
            kinds_grouped_by_dice_profile: Vec::new(),
        };
        troop_types.rebuild_kind_lookup_tables();
        troop_types
    }

    /// Changes the built-in type that `troop_type_definition` names, or adds a type (AQ32, AQ33).
    ///
    /// # Errors
    /// If `troop_type_definition` is invalid. Nothing is then changed.
    pub fn add_type_definition(
        &mut self,
        troop_type_definition: TypeDefinition,
    ) -> Result<(), TroopTypeError> {
        self.apply_type_definition(troop_type_definition).map_err(|type_error_kind| {
            TroopTypeError { type_name: troop_type_definition.name, kind: type_error_kind }
        })
    }

    fn apply_type_definition(
        &mut self,
        troop_type_definition: TypeDefinition,
    ) -> Result<(), TroopTypeErrorKind> {
        let existing_figure_kind = self.names.find_by_name(troop_type_definition.name);
        if existing_figure_kind.is_some_and(|figure_kind| self.is_defined_by_scenario(figure_kind))
        {
            return Err(TroopTypeErrorKind::DuplicateDefinition);
        }
        let base_kind = match troop_type_definition.base_name {
            Some(base_name) => self
                .names
                .find_by_spelling(base_name.as_str())
                .ok_or(TroopTypeErrorKind::UnknownBaseType { base_name })?,
            None => existing_figure_kind.unwrap_or(Figure::Melee),
        };
        let troop_profile = troop_type_definition.apply_to_profile(self.get_profile(base_kind))?;
        let figure_kind = existing_figure_kind
            .map_or_else(|| self.names.add_name(troop_type_definition.name), Ok)?;
        self.non_melee_counts_per_army[figure_kind] =
            match (figure_kind, troop_type_definition.figure_count_per_army) {
                (Figure::Chief | Figure::Melee, Some(_)) => {
                    return Err(TroopTypeErrorKind::FigureCountNotConfigurable);
                }
                (Figure::Chief | Figure::Melee, None) => 0,
                (_, Some(figure_count)) => figure_count as u8,
                (Figure::Projectile, None) => PROJECTILE_FIGURES_PER_ARMY,
                (_, None) => DEFAULT_SPECIALIST_FIGURE_COUNT,
            };
        self.profiles[figure_kind as usize] = troop_profile;
        self.scenario_type_definitions.push(troop_type_definition);
        self.rebuild_kind_lookup_tables();
        Ok(())
    }

    fn rebuild_kind_lookup_tables(&mut self) {
        let (figure_kinds, profiles_by_kind) = (self.names.get_kinds(), self.profiles);
        let select_kinds_by_profile = |troop_profile_predicate: &dyn Fn(TroopProfile) -> bool| {
            FigureGroup::select_all_of_kinds(figure_kinds.iter().copied().filter(|&figure_kind| {
                troop_profile_predicate(profiles_by_kind[figure_kind as usize])
            }))
        };
        self.kinds_by_min_move_distance = std::array::from_fn(|min_move_distance| {
            select_kinds_by_profile(&|troop_profile| {
                troop_profile.move_distance as usize >= min_move_distance
            })
        });
        self.kinds_grouped_by_attack_range = (1..=MAX_ATTACK_RANGE)
            .map(|attack_range| {
                (
                    attack_range,
                    select_kinds_by_profile(&|troop_profile| {
                        troop_profile.attack_range == attack_range
                    }),
                )
            })
            .filter(|(_, kind_selection)| !kind_selection.is_empty())
            .collect();
        let get_dice_profile =
            |figure_kind: &Figure| profiles_by_kind[*figure_kind as usize].attack_dice_profile;
        let kinds_in_roll_order: Vec<_> = Figure::ATTACK_ROLL_ORDER
            .into_iter()
            .filter(|figure_kind| figure_kinds.contains(figure_kind))
            .collect();
        self.kinds_grouped_by_dice_profile = kinds_in_roll_order
            .chunk_by(|previous_kind, next_kind| {
                get_dice_profile(previous_kind) == get_dice_profile(next_kind)
            })
            .map(|same_dice_kinds| {
                (
                    get_dice_profile(&same_dice_kinds[0]),
                    FigureGroup::select_all_of_kinds(same_dice_kinds.iter().copied()),
                )
            })
            .collect();
    }

    pub fn get_scenario_type_definitions(&self) -> &[TypeDefinition] {
        &self.scenario_type_definitions
    }

    pub fn has_scenario_type_definitions(&self) -> bool {
        !self.scenario_type_definitions.is_empty()
    }

    pub fn find_definition_of_kind(&self, figure_kind: Figure) -> Option<&TypeDefinition> {
        let troop_type_name = *self.names.get_name(figure_kind);
        self.scenario_type_definitions
            .iter()
            .find(|troop_type_definition| troop_type_definition.name == troop_type_name)
    }

    pub fn is_defined_by_scenario(&self, figure_kind: Figure) -> bool {
        self.find_definition_of_kind(figure_kind).is_some()
    }

    pub fn get_names(&self) -> &TypeNames {
        &self.names
    }

    pub fn get_profile(&self, figure_kind: Figure) -> TroopProfile {
        self.profiles[figure_kind as usize]
    }

    pub fn get_non_melee_counts_per_army(&self) -> FigureGroup {
        self.non_melee_counts_per_army
    }

    pub fn get_kinds_grouped_by_range(&self) -> &[(u32, FigureGroup)] {
        &self.kinds_grouped_by_attack_range
    }

    pub fn get_kinds_grouped_by_dice(&self) -> &[(AttackDiceProfile, FigureGroup)] {
        &self.kinds_grouped_by_dice_profile
    }

    /// Returns those of `figure_group` that move at least `min_move_distance` steps.
    pub fn filter_figures_by_move_distance(
        &self,
        figure_group: FigureGroup,
        min_move_distance: u32,
    ) -> FigureGroup {
        figure_group.filter_by_kinds(self.kinds_by_min_move_distance[min_move_distance as usize])
    }

    /// Returns how far all of `figure_group` can move together (AQ25, AQ34).
    pub fn get_group_move_distance(&self, figure_group: FigureGroup) -> u32 {
        let can_whole_group_move = |&move_distance: &u32| {
            self.filter_figures_by_move_distance(figure_group, move_distance) == figure_group
        };
        (1..MAX_MOVE_DISTANCE + 1).take_while(can_whole_group_move).count() as u32
    }

    /// Returns the longest range among `figure_group`, or 0 if there are none.
    pub fn get_group_max_range(&self, figure_group: FigureGroup) -> u32 {
        self.kinds_grouped_by_attack_range.iter().fold(
            0,
            |max_range, &(attack_range, kind_selection)| {
                if figure_group.filter_by_kinds(kind_selection).is_empty() {
                    max_range
                } else {
                    attack_range
                }
            },
        )
    }

    pub fn count_attack_dice(&self, figure_group: FigureGroup) -> u32 {
        figure_group
            .iter_kind_of_each_figure()
            .map(|figure_kind| self.get_profile(figure_kind).attack_dice_profile.die_count)
            .sum()
    }
}
