//! A game's reports in any format, and the forum that the game remembers for them.

use std::ops::RangeInclusive;

use super::{OutputFormat, OutputWriter};
use crate::document::Document;
use crate::game::{Error, Game};
use crate::render::{Forum, MailBody, Picture, PostSplitter, measure_post_length, write_replay};
use crate::report::{
    MAX_BRIEF_REPORT_LENGTH, describe_pending_actions, iter_turn_reports, render_brief_reports,
};

impl OutputWriter<'_> {
    /// Writes the reports of the closed turns from `first_turn_number` on, and the pending actions.
    pub fn write_reports_from(&self, game: &Game, first_turn_number: u32) -> Result<(), Error> {
        self.write_reports(game, first_turn_number, game.log().closed())
    }

    pub fn write_reports(
        &self,
        game: &Game,
        first_turn_number: u32,
        last_turn_number: u32,
    ) -> Result<(), Error> {
        let (to_audit_error, forum) =
            (|audit_flaw| game.to_audit_error(audit_flaw), self.save_or_load_forum(game));
        let turn_numbers = first_turn_number..=last_turn_number;
        match (self.format, self.get_post_style(forum)) {
            (OutputFormat::Json, _) => self.write_json(
                &game.view(first_turn_number, last_turn_number).map_err(to_audit_error)?,
            )?,
            (OutputFormat::Html, _) => self
                .write_to_file_or_stdout(self.get_output_path(), |writer| {
                    write_replay(game, first_turn_number.min(last_turn_number), writer)
                })?,
            (_, Some(post_style)) if self.is_brief() => {
                let render_post = |report_document: &Document| {
                    self.add_checker_link(report_document.clone()).to_markup(post_style)
                };
                let is_short_enough = |report_document: &Document| {
                    measure_post_length(&render_post(report_document)) <= MAX_BRIEF_REPORT_LENGTH
                };
                let brief_reports = render_brief_reports(
                    game,
                    first_turn_number,
                    last_turn_number,
                    &is_short_enough,
                )
                .map_err(to_audit_error)?;
                self.write_posts(
                    &brief_reports.iter().map(render_post).collect::<Vec<_>>(),
                    MAX_BRIEF_REPORT_LENGTH,
                )?;
            }
            (_, Some(post_style))
                if let Some(max_post_length) = self.get_max_post_length(forum) =>
            {
                let mut post_splitter = PostSplitter::new(post_style, max_post_length);
                self.for_each_report(game, turn_numbers, |report_document| {
                    post_splitter.append_document(&report_document)
                })?;
                self.write_posts(&post_splitter.into_posts(), max_post_length)?;
            }
            (_, Some(post_style)) => {
                let mut post_text = String::new();
                self.for_each_report(game, turn_numbers, |report_document| {
                    post_style.append_blocks(&mut post_text, &report_document.blocks)
                })?;
                self.write_raw_bytes(post_text + "\n")?;
            }
            (OutputFormat::Eml, None) => {
                let mut mail_body = MailBody::new(self.get_line_width());
                self.for_each_report(game, turn_numbers, |report_document| {
                    mail_body.append_document(report_document)
                })?;
                self.write_mail(mail_body, Some(game))?;
            }
            (format, None) => {
                let first_turn_number =
                    if format.is_picture() { last_turn_number } else { first_turn_number };
                let report_document =
                    game.report(first_turn_number, last_turn_number).map_err(to_audit_error)?;
                self.write_document(&self.add_checker_link(report_document))?;
            }
        }
        if forum.is_some() {
            self.write_picture_beside_post(game, last_turn_number)?;
        }
        if self.get_output_path().is_some() || self.format.is_picture() {
            self.print_hint(&describe_pending_actions(game));
        }
        Ok(())
    }

    /// Renders one report at a time, since a report takes several times as much memory as its text.
    fn for_each_report(
        &self,
        game: &Game,
        turn_numbers: RangeInclusive<u32>,
        mut consume_report: impl FnMut(Document),
    ) -> Result<(), Error> {
        let mut report_results =
            iter_turn_reports(game, None, *turn_numbers.start(), *turn_numbers.end()).peekable();
        while let Some(report_result) = report_results.next() {
            let report_document =
                report_result.map_err(|audit_flaw| game.to_audit_error(audit_flaw))?;
            consume_report(if report_results.peek().is_none() {
                self.add_checker_link(report_document)
            } else {
                report_document
            });
        }
        Ok(())
    }

    fn add_checker_link(&self, mut report_document: Document) -> Document {
        if let Some(checker_url) =
            self.output_args.checker.as_ref().filter(|checker_url| !checker_url.is_empty())
        {
            report_document.insert_checker_link(checker_url);
        }
        report_document
    }

    /// Saves any `--forum` for `game` and returns it, or else returns the one that was saved.
    fn save_or_load_forum(&self, game: &Game) -> Option<Forum> {
        let (store, game_id) = (self.process_context.store.as_ref(), game.log().game_id());
        let Some(forum_name) = &self.output_args.forum else {
            let forum_name = store
                .filter(|_| self.output_args.allows_remembered_forum())?
                .load_forum_name(&game_id)?;
            return Forum::from_name(&forum_name);
        };
        // The turn is already rolled, so its report must be written even if this fails.
        if let Some(Err(io_error)) = store.map(|store| store.save_forum_name(&game_id, forum_name))
        {
            self.print_hint(&format!(
                "warning: cannot remember `--forum {forum_name}`: {io_error}."
            ));
        }
        self.get_requested_forum()
    }

    /// Writes the board after `turn_number` as `post.png`, if the output file is `post.txt`.
    fn write_picture_beside_post(&self, game: &Game, turn_number: u32) -> Result<(), Error> {
        let Some(picture_path) =
            self.get_output_path().map(|output_path| output_path.with_extension("png"))
        else {
            return Ok(());
        };
        let report_document = game
            .report(turn_number, turn_number)
            .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?;
        if !report_document.has_board_or_tile_block() {
            return Ok(());
        }
        // The user never named this file, so only an earlier picture of a board is replaced.
        let existing_picture_read_result =
            std::fs::read(self.process_context.resolve_path(&picture_path));
        if existing_picture_read_result
            .is_ok_and(|existing_picture_bytes| !Picture::is_turnseal_png(&existing_picture_bytes))
        {
            self.require_replaceable_path(&picture_path)?;
            self.rename_to_backup(&picture_path)?;
        }
        self.write_to_file_or_stdout(Some(&picture_path), |writer| {
            writer.write_all(&report_document.to_picture().to_png())
        })?;
        self.print_hint(&format!("The picture is in {}.", picture_path.display()));
        Ok(())
    }
}
