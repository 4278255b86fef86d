//! The statements from which a turn's dice can be checked. `docs/file-format.md` lists their wording.

use crate::document::wrap::prevent_line_breaks;
use crate::document::{Document, DocumentBlock, capitalize};
use crate::format::{GameKind, RolledDie, Seat};
use crate::game::VerifiedTurn;
use crate::report::turn_renderer::{ReportSection, TurnReportRenderer};
use crate::rules::format_die_faces;

pub fn render_seed_text_block(seed_text: &str) -> DocumentBlock {
    DocumentBlock::AuditableStatement {
        value_label: "Seed text (one line, with single spaces):".into(),
        auditable_value: seed_text.into(),
    }
}

/// Formats the sides of `rolled_dice`, as in "8d6 d24". With the seed text, that reproduces the rolls.
fn format_dice_notation(rolled_dice: &[RolledDie]) -> String {
    let format_dice_group = |equal_dice: &[RolledDie]| match equal_dice.len() {
        1 => format!("d{}", equal_dice[0].face_count),
        die_count => format!("{die_count}d{}", equal_dice[0].face_count),
    };
    let dice_groups = rolled_dice
        .chunk_by(|previous_die, next_die| previous_die.face_count == next_die.face_count);
    dice_groups.map(format_dice_group).collect::<Vec<_>>().join(" ")
}

fn wrap_in_audit_details(statements_document: Document) -> Document {
    match statements_document.blocks.is_empty() {
        true => statements_document,
        false => DocumentBlock::AuditDetails(statements_document.blocks).into(),
    }
}

impl TurnReportRenderer<'_> {
    /// Renders the proof of a closed turn. Its faces are listed unless `is_combat_log_shown`.
    pub(super) fn render_turn_proof(
        self,
        VerifiedTurn { turn, turn_result }: &VerifiedTurn,
        is_combat_log_shown: bool,
    ) -> Document {
        let (mut statements_document, rolled_dice) = (Document::default(), &turn_result.dice[..]);
        let includes_dice_list = self.includes_section(ReportSection::SeedText)
            && self.includes_section(ReportSection::DiceSizesAndFaces);
        match &turn_result.seed_preimage_text {
            _ if !self.includes_section(ReportSection::SeedText) => {}
            Some(seed_text) => statements_document.add_block(render_seed_text_block(seed_text)),
            None => {
                let unused_host_secret = turn
                    .find_host_index()
                    .and_then(|host_index| turn.get_revealed_secret(host_index));
                let unused_secret_hex = unused_host_secret
                    .map(|host_secret| host_secret.to_string())
                    .unwrap_or_default();
                statements_document
                    .add_auditable_statement("The secret that was not used:", unused_secret_hex);
            }
        }
        if includes_dice_list && !rolled_dice.is_empty() {
            statements_document.add_auditable_statement(
                "Sides of the dice, in order:",
                format_dice_notation(rolled_dice),
            );
            if !is_combat_log_shown {
                statements_document.add_auditable_statement(
                    "Faces of the dice, in order:",
                    format_die_faces(rolled_dice),
                );
            }
        }
        let state_after_turn = &turn_result.game_state_after_turn;
        if state_after_turn.outcome.is_none()
            || turn.has_referee() && turn.game_kind != GameKind::Practice
        {
            self.append_commitment_statements(
                &mut statements_document,
                turn.number + 1,
                &state_after_turn.seats,
            );
        }
        let mut document = wrap_in_audit_details(statements_document);
        if !includes_dice_list && !rolled_dice.is_empty() {
            document
                .add_text(format!("The dice of turn {} are only in its full report.", turn.number));
        }
        document
    }

    /// Renders the commitments of `seats` for `turn_number`.
    pub(super) fn render_commitments(self, turn_number: u32, seats: &[Seat]) -> Document {
        let mut statements_document = Document::default();
        self.append_commitment_statements(&mut statements_document, turn_number, seats);
        wrap_in_audit_details(statements_document)
    }

    fn append_commitment_statements(
        self,
        statements_document: &mut Document,
        turn_number: u32,
        seats: &[Seat],
    ) {
        for seat in seats
            .iter()
            .filter(|seat| seat.is_keyholder() && self.includes_section(ReportSection::Commitments))
        {
            let Some(secret_commitment) = seat.commitment else { continue };
            // The checker page matches this name against the id in the seed text.
            let seat_label = if seat.name.has_custom_display_name() {
                seat.name.to_default_display_name()
            } else {
                seat.name.to_display_name()
            };
            let commitment_label =
                format!("{} promises for turn {turn_number}:", capitalize(&seat_label));
            statements_document
                .add_auditable_statement(prevent_line_breaks(&commitment_label), secret_commitment);
        }
    }
}
