//! The data of the order page: the board, the menu, and the keys that all orders share.

use serde::Serialize;

use super::form::{ensure_side_can_submit, must_submit_rule_set_orders, render_form_header_keys};
use super::incidents::apply_display_names_to_ruling;
use super::next_steps::describe_pending_actions;
use super::{format_seat_label, get_host_display_name, get_practice_warning};
use crate::dice::LUCK_LENGTH_RANGE;
use crate::document::order_menu::{
    MenuChoice, MenuPiece, OrderMenu, OrderSection, SectionYamlLayout,
};
use crate::document::{BoardScene, CardOrCounterTileGroup, DocumentBlock};
use crate::format::{Fingerprint, SeatRole};
use crate::game::{Error, Game};
use crate::rules::{SideId, SlotKnowledge};
use crate::session::{SlotReader, needs_luck_from};

/// How the orders leave the page.
pub enum OrderDeliveryChannel {
    /// By a mail link to these addresses, or by Copy.
    Mail(Vec<String>),
    /// In a reply to the judge. A new mail would need the seat's token, which no attachment may hold.
    JudgeReply,
    /// In a code block on Discord.
    DiscordPost,
}

/// It holds nothing that the side may not see. Without a `privacy_warning`, it is public.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OrderSheet {
    pub title: String,
    /// What is awaited, and what to do with the orders.
    notes: Vec<String>,
    /// With the side, it identifies a saved plan.
    #[serde(rename = "fingerprint")]
    last_turn_fingerprint: Fingerprint,
    /// The lines before and after what the player chooses and types.
    #[serde(rename = "headerText")]
    orders_prefix_text: String,
    #[serde(rename = "footerText")]
    orders_suffix_text: &'static str,
    /// The fewest and the most letters and digits of luck, if the side must send any.
    luck_length_range: Option<[usize; 2]>,
    /// The recipients of the mail link, if there is to be one.
    recipient_addresses: Option<Vec<String>>,
    menu: OrderMenu,
    #[serde(skip)]
    pub scene: Option<BoardScene>,
    /// The position of a game with no board.
    #[serde(skip)]
    pub card_and_counter_groups: Vec<CardOrCounterTileGroup>,
    /// Set if the sheet has the side's hidden cards or secret rolls.
    #[serde(skip)]
    pub privacy_warning: Option<String>,
}

impl OrderSheet {
    /// Whether it has a board or components to tap.
    pub fn has_board_or_components(&self) -> bool {
        self.scene.is_some() || self.menu.has_repeatable_choices()
    }
}

fn build_vote_menu() -> OrderMenu {
    let mut vote_menu_piece = MenuPiece { name: "Your vote".into(), ..MenuPiece::default() };
    let answer_labels_and_values = [("Agree", true), ("Do not agree", false)];
    vote_menu_piece.add_titled_choices(
        "Vote",
        answer_labels_and_values.map(|(answer_label, is_agreed)| {
            MenuChoice::new("agree", "vote", answer_label, is_agreed)
        }),
    );
    let order_sections =
        vec![OrderSection { key: "agree", yaml_layout: SectionYamlLayout::Scalar }];
    OrderMenu { sections: order_sections, pieces: vec![vote_menu_piece], ..OrderMenu::default() }
}

/// With a `slot_reader` that has the key of `side`, the sheet has that side's hidden values.
///
/// # Errors
/// If `side` has nothing to send now.
pub fn create_order_sheet(
    game: &Game,
    side: SideId,
    delivery_channel: OrderDeliveryChannel,
    slot_reader: Option<&SlotReader>,
) -> Result<OrderSheet, Error> {
    ensure_side_can_submit(game, side)?;
    let (open_turn, seat_index) = (&game.open_turn, game.get_seat_index(side));
    let (seat, mut game_position) =
        (&open_turn.seats()[seat_index], game.decode_turn_position(open_turn));
    let mut state_blocks = Vec::new();
    if let Some(game_position) = &mut game_position {
        if !game.has_dealer() {
            game_position.set_slot_knowledge(SlotKnowledge::GameHasNoDealer);
        } else if let Some(slot_reader) = slot_reader {
            slot_reader.set_private_values_on_position(game, &mut **game_position, seat_index);
            state_blocks = game_position.describe_private_slots(side).blocks;
        }
    }
    let privacy_warning =
        state_blocks.iter().any(|state_block| matches!(state_block, DocumentBlock::TilesWithTextFallback { .. })).then(|| {
            format!(
                "This page is private. It shows what only {} may see, so do not post or forward it.",
                seat.name.to_display_name()
            )
        });
    let order_menu = match &game_position {
        Some(game_position) if must_submit_rule_set_orders(game, seat_index) => {
            game_position.build_order_menu(side)
        }
        _ if open_turn.get_starting_game_state().pending_proposal.is_some()
            && open_turn.must_submit_orders(seat_index) =>
        {
            build_vote_menu()
        }
        _ => OrderMenu::default(),
    };
    state_blocks.extend(
        game_position.iter().flat_map(|game_position| game_position.describe_state().blocks),
    );
    let (mut scene, mut card_and_counter_groups) = (None, Vec::new());
    for state_block in state_blocks {
        match state_block {
            DocumentBlock::Board(board_scene) => scene = Some(board_scene),
            DocumentBlock::TilesWithTextFallback { tile_groups, .. } => {
                card_and_counter_groups.extend(tile_groups)
            }
            _ => {}
        }
    }
    let sealed_orders_note =
        if open_turn.is_sealed() { " Orders are secret this turn." } else { "" };
    let delivery_note = match (&delivery_channel, seat.role) {
        (OrderDeliveryChannel::JudgeReply, _) => {
            "Copy the orders, and paste them into a reply to the mail that this page came with."
                .into()
        }
        (OrderDeliveryChannel::DiscordPost, _) if open_turn.is_sealed() => {
            format!(
                "Copy the orders, and send them to the judge by direct message.{sealed_orders_note}"
            )
        }
        (OrderDeliveryChannel::DiscordPost, _) => {
            "Copy the orders, and post them in the game's channel.".into()
        }
        (_, SeatRole::Guest) if !game.is_practice() => {
            let privately_suffix = if open_turn.is_sealed() { " privately" } else { "" };
            format!(
                "Send the orders to {}{privately_suffix}.{sealed_orders_note}",
                get_host_display_name(game)
            )
        }
        _ => "Save the orders as a file, and run `turnseal apply` on it.".into(),
    };
    let game_turn_side_yaml = render_form_header_keys(game, seat_index);
    let (orders_prefix_text, orders_suffix_text, recipient_addresses) = match delivery_channel {
        OrderDeliveryChannel::Mail(mail_addresses) => {
            (game_turn_side_yaml, "", Some(mail_addresses))
        }
        OrderDeliveryChannel::JudgeReply => (game_turn_side_yaml + "submit: yes\n", "", None),
        OrderDeliveryChannel::DiscordPost => {
            (format!("```yaml\n{game_turn_side_yaml}"), "```\n", None)
        }
    };
    let proposal_note =
        open_turn.get_starting_game_state().pending_proposal.as_ref().map(|proposal| {
            format!("The vote is on {}.", apply_display_names_to_ruling(game, &proposal.ruling))
        });
    let practice_note = get_practice_warning(game.header())
        .map(|practice_warning_text| format!("({practice_warning_text})"));
    Ok(OrderSheet {
        title: format!(
            "{}, turn {}: orders of {}",
            game.name(),
            open_turn.number,
            format_seat_label(seat)
        ),
        notes: [delivery_note, describe_pending_actions(game)]
            .into_iter()
            .chain(proposal_note)
            .chain(practice_note)
            .collect(),
        last_turn_fingerprint: game.log.compute_fingerprint(game.log.closed()),
        orders_prefix_text,
        orders_suffix_text,
        luck_length_range: needs_luck_from(game, seat_index)
            .then_some([*LUCK_LENGTH_RANGE.start(), *LUCK_LENGTH_RANGE.end()]),
        recipient_addresses,
        menu: order_menu,
        scene,
        card_and_counter_groups,
        privacy_warning,
    })
}
