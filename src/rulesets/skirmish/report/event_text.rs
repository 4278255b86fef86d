//! The words of the combat log for each event.

use std::cmp::Ordering;

use crate::document::format_count;
use crate::input::Keyword;
use crate::rules::{Identifier, format_position, round_up_to_tenth_inch};
use crate::rulesets::skirmish::model::{
    AttackKind, AttackModifiers, Event, Health, HitLocationMethod, PrayerTrigger, View,
};

/// Formats a figure with its side, as in "Ned (Red)".
pub fn format_figure_name_with_side(battle_view: View, figure_name: Identifier) -> String {
    let side = battle_view
        .state
        .find_figure_id(figure_name)
        .map(|figure_id| battle_view.get_figure(figure_id).side);
    let side_suffix = side.map(|side| format!(" ({})", battle_view.rules.side_names[side]));
    figure_name.to_title_case() + &side_suffix.unwrap_or_default()
}

/// "5 (4 +2 skill -1 wound)".
fn format_roll_total(die_face: u8, modifiers: AttackModifiers) -> String {
    let modifiers_text: String = modifiers
        .iter_labelled_modifiers()
        .map(|(modifier_amount, modifier_label)| format!(" {modifier_amount:+} {modifier_label}"))
        .collect();
    if modifiers_text.is_empty() {
        die_face.to_string()
    } else {
        format!("{} ({die_face}{modifiers_text})", modifiers.compute_roll_total(die_face))
    }
}

fn format_weapon_modifier(modifier_amount: i8, weapon_name: Identifier) -> String {
    if modifier_amount == 0 {
        String::new()
    } else {
        format!(" ({modifier_amount:+} {weapon_name})")
    }
}

/// Returns the action text and the result text of `event`.
pub fn describe_event_action_and_result(
    battle_view: View,
    event: Event,
    die_faces: &[u32],
) -> (String, String) {
    let side_names = &battle_view.rules.side_names;
    let format_label = |figure_name| format_figure_name_with_side(battle_view, figure_name);
    let format_victim_is_hit = |victim_name| format!("- {} is hit", format_label(victim_name));
    let pair_with_empty_action = |event_outcome_text: String| (String::new(), event_outcome_text);
    match event {
        Event::CampaignRosterChanged(roster_event) => roster_event.describe_action_and_result(
            1,
            "found alive, with a serious wound",
            side_names,
        ),
        Event::DieDrawn { side, action_roll, .. } => (
            format!("{} activates next", side_names[side]),
            format_count(action_roll, "action", "actions"),
        ),
        Event::FigureActivated {
            figure_name,
            action_count,
            initiative_modifier,
            is_capped_by_wound,
        } => {
            let action_count_modifier_notes = [
                (initiative_modifier != 0)
                    .then(|| format!(" ({initiative_modifier:+} initiative)")),
                is_capped_by_wound.then(|| " (wounded)".into()),
            ];
            let side = battle_view
                .state
                .find_figure_id(figure_name)
                .map(|figure_id| battle_view.get_figure(figure_id).side);
            (
                format!(
                    "{} activates {}",
                    side.map_or("A side", |side| &side_names[side]),
                    figure_name.to_title_case()
                ),
                format_count(action_count, "action", "actions")
                    + &action_count_modifier_notes.into_iter().flatten().collect::<String>(),
            )
        }
        Event::FigureMoved { destination, distance, contacted_enemy_name, is_fleeing, .. } => {
            pair_with_empty_action(match contacted_enemy_name {
                Some(enemy_name) => format!("moves into contact with {}", format_label(enemy_name)),
                None => format!(
                    "{} {}\" to {}",
                    if is_fleeing { "flees" } else { "moves" },
                    round_up_to_tenth_inch(distance),
                    format_position(destination)
                ),
            })
        }
        Event::FigureIdled { had_no_shot, .. } => pair_with_empty_action(
            if had_no_shot { "has no clear shot in range" } else { "does nothing" }.into(),
        ),
        Event::FledOffTable { .. } => pair_with_empty_action("LEAVES the table".into()),
        Event::StoodUp { .. } => pair_with_empty_action("stands up".into()),
        Event::DismountedVoluntarily { .. } => pair_with_empty_action("dismounts".into()),
        Event::PrayerRerollGained { .. } => {
            pair_with_empty_action("prays, and gains a reroll".into())
        }
        Event::PeaceOffered { .. } => pair_with_empty_action("offers the Peace of God".into()),
        Event::MeleeFought { fighter_names, attack_kind, die_faces, modifiers_by_fighter } => {
            describe_fight(battle_view, fighter_names, attack_kind, die_faces, modifiers_by_fighter)
        }
        Event::ShotFired { shooter_name, target_name, target_distance, modifiers, is_hit } => {
            let die_face = die_faces.last().map_or(0, |&die_face| die_face as u8);
            let hit_or_miss_text = match (is_hit, die_face) {
                (true, _) => "hits",
                (false, 1) => "a 1 always misses",
                (false, _) => "misses",
            };
            let (shooter_name, target_name) =
                (shooter_name.to_title_case(), format_label(target_name));
            (
                format!(
                    "- {shooter_name} shoots {target_name} at {}\"",
                    round_up_to_tenth_inch(target_distance)
                ),
                format!("{}, needs 3: {hit_or_miss_text}", format_roll_total(die_face, modifiers)),
            )
        }
        Event::HitLocationDetermined { victim_name, hit_location, selection_method } => {
            let body_part_name = hit_location.name();
            let body_part_hit_text = match selection_method {
                HitLocationMethod::Rolled => format!("in the {body_part_name}"),
                HitLocationMethod::Aimed => format!("in the {body_part_name}, by an aimed blow"),
                HitLocationMethod::Chosen => format!("chooses to hit the {body_part_name}"),
            };
            (format_victim_is_hit(victim_name), body_part_hit_text)
        }
        Event::ArmourSaveRolled {
            victim_name,
            save_threshold,
            weapon_name,
            save_modifier,
            is_saved,
        } => (
            format_victim_is_hit(victim_name),
            format!(
                "armour {save_threshold}+{} {}",
                format_weapon_modifier(save_modifier, weapon_name),
                if is_saved { "saves" } else { "fails" }
            ),
        ),
        Event::Wounded {
            victim_name,
            weapon_name,
            damage_modifier,
            wound_severity,
            health_status_before,
            health_status_after,
        } => (
            format_victim_is_hit(victim_name),
            describe_wound(victim_name, wound_severity, health_status_before, health_status_after)
                + &format_weapon_modifier(damage_modifier, weapon_name),
        ),
        Event::PushedBack { figure_name, destination } => pair_with_empty_action(format!(
            "{} {}",
            figure_name.to_title_case(),
            if destination.is_some() { "is pushed back" } else { "has no room to be pushed back" }
        )),
        Event::FellProne { figure_name, is_unhorsed } => pair_with_empty_action(format!(
            "{} {}",
            figure_name.to_title_case(),
            if is_unhorsed { "is unhorsed" } else { "falls" }
        )),
        Event::FollowedUp { figure_name, rides_past, .. } => pair_with_empty_action(format!(
            "{} {}",
            figure_name.to_title_case(),
            if rides_past { "rides past" } else { "follows up" }
        )),
        Event::BraveryTested {
            figure_name,
            rallier_name,
            bravery,
            friendly_dead_count,
            has_passed,
        } => {
            let dice_total = die_faces
                .iter()
                .fold(0, |partial_face_sum: u32, &face| partial_face_sum.saturating_add(face));
            let figure_label = format_label(figure_name);
            let (action_text, fail_and_pass_texts) = match rallier_name {
                None => (format!("- {figure_label}"), ["FLEES", "stands"]),
                Some(rallier_name) if rallier_name == figure_name => {
                    (format!("- {figure_label} rallies himself"), ["still flees", "rallies"])
                }
                Some(rallier_name) => (
                    format!("- {} rallies {figure_label}", rallier_name.to_title_case()),
                    ["still flees", "rallies"],
                ),
            };
            let dead_count_modifier_text = (friendly_dead_count > 0)
                .then(|| format!(" ({dice_total} +{friendly_dead_count} dead)"));
            (
                format!("{action_text}, Bravery {bravery}"),
                format!(
                    "{}{}: {}",
                    dice_total.saturating_add(friendly_dead_count),
                    dead_count_modifier_text.unwrap_or_default(),
                    fail_and_pass_texts[usize::from(has_passed)]
                ),
            )
        }
        Event::Challenged { challenger_name, challenged_name, is_accepted } => (
            format!(
                "- {} challenges {}",
                challenger_name.to_title_case(),
                format_label(challenged_name)
            ),
            if is_accepted { "he accepts" } else { "he refuses, and can no longer rally others" }
                .into(),
        ),
        Event::Arrived { figure_name, position, .. } => {
            (format_label(figure_name), format!("ARRIVES at {}", format_position(position)))
        }
        Event::DuelEnded { .. } => pair_with_empty_action("the duel is over".into()),
        Event::RerolledByPrayer { side, figure_name, reroll_trigger } => (
            format!(
                "- {} would {}",
                format_label(figure_name),
                describe_prayer_averted_outcome(reroll_trigger)
            ),
            format!("{side_name} spends its prayer to reroll", side_name = side_names[side]),
        ),
        Event::PeaceAnswered { side, is_accepted } => (
            "The Peace of God".into(),
            format!(
                "{side_name} {}",
                if is_accepted { "accepts" } else { "refuses" },
                side_name = side_names[side]
            ),
        ),
        Event::RoundEnded { round_number } => (
            format!("Bravery tests after round {round_number}"),
            "a total above Bravery fails".into(),
        ),
    }
}

/// Each pair is the attacker's and then the defender's.
fn describe_fight(
    battle_view: View,
    fighter_names: [Identifier; 2],
    melee_attack_kind: AttackKind,
    die_faces: [u8; 2],
    modifiers_by_fighter: [AttackModifiers; 2],
) -> (String, String) {
    let [attacker_name, defender_name] =
        fighter_names.map(|fighter_name| fighter_name.to_title_case());
    let defender_label = format_figure_name_with_side(battle_view, fighter_names[1]);
    let action_text = match melee_attack_kind {
        AttackKind::Close => format!("- {attacker_name} fights {defender_label}"),
        AttackKind::Reach => format!("- {attacker_name} thrusts at {defender_label}"),
        AttackKind::Lance => format!("- {attacker_name} charges {defender_label} with the lance"),
        AttackKind::Parting => format!("- {attacker_name} strikes as {defender_label} turns away"),
    };
    let [attack_total, defence_total] = [0, 1].map(|fighter_index| {
        modifiers_by_fighter[fighter_index].compute_roll_total(die_faces[fighter_index])
    });
    let verdict_text = match attack_total.cmp(&defence_total) {
        Ordering::Equal => "a tie".into(),
        Ordering::Greater => format!("{attacker_name} wins"),
        Ordering::Less if melee_attack_kind == AttackKind::Close => format!("{defender_name} wins"),
        Ordering::Less => format!("{defender_name} wins, but cannot strike back"),
    };
    let [attack_total_text, defence_total_text] = [0, 1].map(|fighter_index| {
        format_roll_total(die_faces[fighter_index], modifiers_by_fighter[fighter_index])
    });
    (action_text, format!("{attack_total_text} against {defence_total_text}: {verdict_text}"))
}

/// Describes the effect of `wound_severity` on the health of `victim_name`.
fn describe_wound(
    victim_name: Identifier,
    wound_severity: Health,
    health_status_before: Health,
    health_status_after: Health,
) -> String {
    let outcome_text = match health_status_after {
        _ if health_status_after == health_status_before => {
            "takes a light wound, with no further effect"
        }
        Health::Dead => "is KILLED",
        Health::Serious => "is seriously wounded",
        _ => "is lightly wounded",
    };
    let further_wound_prefix = (health_status_after > wound_severity
        && health_status_after > health_status_before)
        .then(|| format!("a further {} wound: ", wound_severity.name()));
    format!(
        "{}{} {outcome_text}",
        further_wound_prefix.unwrap_or_default(),
        victim_name.to_title_case()
    )
}

/// Describes the outcome that the prayer rerolls.
fn describe_prayer_averted_outcome(reroll_trigger: PrayerTrigger) -> &'static str {
    match reroll_trigger {
        PrayerTrigger::Death | PrayerTrigger::LeaderDeath => "die of the wound",
        PrayerTrigger::Flight | PrayerTrigger::LeaderFlight => "fail his Bravery test",
        PrayerTrigger::FailedSave => "fail his save",
        PrayerTrigger::LostFight => "lose the fight",
        PrayerTrigger::MissedShot => "miss",
    }
}
