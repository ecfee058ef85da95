//! What auto-resolve gives in the fights in which the rules offer it, beside fighting them out on the grid.

use crate::autoresolve::Squads;
use crate::battle::{Battle, Ending, Matchup, Nobody, Side, Winner};
use crate::bench::row;
use crate::jobs::Progress;
use crate::problem::Result;
use crate::skirmish::{Game, ROUNDS_TO_THE_END};

const TRIES: u64 = 100;

/// The attacker's fortunes, added up over tries.
#[derive(Default)]
struct Fortunes {
    tries: u32,
    wins: u32,
    health_lost: i64,
}

impl Fortunes {
    fn note(&mut self, has_won: bool, health_lost: i64) {
        self.tries += 1;
        self.wins += u32::from(has_won);
        self.health_lost += health_lost;
    }

    fn in_words(&self) -> String {
        let tries = f64::from(self.tries.max(1));
        format!(
            "wins {:.1}%, loses {:.1} health",
            100.0 * f64::from(self.wins) / tries,
            self.health_lost as f64 / tries
        )
    }
}

/// Looks at every attack of the games as it stood before it was made.
pub fn run(games: &[Game]) -> Result<()> {
    let mut on_grid = Fortunes::default();
    let mut auto_resolved = Fortunes::default();
    let mut attacks = 0;
    let mut decided = 0;
    for game in games {
        let mut field = game.field.clone();
        for attack in &game.attacks {
            attacks += 1;
            for role in Side::BOTH {
                field.squads[attack.squads[role]].army = attack.battle.armies[role].clone();
            }
            if !field.is_decided(attack.squads, attack.battle.from, &Progress::default())? {
                continue;
            }
            decided += 1;
            let health = field.squads[attack.squads[Side::Blue]].total_health().left;
            let matchup = Matchup::new(&Battle { rounds: ROUNDS_TO_THE_END, ..attack.battle.clone() })?;
            let mut pricer = matchup.pricer()?;
            let squads = Squads::new(&attack.battle)?;
            for seed in 0..TRIES {
                let (verdict, end) = matchup.play(seed, &mut pricer, &mut Nobody)?;
                let has_won = verdict.winner == Winner::Blue && verdict.ending == Ending::Captain;
                on_grid.note(has_won, health - i64::from(end.squads[Side::Blue].total_health()));
                let result = squads.play(seed);
                let left: i32 = result.health[Side::Blue].iter().sum();
                auto_resolved.note(result.winner == Winner::Blue, health - i64::from(left));
            }
        }
    }
    row("attacks in which auto-resolve could be offered", format!("{decided} of {attacks}"));
    row("  fought to the end by the command that was used", on_grid.in_words());
    row("  auto-resolved", auto_resolved.in_words());
    Ok(())
}
