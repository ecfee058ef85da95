//! The squad view: formations, the budget, and the cards to recruit from.

use egui::{Align, Align2, Color32, Layout, Painter, Pos2, Response, RichText, ScrollArea, Sense, Ui, Vec2, vec2};

use super::board_panel::RecruitCard;
use crate::battle::{Flank, Side};
use crate::editor::{Editor, SquadLock};
use crate::gui::kit::handbook_link;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{
    Choice, Picker, describe, empty_state, icon_button, meter, muted, paint, segments, strong,
};
use crate::gui::parts::board::{Figure, Pose};
use crate::handbook::topic_of_kind;
use crate::program::{Letter, MAX_UNITS, Program};
use crate::rulebook::Kind;
use crate::words::{Keyword, capitalised, spaced};

const CARD: Vec2 = vec2(196.0, 76.0);

/// Moves the selected unit, or with none the whole formation. `way` is on the screen, where Blue faces right.
pub(super) fn nudge_unit(editor: &mut Editor, way: Vec2, flank: Flank) {
    let (lanes, rows) = on_the_grid(way, editor.side(), flank);
    let Some(unit) = editor.focus.unit else {
        editor.shift_formation(lanes, rows);
        return;
    };
    let program = editor.program();
    let formation = editor.focus.letter.and_then(|letter| program.formation(letter));
    let square = formation.zip(program.units.get(unit)).and_then(|(formation, unit)| formation.square_of(&unit.name));
    if let Some(next) = square.and_then(|square| square.offset(lanes, rows)) {
        editor.place_unit(unit, next);
    }
}

/// A way on the screen as lanes to the right and rows to the back, for a squad that is seen from `flank`.
fn on_the_grid(way: Vec2, side: Side, flank: Flank) -> (i32, i32) {
    let facing = if side == Side::Blue { 1 } else { -1 };
    let shown = (way.y as i32 * facing, -way.x as i32 * facing);
    (0..flank.quarters_right()).fold(shown, |(lanes, rows), _| (rows, -lanes))
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, flank: &mut Flank) {
    let lock = editor.squad_lock(editor.side());
    ui.horizontal(|ui| {
        formations(ui, editor, lock);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| budget(ui, editor));
    });
    ui.horizontal_wrapped(|ui| {
        if lock != SquadLock::Fixed {
            arrange(ui, editor, *flank);
        }
        let title = |flank: Flank| format!("Seen from the {flank}");
        let choice = |&flank: &Flank| {
            Choice::new(flank, title(flank)).tip("How the squad stands in round 1 when it is attacked from there.")
        };
        if let Some(picked) =
            Picker::new("Flank preview", title(*flank)).show(ui, || Flank::ALL.iter().map(choice).collect())
        {
            *flank = picked;
        }
    });
    match lock {
        SquadLock::Free => cards(ui, editor),
        SquadLock::Placeable => {
            empty_state(ui, icons::HAND_GRABBING, "The units are given. Drag them to their squares on the board.")
        }
        SquadLock::Fixed => {
            empty_state(ui, icons::LOCK_SIMPLE, "This squad and its squares are given. Click a unit to read about it.")
        }
    }
}

fn formations(ui: &mut Ui, editor: &mut Editor, lock: SquadLock) {
    let program = editor.program();
    let shown = editor.focus.letter.unwrap_or(Letter::A);
    strong(ui, "Formation", theme::BODY, theme::of(ui).text);
    let letters: Vec<(Letter, &str)> =
        program.formations.iter().map(|formation| (formation.letter, formation.letter.word())).collect();
    if let Some(letter) = segments(ui, shown, &letters) {
        editor.focus.letter = Some(letter);
    }
    if lock == SquadLock::Fixed {
        return;
    }
    if editor.free_formation().is_some() && icon_button(ui, icons::PLUS_CIRCLE, "Add a formation").clicked() {
        editor.new_formation();
    }
    if letters.len() > 1 && icon_button(ui, icons::TRASH, "Delete this formation").clicked() {
        editor.edit(&format!("Delete formation {shown}"), |program| program.delete_formation(shown));
    }
}

/// Buttons that move the whole formation. Their arrows point as it moves on the screen.
fn arrange(ui: &mut Ui, editor: &mut Editor, flank: Flank) {
    muted(ui, "Shift");
    ui.spacing_mut().item_spacing.x = 2.0;
    let arrows = [
        (Vec2::LEFT, icons::ARROW_FAT_LEFT, "Shift the formation left"),
        (Vec2::UP, icons::ARROW_FAT_UP, "Shift the formation up"),
        (Vec2::DOWN, icons::ARROW_FAT_DOWN, "Shift the formation down"),
        (Vec2::RIGHT, icons::ARROW_FAT_RIGHT, "Shift the formation right"),
    ];
    for (way, icon, label) in arrows {
        if icon_button(ui, icon, label).clicked() {
            let (lanes, rows) = on_the_grid(way, editor.side(), flank);
            editor.shift_formation(lanes, rows);
        }
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(6.0);
    if ui
        .button("Mirror")
        .on_hover_text("Swaps left and right in every formation, and in every aim with them.")
        .clicked()
    {
        editor.mirror_squad();
    }
}

fn count_of(program: &Program, kind: &Kind) -> usize {
    program.units.iter().filter(|unit| unit.kind == kind.name).count()
}

/// Laid out from the right.
fn budget(ui: &mut Ui, editor: &Editor) {
    let theme = theme::of(ui);
    let program = editor.program();
    let rulebook = editor.battle().rules();
    let cost = program.cost(rulebook);
    if let Some(limit) = rulebook.kind_limit {
        let is_over = rulebook.kinds.iter().any(|kind| count_of(&program, kind) > limit as usize);
        let text =
            RichText::new(format!("at most {limit} of a kind")).color(if is_over { theme.bad } else { theme.muted });
        ui.label(text);
    }
    let Some(budget) = editor.budget() else {
        muted(ui, format!("cost {cost}"));
        return;
    };
    let colour = if cost > budget { theme.bad } else { theme.side(editor.side()) };
    strong(ui, format!("{cost} / {budget}"), theme::BODY, colour).on_hover_text(format!(
        "The squad's cost against the budget. It has {} of at most {MAX_UNITS} units.",
        program.units.len()
    ));
    if ui.available_width() > 50.0 {
        meter(ui, vec2(ui.available_width().min(130.0), 8.0), &[(cost as f32 / budget.max(1) as f32, colour)]);
    }
}

fn cards(ui: &mut Ui, editor: &mut Editor) {
    let program = editor.program();
    let rulebook = editor.battle().rules().clone();
    let has_captain = program.units.iter().any(|unit| rulebook.kind(&unit.kind).is_some_and(|kind| kind.captain));
    let funds = editor.budget().map(|budget| budget - program.cost(&rulebook));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let columns = ((ui.available_width() + 6.0) / (CARD.x + 6.0)).floor().max(1.0);
        let size = vec2(((ui.available_width() + 6.0) / columns - 6.0).floor(), CARD.y);
        ui.horizontal_wrapped(|ui| {
            for (index, kind) in rulebook.kinds.iter().enumerate().filter(|(_, kind)| !(kind.captain && has_captain)) {
                let card = KindCard {
                    kind,
                    colour: theme::of(ui).side(editor.side()),
                    is_affordable: funds.is_none_or(|funds| i64::from(kind.cost) <= funds),
                    recruited: count_of(&program, kind),
                    limit: rulebook.kind_limit,
                };
                let response = card.show(ui, size).on_hover_ui(|ui| describe_kind(ui, kind));
                response.dnd_set_drag_payload(RecruitCard(index));
                if response.clicked() {
                    editor.recruit(index);
                }
            }
        });
        muted(ui, "Click a card or drag it onto a square to recruit. Drag a unit off the grid to dismiss it.");
    });
}

struct KindCard<'a> {
    kind: &'a Kind,
    colour: Color32,
    is_affordable: bool,
    /// How many of the kind the squad has, and how many it may have.
    recruited: usize,
    limit: Option<u32>,
}

impl KindCard<'_> {
    fn show(&self, ui: &mut Ui, size: Vec2) -> Response {
        let theme = theme::of(ui);
        let kind = self.kind;
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        describe(&response, &format!("Recruit {}", spaced(&kind.name)));
        let painter = ui.painter();
        painter.rect_filled(rect, theme::RADIUS, if response.hovered() { theme.hovered } else { theme.raised });
        let portrait = rect.shrink(4.0).with_max_x(rect.left() + 60.0);
        painter.rect_filled(portrait, 5, theme.tint(self.colour, 0.22));
        Figure::of(Some(kind))
            .paint(painter, &Pose::standing(portrait.center_bottom() - vec2(0.0, 8.0), 51.0, self.colour));
        self.paint_count(painter, portrait.left_bottom() + vec2(2.0, -2.0), theme);

        let text = rect.shrink(9.0).with_min_x(portrait.right() + 7.0);
        let price = format!("{} {}", icons::COIN_VERTICAL, kind.cost);
        let ink = if self.is_affordable { theme.gold } else { theme.bad };
        let price = painter.text(text.right_top(), Align2::RIGHT_TOP, price, theme::bold(12.5), ink);
        let name = capitalised(&spaced(&kind.name));
        paint::line(
            painter,
            text.left_top(),
            Align2::LEFT_TOP,
            &name,
            theme::bold(13.0),
            theme.text,
            price.left() - text.left() - 2.0,
        );
        let stats = format!(
            "{} {}   {} {}   {} {}",
            icons::HEART,
            kind.health,
            icons::SWORD,
            kind.attack,
            icons::SHIELD,
            kind.defense
        );
        paint::line(
            painter,
            text.left_center(),
            Align2::LEFT_CENTER,
            &stats,
            theme::font(12.0),
            theme.text,
            text.width(),
        );
        paint::line(
            painter,
            text.left_bottom(),
            Align2::LEFT_BOTTOM,
            &self.abilities(),
            theme::font(theme::SMALL),
            theme.muted,
            text.width(),
        );
        response
    }

    fn paint_count(&self, painter: &Painter, corner: Pos2, theme: &Theme) {
        let (text, ink) = match self.limit {
            _ if self.recruited == 0 => return,
            Some(limit) if self.recruited > limit as usize => (format!("{}/{limit}", self.recruited), theme.bad),
            Some(limit) => (format!("{}/{limit}", self.recruited), theme.text),
            None => (format!("×{}", self.recruited), theme.text),
        };
        let text = painter.layout_no_wrap(text, theme::bold(theme::SMALL), ink);
        let tag = Align2::LEFT_BOTTOM.anchor_size(corner, text.size() + vec2(6.0, 0.0));
        painter.rect_filled(tag, 4, theme.panel);
        painter.galley(tag.min + vec2(3.0, 0.0), text, ink);
    }

    fn abilities(&self) -> String {
        let mut words = Vec::new();
        if self.kind.swift {
            words.push("swift".to_owned());
        }
        if self.kind.aura.is_some() {
            words.push("aura".to_owned());
        }
        words.extend(self.kind.actions.iter().map(|action| spaced(&action.name)));
        words.join(" · ")
    }
}

/// Its stats, traits and actions, with their rules.
pub(super) fn describe_kind(ui: &mut Ui, kind: &Kind) {
    ui.label(format!(
        "Health {} · attack {} · defence {} · cost {}",
        kind.health, kind.attack, kind.defense, kind.cost
    ));
    let phase = kind.phase.map(|phase| format!("It belongs to the {phase} phase."));
    for line in kind.traits().into_iter().chain(phase) {
        muted(ui, line);
    }
    for action in kind.actions.iter().take(8) {
        strong(ui, capitalised(&spaced(&action.name)), theme::BODY, theme::of(ui).text);
        muted(ui, action.rule());
    }
    handbook_link::hint(ui, &topic_of_kind(kind));
}
