//! The board panel: who fights whom, the battle at the playhead, previews, and placing units.

use egui::{Align, Align2, Layout, Stroke, StrokeKind, Ui, UiBuilder};

use super::Hovered;
use super::controls::command_picker;
use crate::battle::{Flank, Side};
use crate::debugger::Preview;
use crate::editor::{Editor, EditorPage, SquadLock};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Choice, Picker, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::{Board, Scene, spot};
use crate::gui::parts::playback::Playback;
use crate::gui::shell::screen::OpenedAs;
use crate::gui::shell::{Request, Shell};
use crate::program::{Order, Square, TileKind, Who};
use crate::words::Keyword;

#[derive(Default)]
pub(super) struct BoardPanel {
    /// In the squad view, the side that the squad is shown attacked from.
    pub flank: Flank,
    /// The unit being dragged, on the shown side.
    carried: Option<usize>,
    /// Where the pointer was when the playhead last moved. Until it moves on, it previews nothing.
    resting: (u64, Option<egui::Pos2>),
}

impl BoardPanel {
    /// Gives whether there was a drag.
    pub fn cancel_drag(&mut self) -> bool {
        self.carried.take().is_some()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        playback: &mut Playback,
        hovered: Option<&Hovered>,
        shell: &mut Shell,
    ) {
        let (head, room) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + 24.0);
        let board = Board::new(ui, room.expand2(egui::vec2(6.0, 0.0)).translate(egui::vec2(0.0, 4.0)));
        let live = playback.scene(shell.settings.less_motion).filter(|_| editor.focus.view != EditorPage::Squad);
        let mut caption = match (&live, playback.recording(), editor.focus.letter) {
            (Some(_), Some(recording), _) => recording.when(playback.moment()),
            (_, _, Some(letter)) if editor.focus.view == EditorPage::Squad => format!("Formation {letter}"),
            _ => "Not playing".to_owned(),
        };
        let mut scene = live.unwrap_or_else(|| self.formations(editor));
        let (under_pointer, pointer) =
            (self.touch(ui, &board, &scene, editor), ui.input(|input| input.pointer.latest_pos()));
        if self.resting.0 != playback.moves() {
            self.resting = (playback.moves(), pointer);
        }
        if editor.focus.view != EditorPage::Squad
            && !playback.clock.playing
            && self.resting.1 != pointer
            && let Some((preview, when)) = preview(editor, playback, hovered, under_pointer)
        {
            (scene, caption) = (preview, when);
        }
        self.carry(ui, &board, &mut scene, editor);
        board.paint(ui.painter(), &scene);
        ui.scope_builder(UiBuilder::new().max_rect(head), |ui| header(ui, editor, &caption, shell));
    }

    fn formations(&self, editor: &Editor) -> Scene {
        let battle = editor.battle();
        let mut letters = battle.armies.each_ref().map(|army| army.starting_formation());
        let mut turns = [battle.armies[0].start.turn, battle.armies[1].start.turn + battle.from.quarters_right()];
        if editor.focus.view == EditorPage::Squad {
            (letters[editor.side()], turns[editor.side()]) = (editor.focus.letter, self.flank.quarters_right());
        }
        let mut scene = Scene::formations(battle, letters, turns);
        scene
            .pieces
            .iter_mut()
            .for_each(|piece| piece.lit = piece.side == editor.side() && Some(piece.unit) == editor.focus.unit);
        scene
    }

    /// Gives the unit that the pointer is on.
    fn touch(&mut self, ui: &Ui, board: &Board, scene: &Scene, editor: &mut Editor) -> Option<(Side, usize)> {
        let mut under_pointer = None;
        for (side, square, response) in board.interact(ui, scene) {
            let (unit, may_place) =
                (scene.piece_on(side, square).map(|piece| piece.unit), editor.squad_lock(side) != SquadLock::Fixed);
            let is_editing = editor.focus.view == EditorPage::Squad;
            match unit {
                Some(unit)
                    if response.drag_started_by(egui::PointerButton::Primary) && may_place
                        || response.clicked() && is_editing
                        || response.double_clicked() =>
                {
                    editor.show_side(side);
                    editor.show_squad(Some(unit));
                    self.carried = response.drag_started().then_some(unit);
                }
                Some(unit) if response.hovered() => under_pointer = Some((side, unit)),
                None if response.clicked() && is_editing && side == editor.side() => {
                    editor.focus.unit.into_iter().for_each(|unit| editor.place_unit(unit, self.unturned(square)))
                }
                _ => {}
            }
        }
        under_pointer
    }

    fn unturned(&self, square: Square) -> Square {
        square.turned(4 - self.flank.quarters_right())
    }

    fn carry(&mut self, ui: &Ui, board: &Board, scene: &mut Scene, editor: &mut Editor) {
        let (pointer, is_held) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down()));
        let (Some(unit), Some(pointer)) = (self.carried.filter(|_| editor.focus.view == EditorPage::Squad), pointer)
        else {
            return self.carried = None;
        };
        let target = board.field.square_at(editor.side(), pointer);
        if !is_held {
            self.carried = None;
            return target.into_iter().for_each(|square| editor.place_unit(unit, self.unturned(square)));
        }
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        let above = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.id().with("carried")));
        if let Some(square) = target {
            above.rect_stroke(
                board.field.cell(spot(editor.side(), square)),
                6,
                Stroke::new(2.0, theme::of(ui).text),
                StrokeKind::Inside,
            );
        }
        if let Some(piece) = scene.pieces.iter_mut().find(|piece| (piece.side, piece.unit) == (editor.side(), unit)) {
            piece.lit = false;
            board.piece(&above, piece, egui::Rect::from_center_size(pointer, board.field.cell(piece.at).size()));
            piece.opacity = 0.25;
        }
    }
}

/// What the hovered order or unit would do, with a caption for it.
fn preview(
    editor: &Editor,
    playback: &mut Playback,
    hovered: Option<&Hovered>,
    unit: Option<(Side, usize)>,
) -> Option<(Scene, String)> {
    let (recording, now, battle) = (playback.recording()?, playback.moment(), editor.battle());
    let (side, tile, played) = match (hovered, unit) {
        (Some(Hovered::Offer(tile)), _) => (editor.side(), tile.clone(), None),
        (Some(Hovered::Tile(id)), _) if recording.tile_at(now, editor.side()) == Some(*id) => return None,
        (Some(Hovered::Tile(id)), _) => {
            let plays =
                recording.round_around(now).filter(|&moment| recording.tile_at(moment, editor.side()) == Some(*id));
            (
                editor.side(),
                editor.program().tile(*id).filter(|tile| tile.order().is_some())?.kind.clone(),
                plays.min_by_key(|moment| moment.abs_diff(now)),
            )
        }
        (None, Some((side, unit))) => {
            (side, TileKind::Act(Order::to(Who::Unit(battle.program(side).units.get(unit)?.name.clone()))), None)
        }
        (None, None) => return None,
    };
    let TileKind::Act(_) = tile else { return None };
    let given =
        played.and_then(|moment| recording.matchup.script(side).frame(recording.moments[moment].site(side)?).given);
    let mut attempt = |state, rested: bool| {
        Preview::of(&recording.matchup, playback.pricer_for(battle).ok()?, state, (side, &tile, given), rested)
    };
    let (preview, when) = match played {
        Some(moment) => {
            (attempt(*recording.state_before(moment), false)?, format!("in beat {}", recording.moments[moment].beat))
        }
        None => match attempt(*recording.state(now), true).filter(Preview::has_actor) {
            Some(preview) => (preview, "from here".to_owned()),
            None => (attempt(*recording.state(recording.round_around(now).start), true)?, "at the start".to_owned()),
        },
    };
    Some((Scene::preview(&recording.matchup, &preview), format!("{} Preview {when}", icons::EYE)))
}

fn header(ui: &mut Ui, editor: &mut Editor, caption: &str, shell: &mut Shell) {
    let (theme, room, battle) = (theme::of(ui), ui.max_rect(), editor.battle().clone());
    let is_wide = room.width() > 760.0;
    let caption = paint::line(
        ui.painter(),
        room.center(),
        Align2::CENTER_CENTER,
        caption,
        theme::font(theme::BODY),
        theme.text,
        170.0,
    );
    crate::gui::kit::widgets::describe(
        &ui.interact(caption, ui.id().with("when"), egui::Sense::hover()),
        "The playhead",
    );
    let half = room.width() / 2.0 - if is_wide { 82.0 } else { 78.0 };
    let name = |ui: &mut Ui, side: Side, width: f32| {
        let text =
            egui::RichText::new(&battle.program(side).name).font(theme::bold(theme::BODY)).color(theme.side(side));
        ui.scope(|ui| {
            ui.set_max_width(width);
            ui.add(egui::Label::new(text).truncate());
        });
    };
    ui.scope_builder(
        UiBuilder::new().max_rect(room.with_max_x(room.left() + half)).layout(Layout::left_to_right(Align::Center)),
        |ui| {
            name(ui, Side::Blue, half * 0.58);
            command_picker(ui, editor, Side::Blue, 150.0);
        },
    );
    ui.scope_builder(
        UiBuilder::new().max_rect(room.with_min_x(room.right() - half)).layout(Layout::right_to_left(Align::Center)),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if !editor.locks.terms {
                let flanks =
                    || Flank::ALL.iter().map(|&flank| Choice::new(flank, format!("from the {flank}"))).collect();
                let picked = Picker::new(
                    "Attack from",
                    if is_wide { format!("from the {}", battle.from) } else { battle.from.to_string() },
                )
                .flat(theme.muted)
                .show(ui, flanks);
                picked
                    .into_iter()
                    .for_each(|from| editor.edit_battle("Change the flank", None, |battle| battle.from = from));
            }
            if editor.locks.opponent { name(ui, Side::Red, half) } else { opponent_picker(ui, editor, shell) }
        },
    );
}

enum Opposition {
    Entry(usize),
    Command(Option<String>),
    Browse,
}

fn opponent_picker(ui: &mut Ui, editor: &mut Editor, shell: &mut Shell) {
    let (theme, library, army) = (theme::of(ui), shell.library(), editor.battle().armies[Side::Red].clone());
    let picked = Picker::new("Opponent", format!("vs {}", army.program.name)).flat(theme.orange).show(ui, || {
        let commands = army.program.commands().map(|routine| Some(routine.name.clone())).chain([None]).map(|command| {
            let (title, remark) = (
                format!("Red plays {}", command.as_deref().unwrap_or("the default attack")),
                if command == army.command { "now" } else { "" },
            );
            Choice::new(Opposition::Command(command), title).icon(icons::FLAG, theme.gold).remark(remark)
        });
        let programs = library.iter().enumerate().filter_map(|(index, entry)| {
            let choice = Choice::new(Opposition::Entry(index), format!("vs {}", entry.title()))
                .icon(icons::SWORD, theme.orange)
                .tip(&entry.program()?.description);
            Some(choice.remark(if entry.path.is_some() { "yours" } else { "sample" }))
        });
        commands
            .chain(programs)
            .chain([Choice::new(Opposition::Browse, "Browse the library…").icon(icons::FOLDER_OPEN, theme.muted)])
            .collect()
    });
    match picked {
        Some(Opposition::Entry(index)) => {
            let entry = library[index].clone();
            let document = entry
                .path
                .as_deref()
                .map_or(entry.content, |path| crate::library::load::<crate::program::Program>(path).map(Into::into));
            shell
                .report(document)
                .into_iter()
                .for_each(|document| shell.open(document, entry.path.clone(), OpenedAs::Opponent));
        }
        Some(Opposition::Command(command)) => editor.play_command(Side::Red, command),
        Some(Opposition::Browse) => shell.request(Request::Run(Command::PickOpponent)),
        None => {}
    }
}
