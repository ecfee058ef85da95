//! The order in which the built-in puzzles teach, and what each one brings.
//!
//! It stands apart from their files, which the first release has to be able to open.

use super::Score;
use crate::program::TileSort;

pub struct Chapter {
    pub title: &'static str,
    pub about: &'static str,
    pub lessons: &'static [Lesson],
    /// Whether the arena's first league comes next.
    pub leads_to_the_arena: bool,
}

#[derive(Debug, PartialEq)]
pub struct Lesson {
    /// That of its built-in puzzle.
    pub name: &'static str,
    /// The tiles that first appear in it.
    pub tiles: &'static [TileSort],
    pub controls: &'static [Control],
    /// The fewest tiles and the fewest beats that are known, where one of them is below par.
    pub record: Option<Score>,
}

/// A part of the editor that stays out of sight until a puzzle has a use for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Opponent,
    RuleBar,
    Debugger,
    Views,
    Groups,
}

pub static CHAPTERS: [Chapter; 6] = [
    Chapter::new(
        "First orders",
        "Who acts, at whom, and when.",
        &[
            Lesson::new("first_order").with_tiles(&[TileSort::Act]),
            Lesson::new("after_you"),
            Lesson::new("skewer"),
            Lesson::new("spin_and_charge"),
            Lesson::new("changing_of_the_guard").with_tiles(&[TileSort::Pass]).with_controls(&[Control::Opponent]),
        ],
    ),
    Chapter {
        title: "Look before you act",
        about: "All that you need for the arena's first league.",
        lessons: &[
            Lesson::new("plan_b").with_tiles(&[TileSort::If]),
            Lesson::new("look_first").with_controls(&[Control::RuleBar]),
            Lesson::new("shifting_ground").with_record(4, 1),
            Lesson::new("three_beats").with_controls(&[Control::Views]).with_record(4, 2),
        ],
        leads_to_the_arena: true,
    },
    Chapter::new(
        "Arena craft",
        "What wins the higher leagues.",
        &[
            Lesson::new("one_two").with_record(5, 2),
            Lesson::new("archery_drill")
                .with_tiles(&[TileSort::Call, TileSort::Return])
                .with_controls(&[Control::Debugger])
                .with_record(6, 3),
            Lesson::new("weakest_link").with_record(4, 2),
            Lesson::new("out_of_the_way").with_record(5, 4),
        ],
    ),
    Chapter::new(
        "Better questions",
        "The other sensors, and how to join them.",
        &[
            Lesson::new("last_one_standing"),
            Lesson::new("a_beat_for_the_dead"),
            Lesson::new("one_good_question"),
            Lesson::new("running_on_empty"),
            Lesson::new("rude_awakening"),
        ],
    ),
    Chapter::new(
        "From round to round",
        "What lasts: variables, formations and places.",
        &[
            Lesson::new("creature_of_habit").with_tiles(&[TileSort::Set, TileSort::Add]).with_record(3, 2),
            Lesson::new("wheel_about").with_tiles(&[TileSort::Formation, TileSort::Turn]).with_record(6, 2),
            Lesson::new("choose_your_ground").with_controls(&[Control::Groups]),
        ],
    ),
    Chapter::new(
        "Riddles",
        "Nothing new, and nothing easy.",
        &[Lesson::new("shell_game"), Lesson::new("the_long_wait"), Lesson::new("best_of_three")],
    ),
];

impl Chapter {
    const fn new(title: &'static str, about: &'static str, lessons: &'static [Lesson]) -> Self {
        Self { title, about, lessons, leads_to_the_arena: false }
    }
}

impl Lesson {
    const fn new(name: &'static str) -> Self {
        Self { name, tiles: &[], controls: &[], record: None }
    }

    const fn with_tiles(self, tiles: &'static [TileSort]) -> Self {
        Self { tiles, ..self }
    }

    const fn with_controls(self, controls: &'static [Control]) -> Self {
        Self { controls, ..self }
    }

    const fn with_record(self, tiles: u32, beats: u32) -> Self {
        Self { record: Some(Score { tiles, beats }), ..self }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        CHAPTERS.iter().flat_map(|chapter| chapter.lessons)
    }

    /// Those that come before the arena's first league.
    pub fn before_the_arena() -> impl Iterator<Item = &'static Self> {
        let chapters = 1 + CHAPTERS.iter().position(|chapter| chapter.leads_to_the_arena).unwrap_or_default();
        CHAPTERS[..chapters].iter().flat_map(|chapter| chapter.lessons)
    }

    /// From the first lesson to this one.
    pub fn so_far(&self) -> impl Iterator<Item = &'static Self> {
        Self::all().take(1 + Self::all().take_while(|&lesson| lesson != self).count())
    }

    pub fn next(&self) -> Option<&'static Self> {
        Self::all().nth(self.so_far().count())
    }

    /// A title and a sentence for each tile and control that it brings.
    pub fn news(&self) -> Vec<(&'static str, &'static str)> {
        let tiles = self.tiles.iter().map(|&sort| tile_news(sort));
        tiles.chain(self.controls.iter().map(|control| control.news())).collect()
    }
}

fn tile_news(sort: TileSort) -> (&'static str, &'static str) {
    match sort {
        TileSort::Act => ("Orders", "An order tells one unit to act, and takes one beat."),
        TileSort::Pass => ("Pass", "Pass waits for one beat, so that the next order comes later."),
        TileSort::If => ("If", "An If asks a question, and plays one arm or the other. It takes no time."),
        TileSort::Call => ("Call", "Call plays another routine, and can hand it a unit, which is known there as @."),
        TileSort::Return => ("Return", "Return leaves a routine early. In a command it ends your round."),
        TileSort::Set => ("Set", "Set puts a number into a variable, which lasts from round to round."),
        TileSort::Add => ("Add", "Add counts a variable up or down."),
        TileSort::Formation => ("Form", "Form moves the squad into another formation. No order may follow it."),
        TileSort::Turn => ("Turn", "Turn rotates the whole squad a quarter. No order may follow it."),
    }
}

impl Control {
    fn news(self) -> (&'static str, &'static str) {
        match self {
            Self::Opponent => ("Opponent", "The Opponent switch shows the enemy's tiles."),
            Self::RuleBar => {
                ("Rule buttons", "Select an If to move it, copy it for each aim, or turn its question round.")
            }
            Self::Views => ("List and queue", "The same tiles can be shown as a list of rules or as a queue."),
            Self::Debugger => ("Debugger", "Step through a battle tile by tile, into calls, and stop at breakpoints."),
            Self::Groups => ("Groups", "A group order sends several units of one kind in the same beat."),
        }
    }
}
