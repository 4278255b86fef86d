//! Lets dice that are typed with spaces have a negative term, as in `roll 2d6 -1d4 --for X`. With
//! clap's `allow_hyphen_values`, the expression would also consume every later option.

use std::ffi::OsString;

use clap::{Arg, CommandFactory};

use super::Cli;
use crate::dice::starts_with_dice;

const DICE_EXPRESSION_SUBCOMMAND_NAMES: [&str; 2] = ["odds", "roll"];

fn is_negative_term_argument(argument: &str) -> bool {
    argument.strip_prefix('-').is_some_and(|text_after_minus| {
        starts_with_dice(text_after_minus)
            || text_after_minus.starts_with(|first_character: char| {
                first_character != '-' && !first_character.is_alphabetic()
            })
    })
}

/// Returns `arguments` with a space before each negative term, so that clap parses it as a value.
pub fn escape_negative_terms(arguments: &[OsString]) -> Vec<OsString> {
    let mut escaped_arguments = arguments.to_vec();
    let argument_texts: Vec<_> =
        arguments.iter().map(|argument| argument.to_str().unwrap_or_default()).collect();
    if !argument_texts.iter().any(|argument_text| is_negative_term_argument(argument_text)) {
        return escaped_arguments;
    }
    let root_command = Cli::command();
    let Some(subcommand_definition) = (argument_texts
        .iter()
        .skip(1)
        .find_map(|argument_text| root_command.find_subcommand(argument_text)))
    .filter(|subcommand_definition| {
        DICE_EXPRESSION_SUBCOMMAND_NAMES.contains(&subcommand_definition.get_name())
    }) else {
        return escaped_arguments;
    };
    let is_option_with_value = |argument_text: &str| {
        let has_matching_name = |option_definition: &Arg| {
            option_definition
                .get_long()
                .is_some_and(|long_name| argument_text == format!("--{long_name}"))
                || option_definition
                    .get_short()
                    .is_some_and(|short_name| argument_text == format!("-{short_name}"))
        };
        (root_command.get_arguments().chain(subcommand_definition.get_arguments())).any(
            |argument_definition| {
                has_matching_name(argument_definition)
                    && argument_definition.get_action().takes_values()
            },
        )
    };
    for argument_index in 1..argument_texts.len() {
        if is_negative_term_argument(argument_texts[argument_index])
            && !is_option_with_value(argument_texts[argument_index - 1])
        {
            escaped_arguments[argument_index] =
                format!(" {}", argument_texts[argument_index]).into();
        }
    }
    escaped_arguments
}

/// Joins the arguments of an expression, without the spaces that [`escape_negative_terms`] added.
pub fn join_dice_arguments(arguments: &[String]) -> String {
    arguments.iter().map(|argument| argument.trim_start()).collect::<Vec<_>>().join(" ")
}
