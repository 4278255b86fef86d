//! The pixels that a path covers, independent of its position and its paint.

use resvg::tiny_skia::{IntRect, Path, PathSegment, Point};
use zeno::{Command, Mask, Scratch};

/// The limit of a coordinate, so that a span's length fits in `i16`. The largest table in a close-up is
/// 13,000 pixels long.
const MAX_PIXEL_COORDINATE: i32 = 16_000;

/// A mask's rows are scanned in blocks of this many pixels.
const BLOCK_WIDTH: usize = size_of::<u64>();

/// Horizontally adjacent pixels.
#[derive(Clone, Copy)]
pub struct PixelSpan {
    pub x: i16,
    pub y: i16,
    pub length: i16,
}

#[derive(Clone, Default)]
pub struct PixelCoverage {
    pub fully_covered_spans: Vec<PixelSpan>,
    pub edge_spans: Vec<PixelSpan>,
    /// The alpha of each pixel of `edge_spans`, in order.
    pub edge_alphas: Vec<u8>,
}

/// Holds the buffers that are reused between paths.
#[derive(Default)]
pub struct PathRasterizer {
    scratch: Scratch,
    /// It is all zeros between paths.
    alpha_mask: Vec<u8>,
    reused_coverage_buffer: PixelCoverage,
}

impl PathRasterizer {
    /// Fills `path` by the nonzero rule. Returns `None` if its bounds exceed `MAX_PIXEL_COORDINATE`.
    pub fn compute_coverage(&mut self, path: &Path) -> Option<PixelCoverage> {
        let path_bounds = path.bounds().round_out()?;
        IntRect::from_ltrb(
            -MAX_PIXEL_COORDINATE,
            -MAX_PIXEL_COORDINATE,
            MAX_PIXEL_COORDINATE,
            MAX_PIXEL_COORDINATE,
        )?
        .contains(&path_bounds)
        .then_some(())?;
        let to_mask_point = |Point { x, y }| {
            zeno::Point::new(x - path_bounds.x() as f32, y - path_bounds.y() as f32)
        };
        let path_commands: Vec<_> = path
            .segments()
            .map(|path_segment| match path_segment {
                PathSegment::MoveTo(end_point) => Command::MoveTo(to_mask_point(end_point)),
                PathSegment::LineTo(end_point) => Command::LineTo(to_mask_point(end_point)),
                PathSegment::QuadTo(control_point, end_point) => {
                    Command::QuadTo(to_mask_point(control_point), to_mask_point(end_point))
                }
                PathSegment::CubicTo(first_control, second_control, end_point) => Command::CurveTo(
                    to_mask_point(first_control),
                    to_mask_point(second_control),
                    to_mask_point(end_point),
                ),
                PathSegment::Close => Command::Close,
            })
            .collect();
        // `zeno` searches each row's cells from the left, so text is much faster from right to left.
        let subpath_command_slices =
            path_commands.chunk_by(|_, path_command| !matches!(path_command, Command::MoveTo(_)));
        let reordered_path_commands: Vec<_> =
            subpath_command_slices.rev().flatten().copied().collect();
        let mask_width = (path_bounds.width() as usize).next_multiple_of(BLOCK_WIDTH);
        let mask_length = mask_width * path_bounds.height() as usize;
        self.alpha_mask.resize(mask_length.max(self.alpha_mask.len()), 0);
        let alpha_mask = &mut self.alpha_mask[..mask_length];
        Mask::with_scratch(&reordered_path_commands, &mut self.scratch)
            .size(mask_width as u32, path_bounds.height())
            .render_into(alpha_mask, None);
        let coverage = &mut self.reused_coverage_buffer;
        coverage.fully_covered_spans.clear();
        coverage.edge_spans.clear();
        coverage.edge_alphas.clear();
        for (mask_row, y) in alpha_mask.chunks_mut(mask_width).zip(path_bounds.y() as i16..) {
            coverage.take_spans_from_row(mask_row.as_chunks_mut().0, path_bounds.x() as i16, y);
        }
        Some(coverage.clone())
    }
}

impl PixelCoverage {
    /// Adds the spans of `row_blocks`, which start at `left_x`, and sets them to zero.
    fn take_spans_from_row(&mut self, row_blocks: &mut [[u8; BLOCK_WIDTH]], left_x: i16, y: i16) {
        let is_empty = |alpha_block: &[u8; BLOCK_WIDTH]| *alpha_block == [0; _];
        let is_full = |alpha_block: &[u8; BLOCK_WIDTH]| *alpha_block == [u8::MAX; _];
        let mut start_index = 0;
        while let Some(gap_length) =
            row_blocks[start_index..].iter().position(|alpha_block| !is_empty(alpha_block))
        {
            start_index += gap_length;
            let is_span_full = is_full(&row_blocks[start_index]);
            let block_count = (row_blocks[start_index..].iter())
                .take_while(|alpha_block| {
                    !is_empty(alpha_block) && is_full(alpha_block) == is_span_full
                })
                .count();
            let span_blocks = &mut row_blocks[start_index..][..block_count];
            let [first_block, last_block] =
                [span_blocks[0], span_blocks[block_count - 1]].map(u64::from_le_bytes);
            let start_offset = first_block.trailing_zeros() as usize / 8;
            let end_offset = block_count * BLOCK_WIDTH - last_block.leading_zeros() as usize / 8;
            let span = PixelSpan {
                x: left_x + (start_index * BLOCK_WIDTH + start_offset) as i16,
                y,
                length: (end_offset - start_offset) as i16,
            };
            if is_span_full {
                self.fully_covered_spans.push(span);
            } else {
                self.edge_spans.push(span);
                self.edge_alphas.extend(&span_blocks.as_flattened()[start_offset..end_offset]);
            }
            span_blocks.fill([0; _]);
            start_index += block_count;
        }
    }
}
