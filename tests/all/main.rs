//! Every test outside the library, in one binary so that they link once.
#![allow(clippy::print_stderr)]

mod api;
mod architecture;
mod bad_input;
mod binary;
mod campaigns;
mod case_files;
mod compare;
#[cfg(unix)]
mod crashes;
mod deadline_times;
mod dice;
mod dice_notation;
mod dice_statistics;
#[cfg(unix)]
mod documentation;
mod forgeries;
mod format_compatibility;
mod free_dice;
mod fuzz_seeds;
mod game_endings;
mod hosting;
mod input;
mod judge;
mod key_backups;
mod merge;
mod no_brain_house_rules;
mod no_silent_loss;
mod odds;
mod odds_limits;
mod order_syntax;
mod output_formats;
mod peer_cheating;
mod peer_games;
mod properties;
mod protocol_violations;
mod random_play;
mod refereed_games;
mod rule_revisions;
mod rulings;
mod scenario_labels;
mod secret_leaks;
mod simulate;
mod skirmish;
mod snapshots;
mod standings;
mod status_messages;
mod store;
mod strong_bot;
mod support;
mod thread_audit;
mod trial_by_battle_geometry;
mod trial_by_battle_odds;
mod unreliable_mail;
