//! Validates a game's header.

use std::collections::BTreeSet;

use super::campaign::import_armies_if_any;
use super::names::is_valid_player_name;
use crate::format::{
    AuditErrorKind, FILE_FORMAT_VERSION, GameKind, Header, HeaderError, PublicKey, Seat, SeatRole,
    SignedRecord,
};
use crate::protocol::MasterSecret;
use crate::rules::Engine;

/// The maximum number of sides in any rule set, plus the referee.
const MAX_SEAT_COUNT: usize = 13;

/// Validates `signed_header`, and returns its rules if this release can load its scenario.
pub fn authenticate_header_and_load_rules(
    signed_header: &SignedRecord<Header>,
) -> Result<Option<Box<dyn Engine>>, AuditErrorKind> {
    let header = signed_header.record();
    let founder_seat = header.seats.iter().find(|header_seat| header_seat.name == header.founder);
    let founder_public_key = founder_seat
        .and_then(|header_seat| header_seat.public_key)
        .ok_or(AuditErrorKind::MissingSignerKey)?;
    if !signed_header.is_signed_by(&founder_public_key) {
        return Err(AuditErrorKind::InvalidSignature(header.founder.clone()));
    }
    validate_header_and_load_rules(header, founder_public_key)
        .map_err(AuditErrorKind::InvalidHeader)
}

/// Validates `header`, whose founder has `founder_public_key`, and loads its rules.
fn validate_header_and_load_rules(
    header: &Header,
    founder_public_key: PublicKey,
) -> Result<Option<Box<dyn Engine>>, HeaderError> {
    if header.format_version != FILE_FORMAT_VERSION {
        return Err(HeaderError::UnknownFormat { format_version: header.format_version });
    }
    validate_header_seats(header)?;
    let practice_public_key = header.practice_seed.as_ref().map(|practice_seed| {
        MasterSecret::from_practice_seed(practice_seed).derive_signing_key().to_public_key()
    });
    if practice_public_key != (header.kind == GameKind::Practice).then_some(founder_public_key) {
        return Err(HeaderError::SeedMismatch);
    }
    if !header.imported_armies.is_empty()
        && header.start_position.is_some()
        && header.parent_games.is_empty()
    {
        return Err(HeaderError::ArmiesWithStart);
    }
    let Ok(rule_set) = crate::rulesets::find_rule_set(&header.rule_set_name) else {
        return Ok(None);
    };
    let rules_engine = match rule_set
        .load_stored_scenario_engine(&header.scenario, header.rules_revision)
        .and_then(|rules| Ok(import_armies_if_any(rules, &header.imported_armies)?))
    {
        Ok(rules_engine) => rules_engine,
        Err(_) if !(1..=rule_set.info.revision).contains(&header.rules_revision) => {
            return Ok(None);
        }
        Err(scenario_error) => return Err(HeaderError::InvalidScenario(scenario_error)),
    };
    let header_side_names = header
        .seats
        .iter()
        .map(|header_seat| &header_seat.name)
        .filter(|seat_name| !seat_name.is_referee());
    if !header_side_names.eq(rules_engine.sides()) {
        return Err(HeaderError::SidesMismatch);
    }
    let has_only_bots = header
        .seats
        .iter()
        .all(|header_seat| !header_seat.is_in_play() || header_seat.role == SeatRole::Bot);
    if has_only_bots && !rules_engine.get_info().is_wargame {
        return Err(HeaderError::OnlyBots);
    }
    Ok(Some(rules_engine))
}

fn validate_header_seats(header: &Header) -> Result<(), HeaderError> {
    let header_seats = &header.seats;
    let mut seen_seat_names = BTreeSet::new();
    let referee_index = header_seats.iter().position(|header_seat| header_seat.name.is_referee());
    let is_valid_seat = |header_seat: &Seat| {
        let is_founder = header_seat.name == header.founder;
        let is_role_valid = match (header.kind, header_seat.role) {
            (GameKind::Peer, role) => role == SeatRole::Peer,
            (_, SeatRole::Host) => is_founder,
            (_, role) => !is_founder && role != SeatRole::Peer,
        };
        is_role_valid
            && is_valid_player_name(header_seat.player.as_deref())
            && header_seat.public_key.is_some() == is_founder
            && header_seat.commitment.is_some() == is_founder
    };
    let has_guest = header_seats
        .iter()
        .any(|header_seat| header_seat.role == SeatRole::Guest && header_seat.is_in_play());
    if header_seats.len() > MAX_SEAT_COUNT {
        Err(HeaderError::TooManySeats { seat_count: header_seats.len(), limit: MAX_SEAT_COUNT })
    } else if let Some(duplicate_seat) =
        header_seats.iter().find(|header_seat| !seen_seat_names.insert(&header_seat.name))
    {
        Err(HeaderError::DuplicateSeat { seat: duplicate_seat.name.clone() })
    } else if header_seats.iter().filter(|header_seat| header_seat.is_in_play()).count() < 2 {
        Err(HeaderError::TooFewSides)
    } else if let Some(invalid_seat) =
        header_seats.iter().find(|header_seat| !is_valid_seat(header_seat))
    {
        Err(HeaderError::InvalidSeat { seat: invalid_seat.name.clone() })
    } else if referee_index.is_some_and(|seat_index| {
        seat_index + 1 < header_seats.len() || header_seats[seat_index].role != SeatRole::Host
    }) {
        Err(HeaderError::MisplacedReferee)
    } else if header.kind == GameKind::Hosted && !has_guest {
        Err(HeaderError::NoGuest)
    } else {
        Ok(())
    }
}
