//! Uses compgrid as a library: `cargo run --example duel`, from the project's folder.

use compgrid::{Battle, Error, Flank};

fn main() -> Result<(), Error> {
    let battle = Battle::between("saved_programs/spin_and_charge.json", "saved_programs/ninja_screen.json")?;

    let report = battle.clone().with_seed(7).run()?;
    println!("Seed 7: {} after {} rounds, with health {:?}", report.winner, report.rounds, report.blue.health);

    for flank in [Flank::Front, Flank::Left, Flank::Rear, Flank::Right] {
        let odds = battle.clone().with_flank(flank).odds(1000)?;
        println!("From the {flank}, Blue wins {} of {}", odds.blue, odds.battles);
    }
    Ok(())
}
