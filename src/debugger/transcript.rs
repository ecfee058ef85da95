//! A whole battle as text, with its boards.

use super::{Narrator, Passage, Recording, What};
use crate::battle::{Battle, Event, Side, State, facing_lane};
use crate::program::Square;
use crate::words::{counted, fitted, padded};

/// With `explain`, every sentence of the Why panel, and each factor of a blow.
pub fn transcript(recording: &Recording, explain: bool, mut print: impl FnMut(String)) {
    let narrator = Narrator::new(recording);
    let battle = recording.battle();
    for side in Side::BOTH {
        let army = &battle.armies[side];
        print(format!(
            "{}: {}, playing {}",
            side.title(),
            army.program.name,
            army.command.as_deref().unwrap_or("the default attack")
        ));
    }
    print(format!(
        "From the {}, up to {}, seed {}, {} rolls",
        battle.from,
        counted(battle.rounds, "round"),
        battle.seed,
        battle.rolls
    ));
    let mut headed = (0, 0);
    for (index, moment) in recording.moments.iter().enumerate() {
        let is_tile = matches!(moment.what, What::Tile(..) | What::Beat(_));
        if !is_tile {
            print(String::new());
        } else if headed != (moment.round, moment.beat) {
            headed = (moment.round, moment.beat);
            let next_timed = recording.moments[index..].iter().find(|later| !matches!(later.what, What::Tile(..)));
            let comes = next_timed.is_some_and(|later| later.is_beat());
            print(String::new());
            print(if comes { format!("Beat {}", moment.beat) } else { "After the last beat".to_owned() });
        }
        for passage in narrator.passages(index) {
            // The last line for an If or a call only says which tiles come next.
            let is_brief =
                !explain && matches!(recording.events(index).last(), Some(Event::Tested { .. } | Event::Called { .. }));
            for line in passage_lines(&passage, is_brief, explain) {
                print(line);
            }
        }
        if !is_tile {
            print(String::new());
            for line in boards(battle, recording.state(index)) {
                print(line);
            }
        }
    }
}

fn passage_lines(passage: &Passage, is_brief: bool, figures: bool) -> Vec<String> {
    let lead = passage.side.map(|side| format!("  {:6}", side.title())).unwrap_or_default();
    let indent = " ".repeat(lead.len() + 2);
    let mut lines = vec![format!("{lead}{}", passage.headline)];
    for line in &passage.lines[..passage.lines.len() - usize::from(is_brief)] {
        lines.push(format!("{indent}{}", line.text));
        if figures {
            for (title, value) in &line.figures {
                lines.push(format!("{indent}  {}{value:>10}", padded(title, 28, std::fmt::Alignment::Left)));
            }
        }
    }
    lines
}

/// Blue on the left, facing right, as in the window.
fn boards(battle: &Battle, state: &State) -> Vec<String> {
    let cell = |side: Side, lane: i32, row: i32| {
        let squad = &state.squads[side];
        let Some(square) = Square::at(lane, row) else { return " ".repeat(10) };
        let text = match squad.unit_on(square).map(usize::from) {
            Some(unit) => format!("{} {}", fitted(&battle.program(side).units[unit].name, 6), squad.health[unit]),
            None => "·".to_owned(),
        };
        padded(&text, 10, std::fmt::Alignment::Center)
    };
    let numbers = |rows: [i32; 5]| rows.map(|row| format!("{row:^10}")).concat();
    let mut lines = vec![format!("   {}|{}", numbers([5, 4, 3, 2, 1]), numbers([1, 2, 3, 4, 5]))];
    let letter = |lane: i32| if (0..5).contains(&lane) { Square::lane_letter(lane) } else { ' ' };
    let drift = i32::from(state.drift);
    for lane in drift.min(0)..5 + drift.max(0) {
        let facing = facing_lane(lane, state.drift);
        let blue: String = (0..5).rev().map(|row| cell(Side::Blue, lane, row)).collect();
        let red: String = (0..5).map(|row| cell(Side::Red, facing, row)).collect();
        lines.push(format!("  {}{blue}|{red}", letter(lane)).trim_end().to_owned());
    }
    lines
}
