//! Messages for a failed audit.

use std::fmt;

use super::quote_invalid_value;
use crate::format::{
    AuditErrorKind, DealViolation, Flaw, HeaderError, MoveFileReference, OrdersError, ResultField,
    RulingError, Violation,
};
use crate::input::DomainErrorKind;

const INVALID_POSITION_MESSAGE: &str = "the position cannot be read";

pub(super) fn get_flaw_recovery_hint(flaw: &Flaw) -> &'static str {
    match flaw.kind {
        AuditErrorKind::NotAGame => {
            "Give the game's .turnseal file. Orders and packets follow it, as in `turnseal apply \
             GAME MESSAGE`; a first packet makes the file"
        }
        AuditErrorKind::NewerFormat(_) => "Install the latest release",
        _ => {
            "Ask its sender for a good copy. If you hold a seat, `turnseal apply GAME --restore` \
             puts back your own"
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.turn {
            0 => write!(f, "the first record: {}", self.kind),
            turn_number => write!(f, "turn {turn_number}: {}", self.kind),
        }
    }
}

impl fmt::Display for AuditErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAGame => write!(f, "this is not a Turnseal game file"),
            Self::NewerFormat(format_version) => {
                write!(
                    f,
                    "it is in format {format_version}, which needs a newer release of Turnseal"
                )
            }
            Self::MalformedLine { line_number, cause } => {
                write!(f, "line {line_number} is damaged: {cause}")
            }
            Self::Truncated => write!(f, "the file is cut off"),
            Self::InvalidHeader(cause) => write!(f, "{cause}"),
            Self::InvalidPlayerName { player: player_name } => write!(
                f,
                "a player's name is too long, or is not plain text: {}",
                quote_invalid_value(player_name)
            ),
            Self::InvalidSignature(seat_name) => write!(
                f,
                "a record in the name of {} does not fit that seat's signature, so it was \
                 altered or forged",
                seat_name.to_display_name()
            ),
            Self::MissingSignerKey => write!(f, "a record is signed by a seat that holds no key"),
            Self::GameIdMismatch => write!(f, "a record belongs to another game"),
            Self::TurnMismatch(turn_number) => write!(f, "a record belongs to turn {turn_number}"),
            Self::PreviousHashMismatch => {
                write!(f, "a record builds on another version of the turn before")
            }
            Self::WrongSequenceNumber(seat_name) => {
                write!(f, "a record of {} is missing or repeated", seat_name.to_display_name())
            }
            Self::WrongRecordOrder => write!(f, "the records are not in their fixed order"),
            Self::ProtocolViolation { seat: seat_name, violation } => {
                write!(f, "{} {violation}", seat_name.to_display_name())
            }
            Self::InvalidDeal { seat: seat_name, violation } => {
                write!(f, "{} {violation}", seat_name.to_display_name())
            }
            Self::DealHashMismatch(seat_name) => write!(
                f,
                "{} dealt after other records than those on file, so those were changed or removed afterwards",
                seat_name.to_display_name()
            ),
            Self::CommitmentMismatch(seat_name) => {
                write!(f, "the secret of {} breaks its promise", seat_name.to_display_name())
            }
            Self::CommittedHashMismatch(seat_name) => write!(
                f,
                "{} revealed for other orders, luck or keys than those on file, so those were \
                 changed or removed afterwards",
                seat_name.to_display_name()
            ),
            Self::InvalidOpening(side) => write!(
                f,
                "the seal of {} is not opened to the orders that were sealed",
                side.to_display_name()
            ),
            Self::ReusedLuck => {
                write!(f, "it takes luck that was used before, which the host could foresee")
            }
            Self::IllegalOrders { side, cause } => {
                write!(f, "the orders of {} are illegal: {cause}", side.to_display_name())
            }
            Self::IllegalRuling(cause) => write!(f, "the ruling is not allowed: {cause}"),
            Self::InvalidPosition(cause) => write!(f, "{INVALID_POSITION_MESSAGE}: {cause}"),
            Self::EarlyResult => {
                write!(f, "it has a result, but not everything that the result depends on")
            }
            Self::WrongDie { die_number, recorded_face, expected_face } => {
                write!(
                    f,
                    "die {die_number} is recorded as {recorded_face}, but the seed gives {expected_face}"
                )
            }
            Self::WrongResult(mismatched_field) => {
                write!(f, "the result is wrong: playing the turn again gives {mismatched_field}")
            }
        }
    }
}

impl fmt::Display for HeaderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnknownFormat { format_version } => {
                write!(f, "it names a format that never existed (`format` is {format_version})")
            }
            Self::SeedMismatch => {
                write!(f, "a practice game, and no other, takes its key from a public seed")
            }
            Self::ArmiesWithStart => {
                write!(f, "it carries armies, but starts from a position of its own")
            }
            Self::InvalidScenario(cause) => write!(f, "its scenario is impossible: {cause}"),
            Self::SidesMismatch => write!(f, "its seats are not the scenario's sides"),
            Self::OnlyBots => write!(f, "bots alone would never end this game"),
            Self::TooManySeats { seat_count, limit: max_seat_count } => {
                write!(
                    f,
                    "its seats are too many: it has {seat_count}, and the limit is {max_seat_count}"
                )
            }
            Self::DuplicateSeat { seat: seat_name } => {
                write!(f, "of its seats, two have one name: `{seat_name}`")
            }
            Self::TooFewSides => write!(f, "it has fewer than two sides in play"),
            Self::InvalidSeat { seat: seat_name } => write!(
                f,
                "its seats' roles, players and keys do not fit its kind of game (seat `{seat_name}`)"
            ),
            Self::MisplacedReferee => write!(f, "a referee must be the host, and sit last"),
            Self::NoGuest => {
                write!(f, "a hosted game needs a guest, or its host alone would make the dice")
            }
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::RecordAfterReveal => "adds a record after revealing",
            Self::DuplicateKey => "joins with another seat's key",
            Self::SeatNotFree => "joins a seat that is not free",
            Self::WrongSigner => "writes for another seat",
            Self::EarlyLuck => "takes luck before fixing its own or a bot's orders",
            Self::SealMismatch => "must seal orders just when several sides order",
            Self::LuckNotDue => "does not owe luck alone, so its luck cannot count",
            Self::OrdersNotDue => "gives orders out of turn, or twice",
            Self::MissingLuck => "gives no luck",
            Self::ExtraLuck => "gives luck that cannot count",
            Self::SideNotLate => "rules late a side that owes nothing",
            Self::EarlyReveal => "reveals before every order and luck is fixed",
            Self::RulingWithoutVote => "makes a ruling without a vote",
        })
    }
}

impl fmt::Display for DealViolation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InvalidCardKey => {
                f.write_str("reveals with a missing, unexpected or unproved key for hidden cards")
            }
            Self::ClaimsMismatch => f.write_str(
                "does not open one held slot for each card and secret roll that the orders play",
            ),
            Self::FalseClaim(slot_id) => {
                write!(f, "opens slot {slot_id} to another value than was dealt")
            }
            Self::UnexpectedDeal => f.write_str("signs a deal that the turn does not call for"),
            Self::InvalidShuffle(slot_id) => {
                write!(
                    f,
                    "does not prove that its shuffle into slot {slot_id} keeps the same cards"
                )
            }
            Self::InvalidShare(slot_id) => {
                write!(f, "does not prove its decryption share of slot {slot_id}")
            }
            Self::ImpossibleCard(slot_id) => {
                write!(f, "turns slot {slot_id} face up as a card that cannot be there")
            }
            Self::WrongDeckSecret => {
                f.write_str("ends the game without the deck secret that it promised")
            }
            Self::WrongSlotValue(slot_id) => {
                write!(f, "dealt another value in slot {slot_id} than its deck secret gives")
            }
        }
    }
}

impl fmt::Display for ResultField {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::SeatNames => "other seats",
            Self::Metadata => "another signer, number or time",
            Self::SeedText => "another seed text",
            Self::Dice => "other dice",
            Self::Events => "other events",
            Self::Position => "another position",
            Self::Outcome => "another outcome",
            Self::Status => "other seats, promises, votes or sides to move",
        })
    }
}

impl fmt::Display for OrdersError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Json(cause) => write!(f, "{cause}"),
            Self::CommentTooLong { length: comment_length, limit: max_comment_length } => write!(
                f,
                "`say` has {comment_length} characters, which is larger than the limit of {max_comment_length}"
            ),
            Self::InvalidMoveFiles => write!(
                f,
                "`files` is not allowed in this turn, has more than {} entries, or has an invalid name",
                MoveFileReference::MAX_COUNT_PER_SIDE
            ),
            Self::PlayInVote => write!(f, "this turn is only a vote"),
            Self::NoVote => write!(f, "there is no vote to agree to"),
            Self::Proposal(cause) => write!(f, "{cause}"),
            Self::InvalidPosition(cause) => write!(f, "{INVALID_POSITION_MESSAGE}: {cause}"),
            Self::Rules(cause) => write!(f, "{cause}"),
        }
    }
}

impl fmt::Display for RulingError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::SideNotInPlay { side } => write!(f, "`{side}` is not a side in play"),
            Self::TurnNotClosed { turn: turn_number, last_closed_turn } => {
                write!(f, "turn {turn_number} is not a closed turn; the last is {last_closed_turn}")
            }
            Self::NoPosition => {
                write!(f, "there is no position to edit until the set-up is rolled")
            }
            Self::InvalidPosition(cause) => write!(f, "{INVALID_POSITION_MESSAGE}: {cause}"),
            Self::HiddenState => write!(f, "it changes more than a scenario can show"),
            Self::GameOver => {
                write!(f, "the game is over, and only `rewind` or `edit` can reopen it")
            }
            Self::AlreadyBot { side } => write!(f, "the bot already plays `{side}`"),
            Self::LastGuest { side } => {
                write!(f, "`{side}` is the last guest, and somebody must give luck")
            }
            Self::ProposalWithReferee => {
                write!(f, "this game has a referee, who makes its rulings with `turnseal ruling`")
            }
            Self::DeckSecretPublished => write!(
                f,
                "the game is over and its deck secret is published, so it cannot be reopened"
            ),
            Self::ForfeitWithDecks => write!(
                f,
                "the others need the card key of a peer that leaves, so that peer must concede instead"
            ),
            Self::ProposedReplacement => write!(f, "only a referee can replace a player"),
        }
    }
}

impl DomainErrorKind for RulingError {}

impl std::error::Error for Flaw {}
impl std::error::Error for AuditErrorKind {}
