//! The public position as tiles, for pictures and the order page.

use super::item_counts::{MAX_LISTED_CARD_COUNT, count_occurrences_by_item};
use super::quote::quote_report_text;
use crate::document::{CardOrCounterTileGroup, CardOrCounterTileKind, DisplayTile};
use crate::rulesets::free::model::{ComponentState, DeckState, Options};

pub fn list_position_tile_groups(
    scenario_options: &Options,
    component_state: &ComponentState,
) -> Vec<CardOrCounterTileGroup> {
    let counter_tiles =
        component_state.counter_values_by_name.iter().map(|(counter_name, counter_value)| {
            DisplayTile::new(CardOrCounterTileKind::Counter, counter_value, counter_name)
        });
    let mut component_tile_groups =
        vec![CardOrCounterTileGroup { title: "Counters".into(), tiles: counter_tiles.collect() }];
    for (deck_name, deck_state) in
        component_state.decks.iter().filter(|(_, deck_state)| deck_state.merged_into.is_none())
    {
        let quoted_deck_name = quote_report_text(deck_name);
        component_tile_groups.extend([
            CardOrCounterTileGroup {
                title: format!("Deck {quoted_deck_name}"),
                tiles: list_face_down_pile_tiles(scenario_options, deck_state),
            },
            create_face_up_tile_group(
                format!("Discards of {quoted_deck_name}"),
                &deck_state.discards,
            ),
            create_face_up_tile_group(
                format!("Removed from {quoted_deck_name}"),
                &deck_state.removed_cards,
            ),
        ]);
    }
    let secret_roll_tiles = component_state.secret_rolls.iter().map(|secret_roll| {
        let roller_display_name = scenario_options.get_side_display_name(&secret_roll.side);
        let tile_caption =
            format!("{roller_display_name}, for {}", quote_report_text(&secret_roll.purpose));
        DisplayTile::new(CardOrCounterTileKind::FaceDown, &secret_roll.expression, tile_caption)
    });
    component_tile_groups.push(CardOrCounterTileGroup {
        title: "Unopened secret rolls".into(),
        tiles: secret_roll_tiles.collect(),
    });
    component_tile_groups.retain(|tile_group| !tile_group.tiles.is_empty());
    component_tile_groups
}

/// Returns the size of each face-down pile of `deck_state`.
fn list_face_down_pile_tiles(
    scenario_options: &Options,
    deck_state: &DeckState,
) -> Vec<DisplayTile> {
    let mut tiles = vec![DisplayTile::new(
        CardOrCounterTileKind::FaceDown,
        deck_state.draw_pile_size,
        "draw pile",
    )];
    if let Some(hidden_piles) = &deck_state.hidden_piles {
        tiles.extend(scenario_options.side_names.iter().map(|side| {
            let hand_tile_caption = format!("{}'s hand", side.to_display_name());
            DisplayTile::new(
                CardOrCounterTileKind::FaceDown,
                deck_state.get_hand(side).len(),
                hand_tile_caption,
            )
        }));
        let face_down_discard_count = hidden_piles.face_down_discards.len();
        tiles.extend((face_down_discard_count > 0).then(|| {
            DisplayTile::new(
                CardOrCounterTileKind::FaceDown,
                face_down_discard_count,
                "face-down discards",
            )
        }));
    }
    tiles
}

/// Returns one tile for all copies of each of the latest `card_names`.
fn create_face_up_tile_group(pile_name: String, card_names: &[String]) -> CardOrCounterTileGroup {
    let omitted_count = card_names.len().saturating_sub(MAX_LISTED_CARD_COUNT);
    let create_tile = |(card_name, copy_count): (&String, usize)| {
        let tile_caption =
            if copy_count > 1 { format!("{copy_count} copies") } else { String::new() };
        DisplayTile::new(CardOrCounterTileKind::FaceUp, card_name, tile_caption)
    };
    CardOrCounterTileGroup {
        title: match omitted_count {
            0 => pile_name,
            _ => format!("{pile_name}: the last {MAX_LISTED_CARD_COUNT} of {}", card_names.len()),
        },
        tiles: count_occurrences_by_item(&card_names[omitted_count..])
            .into_iter()
            .map(create_tile)
            .collect(),
    }
}
