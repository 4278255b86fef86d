//! The judge draws its pictures from a cache, and draws none that is already out of date.

use std::io::Cursor;

use turnseal::internals::render::PictureCache;
use turnseal::{Game, Log};

use super::{JudgeFixture, NO_BRAIN_GAME_FLAGS, expect_mail_count};
use crate::support::TestEnv;

fn decode_png(png_bytes: &[u8]) -> Vec<u8> {
    let mut decoder = png::Decoder::new(Cursor::new(png_bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut png_reader = decoder.read_info().unwrap();
    let mut rgb_bytes = vec![0; png_reader.output_buffer_size().unwrap()];
    png_reader.next_frame(&mut rgb_bytes).unwrap();
    rgb_bytes
}

fn assert_palette_has_svg_colours(png_bytes: &[u8], svg: &str) {
    let png_reader = png::Decoder::new(Cursor::new(png_bytes)).read_info().unwrap();
    let palette_bytes = png_reader.info().palette.as_ref().unwrap();
    let palette_colours: Vec<_> = palette_bytes.chunks(3).map(hex::encode).collect();
    for paint_prefix in ["fill=\"#", "stroke=\"#"] {
        for following_text in svg.split(paint_prefix).skip(1) {
            let colour_hex = following_text[..6].to_owned();
            assert!(palette_colours.contains(&colour_hex), "the palette lacks #{colour_hex}");
        }
    }
}

/// Returns the range of one channel's values in the 3 by 3 pixels around `byte_index`.
fn compute_3x3_channel_range(image_pixel_bytes: &[u8], byte_index: usize) -> u8 {
    const BYTES_PER_ROW: isize = 900 * 3;
    let neighbor_byte_offsets = [-BYTES_PER_ROW, 0, BYTES_PER_ROW]
        .into_iter()
        .flat_map(|row_byte_offset| [row_byte_offset - 3, row_byte_offset, row_byte_offset + 3]);
    let neighbor_channel_values = neighbor_byte_offsets.filter_map(|byte_offset| {
        image_pixel_bytes.get(byte_index.checked_add_signed(byte_offset)?)
    });
    neighbor_channel_values.clone().max().unwrap() - neighbor_channel_values.min().unwrap()
}

/// The reference is `resvg` on the whole picture. The two differ only at edges, where `resvg` samples
/// each pixel, and the cache computes the covered area and rounds the blend to its palette.
#[test]
fn cached_pictures_match_those_drawn_whole() {
    let (env, mut picture_cache) = (TestEnv::new(), PictureCache::default());
    for scenario_name in ["hill-passes", "open-field", "crossroads"] {
        env.run_ok(&format!(
            "demo --scenario {scenario_name} --seed pictures --out {scenario_name}"
        ));
        let game_log =
            Log::parse(env.read_file(&format!("{scenario_name}/demo.turnseal"))).unwrap();
        let game = Game::open(game_log, "demo.turnseal").unwrap();
        for turn_number in [game.log().closed(), 2] {
            let turn_report = game.report(turn_number, turn_number).unwrap();
            let cached_png = picture_cache.get_or_render_png(&turn_report.to_picture());
            assert!(
                cached_png == PictureCache::default().get_or_render_png(&turn_report.to_picture()),
                "{scenario_name}: the PNG depends on the pictures drawn before it"
            );
            assert_palette_has_svg_colours(&cached_png, &turn_report.to_picture().to_svg());
            let cached_pixel_bytes = decode_png(&cached_png);
            let expected_pixel_bytes = decode_png(&turn_report.to_picture().to_png());
            assert_eq!(cached_pixel_bytes.len(), expected_pixel_bytes.len());
            let (mut non_edge_difference_count, mut large_difference_count) = (0, 0);
            for (byte_index, &cached_byte) in cached_pixel_bytes.iter().enumerate() {
                let channel_difference = cached_byte.abs_diff(expected_pixel_bytes[byte_index]);
                assert!(
                    channel_difference <= 112,
                    "{scenario_name}: byte {byte_index} differs by {channel_difference}"
                );
                large_difference_count += usize::from(channel_difference > 32);
                non_edge_difference_count += usize::from(
                    channel_difference > 8
                        && channel_difference
                            > compute_3x3_channel_range(&expected_pixel_bytes, byte_index) / 2 + 8,
                );
            }
            assert!(
                non_edge_difference_count <= 250
                    && large_difference_count < cached_pixel_bytes.len() / 2000,
                "{scenario_name}: {non_edge_difference_count} bytes differ away from edges, and {large_difference_count} by over 32"
            );
        }
    }
}

#[test]
fn echo_of_orders_that_a_waiting_mail_replaces_has_its_board_as_text() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    for move_notation in ["c3-c4", "d3-d4"] {
        fixture.deliver_mail(
            &red_report
                .build_reply(&format!("turn: 2\nside: red\nsubmit: no\nmoves: [{move_notation}]")),
        );
    }
    fixture.deliver_mail(&red_report.build_reply("help"));
    let [replaced_echo, last_echo, _] = expect_mail_count(fixture.poll_and_collect_mail());
    assert!(
        replaced_echo.assert_contains("c3 to c4").assert_contains("MMMP").attached_png.is_none()
    );
    assert!(last_echo.attached_png.is_some());
}
