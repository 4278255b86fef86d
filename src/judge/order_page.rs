//! The order page that goes with a report.

use crate::format::SeatIndex;
use crate::game::Game;
use crate::render::render_order_page;
use crate::report::{
    OrderDeliveryChannel, OrderSheet, create_order_sheet, must_submit_rule_set_orders,
};

/// Returns the file name and the text of the page, if the seat must now give orders on a board or
/// with components. It is always the public page, as a report may be posted or forwarded.
pub fn create_order_page_file(
    game: &Game,
    seat_index: SeatIndex,
    order_delivery_method: OrderDeliveryChannel,
) -> Option<(String, String)> {
    let turn_state = &game.open_turn;
    if !turn_state.list_seats_due_to_submit().contains(&seat_index)
        || !must_submit_rule_set_orders(game, seat_index)
    {
        return None;
    }
    let order_sheet =
        create_order_sheet(game, game.get_side_id_of_seat(seat_index), order_delivery_method, None)
            .ok()
            .filter(OrderSheet::has_board_or_components)?;
    Some((
        format!("orders-{}-turn-{}.html", turn_state.seats()[seat_index].name, turn_state.number),
        render_order_page(&order_sheet),
    ))
}
