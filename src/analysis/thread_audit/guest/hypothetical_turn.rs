//! Computes the dice that a post would have produced. The host's secret has been revealed, so
//! anybody can do so.

use super::TurnAuditContext;
use super::posted_orders::PostedOrders;
use crate::analysis::thread_audit::finding::HypotheticalTurnOutcome;
use crate::dice::Luck;
use crate::format::{GameKind, Orders, RawJson, SeatIndex};
use crate::game::DealOptions;
use crate::protocol::CommittedOrders;

impl TurnAuditContext<'_> {
    /// Resolves the turn with `posted_orders` and `posted_luck` at `replaced_seat_index`, and with no
    /// missed turn or ruling. Returns `None` if the turn is open, or another guest's luck is unknown.
    pub fn resolve_hypothetical_turn(
        &self,
        replaced_seat_index: SeatIndex,
        posted_orders: Option<&Orders>,
        posted_luck: Option<&Luck>,
    ) -> Option<HypotheticalTurnOutcome> {
        let (turn_state, mut uses_default_orders) = (self.turn_state, false);
        if !self.is_turn_closed() || turn_state.game_kind != GameKind::Hosted {
            return None;
        }
        // With a referee, one guest's post is the whole input of a first-come turn.
        let is_refereed_first_come_turn = turn_state.is_first_come() && turn_state.has_referee();
        if !is_refereed_first_come_turn
            && posted_orders.is_some()
            && turn_state.find_claiming_seat_other_than(replaced_seat_index).is_some()
        {
            return None;
        }
        let mut orders_and_luck_by_seat = Vec::new();
        for seat_index in turn_state.iter_seat_indices() {
            let is_superseded = seat_index == replaced_seat_index;
            if is_refereed_first_come_turn && !is_superseded {
                orders_and_luck_by_seat.push((None, None));
                continue;
            }
            let iter_posts_with_valid_orders = || {
                let turn_posts = self.evidence.iter_turn_posts(turn_state.number);
                turn_posts
                    .filter(|post| {
                        post.matches_turn_and_seat(turn_state, seat_index)
                            && !turn_state.seats()[seat_index].name.is_referee()
                    })
                    .map(|post| (post, PostedOrders::parse(self, seat_index, post)))
                    .filter(|(_, orders_of_post)| orders_of_post.is_valid())
            };
            let orders_json = match (posted_orders, turn_state.get_committed_orders(seat_index)) {
                _ if !is_refereed_first_come_turn && !turn_state.must_submit_orders(seat_index) => {
                    None
                }
                (Some(hypothetical_orders), _) if is_superseded => {
                    Some(RawJson::from_value(hypothetical_orders))
                }
                (
                    _,
                    Some(
                        CommittedOrders::Unsealed(orders_json)
                        | CommittedOrders::Revealed(orders_json),
                    ),
                ) => Some(orders_json.clone()),
                _ => iter_posts_with_valid_orders()
                    .last()
                    .map(|(_, parsed_orders)| RawJson::from_value(&parsed_orders.orders)),
            };
            uses_default_orders |=
                orders_json.is_none() && turn_state.must_submit_orders(seat_index);
            let find_recorded_or_posted_luck = || {
                let mut recorded_luck = turn_state
                    .iter_submissions_of_seat(seat_index)
                    .flat_map(|(_, recorded_submission)| &recorded_submission.luck);
                posted_luck.filter(|_| is_superseded).or_else(|| recorded_luck.next()).or_else(
                    || {
                        iter_posts_with_valid_orders()
                            .find_map(|(post, _)| post.posted_luck.as_ref())
                    },
                )
            };
            let seat_luck = match self.initial_luck_provider_seats.contains(&seat_index) {
                true => Some(find_recorded_or_posted_luck()?.clone()),
                false => None,
            };
            orders_and_luck_by_seat.push((orders_json, seat_luck));
        }
        let turn_result = self.game.resolve_turn(
            &turn_state.with_hypothetical_inputs(orders_and_luck_by_seat),
            None,
            DealOptions::default(),
        );
        Some(HypotheticalTurnOutcome { turn_result: turn_result.ok()?, uses_default_orders })
    }
}
