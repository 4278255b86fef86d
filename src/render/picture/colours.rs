//! Every colour but the terrain's, which are in `textures.rs`.

pub const FOREGROUND_COLOUR: &str = "#23201b";
pub const BACKGROUND_COLOUR: &str = "#fbf7ec";
pub const MUTED_COLOUR: &str = "#6b6355";
pub const GOLD_COLOUR: &str = "#f5c211";
pub const WHITE_COLOUR: &str = "#ffffff";
pub const MAP_GROUND_COLOUR: &str = "#eef0d5";
pub const COUNTER_COLOUR: &str = "#f3e2ae";
pub const ALTERNATING_CELL_COLOURS: [&str; 3] = ["#efe6c8", "#dcd2a8", "#e6dcb8"];
pub const CELL_BORDER_COLOUR: &str = "#a99f7c";
pub const CELL_NAME_COLOUR: &str = "#9d9372";

/// One side is dark and round, and the other pale and square, so that colour is never needed.
pub struct SideStyle {
    pub fill_colour: &'static str,
    pub stroke_colour: &'static str,
    pub foreground_colour: &'static str,
}

pub const SIDE_STYLES: [SideStyle; 2] = [
    SideStyle { fill_colour: "#b32d14", stroke_colour: "#8c1d08", foreground_colour: WHITE_COLOUR },
    SideStyle { fill_colour: "#c4e0fa", stroke_colour: "#0a4a8f", foreground_colour: "#08305e" },
];

#[cfg(feature = "png")]
pub fn iter_non_terrain_colours() -> impl Iterator<Item = &'static str> {
    let side_colours = (SIDE_STYLES.iter()).flat_map(|side_style| {
        [side_style.fill_colour, side_style.stroke_colour, side_style.foreground_colour]
    });
    [
        FOREGROUND_COLOUR,
        BACKGROUND_COLOUR,
        MUTED_COLOUR,
        GOLD_COLOUR,
        MAP_GROUND_COLOUR,
        COUNTER_COLOUR,
        CELL_BORDER_COLOUR,
        CELL_NAME_COLOUR,
    ]
    .into_iter()
    .chain(ALTERNATING_CELL_COLOURS)
    .chain(side_colours)
}
