mod campaigns;
mod correspondent;
mod forge;
mod games;
mod orders;
mod outcomes;
mod person;
mod play;

pub use campaigns::EXAMPLES;
pub use correspondent::{STYLE_COUNT, write_in_style};
pub use forge::Records;
pub use games::{duel, refereed};
pub use orders::{check_message, read_orders};
pub use outcomes::{Start, chance_that};
pub use person::{GAME, Person, Ran};
pub use play::{dice_of, play_turn};
