//! Random changes to a design's rules. A straight line gets every timed tile; a branching program gets all.

use super::Style;
use super::design::{Addressee, Clue, Design, Effect, Inquiry, Recruit, Rule};
use super::mutate::Mutator;
use crate::program::{EnemyState, Relation, Rotation, SensorSort, Square, Tally, UnitNumber};
use crate::rulebook::{Does, Phase, Toward};
use crate::words::Keyword;

const MOST_CLUES: usize = 3;

impl Mutator<'_> {
    fn is_branching(&self) -> bool {
        self.style == Style::Branching
    }

    pub fn change_rules(&mut self, design: &mut Design) {
        if design.rules.is_empty() {
            let rule = self.random_rule(design);
            return self.add_rule(design, rule);
        }
        let index = self.dice.index(design.rules.len());
        let choices = if self.is_branching() { 17 } else { 10 };
        match self.dice.below(choices) {
            0 if self.dice.percent(50) => self.add_combination(design),
            0..=3 => {
                let rule = self.random_rule(design);
                self.add_rule(design, rule);
            }
            4 => {
                design.rules.remove(index);
            }
            5 | 6 => {
                let rule = design.rules.remove(index);
                self.add_rule(design, rule);
            }
            7 => design.rules[index].effect = self.random_effect(design),
            8 | 9 => self.aim_anew(design, index),
            10 | 11 => {
                // A copy that is choosier and comes sooner sets a priority.
                let mut rule = design.rules[index].clone();
                self.add_clue(design, &mut rule);
                design.rules.insert(self.dice.index(index + 1), rule);
            }
            12 | 13 => {
                let mut rule = design.rules[index].clone();
                self.add_clue(design, &mut rule);
                design.rules[index] = rule;
            }
            14 | 15 => self.loosen_clue(&mut design.rules[index]),
            _ if self.dice.percent(50) => design.rules[index].is_guarded ^= true,
            _ => design.starts_over ^= true,
        }
    }

    /// At a random place. A straight line stays within a round, and keeps its ending last.
    pub fn add_rule(&mut self, design: &mut Design, rule: Rule) {
        let is_ending = |rule: &Rule| matches!(rule.effect, Effect::Form(_) | Effect::Turn(_));
        if rule.effect == Effect::Form(1) && !design.rules.iter().any(is_ending) {
            // The second formation starts as the first one, moved by some lanes.
            let lanes = self.dice.between(1, 4) as i32;
            for recruit in &mut design.recruits {
                let first = recruit.squares[0];
                recruit.squares[1] = Square::at((first.lane() + lanes) % 5, first.row()).unwrap_or(first);
            }
        }
        if !self.is_branching() && design.rules.len() >= self.longest_line() {
            design.rules.remove(self.dice.index(design.rules.len()));
        }
        design.rules.insert(self.dice.index(design.rules.len() + 1), rule);
        if !self.is_branching() {
            design.rules.sort_by_key(is_ending);
        }
    }

    /// Opens with an action that exposes, and a blow to follow it. Neither pays without the other.
    fn add_combination(&mut self, design: &mut Design) {
        let mut set_ups: Vec<(Recruit, usize)> = Vec::new();
        for &recruit in &design.recruits {
            for (index, action) in self.rulebook.kinds[recruit.kind].actions.iter().enumerate() {
                if action.stun || matches!(action.does, Does::Shove | Does::Spin) {
                    set_ups.push((recruit, index));
                }
            }
        }
        if set_ups.is_empty() {
            return;
        }
        let (recruit, action) = self.pick(&set_ups);
        let toward = self.random_way(self.rulebook.kinds[recruit.kind].actions[action].does.ways());
        let rules = if self.is_branching() {
            let seeing_exposed = |is_negated: bool, effect: Effect| {
                let clue = Clue { question: Inquiry::SeesState(EnemyState::Exposed), is_negated };
                Rule { clues: vec![clue], is_guarded: true, effect }
            };
            let set_up = Effect::Order { to: Addressee::Each(recruit.kind), action, toward };
            let strike = Effect::Order { to: Addressee::EachStriker, action: 0, toward: None };
            [seeing_exposed(true, set_up), seeing_exposed(false, strike)]
        } else {
            let set_up = Effect::Order { to: Addressee::Recruit(recruit.tag), action, toward };
            [Rule::plain(set_up, false), Rule::plain(self.random_order(design), false)]
        };
        design.rules.splice(..0, rules);
        if !self.is_branching() {
            design.rules.truncate(self.longest_line());
        }
    }

    fn random_rule(&mut self, design: &Design) -> Rule {
        let effect = self.random_effect(design);
        let mut rule = Rule::plain(effect, self.is_branching());
        let needs_a_reason = !matches!(effect, Effect::Order { .. });
        if self.is_branching() && (needs_a_reason || self.dice.percent(50)) {
            self.add_clue(design, &mut rule);
        }
        rule
    }

    fn random_effect(&mut self, design: &Design) -> Effect {
        let choices = if self.is_branching() { 40 } else { 37 };
        match self.dice.below(choices) {
            0..=32 => self.random_order(design),
            33 => Effect::Pass,
            34 | 35 => Effect::Form(usize::from(self.dice.percent(70))),
            36 => Effect::Turn(self.pick(Rotation::ALL)),
            37 => Effect::Return,
            38 => Effect::SetCounter(self.dice.between(0, 1)),
            _ => Effect::AddToCounter(1),
        }
    }

    fn random_order(&mut self, design: &Design) -> Effect {
        let recruit = self.pick(&design.recruits);
        let to = match (self.style, self.dice.below(12)) {
            (_, 0) if self.dice.percent(50) => Addressee::Phase(self.pick(Phase::ALL)),
            (_, 0) => Addressee::All(recruit.kind),
            (Style::Straight, 1..=4) | (Style::Branching, 1) => Addressee::Next(recruit.kind),
            (Style::Branching, 2..=4) => Addressee::Each(recruit.kind),
            (Style::Branching, 5..=7) => return Effect::Order { to: Addressee::EachStriker, action: 0, toward: None },
            _ => Addressee::Recruit(recruit.tag),
        };
        let actions = &self.rulebook.kinds[recruit.kind].actions;
        let mut action = self.dice.index(actions.len());
        // Every kind can step, which is seldom the best use of a beat.
        if actions[action].does == Does::Step && self.dice.percent(60) {
            action = self.dice.index(actions.len());
        }
        Effect::Order { to, action, toward: self.random_way(actions[action].does.ways()) }
    }

    fn random_way(&mut self, ways: &[Toward]) -> Option<Toward> {
        if self.is_branching() && self.dice.percent(50) { None } else { Some(self.pick(ways)) }
    }

    fn aim_anew(&mut self, design: &mut Design, index: usize) {
        if let Effect::Order { toward, .. } = &mut design.rules[index].effect {
            *toward = self.random_way(Toward::ALL);
        }
    }

    fn add_clue(&mut self, design: &Design, rule: &mut Rule) {
        if rule.clues.len() == MOST_CLUES {
            rule.clues.remove(self.dice.index(MOST_CLUES));
        }
        let question = self.random_question(design);
        rule.clues.push(Clue { question, is_negated: self.dice.percent(20) });
    }

    /// Drops a clue, or moves its threshold.
    fn loosen_clue(&mut self, rule: &mut Rule) {
        if rule.clues.is_empty() {
            return;
        }
        let index = self.dice.index(rule.clues.len());
        match &mut rule.clues[index].question {
            Inquiry::OfUnit(_, _, value)
            | Inquiry::CaptainsHealth(_, value)
            | Inquiry::Tally(_, _, value)
            | Inquiry::Counter(_, value)
                if self.dice.percent(60) =>
            {
                let reach = 1 + value.abs() / 3;
                *value += self.dice.between(-reach, reach);
            }
            _ => {
                rule.clues.remove(index);
            }
        }
    }

    fn random_question(&mut self, design: &Design) -> Inquiry {
        let relation = self.pick(&[Relation::AtMost, Relation::AtLeast]);
        let most_health = self.rulebook.kinds.iter().map(|kind| kind.health).max().unwrap_or(1);
        let health = self.dice.between(1, most_health.into());
        match self.dice.below(23) {
            0..=2 => Inquiry::SeesKind(design.recruits[0].kind),
            3 => Inquiry::SeesKind(self.dice.index(self.rulebook.kinds.len())),
            4..=6 => Inquiry::SeesState(EnemyState::Exposed),
            7 => Inquiry::SeesState(self.pick(EnemyState::ALL)),
            8 => Inquiry::Sensor(self.pick(SensorSort::ALL)),
            9 => Inquiry::SensorOn(self.pick(SensorSort::ALL), self.pick(&design.recruits).tag),
            10 | 11 => Inquiry::OfUnit(UnitNumber::TargetHealth, relation, health),
            12 => Inquiry::OfUnit(self.pick(UnitNumber::ALL), relation, self.dice.between(1, 6)),
            13 => Inquiry::CaptainsHealth(relation, health),
            14 => Inquiry::Tally(Tally::EnemyCaptainHealth, relation, health),
            15 => Inquiry::Tally(Tally::Drift, self.pick(Relation::ALL), self.dice.between(-2, 2)),
            16 | 17 => Inquiry::Tally(self.pick(Tally::ALL), self.pick(Relation::ALL), self.dice.between(0, 6)),
            18 => Inquiry::Sensor(SensorSort::Leading),
            19..=21 => Inquiry::FacesCaptain,
            _ if self.dice.percent(70) => Inquiry::LastSucceeded,
            _ => Inquiry::Counter(relation, self.dice.between(0, 3)),
        }
    }
}
