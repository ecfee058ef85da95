//! Pictures, decoded again.

use serde_json::json;

use super::*;
use crate::battle::Side;
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::program::{Routine, TileKind};
use crate::testing::{duel, program};

fn three_quiet_rounds() -> Battle {
    Battle { rounds: 3, ..duel(program("Ada captain c5", json!(["pass"])), program("Rex captain c5", json!([]))) }
}

fn film(rounds: std::ops::RangeInclusive<u16>, tiles_of: Option<Side>) -> Result<Film> {
    Film::new(Arc::new(Recording::of(&three_quiet_rounds())?), &FilmOptions { rounds, tiles_of })
}

#[test]
fn a_gif_has_the_rounds_that_were_asked_for_and_room_for_the_tiles() {
    let second = film(2..=2, Some(Side::Blue)).unwrap();
    assert!(second.seconds() < film(1..=2, None).unwrap().seconds());
    let bytes = second.encode(false, &Progress::default()).unwrap();
    let decoder = gif::DecodeOptions::new().read_info(bytes.as_slice()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (1180, 420));
    assert_eq!(decoder.into_iter().count(), second.frames.len());

    let refusal = film(4..=9, None).err().unwrap().to_string();
    assert_eq!(refusal, "the GIF starts at round 4, but the battle has only 3 rounds");
}

#[test]
fn the_dialog_tells_the_size_of_the_file_that_it_saves() {
    let mut rig = Rig::new();
    rig.open(three_quiet_rounds());
    rig.menu(Command::ExportBattle);
    rig.assert_sees("Preview of the GIF");
    rig.click("Last round");
    rig.enter("1");
    rig.wait_until(|rig| rig.sees(" kB"));
    let promised = rig.labels().into_iter().find(|label| label.ends_with(" kB")).unwrap();
    rig.click("Save…");
    rig.enter("first.gif");
    let path = rig.home().join("library/first.gif");
    rig.wait_until(|_| path.exists());
    assert!(
        promised.ends_with(&format!("4 seconds · {} kB", path.metadata().unwrap().len().div_ceil(1000))),
        "{promised}"
    );
}

#[test]
fn a_sheet_grows_with_the_program_and_not_with_its_texts() {
    let size = |program: Program| {
        let rulebook = Arc::clone(program.own_rulebook());
        ProgramSheet::new(&Arc::new(program), &rulebook, &theme::DARK, &Rasteriser::new(false)).size()
    };
    let small = program("Ada captain c5", json!(["pass"]));
    let mut long = small.clone();
    long.routines.push(Routine::new("Long", false, (0..100).map(|_| TileKind::Pass.into()).collect()));
    assert!(size(long).x > size(small.clone()).x);
    let vast = "word ".repeat(200_000);
    assert!(size(Program { name: vast.clone(), description: vast, ..small }).y < 2000.0);
}

#[test]
fn a_program_too_large_to_read_is_refused_before_it_is_drawn() {
    let mut program = program("Ada captain c5", json!([]));
    program.routines[0].tiles = (0..=MOST_DRAWN).map(|_| TileKind::Pass.into()).collect();
    let routine = program.routines[0].id;
    let rulebook = Arc::clone(program.own_rulebook());
    let program = Arc::new(program);
    for picture in [Picture::Routine(program.clone(), rulebook.clone(), routine), Picture::Program(program, rulebook)] {
        assert_eq!(picture.render(false, &Progress::default()).unwrap_err().kind(), ProblemKind::OverLimit);
    }
}
