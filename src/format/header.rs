//! A game's first record.

use serde::{Deserialize, Serialize};

use super::canonical::RawJson;
use super::is_default;
use super::keys::PublicKey;
use super::seat_name::SeatName;
use super::time::UnixTime;
use crate::dice::Digest;

/// The version of the file format that this release writes.
pub const FILE_FORMAT_VERSION: u32 = 1;

/// All settings that are determined before play. Its hash is the game id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The version of the file format, which is independent of the release.
    #[serde(rename = "format")]
    pub format_version: u32,
    /// Which seats have signing keys.
    pub kind: GameKind,
    /// The value of `rules` in the scenario, such as `skirmish`.
    #[serde(rename = "rules")]
    pub rule_set_name: String,
    /// The revision of the rule set. Playing and a full audit require the same one.
    #[serde(rename = "revision")]
    pub rules_revision: u32,
    /// The whole scenario, with every default written out.
    pub scenario: RawJson,
    /// The sides in the scenario's order, then the referee if there is one.
    pub seats: Vec<Seat>,
    /// The seat that started the game and signed this record.
    #[serde(rename = "by")]
    pub founder: SeatName,
    /// The input from which a practice game's master secret is derived. Such a game has no name,
    /// release, nonce or timestamp, so that its seed alone determines its id and its dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "seed")]
    pub practice_seed: Option<String>,
    /// The name by which orders refer to the game: the stem of its first file name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The version of Turnseal that started the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<String>,
    /// Random bytes that make the game id unique.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nonce: Option<Digest>,
    /// When the game was started, by the founder's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "at")]
    pub timestamp: Option<UnixTime>,
    /// The time limit for each pending action, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Deadline>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "follows")]
    pub(crate) parent_games: Vec<ParentGameLink>,
    /// Whether a real game's position or armies come from a practice game, through any number of games.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "from_practice")]
    pub has_practice_ancestor: bool,
    /// The position that a resumed game starts from, instead of the scenario's set-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "start")]
    pub start_position: Option<RawJson>,
    /// The armies imported from earlier games, in seat order. A resumed game repeats them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "armies")]
    pub(crate) imported_armies: Vec<ImportedArmy>,
}

impl Header {
    /// Returns the ids of the games that this one resumes, or imports an army from.
    pub fn iter_ancestor_ids(&self) -> impl Iterator<Item = Digest> {
        let resumed_game_ids = self.parent_games.iter().map(|parent_game| parent_game.game_id);
        resumed_game_ids
            .chain(self.imported_armies.iter().map(|imported_army| imported_army.origin.game_id))
    }
}

/// Which seats have signing keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameKind {
    /// The host alone: the referee or one of the players.
    Hosted,
    /// Every side.
    Peer,
    /// Nobody: the master secret is derived from a public seed.
    Practice,
}

/// The state of a side or the referee between two turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// The side's name in the scenario, or `referee`.
    pub name: SeatName,
    /// Who signs for the seat, and what it contributes to the dice.
    pub role: SeatRole,
    /// The display name of the person who has the seat, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// `None` for a guest, a bot, or a peer that has not joined.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "key")]
    pub public_key: Option<PublicKey>,
    /// The hash of this seat's secret for the next turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "promise")]
    pub commitment: Option<Digest>,
    /// Whether the side has conceded or been ruled out.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "out")]
    pub is_out: bool,
}

impl Seat {
    /// Whether this is a side that is still in the game.
    pub fn is_in_play(&self) -> bool {
        !self.is_out && !self.name.is_referee()
    }

    /// Whether the seat contributes a secret. A host still does after its own side is out.
    pub fn is_keyholder(&self) -> bool {
        self.role == SeatRole::Host || (self.role == SeatRole::Peer && !self.is_out)
    }
}

/// How a seat participates in the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeatRole {
    /// Has the game's only key, and signs for every guest and bot.
    Host,
    /// Has its own key, and signs its own records.
    Peer,
    /// Has no key, and sends orders and luck to the host.
    Guest,
    /// Has its orders generated by the host's program.
    Bot,
}

/// The time that a seat has for each pending action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deadline {
    /// The time from when an action becomes pending until it is due.
    #[serde(rename = "period")]
    pub period_seconds: u32,
    /// How much longer a referee must wait before ruling a turn missed.
    #[serde(rename = "grace")]
    pub grace_seconds: u32,
}

/// An earlier game that this one continues.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParentGameLink {
    #[serde(rename = "game")]
    pub game_id: Digest,
    /// Its last closed turn, and that turn's hash.
    #[serde(rename = "turn")]
    pub last_closed_turn: u32,
    #[serde(rename = "hash")]
    pub last_closed_turn_hash: Digest,
    /// The actions that were pending in the next turn, which was abandoned.
    #[serde(rename = "owed")]
    pub pending_actions: Vec<PendingAction>,
}

/// An army that is imported from an earlier game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportedArmy {
    /// Its survivors and losses, in the rule set's format.
    #[serde(rename = "army")]
    pub army_json: RawJson,
    #[serde(rename = "from")]
    pub origin: ArmyOrigin,
    /// How many of the scenario's pieces for this side join it.
    #[serde(rename = "reinforcements")]
    pub reinforcement_count: u32,
    pub side: SeatName,
}

/// A side of a finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmyOrigin {
    #[serde(rename = "game")]
    pub game_id: Digest,
    /// Its last turn, and that turn's hash.
    #[serde(rename = "turn")]
    pub last_turn_number: u32,
    #[serde(rename = "hash")]
    pub last_turn_hash: Digest,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "name")]
    pub game_name: Option<String>,
    #[serde(rename = "side")]
    pub source_side: SeatName,
}

/// An action that a seat can and must take now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingAction {
    /// The seat that the turn is waiting for.
    pub seat: SeatName,
    /// What that seat must do.
    #[serde(rename = "needs")]
    pub kind: ActionKind,
}

/// The kind of a [`PendingAction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ActionKind {
    /// A peer must claim its seat by publishing a key.
    Join,
    /// A side must commit its orders or its vote.
    Orders,
    /// A peer must sign that it gives no orders in a turn that another peer has claimed.
    Yield,
    /// A guest must send its contribution to the seed, with no orders.
    Luck,
    /// A keyholder must publish its secret for the turn, and open its seals.
    Reveal,
    /// A peer must shuffle hidden cards, or publish its shares of them.
    Deal,
    /// The turn cannot continue without a decision by the referee.
    Ruling,
}
