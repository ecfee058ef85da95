//! The squad view: formations, the budget, and the cards to recruit from.

use egui::{Align, Align2, Layout, ScrollArea, Sense, Ui, Vec2, vec2};

use crate::battle::{Flank, Side};
use crate::editor::{Editor, SquadLock};
use crate::gui::kit::widgets::{
    Choice, Picker, describe, empty_state, icon_button, meter, muted, paint, segments, strong,
};
use crate::gui::kit::{icons, theme};
use crate::program::{Letter, MAX_UNITS};
use crate::rulebook::Kind;
use crate::words::{Keyword, capitalised, spaced};

const CARD: Vec2 = vec2(176.0, 76.0);

/// `way` is on the screen, where Blue faces right and Red left.
pub(super) fn nudge_unit(editor: &mut Editor, way: Vec2, flank: Flank) {
    let (program, facing) = (editor.program(), if editor.side() == Side::Blue { 1 } else { -1 });
    let target = |unit: usize| {
        let shown = program
            .formation(editor.focus.letter?)?
            .square_of(&program.units.get(unit)?.name)?
            .turned(flank.quarters_right());
        Some((unit, shown.offset(way.y as i32 * facing, -way.x as i32 * facing)?.turned(4 - flank.quarters_right())))
    };
    if let Some((unit, square)) = editor.focus.unit.and_then(target) {
        editor.place_unit(unit, square);
    }
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, flank: &mut Flank) {
    let lock = editor.squad_lock(editor.side());
    ui.horizontal(|ui| {
        formations(ui, editor, lock);
        let title = |flank: Flank| format!("Seen from the {flank}");
        let choices = || {
            Flank::ALL
                .iter()
                .map(|&flank| {
                    Choice::new(flank, title(flank))
                        .tip("How the squad stands in round 1 when it is attacked from there.")
                })
                .collect()
        };
        *flank = Picker::new("Flank preview", title(*flank)).show(ui, choices).unwrap_or(*flank);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| budget(ui, editor));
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
    let (program, shown) = (editor.program(), editor.focus.letter.unwrap_or(Letter::A));
    strong(ui, "Formation", theme::BODY, theme::of(ui).text);
    let letters: Vec<(Letter, &str)> =
        program.formations.iter().map(|formation| (formation.letter, formation.letter.word())).collect();
    editor.focus.letter = segments(ui, shown, &letters).or(editor.focus.letter);
    let free = Letter::ALL
        .iter()
        .copied()
        .find(|&letter| program.formation(letter).is_none())
        .filter(|_| lock != SquadLock::Fixed);
    if let Some(letter) = free.filter(|_| icon_button(ui, icons::PLUS_CIRCLE, "Add a formation").clicked()) {
        editor.add_formation(letter);
    }
    if letters.len() > 1 && lock != SquadLock::Fixed && icon_button(ui, icons::TRASH, "Delete this formation").clicked()
    {
        editor.edit(&format!("Delete formation {shown}"), |program| program.delete_formation(shown));
    }
}

fn budget(ui: &mut Ui, editor: &Editor) {
    let (theme, program, rulebook) = (theme::of(ui), editor.program(), editor.battle().rules());
    let cost = program.cost(rulebook);
    let Some(budget) = rulebook.budget else { return drop(muted(ui, format!("cost {cost}"))) };
    let colour = if cost > budget.into() { theme.bad } else { theme.side(editor.side()) };
    strong(ui, format!("{cost} / {budget}"), theme::BODY, colour).on_hover_text(format!(
        "The squad's cost against the budget. It has {} of at most {MAX_UNITS} units.",
        program.units.len()
    ));
    if ui.available_width() > 50.0 {
        meter(ui, vec2(ui.available_width().min(130.0), 8.0), &[(cost as f32 / budget.max(1) as f32, colour)]);
    }
}

fn cards(ui: &mut Ui, editor: &mut Editor) {
    let (program, rulebook) = (editor.program(), editor.battle().rules().clone());
    let has_captain = program.units.iter().any(|unit| rulebook.kind(&unit.kind).is_some_and(|kind| kind.captain));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let columns = ((ui.available_width() + 6.0) / (CARD.x + 6.0)).floor().max(1.0);
        let size = vec2(((ui.available_width() + 6.0) / columns - 6.0).floor(), CARD.y);
        ui.horizontal_wrapped(|ui| {
            for (index, kind) in rulebook.kinds.iter().enumerate().filter(|(_, kind)| !(kind.captain && has_captain)) {
                let is_affordable = rulebook
                    .budget
                    .is_none_or(|budget| program.cost(&rulebook) + i64::from(kind.cost) <= budget.into());
                if card(ui, size, kind, theme::of(ui).side(editor.side()), is_affordable)
                    .on_hover_ui(|ui| describe_kind(ui, kind))
                    .clicked()
                {
                    editor.recruit(index);
                }
            }
        });
    });
}

fn card(ui: &mut Ui, size: Vec2, kind: &Kind, colour: egui::Color32, is_affordable: bool) -> egui::Response {
    let (theme, (rect, response)) = (theme::of(ui), ui.allocate_exact_size(size, Sense::CLICK));
    describe(&response, &format!("Recruit {}", spaced(&kind.name)));
    let (painter, text) = (ui.painter(), rect.shrink(9.0).with_min_x(rect.left() + 46.0));
    painter.rect_filled(rect, theme::RADIUS, if response.hovered() { theme.hovered } else { theme.raised });
    paint::icon(painter, rect.left_center() + vec2(24.0, 0.0), icons::kind(Some(kind)), 28.0, colour);
    let cost = painter.text(
        text.right_top(),
        Align2::RIGHT_TOP,
        format!("{} {}", icons::COIN_VERTICAL, kind.cost),
        theme::bold(12.5),
        if is_affordable { theme.gold } else { theme.bad },
    );
    paint::line(
        painter,
        text.left_top(),
        Align2::LEFT_TOP,
        &capitalised(&spaced(&kind.name)),
        theme::bold(13.0),
        theme.text,
        cost.left() - text.left() - 2.0,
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
    paint::line(painter, text.left_center(), Align2::LEFT_CENTER, &stats, theme::font(12.0), theme.text, text.width());
    let traits = [(kind.swift, "swift"), (kind.aura.is_some(), "aura")]
        .into_iter()
        .filter(|(has, _)| *has)
        .map(|(_, word)| word.to_owned());
    let actions: Vec<String> = traits.chain(kind.actions.iter().map(|action| spaced(&action.name))).collect();
    paint::line(
        painter,
        text.left_bottom(),
        Align2::LEFT_BOTTOM,
        &actions.join(" · "),
        theme::font(theme::SMALL),
        theme.muted,
        text.width(),
    );
    response
}

/// Its stats, traits and actions, with their rules.
pub(super) fn describe_kind(ui: &mut Ui, kind: &Kind) {
    ui.label(format!(
        "Health {} · attack {} · defence {} · cost {}",
        kind.health, kind.attack, kind.defense, kind.cost
    ));
    let traits = [
        kind.captain.then(|| "Captain: the battle is lost when it dies.".to_owned()),
        kind.swift.then(|| "Swift: it acts before the others in its beat.".to_owned()),
        (kind.luck > 0).then(|| format!("Lucky: {}% of its blows get +100%.", kind.luck)),
        (kind.mana > 0).then(|| format!("Mana {}: it regains 1 each round.", kind.mana)),
        kind.aura.map(|aura| {
            format!(
                "Aura: +{} attack to friends next to it, +{} defence to those on its diagonals.",
                aura.attack, aura.defense
            )
        }),
        kind.phase.map(|phase| format!("It belongs to the {phase} phase.")),
    ];
    let bonuses = kind.bonuses.iter().take(8).map(|bonus| {
        format!(
            "{}{}.",
            capitalised(&spaced(&bonus.kind.name().to_lowercase())),
            if bonus.value == 0 { String::new() } else { format!(" {}", bonus.value) }
        )
    });
    for line in traits.into_iter().flatten().chain(bonuses) {
        muted(ui, line);
    }
    for action in kind.actions.iter().take(8) {
        strong(ui, capitalised(&spaced(&action.name)), theme::BODY, theme::of(ui).text);
        muted(ui, action.rule());
    }
}
