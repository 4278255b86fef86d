use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::analysis::list_awaited_seats;
use crate::cli::context::ProcessContext;
use crate::cli::error::CommandError;
use crate::cli::output::{OutputFormat, OutputWriter};
use crate::cli::{CommandResult, ExitStatus, input};
use crate::document::DocumentBlock;
use crate::format::SeatName;
use crate::game::Game;
use crate::render::render_order_page;
use crate::report::{
    OrderDeliveryChannel, create_order_sheet, describe_pending_actions, render_order_form,
};
use crate::rules::{Bot, SideId};
use crate::session::{Desk, SlotReader};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  turnseal form ford.turnseal --side red > orders.yaml\n  turnseal form ford.turnseal --side red -o orders.html --to referee@example.org"
)]
pub struct FormArgs {
    /// The game's file
    game: PathBuf,
    /// The side [default: yours if its orders are due, or else the first side whose are]
    #[arg(long, value_name = "S")]
    side: Option<SeatName>,
    /// Leaves the side's hand and secret rolls out of the order page
    #[arg(long)]
    public: bool,
    /// Fills in the form with a bot's orders
    #[arg(long)]
    suggest: bool,
    /// The bot for --suggest: `simple` or `strong`
    #[arg(long, value_name = "B", default_value = "strong", value_parser = input::parse_bot_name, requires = "suggest")]
    bot: Bot,
}

impl FormArgs {
    pub fn run_form_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        let game = input::read_game(process_context, &self.game, output_writer)?;
        let create_no_form_error = || CommandError::NoOrderFormDue {
            pending_actions_text: describe_pending_actions(&game),
        };
        let side = match &self.side {
            Some(side_name) => game.find_side(side_name)?,
            None => find_default_side(process_context, &game).ok_or_else(create_no_form_error)?,
        };
        if output_writer.format == OutputFormat::Html && !self.suggest {
            let delivery_channel =
                OrderDeliveryChannel::Mail(output_writer.get_recipient_addresses().into());
            let (game, slot_reader) = if game.has_dealer() && !self.public {
                let game_secrets = input::load_secrets_from_store(process_context, &game)?;
                let Desk { game, secrets, .. } =
                    Desk::new(game, game_secrets, process_context.clock_and_entropy.clone());
                (game, Some(SlotReader::new(&secrets)))
            } else {
                (game, None)
            };
            let order_sheet =
                create_order_sheet(&game, side, delivery_channel, slot_reader.as_ref())?;
            output_writer.write_raw_bytes(render_order_page(&order_sheet))?;
            if let Some(privacy_warning) = &order_sheet.privacy_warning {
                output_writer.print_hint(&format!(
                    "{privacy_warning} For a page that anybody may see, add `--public`."
                ));
            }
            output_writer.print_hint(&describe_pending_actions(&game));
            return Ok(ExitStatus::Success);
        }
        let form_yaml = render_order_form(
            &game,
            side,
            self.suggest.then_some(self.bot),
            &process_context.clock_and_entropy,
        )?;
        if output_writer.is_json() {
            let (open_turn, awaited_seats) = (game.turn(), list_awaited_seats(&game));
            let side_name = &open_turn.seats()[game.get_seat_index(side)].name;
            output_writer.write_json(&json!({"turn": open_turn.number, "side": side_name, "form": form_yaml, "awaiting": awaited_seats}))?;
        } else {
            output_writer.write_document(&DocumentBlock::OrderForm(form_yaml).into())?;
            let has_other_pending_sides = self.side.is_none() && game.sides_to_answer().len() > 1;
            output_writer.print_hint(
                &(describe_pending_actions(&game)
                    + if has_other_pending_sides {
                        " For another side's form, add `--side`."
                    } else {
                        ""
                    }),
            );
        }
        Ok(ExitStatus::Success)
    }
}

fn find_default_side(process_context: &ProcessContext, game: &Game) -> Option<SideId> {
    let pending_sides = game.sides_to_answer();
    let find_local_side = || {
        let stored_secrets = input::load_secrets_from_store(process_context, game).ok()?;
        pending_sides.iter().find(|&&side| {
            let pending_seat = &game.turn().seats()[game.get_seat_index(side)];
            stored_secrets.master_secrets.contains_key(&pending_seat.name)
        })
    };
    (pending_sides.len() > 1).then(find_local_side).flatten().or(pending_sides.first()).copied()
}
