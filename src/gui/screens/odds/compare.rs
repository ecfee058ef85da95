//! Two programs against the same opponents, on the same seeds.

use std::sync::Arc;

use egui::Ui;

use super::charts::{ChartColumn, bars};
use super::subject::FieldQuestion;
use crate::battle::{Army, Side};
use crate::gui::kit::job::job_status;
use crate::gui::kit::widgets::{Choice, Picker, banner, empty_state, heading, muted, strong, well};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::opponents::{LibraryOpponent, OpponentBars};
use crate::gui::shell::{Request, Shell};
use crate::jobs::Job;
use crate::odds::{Contest, FieldChange};
use crate::words::{clipped, grouped, percent};

/// What the player's program is set beside.
#[derive(Clone)]
enum Rival {
    /// Another command of the same program; `None` is the default attack.
    Command(Option<String>),
    Program(Army),
}

impl PartialEq for Rival {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Command(one), Self::Command(other)) => one == other,
            (Self::Program(one), Self::Program(other)) => one.is_unedited_copy_of(other),
            _ => false,
        }
    }
}

impl Rival {
    fn army(&self, player: &Army) -> Army {
        match self {
            Self::Command(command) => Army { command: command.clone(), ..player.clone() },
            Self::Program(army) => army.clone(),
        }
    }

    /// The player's other commands, then the library.
    fn all<'a>(player: &'a Army, library: &'a [LibraryOpponent]) -> impl Iterator<Item = Self> + 'a {
        let commands = player.program.commands().map(|routine| Some(routine.name.clone())).chain([None]);
        let others = commands.filter(|command| *command != player.command).map(Self::Command);
        let is_another = |army: &&Army| army.program != player.program || army.command != player.command;
        others.chain(library.iter().map(|opponent| &opponent.army).filter(is_another).cloned().map(Self::Program))
    }

    fn still_exists(&self, player: &Army) -> bool {
        match self {
            Self::Command(command) if *command == player.command => false,
            Self::Command(Some(name)) => player.program.commands().any(|routine| routine.name == *name),
            Self::Command(None) => true,
            Self::Program(army) => !Arc::ptr_eq(&army.program, &player.program),
        }
    }
}

#[derive(Default)]
pub(super) struct ComparePage {
    rival: Option<Rival>,
    /// The rival comes first, so that the change is what the player's program gains over it.
    job: Job<(FieldQuestion, Rival), FieldChange>,
}

fn name(army: &Army) -> String {
    let command = army.command.as_deref().unwrap_or("default attack");
    format!("{} · {}", clipped(&army.program.name, 40), clipped(command, 40))
}

impl ComparePage {
    pub fn show(&mut self, ui: &mut Ui, question: &FieldQuestion, library: &[LibraryOpponent], shell: &mut Shell) {
        let player = &*question.player;
        let kept = self.rival.take().filter(|rival| rival.still_exists(player));
        let Some(mut rival) = kept.or_else(|| Rival::all(player, library).next()) else {
            return empty_state(ui, icons::SCALES, "There is nothing to compare with.");
        };
        ui.horizontal_wrapped(|ui| {
            strong(ui, name(player), theme::BODY, theme::of(ui).blue);
            muted(ui, "beside");
            let choice = |rival: Rival| Choice::new(rival.clone(), name(&rival.army(player)));
            let picker = Picker::new("Compare with", name(&rival.army(player))).most_width(340.0);
            if let Some(picked) = picker.show(ui, || Rival::all(player, library).map(choice).collect()) {
                rival = picked;
            }
        });
        self.job.follow(ui.ctx(), &(question.clone(), rival.clone()), |(question, rival), worker| {
            let field = &question.field;
            worker.progress.expect(field.contest.seeds(question.batch()).battles);
            let theirs = field.bouts(&rival.army(&question.player), worker.progress)?;
            let own = field.bouts(&question.player, worker.progress)?;
            FieldChange::between(&theirs, &own, question.batch(), worker.progress)
        });
        if let Some(change) = job_status(ui, &mut self.job) {
            verdict(ui, change, question.field.contest);
            match question.field.contest {
                Contest::Attack => seed_chart(ui, change, question, &rival.army(player), shell),
                Contest::BothColours => side_by_side(ui, change, question, &rival.army(player), shell),
            }
        }
        self.rival = Some(rival);
    }
}

fn verdict(ui: &mut Ui, change: &FieldChange, contest: Contest) {
    let theme = theme::of(ui);
    let total = change.total;
    let gap = format!("{:.1} ±{:.1} points", 100.0 * total.gain().abs(), 100.0 * total.margin());
    let verb = if contest == Contest::Attack { "wins" } else { "scores" };
    if !total.is_beyond_noise() {
        let text = format!("Too close to call over {} battles: they are {gap} apart.", grouped(total.battles));
        banner(ui, icons::SCALES, theme.muted, &text);
    } else if total.gain() > 0.0 {
        banner(ui, icons::TREND_UP, theme.good, &format!("Yours {verb} more, by {gap}."));
    } else {
        banner(ui, icons::TREND_DOWN, theme.bad, &format!("The other {verb} more, by {gap}."));
    }
}

/// For one opponent: who wins on which seeds.
fn seed_chart(ui: &mut Ui, change: &FieldChange, question: &FieldQuestion, rival: &Army, shell: &mut Shell) {
    let theme = theme::of(ui);
    let player = &*question.player;
    let column = |name: &str, battles: u64, colour, opens| {
        let value = battles as f64 / change.total.battles as f64;
        ChartColumn { name: name.to_owned(), value, figure: percent(value), colour, opens }
    };
    let own = change.after.total();
    let theirs = change.before.total();
    let gained = change.total.gained;
    let lost = change.total.lost;
    let yours_on = |index: u64| ((player, question.batch().seed(index)), "yours on such a seed");
    let columns = [
        column("Yours wins", own.wins, theme.blue, own.won_seed.map(|seed| ((player, seed), "a win of yours"))),
        column(
            "The other wins",
            theirs.wins,
            theme.purple,
            theirs.won_seed.map(|seed| ((rival, seed), "a win of the other's")),
        ),
        column("Only yours wins", gained.battles, theme.tint(theme.blue, 0.6), gained.first.map(yours_on)),
        column("Only the other wins", lost.battles, theme.tint(theme.purple, 0.6), lost.first.map(yours_on)),
    ];
    if let Some((army, seed)) = bars(ui, "Share of the seeds", &columns, 280.0) {
        shell.request(Request::Watch(question.field.battle(army, 0, Side::Blue, seed)));
    }
}

/// For a field: each program's bars, with what the player's gains over the other against each opponent.
fn side_by_side(ui: &mut Ui, change: &FieldChange, question: &FieldQuestion, rival: &Army, shell: &mut Shell) {
    let field = &*question.field;
    let own = OpponentBars {
        looks: &[],
        selected: None,
        field,
        player: &question.player,
        score: &change.after,
        changes: &change.opponents,
        row_height: 44.0,
    };
    let theirs = OpponentBars { player: rival, score: &change.before, changes: &[], ..own };
    ui.columns_const(|[left, right]: &mut [Ui; 2]| {
        for (ui, title, bars) in [(left, "Yours", &own), (right, "The other", &theirs)] {
            well(ui).show(ui, |ui| {
                heading(ui, &format!("{title}: {}", percent(bars.score.score())));
                bars.show(ui, shell);
            });
        }
    });
}
