//! A hit, by hand or by missile: its location, the save, and the wound (C28 to C39).

use super::round::RoundResolver;
use crate::input::Keyword;
use crate::rules::{Identifier, NO_SAVE_THRESHOLD, RollContext};
use crate::rulesets::skirmish::model::{
    Event, FigureId, Health, HitLocation, HitLocationMethod, PrayerTrigger, Weapon,
};

/// The minimum total that lets the attacker choose the location (C29).
const MIN_TOTAL_TO_CHOOSE_HIT_LOCATION: i32 = 7;

impl Health {
    /// C37 to C39, CQ27
    pub fn from_wound_roll_total(wound_roll_total: i32) -> Self {
        match wound_roll_total {
            ..=3 => Self::Light,
            4 | 5 => Self::Serious,
            _ => Self::Dead,
        }
    }

    /// The worse of the two applies, and two equal wounds make the next level (CQ28).
    pub fn combine_with_wound(self, wound_severity: Self) -> Self {
        match (self, wound_severity) {
            (Self::Light, Self::Light) => Self::Serious,
            (Self::Serious, Self::Serious) => Self::Dead,
            _ => self.max(wound_severity),
        }
    }
}

impl<T: RollContext<Event>> RoundResolver<'_, T> {
    /// `attack_roll_total` is the roll that hit, and `is_aimed_blow` is whether it was an Aimed Blow.
    pub fn resolve_hit(
        &mut self,
        attacker_id: FigureId,
        target_id: FigureId,
        attack_roll_total: i32,
        (weapon_name, weapon_definition): (Identifier, Weapon),
        is_aimed_blow: bool,
    ) {
        let (victim_name, armour_saves) =
            (self.get_figure_name(target_id), self.make_view().get_armour_saves(target_id));
        // Only the save depends on the location (CQ24), so the least armoured is always best.
        let find_least_armoured_location = |candidate_hit_locations: &[HitLocation]| {
            candidate_hit_locations
                .iter()
                .copied()
                .min_by_key(|&hit_location| NO_SAVE_THRESHOLD - armour_saves[hit_location as usize])
                .unwrap_or_default()
        };
        let (hit_location, selection_method) = if attack_roll_total
            >= MIN_TOTAL_TO_CHOOSE_HIT_LOCATION
        {
            (find_least_armoured_location(HitLocation::ALL), HitLocationMethod::Chosen)
        } else {
            let hit_location_die_face = u32::from(self.roll_d6(attacker_id, "location"));
            let (rolled_location, candidate_hit_locations) = (
                HitLocation::from_die_face(hit_location_die_face),
                [hit_location_die_face, hit_location_die_face - 1, hit_location_die_face + 1]
                    .map(HitLocation::from_die_face),
            );
            if is_aimed_blow
                && find_least_armoured_location(&candidate_hit_locations) != rolled_location
            {
                (find_least_armoured_location(&candidate_hit_locations), HitLocationMethod::Aimed)
            } else {
                (rolled_location, HitLocationMethod::Rolled)
            }
        };
        self.roll_context.emit_event(Event::HitLocationDetermined {
            victim_name,
            hit_location,
            selection_method,
        });
        let save_threshold = armour_saves[hit_location as usize];
        if save_threshold < NO_SAVE_THRESHOLD {
            let modified_save_thresholds =
                [save_threshold.saturating_add_signed(-i32::from(weapon_definition.save_modifier))];
            let roll_save = |round_resolver: &mut Self| {
                round_resolver.roll_context.roll_and_count_passes(
                    1,
                    modified_save_thresholds,
                    round_resolver.make_roll_purpose(target_id, "save"),
                ) == [1]
            };
            let is_saved = roll_save(self)
                || (self.try_spend_prayer(target_id, &[PrayerTrigger::FailedSave])
                    && roll_save(self));
            self.roll_context.emit_event(Event::ArmourSaveRolled {
                victim_name,
                save_threshold,
                weapon_name,
                save_modifier: weapon_definition.save_modifier,
                is_saved,
            });
            if is_saved {
                return;
            }
        }
        let (health_status_before, is_leader) =
            (self.get_figure_mut(target_id).health, self.get_figure_mut(target_id).is_leader);
        let roll_wound = |round_resolver: &mut Self| {
            Health::from_wound_roll_total(
                i32::from(round_resolver.roll_d6(attacker_id, "wound"))
                    + i32::from(weapon_definition.damage_modifier),
            )
        };
        let applicable_reroll_triggers =
            &[PrayerTrigger::Death, PrayerTrigger::LeaderDeath][..1 + usize::from(is_leader)];
        let wound_severity = Some(roll_wound(self))
            .filter(|&first_wound_severity| {
                health_status_before.combine_with_wound(first_wound_severity) != Health::Dead
                    || !self.try_spend_prayer(target_id, applicable_reroll_triggers)
            })
            .unwrap_or_else(|| roll_wound(self));
        let health_status_after = health_status_before.combine_with_wound(wound_severity);
        self.get_figure_mut(target_id).health = health_status_after;
        self.roll_context.emit_event(Event::Wounded {
            victim_name,
            weapon_name,
            damage_modifier: weapon_definition.damage_modifier,
            wound_severity,
            health_status_before,
            health_status_after,
        });
        // C40, CQ31
        if is_leader || health_status_after == Health::Dead {
            let (side, casualty_position) =
                (self.get_figure_mut(target_id).side, self.get_figure_mut(target_id).position);
            self.state.band_state_by_side[side].bravery_trigger_positions.push(casualty_position);
        }
        if health_status_after >= Health::Serious {
            self.end_duel(target_id);
        }
    }
}
