//! The judge's private state for one game, which must stay out of the game file. It is written
//! atomically, so a message is marked as handled and its reply is queued in one step.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::alias::SeatAddressAliases;
use super::token::{SeatToken, StateHash};
use crate::dice::{Digest, HexBytes};
use crate::env::ClockAndEntropyEnvironment;
use crate::format::{SeatName, SeatRole, SlotId, UnixTime};
use crate::game::Game;
use crate::input::AttachedFile;

pub const SECONDS_PER_DAY: u32 = 86_400;

/// Each seat's mail address or Discord user id.
pub type PlayerAddressBySeat = BTreeMap<SeatName, String>;

/// Where a game's reports are sent.
#[derive(Clone, Copy, PartialEq)]
pub enum ReportDestination {
    Maildir,
    MailServer,
    DiscordChannel(u64),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DeliveryState {
    #[serde(rename = "guests")]
    pub player_delivery_states: BTreeMap<SeatName, PlayerDeliveryState>,
    /// The deduplication key of every message that has been handled.
    #[serde(rename = "handled")]
    pub handled_deduplication_keys: BTreeSet<Digest>,
    /// Replaced tokens. Each is kept until a mail uses it and its seat is notified.
    #[serde(default)]
    #[serde(rename = "retired")]
    pub retired_tokens: BTreeMap<SeatToken, SeatName>,
    /// Whether the most recently used outbox was a Maildir.
    #[serde(rename = "was_local")]
    was_outbox_maildir: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    discord_channel_id: Option<u64>,
}

/// The delivery state of the player at one seat.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayerDeliveryState {
    pub address: String,
    #[serde(rename = "token")]
    pub seat_token: SeatToken,
    #[serde(default, skip_serializing_if = "SeatAddressAliases::is_empty")]
    #[serde(rename = "aliases")]
    pub address_aliases: SeatAddressAliases,
    /// Whether the guest no longer has the seat, so that `seat_token` is invalid.
    #[serde(rename = "is_retired")]
    pub is_removed_from_seat: bool,
    /// Whether the removed guest has been sent the final report, and gets no more mail.
    #[serde(rename = "has_left")]
    pub is_removal_notice_sent: bool,
    /// The last report that the outbox accepted.
    #[serde(rename = "told")]
    pub last_report: Option<SentReportMetadata>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_private_view: Option<SentPrivateView>,
    /// Whether to send the report even if the game has not changed.
    #[serde(rename = "wants_report")]
    pub is_report_requested: bool,
    /// Whether the next report is to say that the token has changed.
    #[serde(default)]
    pub is_token_new: bool,
    #[serde(rename = "undelivered")]
    pub undelivered_report: Option<UndeliveredReport>,
    /// The notification hash of the last report that bounced, and the time of its first bounce.
    #[serde(rename = "bounced")]
    pub bounced_report_hash_and_time: Option<(StateHash, UnixTime)>,
    /// The seed inputs hash when a mail was last accepted or held, and that mail's arrival time.
    #[serde(rename = "taken")]
    pub last_accepted_hash_and_time: Option<(StateHash, UnixTime)>,
    /// Legal orders that were echoed to the guest, and await `submit: yes`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(rename = "held")]
    pub held_orders: Option<HeldOrders>,
    /// The notification hash of the last reminder, and when it was sent.
    #[serde(rename = "reminded")]
    pub last_reminder_hash_and_time: Option<(StateHash, UnixTime)>,
    /// When a mail that arrived before the deadline was last rejected or held.
    #[serde(rename = "refused_at")]
    pub last_rejected_or_held_at: Option<UnixTime>,
    /// Unsent replies, oldest first, each as its channel composed it.
    #[serde(rename = "spool")]
    pub queued_replies: Vec<String>,
    /// The creation time of each reply in the last 24 hours, for rate limiting.
    #[serde(rename = "answered")]
    recent_reply_times: Vec<UnixTime>,
}

/// The last private view that was queued for a player.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SentPrivateView {
    #[serde(rename = "slots")]
    pub shown_slot_ids: Vec<SlotId>,
    /// The number of reports that preceded it.
    #[serde(rename = "sent_report_count")]
    pub preceding_report_count: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SentReportMetadata {
    #[serde(rename = "closed")]
    pub closed_turn_count: u32,
    #[serde(rename = "dice")]
    pub seed_inputs_hash: StateHash,
    /// When the first report with this `seed_inputs_hash` was sent.
    #[serde(rename = "since")]
    pub first_sent_at: UnixTime,
    /// The inbox's epoch at `first_sent_at`, if the channel has epochs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(rename = "inbox_epoch")]
    pub report_epoch_when_sent: Option<u64>,
    #[serde(rename = "news")]
    pub notifiable_state_hash: StateHash,
    /// The total number of reports sent.
    #[serde(rename = "count")]
    pub total_sent_report_count: u32,
    /// The last turn that was reported to the guest as missed.
    #[serde(rename = "missed")]
    pub last_missed_turn: Option<u32>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct HeldOrders {
    /// The block of orders, with its luck, as it was extracted from the mail.
    #[serde(rename = "text")]
    pub orders_text: String,
    /// The number of lines above it in that mail.
    pub line_offset: u32,
    /// The metadata of its move files, whose content is in the store.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attached_files: Vec<AttachedFile>,
    /// The seed inputs hash of the state that the orders were written for.
    #[serde(rename = "stage")]
    pub seed_inputs_hash: StateHash,
    /// The ids of the judge's replies since the orders were held. A response to any other reply
    /// confirms earlier orders.
    #[serde(rename = "answer_ids")]
    pub reply_ids_since_held: Vec<String>,
}

/// A report that was permanently rejected, or bounced.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct UndeliveredReport {
    #[serde(rename = "news")]
    pub notifiable_state_hash: StateHash,
    #[serde(rename = "why")]
    pub failure_reason: String,
    /// When it is retried automatically, if ever.
    #[serde(rename = "until")]
    pub retry_at: Option<UnixTime>,
}

impl DeliveryState {
    /// Issues a token to each guest of `game` that has an address, and retires those of other
    /// seats. A guest missing from `player_addresses` keeps its state, as the omission may be a mistake.
    pub fn sync_player_delivery_states(
        &mut self,
        game: &Game,
        player_addresses: &PlayerAddressBySeat,
        clock_and_entropy: &ClockAndEntropyEnvironment,
    ) {
        for seat in game.turn().seats() {
            let (is_guest, configured_address) =
                (seat.role == SeatRole::Guest, player_addresses.get(&seat.name));
            if let Some(player_delivery_state) = self.player_delivery_states.get_mut(&seat.name) {
                player_delivery_state.is_removed_from_seat |= !is_guest;
                let is_player_replaced = configured_address.is_some_and(|configured_address| {
                    !configured_address.eq_ignore_ascii_case(&player_delivery_state.address)
                        || (is_guest && player_delivery_state.is_removed_from_seat)
                });
                if !is_player_replaced {
                    continue;
                }
                self.retired_tokens.insert(player_delivery_state.seat_token, seat.name.clone());
                self.player_delivery_states.remove(&seat.name);
            }
            if let Some(configured_address) = configured_address.filter(|_| is_guest) {
                self.player_delivery_states.insert(
                    seat.name.clone(),
                    PlayerDeliveryState::new(
                        configured_address,
                        HexBytes(clock_and_entropy.generate_random_bytes()),
                    ),
                );
            }
        }
    }

    /// Records `report_destination`, and resets the guests if they never saw their reports there, so that
    /// they are invited again. Mail that was written to a Maildir and never answered was a dry run.
    pub fn reset_if_destination_changed(&mut self, report_destination: ReportDestination) {
        let is_maildir = report_destination == ReportDestination::Maildir;
        let ends_dry_run = std::mem::replace(&mut self.was_outbox_maildir, is_maildir)
            && !is_maildir
            && self.handled_deduplication_keys.is_empty();
        let has_discord_channel_changed = match report_destination {
            ReportDestination::DiscordChannel(channel_id) => {
                self.discord_channel_id.replace(channel_id) != Some(channel_id)
            }
            _ => false,
        };
        if ends_dry_run || has_discord_channel_changed {
            self.player_delivery_states.clear();
        }
    }

    /// # Panics
    /// If `seat_name` has no delivery state.
    pub fn get_player_mut(&mut self, seat_name: &SeatName) -> &mut PlayerDeliveryState {
        self.player_delivery_states.get_mut(seat_name).expect("only guests send and get messages")
    }

    /// Returns the valid tokens, with their seats.
    pub fn iter_active_tokens(&self) -> impl Iterator<Item = (SeatToken, &SeatName)> {
        let active_guests = self
            .player_delivery_states
            .iter()
            .filter(|(_, player_delivery_state)| !player_delivery_state.is_removed_from_seat);
        active_guests
            .map(|(seat_name, player_delivery_state)| (player_delivery_state.seat_token, seat_name))
    }

    /// Returns the seat that `seat_token` is or was valid for, if a guest still plays it.
    pub fn find_seat_by_token(&self, seat_token: SeatToken) -> Option<&SeatName> {
        let retired_token_seat = self.retired_tokens.get(&seat_token);
        self.iter_active_tokens()
            .find(|&(active_token, seat_name)| {
                active_token == seat_token || retired_token_seat == Some(seat_name)
            })
            .map(|token_and_seat| token_and_seat.1)
    }
}

impl PlayerDeliveryState {
    fn new(player_address: &str, seat_token: SeatToken) -> Self {
        Self {
            address: player_address.into(),
            seat_token,
            address_aliases: SeatAddressAliases::default(),
            is_removed_from_seat: false,
            is_removal_notice_sent: false,
            last_report: None,
            last_private_view: None,
            is_report_requested: false,
            is_token_new: false,
            undelivered_report: None,
            bounced_report_hash_and_time: None,
            last_accepted_hash_and_time: None,
            held_orders: None,
            last_reminder_hash_and_time: None,
            last_rejected_or_held_at: None,
            queued_replies: Vec::new(),
            recent_reply_times: Vec::new(),
        }
    }

    /// Whether `lowercase_address` is the seat's address or a confirmed alias.
    pub fn has_address(&self, lowercase_address: &str) -> bool {
        self.address.eq_ignore_ascii_case(lowercase_address)
            || self.address_aliases.is_confirmed_alias(lowercase_address)
    }

    pub fn has_held_orders_for_state(&self, seed_inputs_hash: StateHash) -> bool {
        self.held_orders.as_ref().is_some_and(|orders| orders.seed_inputs_hash == seed_inputs_hash)
    }

    /// Returns the number of replies that were created in the 24 hours before `now`.
    pub fn prune_and_count_replies(&mut self, now: UnixTime) -> usize {
        self.recent_reply_times
            .retain(|reply_time| reply_time.count_seconds_until(now) < SECONDS_PER_DAY);
        self.recent_reply_times.len()
    }

    pub fn renew_token(&mut self, clock_and_entropy: &ClockAndEntropyEnvironment) {
        (self.seat_token, self.is_token_new) =
            (HexBytes(clock_and_entropy.generate_random_bytes()), true);
        self.request_report();
    }

    pub fn request_report(&mut self) {
        (self.is_report_requested, self.undelivered_report) = (true, None);
    }

    /// Counts one reply against `max_replies_per_day`. Returns how many remain, or `None` if it is exceeded.
    pub fn consume_reply_quota(
        &mut self,
        max_replies_per_day: usize,
        now: UnixTime,
    ) -> Option<usize> {
        let remaining_reply_count =
            max_replies_per_day.checked_sub(self.prune_and_count_replies(now) + 1)?;
        self.recent_reply_times.push(now);
        Some(remaining_reply_count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reply_quota_recovers_after_one_day() {
        let mut player_delivery_state =
            PlayerDeliveryState::new("red@example.org", HexBytes([0; _]));
        let remaining_reply_counts = [0, 10, 20, 86_399, 86_400, 86_401].map(|unix_seconds| {
            player_delivery_state.consume_reply_quota(2, UnixTime(unix_seconds))
        });
        assert_eq!(remaining_reply_counts, [Some(1), Some(0), None, None, Some(0), None]);
    }
}
