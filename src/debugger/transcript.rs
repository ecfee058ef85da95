//! A whole battle as text, with its boards.

use super::{Narrator, Passage, Recording, What};
use crate::battle::{Battle, Event, Side, State};
use crate::program::Square;
use crate::words::clipped;

/// With `explain`, every sentence of the Why panel, and each factor of a blow.
pub fn transcript(recording: &Recording, explain: bool, mut print: impl FnMut(String)) {
    let (narrator, battle) = (Narrator::new(recording), recording.battle());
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
        crate::words::counted(battle.rounds, "round"),
        battle.seed,
        battle.rolls
    ));
    let mut headed = (0, 0);
    for (index, moment) in recording.moments.iter().enumerate() {
        let is_tile = matches!(moment.what, What::Tile(..) | What::Beat(_));
        if !is_tile {
            print(String::new());
        } else if std::mem::replace(&mut headed, (moment.round, moment.beat)) != headed {
            let comes = recording.moments[index..]
                .iter()
                .find(|later| !matches!(later.what, What::Tile(..)))
                .is_some_and(|later| later.is_beat());
            print(String::new());
            print(if comes { format!("Beat {}", moment.beat) } else { "After the last beat".to_owned() });
        }
        for passage in narrator.passages(index) {
            // The last line for an If or a call only says which tiles come next.
            let is_brief =
                !explain && matches!(recording.events(index).last(), Some(Event::Tested { .. } | Event::Called { .. }));
            passage_lines(&passage, is_brief, explain).into_iter().for_each(&mut print);
        }
        if !is_tile {
            print(String::new());
            boards(battle, recording.state(index)).into_iter().for_each(&mut print);
        }
    }
}

fn passage_lines(passage: &Passage, is_brief: bool, figures: bool) -> Vec<String> {
    let (lead, indent) =
        passage.side.map_or((String::new(), "  "), |side| (format!("  {:6}", side.title()), "          "));
    let mut lines = vec![format!("{lead}{}", passage.headline)];
    for line in &passage.lines[..passage.lines.len() - usize::from(is_brief)] {
        lines.push(format!("{indent}{}", line.text));
        lines.extend(
            line.figures.iter().filter(|_| figures).map(|(title, value)| format!("{indent}  {title:28}{value:>10}")),
        );
    }
    lines
}

/// Blue on the left, facing right, as in the window.
fn boards(battle: &Battle, state: &State) -> Vec<String> {
    let cell = |side: Side, lane: i32, row: i32| {
        let squad = &state.squads[side];
        let unit = Square::at(lane, row).and_then(|square| squad.unit_on(square)).map(usize::from);
        let text = unit.map_or_else(
            || "·".to_owned(),
            |unit| format!("{} {}", clipped(&battle.program(side).units[unit].name, 5), squad.health[unit]),
        );
        format!("{text:^10}")
    };
    let numbers = |rows: [i32; 5]| rows.map(|row| format!("{row:^10}")).concat();
    let mut lines = vec![format!("   {}|{}", numbers([5, 4, 3, 2, 1]), numbers([1, 2, 3, 4, 5]))];
    for lane in 0..5 {
        let blue: String = (0..5).rev().map(|row| cell(Side::Blue, lane, row)).collect();
        let red: String = (0..5).map(|row| cell(Side::Red, 4 - lane, row)).collect();
        lines.push(format!("  {}{blue}|{red}{}", Square::lane_letter(lane), Square::lane_letter(4 - lane)));
    }
    lines
}
