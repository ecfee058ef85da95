//! A settled match: the score, and a mark for each battle, which opens it.

use std::sync::Arc;

use egui::{Align2, Color32, Rect, ScrollArea, Sense, Ui, Vec2, pos2, vec2};

use crate::battle::Army;
use crate::challenge::{MatchRecord, Victor};
use crate::formats::Document;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{banner, describe, heading, muted, paint};
use crate::gui::parts::board::thumbnail;
use crate::gui::screens::library::programs::ChosenProgram;
use crate::gui::shell::Shell;
use crate::gui::shell::screen::OpenedAs;
use crate::library::{ChallengeRole, CheckedResult};
use crate::program::Program;
use crate::words::{clipped, counted, quoted};

const MARK_PITCH: f32 = 24.0;
const PORTRAIT: f32 = 100.0;

/// Not blue and orange, as the two take turns at being Blue.
fn look_of(victor: Victor, theme: &Theme) -> (&'static str, Color32) {
    match victor {
        Victor::Challenger => (icons::CIRCLE, theme.teal),
        Victor::Answerer => (icons::DIAMOND, theme.purple),
        Victor::Draw => (icons::MINUS_CIRCLE, theme.muted),
    }
}

pub(super) fn is_won(checked: &CheckedResult, role: ChallengeRole) -> bool {
    matches!(
        (checked.record.wins().victor(), role),
        (Victor::Challenger, ChallengeRole::Challenger) | (Victor::Answerer, ChallengeRole::Answerer)
    )
}

fn verdict(checked: &CheckedResult, role: ChallengeRole) -> &'static str {
    match (checked.record.wins().victor(), role) {
        (Victor::Draw, _) => "A drawn match",
        (Victor::Challenger, ChallengeRole::Onlooker) => "The challenger wins",
        (Victor::Answerer, ChallengeRole::Onlooker) => "The answerer wins",
        _ if is_won(checked, role) => "You win!",
        _ => "Your friend wins",
    }
}

pub(super) fn headline(ui: &mut Ui, checked: &CheckedResult, role: ChallengeRole) {
    let theme = theme::of(ui);
    let record = &checked.record;
    let wins = record.wins();
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), PORTRAIT + 44.0), Sense::hover());
    let verdict = verdict(checked, role);
    describe(&response, &format!("{verdict} {}", record.sentence()));
    paint_contestant(
        ui,
        room,
        Align2::LEFT_TOP,
        record.challenger(),
        Victor::Challenger,
        role == ChallengeRole::Challenger,
    );
    paint_contestant(ui, room, Align2::RIGHT_TOP, record.answerer(), Victor::Answerer, role == ChallengeRole::Answerer);
    let painter = ui.painter();
    let centred = |down: f32, text: &str, font, colour| {
        painter.text(room.center_top() + vec2(0.0, down), Align2::CENTER_CENTER, text, font, colour);
    };
    centred(12.0, verdict, theme::bold(theme::HUGE), theme.gold);
    centred(52.0, &format!("{} – {}", wins.challenger, wins.answerer), theme::bold(40.0), theme.text);
    if wins.draw > 0 {
        centred(110.0, &counted(wins.draw, "draw"), theme::font(theme::SMALL), theme.muted);
    }
    let part = |count: u32, victor: Victor| (count as f32 / record.victors.len() as f32, look_of(victor, theme).1);
    let parts = [
        part(wins.challenger, Victor::Challenger),
        part(wins.draw, Victor::Draw),
        part(wins.answerer, Victor::Answerer),
    ];
    let bar =
        Rect::from_center_size(room.center_top() + vec2(0.0, 90.0), vec2(room.width() - 2.0 * PORTRAIT - 60.0, 10.0));
    paint::bar(painter, bar, theme.hovered, &parts);

    let terms = checked.challenge.terms.in_words();
    let text = format!("The challenger's program is the one that was sealed, and {terms} give this score.");
    banner(ui, icons::SEAL_CHECK, theme.good, &text);
    if let Some(warning) = &checked.warning {
        banner(ui, icons::WARNING, theme.gold, warning);
    }
}

fn paint_contestant(ui: &Ui, room: Rect, corner: Align2, army: &Army, who: Victor, is_you: bool) {
    let theme = theme::of(ui);
    let (icon, colour) = look_of(who, theme);
    let picture = corner.align_size_within_rect(Vec2::splat(PORTRAIT), room);
    thumbnail(ui.painter(), picture, &army.program, colour);
    let at = pos2(corner.pos_in_rect(&room).x, picture.bottom() + 5.0);
    let width = room.width() / 2.0 - 40.0;
    paint::line(
        ui.painter(),
        at,
        corner,
        &clipped(&army.program.name, 80),
        theme::bold(theme::BODY),
        theme.text,
        width,
    );
    let caption = if is_you { format!("{icon} you, the {who}") } else { format!("{icon} the {who}") };
    ui.painter().text(at + vec2(0.0, 19.0), corner, caption, theme::font(12.0), colour);
}

pub(super) fn battles(ui: &mut Ui, checked: &CheckedResult, shell: &mut Shell) {
    let record = &checked.record;
    heading(ui, "The battles");
    muted(ui, "Click one to step through it.");
    let room = ui.available_width() - 12.0;
    let per_row = [25, 20].into_iter().find(|&count| count as f32 * MARK_PITCH <= room).unwrap_or(10);
    let width = room / per_row as f32;
    let rows = record.victors.len().div_ceil(per_row);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        let height = rows.min(8) as f32 * MARK_PITCH;
        let area = ScrollArea::vertical().id_salt("battles").max_height(height).min_scrolled_height(height);
        area.show_rows(ui, MARK_PITCH, rows, |ui, range| {
            for row in range {
                ui.horizontal(|ui| {
                    for index in row * per_row..record.victors.len().min((row + 1) * per_row) {
                        if battle_mark(ui, width, record, index) {
                            shell.open(record.battle(index).into(), None, OpenedAs::Spectated);
                        }
                    }
                });
            }
        });
    });
}

/// Gives whether it was clicked.
fn battle_mark(ui: &mut Ui, width: f32, record: &MatchRecord, index: usize) -> bool {
    let theme = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, MARK_PITCH), Sense::click());
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 6, theme.hovered);
    }
    let victor = record.victors[index];
    let (icon, colour) = look_of(victor, theme);
    paint::icon(ui.painter(), rect.center(), icon, 17.0, colour);
    let challenger_side = MatchRecord::challenger_side(index);
    let outcome = match victor {
        Victor::Challenger => {
            format!("{} wins as {}", quoted(&record.challenger().program.name), challenger_side.title())
        }
        Victor::Answerer => {
            format!("{} wins as {}", quoted(&record.answerer().program.name), challenger_side.other().title())
        }
        Victor::Draw => "a draw".to_owned(),
    };
    let label = format!("Battle {}: {outcome}", index + 1);
    describe(&response, &label);
    response.on_hover_text(label).clicked()
}

/// Gives the two programs if the player asks to compare them.
pub(super) fn follow_ups(
    ui: &mut Ui,
    checked: &CheckedResult,
    role: ChallengeRole,
    shell: &mut Shell,
) -> Option<[ChosenProgram; 2]> {
    let challenger = ChosenProgram::new(Arc::clone(&checked.record.challenger().program), "challenger");
    let answerer = ChosenProgram::new(Arc::clone(&checked.record.answerer().program), "answerer");
    let theirs = match role {
        ChallengeRole::Challenger => vec![&answerer],
        ChallengeRole::Answerer => vec![&challenger],
        ChallengeRole::Onlooker => vec![&challenger, &answerer],
    };
    let row = ui.horizontal_wrapped(|ui| {
        let compares = ui.button("Compare the two programs").clicked();
        for chosen in theirs {
            if ui.button(format!("Train against {}", quoted(&chosen.program.name))).clicked() {
                let document = Document::from(Program::clone(&chosen.program));
                let imported = shell.change_library(|library| library.import(&document));
                shell.open(document, imported.map(|file| file.path), OpenedAs::Opponent);
            }
        }
        compares
    });
    row.inner.then_some([challenger, answerer])
}
