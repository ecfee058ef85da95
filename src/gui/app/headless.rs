//! The whole app without a window, for the benchmark.

use std::time::{Duration, Instant};

use egui::{Context, RawInput, Rect, pos2, vec2};

use super::App;
use crate::arena::{League, Venue};
use crate::battle::Battle;
use crate::gui::kit::command::Command;
use crate::gui::shell::Request;
use crate::gui::shell::screen::{OpenedAs, Tab};
use crate::gui::shell::settings::RoutineView;
use crate::library::home::Home;
use crate::program::Program;

pub struct Headless {
    ctx: Context,
    app: App,
}

impl Headless {
    /// At 1440×900, with `battle` in the Workshop.
    pub fn new(home: Home, battle: Battle) -> Self {
        let ctx = Context::default();
        let mut app = App::new(&ctx, home, None);
        app.shell.open(battle.into(), None, OpenedAs::Main);
        let mut headless = Self { ctx, app };
        for _ in 0..3 {
            headless.frame();
        }
        headless
    }

    /// Starts the app, and draws the library once all its files are read.
    pub fn in_the_library(home: Home) -> Self {
        let ctx = Context::default();
        let mut app = App::new(&ctx, home, None);
        app.shell.rescan_library();
        app.tab = Tab::Library;
        let mut headless = Self { ctx, app };
        headless.frame();
        headless
    }

    /// All that the CPU does for a frame: input, layout, painting and tessellation.
    pub fn frame(&mut self) {
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0)));
        let mut output = self.ctx.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| self.app.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    fn run(&mut self, command: Command) {
        self.app.shell.request(Request::Run(command));
        self.frame();
    }

    /// Moves the playhead, in a different way for each `turn`, and draws the frame.
    pub fn seek(&mut self, turn: usize) {
        let ways = [Command::ToEnd, Command::PreviousRound, Command::StepBack, Command::ToStart, Command::NextRound];
        self.run(ways[turn % ways.len()]);
    }

    pub fn show_as(&mut self, view: RoutineView) {
        self.app.shell.settings.editor.classic_view = view;
        self.frame();
    }

    /// Also draws the frame that shows the replayed battle.
    pub fn edit(&mut self, blue: Program) {
        self.app.screens.workshop.revise("Edit", blue);
        self.frame();
        while self.app.screens.workshop.editor_view.playback.is_replaying() {
            self.frame();
        }
    }

    pub fn enter(&mut self, league: &League) {
        let venue = Venue::Made(league.checksum());
        self.app.shell.career.add(venue, league.clone());
        self.app.shell.career.enter(venue);
        self.frame();
    }

    /// Draws frames until the top bar shows a forecast of at least this many battles. Gives the slowest one's time.
    pub fn await_forecast(&mut self, battles: u64) -> Duration {
        let mut slowest = Duration::ZERO;
        while self.app.screens.workshop.forecast_battles() < battles {
            std::thread::sleep(Duration::from_millis(1));
            let start = Instant::now();
            self.frame();
            slowest = slowest.max(start.elapsed());
        }
        slowest
    }
}
