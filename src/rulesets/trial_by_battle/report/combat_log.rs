//! A turn's events as a combat log. Moves that went as ordered are not repeated in it.

use crate::document::{CombatLog, CombatLogRow, format_count};
use crate::format::RolledDie;
use crate::input::Keyword;
use crate::rules::{
    ArmyRosterEvent, Identifier, LoggedEvent, NO_SAVE_THRESHOLD, SideDisplayNames,
    format_die_faces, format_position, round_up_to_tenth_inch,
};
use crate::rulesets::trial_by_battle::model::{
    AttackModifiers, CourageTestCause, Cover, Event, GENERAL_NAME, LapsedShotCause,
};

pub fn build_combat_log(
    events: &[LoggedEvent<Event>],
    turn_dice: &[RolledDie],
    side_names: &SideDisplayNames,
) -> CombatLog {
    let (mut combat_log, mut last_attack_modifiers) =
        (CombatLog::default(), AttackModifiers::default());
    for (event_index, logged_event) in events.iter().enumerate() {
        let event_dice = logged_event.get_dice(turn_dice);
        let mut faces_text = format_die_faces(event_dice);
        let (action_text, result_text) = match logged_event.event {
            Event::SideDeployed { .. }
            | Event::Moved { .. }
            | Event::Charged { .. }
            | Event::TurnedToAttacker { .. }
            | Event::GeneralJoined { overrun_by: None, .. } => continue,
            Event::CampaignRosterChanged(
                roster_event @ ArmyRosterEvent::Recovery { piece_name: GENERAL_NAME, .. },
            ) => roster_event.describe_action_and_result(1, "he returns", side_names),
            Event::CampaignRosterChanged(roster_event) => roster_event.describe_action_and_result(
                1,
                "returns at half its stamina",
                side_names,
            ),
            Event::GeneralJoined {
                side,
                host_unit_name: unit_name,
                overrun_by: Some(attacker_name),
            } => (
                format!(
                    "{attacker_name} overruns {side_name}'s General",
                    side_name = side_names[side]
                ),
                format!("he joins {unit_name}"),
            ),
            Event::GeneralLost { side, overrun_by: Some(attacker_name) } => (
                format!(
                    "{attacker_name} overruns {side_name}'s General",
                    side_name = side_names[side]
                ),
                "he can reach no unit, and is LOST".into(),
            ),
            Event::GeneralLost { side, overrun_by: None } => (
                format!("{side_name}'s General", side_name = side_names[side]),
                "DIES with his unit".into(),
            ),
            Event::PlannedMoveInvalidated {
                unit_name,
                uses_alternative,
                has_substitute_move: has_moved,
            } => {
                let mut later_events = events[event_index + 1..].iter().filter(|_| has_moved);
                let substitute_move_text =
                    later_events.find_map(|later_event| describe_move_event(&later_event.event));
                let result_prefix =
                    if uses_alternative { "by its otherwise order, it" } else { "it only" };
                (
                    format!("{unit_name} is blocked by cavalry that failed its test"),
                    format!("{result_prefix} {}", substitute_move_text.unwrap_or("stands".into())),
                )
            }
            Event::DefenceRemoved { defence_name, crossed_by: crossing_unit_name } => {
                (format!("{crossing_unit_name} has crossed {defence_name}"), "it is removed".into())
            }
            Event::CourageTested {
                unit_name,
                test_cause,
                max_passing_roll,
                general_bonus,
                has_passed,
            } => {
                let dice_total =
                    event_dice.iter().fold(0, |partial_courage_roll_sum: u32, rolled_die| {
                        partial_courage_roll_sum.saturating_add(rolled_die.rolled_face)
                    });
                faces_text = format!("{} = {dice_total}", faces_text.replace(' ', "+"));
                let (cause_text, failure_text) = match test_cause {
                    CourageTestCause::DefenceCrossing(defence_name) => {
                        (format!("to cross {defence_name}"), "fails, and stands still")
                    }
                    CourageTestCause::Fear => ("under gunfire".into(), "fails"),
                    CourageTestCause::HalfStamina => ("at half stamina".into(), "fails"),
                };
                let general_courage_bonus_note = if general_bonus == 0 {
                    String::new()
                } else {
                    format!(" (General {general_bonus:+})")
                };
                (
                    format!(
                        "{unit_name} tests {cause_text}: {max_passing_roll} or less{general_courage_bonus_note}"
                    ),
                    if has_passed { "passes" } else { failure_text }.into(),
                )
            }
            Event::HitsRolled {
                attacker_name: unit_name,
                target_name,
                shot_distance,
                preferred_target_name,
                preferred_target_lapse_cause: lapse_cause,
                attack_modifiers,
                hit_count,
            } => {
                last_attack_modifiers = attack_modifiers;
                let attack_text = shot_distance.map_or(
                    format!("{unit_name} strikes {target_name}"),
                    |shot_distance| {
                        format!(
                            "{unit_name} shoots {target_name} at {}\"",
                            round_up_to_tenth_inch(shot_distance)
                        )
                    },
                );
                let substitute_target_note = preferred_target_name
                    .map(|preferred_target_name| {
                        let lapse_cause_note = lapse_cause.map(|lapse_cause| {
                            format!(" ({})", describe_lapsed_shot_cause(lapse_cause))
                        });
                        format!(
                            ", as it cannot shoot {preferred_target_name}{}",
                            lapse_cause_note.unwrap_or_default()
                        )
                    })
                    .unwrap_or_default();
                (
                    attack_text + &substitute_target_note,
                    format!(
                        "{}{}",
                        format_count(hit_count, "hit", "hits"),
                        explain_hits(&attack_modifiers, &faces_text)
                    ),
                )
            }
            Event::SavesRolled { unit_name, stamina_lost, stamina_left } => {
                let stamina_loss_text = if stamina_lost == 0 {
                    "no loss".into()
                } else {
                    format!("loses {stamina_lost} stamina; {stamina_left} left")
                };
                (
                    format!("  {unit_name} {}", describe_save_threshold(&last_attack_modifiers)),
                    stamina_loss_text,
                )
            }
            Event::ShotLapsed { shooter_name, target_name, lapse_cause } => (
                format!(
                    "{shooter_name} cannot shoot {}",
                    target_name.as_ref().map_or("anyone", Identifier::as_str)
                ),
                lapse_cause.map_or("no shot".into(), |lapse_cause| {
                    format!("no shot: {}", describe_lapsed_shot_cause(lapse_cause))
                }),
            ),
            Event::Arrived { side, unit_name, position } => (
                format!("{side_name}'s {unit_name}", side_name = side_names[side]),
                format!("ARRIVES at {}", format_position(position)),
            ),
            Event::StaminaLostToFailedTest { unit_name, stamina_left } => {
                (format!("  {unit_name} wavers"), format!("loses 1 stamina; {stamina_left} left"))
            }
            Event::UnitRemoved { unit_name, is_broken, .. } => (
                unit_name.to_string(),
                if is_broken { "BREAKS, and is removed" } else { "is DESTROYED" }.into(),
            ),
        };
        combat_log.rows.push(CombatLogRow {
            dice_index_range: logged_event.get_die_index_range(),
            action_text,
            rolled_faces_text: faces_text,
            result_text,
        });
    }
    combat_log
}

fn describe_lapsed_shot_cause(lapse_cause: LapsedShotCause) -> String {
    let cause_text = match lapse_cause {
        LapsedShotCause::ShooterInMelee => "it is in a melee",
        LapsedShotCause::ShooterMoved => "it has moved",
        LapsedShotCause::Reloading => "it is reloading",
        LapsedShotCause::NoShootableEnemy => "no enemy is in range, arc and sight",
        LapsedShotCause::TargetDestroyed => "the target is already destroyed",
        LapsedShotCause::TargetInMelee => "the target is in a melee",
        LapsedShotCause::OutOfRange => "the target is out of range",
        LapsedShotCause::OutOfArc => "the target is outside its arc",
        LapsedShotCause::SightBlocked(blocker_name) => {
            return format!("{blocker_name} is in the way");
        }
    };
    cause_text.into()
}

fn describe_move_event(event: &Event) -> Option<String> {
    match event {
        Event::Moved { end_position, end_facing: facing, .. } => {
            Some(format!("moves to {}, facing {}", format_position(*end_position), facing.name()))
        }
        Event::Charged { target_name, .. } => Some(format!("charges {target_name}")),
        Event::TurnedToAttacker { attacker_name: target_name, .. } => {
            Some(format!("turns to face {target_name}"))
        }
        Event::GeneralJoined { host_unit_name: unit_name, .. } => {
            Some(format!("joins {unit_name}"))
        }
        Event::CourageTested { has_passed: false, .. } => Some("tries to move".into()),
        _ => None,
    }
}

/// Explains how `die_text` becomes the hits: " (4 - 1, +1 General, doubled on the flank)".
pub fn explain_hits(attack_modifiers: &AttackModifiers, die_text: &str) -> String {
    let format_bonus = |bonus_amount: i8, bonus_label: &str| {
        (bonus_amount != 0).then(|| format!("{bonus_amount:+} {bonus_label}"))
    };
    let describe_cover = |cover_kind| match cover_kind {
        Cover::Woods => "halved in woods",
        Cover::Town => "halved in a town",
        Cover::Uphill => "halved uphill",
        Cover::Riverbank => "halved at a riverbank",
    };
    let modifier_notes = [
        format_bonus(attack_modifiers.charge_bonus, "knights' bonus"),
        format_bonus(attack_modifiers.general_bonus, "General"),
        attack_modifiers
            .struck_face_doubling_hits
            .map(|struck_face| format!("doubled on the {}", struck_face.name())),
        attack_modifiers.target_cover_kind.map(|cover_kind| describe_cover(cover_kind).into()),
    ];
    let modifier_notes_text: String = modifier_notes
        .into_iter()
        .flatten()
        .map(|modifier_note| format!(", {modifier_note}"))
        .collect();
    match attack_modifiers.attacker_type_modifier {
        0 => format!(" ({die_text}{modifier_notes_text})"),
        attacker_type_modifier => format!(
            " ({die_text} {} {}{modifier_notes_text})",
            if attacker_type_modifier < 0 { '-' } else { '+' },
            attacker_type_modifier.abs()
        ),
    }
}

/// Returns text such as "saves on 5+ (4+, -1 piercing)".
pub fn describe_save_threshold(attack_modifiers: &AttackModifiers) -> String {
    let penalty_labels = [
        attack_modifiers.target_lacks_pavises.then_some("no pavises"),
        attack_modifiers.has_piercing_save_penalty.then_some("piercing"),
        attack_modifiers.struck_face_worsening_save.map(Keyword::name),
    ];
    let penalties_text: String = penalty_labels
        .into_iter()
        .flatten()
        .map(|penalty_label| format!(", -1 {penalty_label}"))
        .collect();
    let explanation_suffix = if penalties_text.is_empty() {
        penalties_text
    } else {
        format!(" ({}+{penalties_text})", attack_modifiers.base_save_threshold)
    };
    match attack_modifiers.get_save_threshold() {
        NO_SAVE_THRESHOLD.. => format!("has no save{explanation_suffix}"),
        save_threshold => format!("saves on {save_threshold}+{explanation_suffix}"),
    }
}
