//! The opposed roll (C19), and the sequence of its effects (CQ17).

use super::round::RoundResolver;
use crate::rules::{Identifier, Point, RollContext};
use crate::rulesets::skirmish::model::{
    Ability, AttackKind, AttackModifiers, CONTACT_DISTANCE, Event, FigureId, Health, PrayerTrigger,
    View, Weapon,
};

/// The winner's minimum total that does damage (C27, CQ15).
pub const MIN_MELEE_TOTAL_TO_HIT: i32 = 6;

pub struct FightOutcome {
    winner_id: FigureId,
    loser_id: FigureId,
    loser_die_face: u8,
}

/// Returns the index of the fighter with the lower total, or `None` for a tie.
pub fn find_losing_fighter_index(
    modifiers_by_fighter: [AttackModifiers; 2],
    die_faces: [u8; 2],
) -> Option<usize> {
    (0..2).find(|&fighter_index| {
        modifiers_by_fighter[fighter_index].compute_roll_total(die_faces[fighter_index])
            < modifiers_by_fighter[1 - fighter_index]
                .compute_roll_total(die_faces[1 - fighter_index])
    })
}

impl View<'_> {
    /// A rider who is not charging has no bonus from any weapon (CQ47).
    pub fn get_melee_weapon(self, figure_id: FigureId, is_charging: bool) -> (Identifier, Weapon) {
        match self.get_figure_type(figure_id).lance_weapon_name {
            Some(lance_weapon_name) if is_charging => {
                self.get_weapon_name_and_definition(lance_weapon_name)
            }
            _ if self.get_figure(figure_id).is_mounted => {
                (self.get_foot_weapon(figure_id).0, Weapon::default())
            }
            _ => self.get_foot_weapon(figure_id),
        }
    }

    fn compute_melee_modifiers(
        self,
        figure_id: FigureId,
        enemy_id: FigureId,
        attack_kind: AttackKind,
    ) -> AttackModifiers {
        let is_enemy_armoured_foot =
            self.get_figure_type(enemy_id).has_ability(Ability::ArmouredFoot)
                && !self.get_figure(enemy_id).is_mounted;
        AttackModifiers {
            skill_modifier: self.get_figure_type(figure_id).melee_skill,
            weapon_modifier: self
                .get_melee_weapon(figure_id, attack_kind == AttackKind::Lance)
                .1
                .skill_modifier,
            attacks_at_spear_reach: attack_kind == AttackKind::Reach,
            is_attacker_prone: self.get_figure(figure_id).is_prone,
            has_serious_wound: self.get_figure(figure_id).health == Health::Serious,
            // CQ40
            has_mallet_bonus: self.get_figure_type(figure_id).has_ability(Ability::Mallets)
                && is_enemy_armoured_foot
                && self.iter_touching_enemies(enemy_id).count()
                    > self.iter_touching_enemies(figure_id).count(),
            ..AttackModifiers::default()
        }
    }

    /// Returns the modifiers of the attacker and of the defender.
    pub fn compute_both_fighters_modifiers(
        self,
        [attacker_id, defender_id]: [FigureId; 2],
        attack_kind: AttackKind,
    ) -> [AttackModifiers; 2] {
        [
            self.compute_melee_modifiers(attacker_id, defender_id, attack_kind),
            self.compute_melee_modifiers(defender_id, attacker_id, AttackKind::Close),
        ]
    }

    /// By default melee figures follow up, and spears, shooters, pavisiers and priests do not.
    pub fn should_follow_up(self, figure_id: FigureId) -> bool {
        let figure_type = self.get_figure_type(figure_id);
        let breaks_off_by_default = self.has_spear(figure_id)
            || figure_type.missile_weapon_name.is_some()
            || figure_type.has_ability(Ability::Pray)
            || figure_type.has_ability(Ability::Pavise);
        self.get_figure(figure_id).follows_up_after_win.unwrap_or(!breaks_off_by_default)
    }
}

impl<T: RollContext<Event>> RoundResolver<'_, T> {
    /// Each enemy that the figure leaves by moving to `mover_destination`, or off the table if that is
    /// `None`, strikes it (CQ19). Returns whether it can still move.
    pub fn resolve_parting_blows(
        &mut self,
        figure_id: FigureId,
        mover_destination: Option<Point>,
    ) -> bool {
        let battle_view = self.make_view();
        let breaks_contact_with = |&enemy_id: &FigureId| {
            mover_destination.is_none_or(|mover_destination| {
                !(battle_view.get_figure(enemy_id).position - mover_destination)
                    .is_no_longer_than(CONTACT_DISTANCE)
            })
        };
        let attacker_ids: Vec<_> = battle_view
            .iter_touching_enemies(figure_id)
            .filter(breaks_contact_with)
            .filter(|&enemy_id| {
                battle_view.get_figure(enemy_id).is_upright_and_not_fleeing()
                    && battle_view.may_attack(enemy_id, figure_id)
            })
            .collect();
        attacker_ids.into_iter().all(|enemy_id| {
            self.resolve_fight(enemy_id, figure_id, AttackKind::Parting, None);
            !self.get_figure_mut(figure_id).is_prone && !self.get_figure_mut(figure_id).is_lost()
        })
    }

    /// Resolves the opposed roll and any hit, which are all of a Fight that can wound. Returns `None` if
    /// the roll has no effect.
    pub fn resolve_opposed_roll(
        &mut self,
        fighter_ids @ [attacker_id, defender_id]: [FigureId; 2],
        attack_kind: AttackKind,
        modifiers_by_fighter: [AttackModifiers; 2],
    ) -> Option<FightOutcome> {
        let mut die_faces = fighter_ids.map(|figure_id| self.roll_d6(figure_id, "melee"));
        let find_loser_for_faces =
            |die_faces| find_losing_fighter_index(modifiers_by_fighter, die_faces);
        // The loser may reroll first, and then the opponent. A side has at most one prayer.
        while let Some(loser_index) = find_loser_for_faces(die_faces).filter(|&fighter_index| {
            self.try_spend_prayer(fighter_ids[fighter_index], &[PrayerTrigger::LostFight])
        }) {
            die_faces[loser_index] = self.roll_d6(fighter_ids[loser_index], "melee");
        }
        self.roll_context.emit_event(Event::MeleeFought {
            fighter_names: fighter_ids.map(|figure_id| self.get_figure_name(figure_id)),
            attack_kind,
            die_faces,
            modifiers_by_fighter,
        });
        // A tie does nothing (CQ13), and nor does a leaver's win (CQ19).
        let loser_index = find_loser_for_faces(die_faces)
            .filter(|&loser_index| loser_index == 1 || attack_kind != AttackKind::Parting)?;
        let (winner_id, loser_id, winner_total) = (
            fighter_ids[1 - loser_index],
            fighter_ids[loser_index],
            modifiers_by_fighter[1 - loser_index].compute_roll_total(die_faces[1 - loser_index]),
        );
        // CQ39
        if attack_kind == AttackKind::Reach
            && loser_index == 0
            && self.rules.revision_rulings.exempts_reach_spearman_from_push
        {
            return None;
        }
        if winner_total >= MIN_MELEE_TOTAL_TO_HIT
            && (loser_id == defender_id || attack_kind == AttackKind::Close)
        {
            let battle_view = self.make_view();
            let (weapon_name_and_definition, is_aimed_blow) = (
                battle_view.get_melee_weapon(
                    winner_id,
                    winner_id == attacker_id && attack_kind == AttackKind::Lance,
                ),
                battle_view.get_figure_type(winner_id).has_ability(Ability::AimedBlow),
            );
            self.resolve_hit(
                winner_id,
                loser_id,
                winner_total,
                weapon_name_and_definition,
                is_aimed_blow,
            );
        }
        Some(FightOutcome { winner_id, loser_id, loser_die_face: die_faces[loser_index] })
    }

    /// Resolves one Fight. `ride_past_direction` is set for a charge that rides past if it wins.
    pub fn resolve_fight(
        &mut self,
        attacker_id: FigureId,
        defender_id: FigureId,
        attack_kind: AttackKind,
        ride_past_direction: Option<Point>,
    ) {
        let fighter_ids = [attacker_id, defender_id];
        let modifiers_by_fighter =
            self.make_view().compute_both_fighters_modifiers(fighter_ids, attack_kind);
        let Some(FightOutcome { winner_id, loser_id, loser_die_face }) =
            self.resolve_opposed_roll(fighter_ids, attack_kind, modifiers_by_fighter)
        else {
            return;
        };
        let were_touching =
            self.make_view().are_figures_within(winner_id, loser_id, CONTACT_DISTANCE);
        let push_offset = (attack_kind != AttackKind::Parting
            && !self.get_figure_mut(loser_id).is_lost())
        .then(|| self.push_loser(winner_id, loser_id))
        .flatten();
        if loser_die_face == 1
            && !self.get_figure_mut(loser_id).is_lost()
            && !self.get_figure_mut(loser_id).is_prone
        {
            let falling_loser = self.get_figure_mut(loser_id);
            falling_loser.is_prone = true;
            let fall_event = Event::FellProne {
                figure_name: falling_loser.name,
                is_unhorsed: std::mem::take(&mut falling_loser.is_mounted),
            };
            self.roll_context.emit_event(fall_event);
        }
        if !ride_past_direction.is_some_and(|ride_direction| {
            winner_id == attacker_id
                && self.move_rider_past_loser(winner_id, loser_id, ride_direction)
        }) {
            push_offset
                .filter(|_| were_touching)
                .into_iter()
                .for_each(|push_offset| self.follow_up(winner_id, loser_id, push_offset));
        }
    }
}
