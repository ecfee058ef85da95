//! The tables: Blue against the field from all four sides, and the round-robin.

use egui::{Align2, Rect, ScrollArea, Sense, Ui, vec2};

use super::charts::title;
use super::task::Task;
use super::{Question, watch};
use crate::battle::{Army, Flank, Side, Winner};
use crate::gui::kit::widgets::{describe, empty_state, muted, paint, percent};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::jobs::Progress;
use crate::odds::{Pairing, Tournament, gauntlet};
use crate::words::{Keyword, capitalised, grouped, listed};

const NAME_WIDTH: f32 = 210.0;
const ROW: f32 = 44.0;

struct PairingRow<'a> {
    name: String,
    /// Shown under the name.
    remark: String,
    cells: Vec<Option<&'a Pairing>>,
}

pub(super) fn field(ui: &mut Ui, task: &mut Task<Question, Vec<Vec<Pairing>>>, question: Question, shell: &mut Shell) {
    title(
        ui,
        "Against the field",
        "How often you win when you attack each opponent from each side. Click a cell to debug a loss, or right-click it for a win.",
    );
    if question.opponents.is_empty() {
        return empty_state(ui, icons::USERS_THREE, "Tick some opponents at the left.");
    }
    let work = |question: &Question, progress: &Progress| {
        gauntlet(&question.battle, &question.opponents, question.batch(), progress)
    };
    let Some(rows) = task.answer(ui, &question, work) else { return };
    let rows = rows.iter().map(|pairings| {
        let red = &pairings[0].battle.armies[Side::Red];
        PairingRow {
            name: red.program.name.clone(),
            remark: red.command.clone().unwrap_or_else(|| "Default attack".to_owned()),
            cells: pairings.iter().map(Some).collect(),
        }
    });
    table(ui, &Flank::ALL.iter().map(|flank| capitalised(flank.word())).collect::<Vec<_>>(), rows.collect(), shell);
}

pub(super) fn round_robin(
    ui: &mut Ui,
    task: &mut Task<Question, Tournament>,
    mut question: Question,
    shell: &mut Shell,
) {
    title(
        ui,
        "Round-robin",
        "Each row attacks each column, and the cell is the row's win rate. Click a cell to debug a loss, or right-click it for a win.",
    );
    let (rulebook, mine) =
        (question.battle.rules().clone(), Army { path: None, ..question.battle.armies[Side::Blue].clone() });
    if question.opponents.iter().all(|army| army.program != mine.program)
        && !question.battle.problems().iter().any(crate::problem::Problem::is_error)
    {
        question.opponents.insert(0, mine);
    }
    let too_dear: Vec<Army> =
        question.opponents.extract_if(.., |army| army.program.over_budget(&rulebook).is_some()).collect();
    if !too_dear.is_empty() {
        muted(
            ui,
            format!(
                "Over the budget, and so left out: {}.",
                listed(too_dear.iter().map(|army| &army.program.name), "and")
            ),
        );
    }
    if question.opponents.len() < 2 {
        return empty_state(ui, icons::USERS_THREE, "Tick at least two programs at the left.");
    }
    let work = |question: &Question, progress: &Progress| {
        Tournament::play(question.opponents.clone(), &question.battle, question.batch(), progress)
    };
    let Some(tournament) = task.answer(ui, &question, work) else { return };
    let (standings, name) =
        (tournament.standings(), |entrant: usize| tournament.entrants[entrant].program.name.clone());
    let rows = standings.iter().zip(1..).map(|(own, rank)| {
        let cell = |other: usize| {
            tournament.pairings.iter().find(|(pair, _)| *pair == [own.entrant, other]).map(|(_, pairing)| pairing)
        };
        PairingRow {
            name: format!("{rank}. {}", name(own.entrant)),
            remark: format!("wins {} in all", percent(own.rate().share())),
            cells: standings.iter().map(|other| cell(other.entrant)).collect(),
        }
    });
    table(ui, &standings.iter().map(|own| name(own.entrant)).collect::<Vec<_>>(), rows.collect(), shell);
}

fn table(ui: &mut Ui, headings: &[String], rows: Vec<PairingRow>, shell: &mut Shell) {
    let (theme, width) =
        (theme::of(ui), ((ui.available_width() - NAME_WIDTH) / headings.len() as f32).clamp(64.0, 190.0).floor());
    ScrollArea::horizontal().show(ui, |ui| {
        let (room, _) = ui.allocate_exact_size(
            vec2(NAME_WIDTH + width * headings.len() as f32, ROW * (rows.len() + 1) as f32),
            Sense::hover(),
        );
        let place = |row: usize, column: usize| {
            Rect::from_min_size(room.min + vec2(NAME_WIDTH + width * column as f32, ROW * row as f32), vec2(width, ROW))
                .shrink(2.0)
        };
        for (column, heading) in headings.iter().enumerate() {
            paint::paragraph(
                ui.painter(),
                place(0, column).with_min_y(room.top() + 10.0),
                egui::Align::Center,
                heading,
                theme::bold(12.0),
                theme.muted,
            );
        }
        for (index, row) in rows.iter().enumerate() {
            let left = egui::pos2(room.left(), place(index + 1, 0).center().y);
            paint::line(
                ui.painter(),
                left + vec2(0.0, 2.0),
                Align2::LEFT_BOTTOM,
                &row.name,
                theme::bold(theme::BODY),
                theme.text,
                NAME_WIDTH - 8.0,
            );
            paint::line(
                ui.painter(),
                left + vec2(0.0, 2.0),
                Align2::LEFT_TOP,
                &row.remark,
                theme::font(theme::SMALL),
                theme.muted,
                NAME_WIDTH - 8.0,
            );
            for (column, pairing) in
                row.cells.iter().enumerate().filter(|(column, _)| ui.is_rect_visible(place(index + 1, *column)))
            {
                match pairing {
                    Some(pairing) => cell(
                        ui,
                        place(index + 1, column),
                        (index, column),
                        &format!("{}, {}", row.name, headings[column]),
                        pairing,
                        shell,
                    ),
                    None => _ = ui.painter().rect_filled(place(index + 1, column), 6, theme.sunken),
                }
            }
        }
    });
}

fn cell(
    ui: &Ui,
    rect: Rect,
    place: (usize, usize),
    name: &str,
    Pairing { battle, outcomes }: &Pairing,
    shell: &mut Shell,
) {
    let (theme, rate) = (theme::of(ui), outcomes.rate(Winner::Blue));
    let response = ui.interact(rect, ui.id().with(place), Sense::click());
    let (lean, is_lit) = (rate.share() as f32 - 0.5, response.hovered() || response.has_focus());
    let fill = theme.raised.lerp_to_gamma(if lean > 0.0 { theme.blue } else { theme.orange }, lean.abs() * 0.8);
    ui.painter().rect(rect, 6, fill, (if is_lit { 1.5 } else { 0.0 }, theme.text), egui::StrokeKind::Inside);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        percent(rate.share()),
        theme::bold(theme::BODY),
        theme.text,
    );
    describe(&response, &format!("{name}: {}", percent(rate.share())));
    let [wins, losses, draws] = [Winner::Blue, Winner::Red, Winner::Draw].map(|winner| outcomes.won_by(winner));
    let response = response.on_hover_text(format!(
        "{rate}: {} wins, {} losses, {} draws",
        grouped(wins.battles),
        grouped(losses.battles),
        grouped(draws.battles)
    ));
    let wanted = if response.secondary_clicked() { [wins, draws, losses] } else { [losses, draws, wins] };
    if let Some(count) = wanted
        .into_iter()
        .find(|count| count.battles > 0)
        .filter(|_| response.clicked() || response.secondary_clicked())
    {
        watch(shell, battle, count);
    }
}
