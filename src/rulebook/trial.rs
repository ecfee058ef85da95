//! Tries a rulebook's patches on every blow that its kinds can deal, as most of their errors only show on one.

use super::{Action, Does, Kind, Rulebook};
use crate::damage::{Blow, Calculator, PatchEffect, Stack};
use crate::problem::{Problem, ProblemKind};
use crate::words::{counted, grouped, quoted};

/// A second or two, in the units of a patch's cap on work.
const MOST_WORK: u64 = 2_000_000_000;
/// A trial that has done this much is slow enough for somebody to be waiting.
const NOTICEABLE_WORK: u64 = MOST_WORK / 100;
/// On top of what the patches do. It holds a trial to 100,000 blows.
const WORK_OF_A_BLOW: u64 = 20_000;

/// What the patches do, and what is wrong with them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PatchTrial {
    /// Each with the index of its patch. There are none if a patch fails to load.
    pub effects: Vec<(usize, PatchEffect)>,
    /// The first error, if there is one, and then the warnings.
    pub problems: Vec<Problem>,
    /// Whether more blows are still being tried.
    pub is_partial: bool,
}

/// The ways in which the blows of one action on one kind differ in a battle.
#[derive(Clone, Copy)]
enum Circumstance {
    Plain,
    Lucky,
    Wounded,
    Braced,
    Exposed,
    FromBehind,
    AtCloseQuarters,
}

#[derive(Clone, Copy)]
struct TrialBlow<'a> {
    attacker: &'a TrialKind<'a>,
    action: &'a Action,
    defender: &'a TrialKind<'a>,
    circumstance: Circumstance,
}

struct TrialKind<'a> {
    kind: &'a Kind,
    stack: Stack,
    /// `None` if it cannot brace.
    braced: Option<Stack>,
}

impl PatchTrial {
    /// It ends early, with an error, if the job that it runs in is cancelled.
    pub fn of(rulebook: &Rulebook) -> Self {
        Self::with_first_findings(rulebook, |_| {})
    }

    /// As [`Self::of`]. If the patches turn out to be slow, `report` gets what is known by then.
    pub fn with_first_findings(rulebook: &Rulebook, report: impl FnOnce(Self)) -> Self {
        let calculator = match Calculator::new(rulebook.constants, &rulebook.patches) {
            Ok(calculator) if calculator.is_patched() => calculator,
            Ok(_) => return Self::default(),
            Err(error) => return Self { problems: error.problems().to_vec(), ..Self::default() },
        };
        let enabled = (0..rulebook.patches.len()).filter(|&index| !rulebook.patches[index].disabled);
        let effects: Vec<(usize, PatchEffect)> = enabled.zip(calculator.effects()).collect();
        let when_slow = || report(Self { effects: effects.clone(), problems: calculator.warnings(), is_partial: true });
        let mut problems = try_blows(rulebook, &calculator, when_slow);
        problems.extend(calculator.warnings());
        Self { effects, problems, is_partial: false }
    }
}

fn try_blows(rulebook: &Rulebook, calculator: &Calculator, when_slow: impl FnOnce()) -> Vec<Problem> {
    let mut when_slow = Some(when_slow);
    let sound = rulebook.kinds.iter().filter(|kind| !kind.problems().iter().any(Problem::is_error));
    let kinds: Vec<TrialKind> = sound.map(TrialKind::new).collect();
    let mut attacks: Vec<(&TrialKind, &Action)> = Vec::new();
    for attacker in &kinds {
        attacks.extend(
            attacker.kind.actions.iter().filter(|action| action.does.strikes()).map(|action| (attacker, action)),
        );
    }

    let mut tried: u64 = 0;
    for circumstance in Circumstance::ALL {
        // Each pass pairs every attack with another defender, so a trial that is cut short has still seen them all.
        for pass in 0..kinds.len() {
            for (index, &(attacker, action)) in attacks.iter().enumerate() {
                let trial =
                    TrialBlow { attacker, action, defender: &kinds[(index + pass) % kinds.len()], circumstance };
                let Some(blow) = trial.blow(rulebook) else { continue };
                if calculator.work() + tried * WORK_OF_A_BLOW > MOST_WORK {
                    return cut_short(tried, circumstance);
                }
                if let Err(error) = calculator.price(&blow) {
                    return error.problems().iter().map(|problem| trial.blamed_in(problem)).collect();
                }
                tried += 1;
                if calculator.work() > NOTICEABLE_WORK
                    && let Some(when_slow) = when_slow.take()
                {
                    when_slow();
                }
            }
        }
    }
    Vec::new()
}

/// Says so if not even the plain blows were all tried.
fn cut_short(tried: u64, reached: Circumstance) -> Vec<Problem> {
    if !matches!(reached, Circumstance::Plain) {
        return Vec::new();
    }
    let blows = counted(grouped(tried), "blow");
    let cause = format!("the patches were tried on only {blows}, as trying each action on each kind takes too long");
    vec![Problem::warning(cause).of_kind(ProblemKind::Patch)]
}

impl Circumstance {
    const ALL: [Self; 7] =
        [Self::Plain, Self::Lucky, Self::Wounded, Self::Braced, Self::Exposed, Self::FromBehind, Self::AtCloseQuarters];

    fn in_words(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Lucky => ", when lucky",
            Self::Wounded => ", both down to 1 health",
            Self::Braced => ", braced",
            Self::Exposed => ", exposed",
            Self::FromBehind => ", from behind",
            Self::AtCloseQuarters => ", after a run of 1 square",
        }
    }
}

impl<'a> TrialKind<'a> {
    fn new(kind: &'a Kind) -> Self {
        let can_brace = kind.actions.iter().any(|action| action.does == Does::Brace);
        Self { kind, stack: kind.stack(false), braced: can_brace.then(|| kind.stack(true)) }
    }
}

impl TrialBlow<'_> {
    /// `None` if no battle can bring it about.
    fn blow(self, rulebook: &Rulebook) -> Option<Blow> {
        let shooting = self.action.does.shoots();
        let mut blow = Blow {
            attacker: Stack { damage: self.action.damage?, ..self.attacker.stack.clone() },
            defender: self.defender.stack.clone(),
            shooting,
            charge_distance: if shooting { 0 } else { self.action.range? },
            ..Blow::default()
        };
        match self.circumstance {
            Circumstance::Plain => {}
            Circumstance::Lucky if self.attacker.kind.luck > 0 => blow.lucky = true,
            Circumstance::Wounded => {
                blow.attacker.first_health = 1;
                blow.defender.first_health = 1;
            }
            Circumstance::Braced => blow.defender = self.defender.braced.clone()?,
            Circumstance::Exposed if rulebook.exposed > 0 => blow.exposed = rulebook.exposed,
            Circumstance::FromBehind => blow.from_back = true,
            Circumstance::AtCloseQuarters if blow.charge_distance > 1 => blow.charge_distance = 1,
            Circumstance::Lucky | Circumstance::Exposed | Circumstance::AtCloseQuarters => return None,
        }
        Some(blow)
    }

    fn blamed_in(self, problem: &Problem) -> Problem {
        let attacker = quoted(&self.attacker.kind.name);
        let action = quoted(&self.action.name);
        let defender = quoted(&self.defender.kind.name);
        problem
            .clone()
            .adding(&format!(" (tried: {attacker} using {action} on {defender}{})", self.circumstance.in_words()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::damage::Patch;
    use crate::formats::builtin;
    use crate::problem::ProblemPlace;

    /// The patch stands second, after one that is switched off. `code` runs on every blow, from line 2 on.
    fn trial_of(code: &str) -> PatchTrial {
        let source = format!("return {{getLuckFactor = function(self, info)\n{code}\nreturn 0 end}}");
        let patches = vec![Patch { disabled: true, ..Patch::in_place("off", "") }, Patch::in_place("on", &source)];
        PatchTrial::of(&Rulebook { patches, exposed: 50, ..Rulebook::clone(builtin::classic()) })
    }

    #[test]
    fn a_sound_patch_has_its_effect_and_no_problems() {
        let changes = PatchEffect { changes: vec!["getLuckFactor".to_owned()], ..PatchEffect::default() };
        assert_eq!(trial_of(""), PatchTrial { effects: vec![(1, changes)], ..PatchTrial::default() });
        assert_eq!(PatchTrial::of(builtin::classic()), PatchTrial::default());
    }

    #[test]
    fn an_error_that_needs_a_rare_blow_is_found_and_placed() {
        let is = |unit: &str, kind: &str| format!("info.{unit}:getCreature():getJsonKey() == '{kind}'");
        for (condition, tried) in [
            (
                format!("{} and {}", is("attacker", "thief"), is("defender", "banner")),
                "\"thief\" using \"sap\" on \"banner\")",
            ),
            ("info.luckyStrike".to_owned(), "when lucky"),
            ("info.exposed == 50".to_owned(), "exposed"),
            ("info.defender:getFirstHPleft() < 2".to_owned(), "1 health"),
            ("info.battle:isToReverse()".to_owned(), "from behind"),
        ] {
            let problems = trial_of(&format!("if {condition} then error('no') end")).problems;
            assert_eq!(problems[0].places, [ProblemPlace::Patch { index: 1, name: "on".into(), line: Some(2) }]);
            assert!(problems[0].is_error() && problems[0].message.contains(tried), "{}", problems[0].message);
        }
    }

    #[test]
    fn a_blow_that_no_battle_deals_is_not_tried() {
        assert_eq!(
            trial_of("if info.deathBlow or info.shooting and info.chargeDistance > 0 then error() end").problems,
            []
        );
    }

    #[test]
    fn a_slow_patch_has_its_warnings_before_the_trial_ends() {
        let slow = "return {getLuckFactor = function(self, info)
            local list = table.create(50000, 1) for _ = 1, 400 do table.find(list, 1) end
            return info.chargDistance or 0 end}";
        let rulebook = Rulebook { patches: vec![Patch::in_place("slow", slow)], ..Rulebook::clone(builtin::classic()) };
        let mut first = PatchTrial::default();
        let whole = PatchTrial::with_first_findings(&rulebook, |findings| first = findings);
        assert!(first.is_partial && !whole.is_partial);
        assert!(first.problems[0].message.contains("did you mean \"chargeDistance\""));
    }

    #[test]
    fn a_slow_patch_cuts_the_trial_short_and_says_so() {
        // Each search is charged for the whole list, though it ends at once.
        let problems =
            trial_of("local list = table.create(50000, 1) for _ = 1, 400 do table.find(list, 1) end").problems;
        assert!(!problems[0].is_error() && problems[0].message.contains("tried on only 25 blows"), "{problems:?}");
    }
}
