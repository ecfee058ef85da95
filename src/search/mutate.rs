//! Random changes to a design's squad and formations. `rules` changes its rules.

use super::design::{Addressee, Design, Effect, Recruit, Rule};
use super::textbook::hardest_action;
use super::{Search, Style};
use crate::chance::Dice;
use crate::problem::{Error, Result};
use crate::program::{MAX_UNITS, Square};
use crate::rulebook::Rulebook;

pub(super) struct Mutator<'a> {
    pub rulebook: &'a Rulebook,
    pub style: Style,
    budget: i32,
    pub dice: &'a mut Dice,
}

impl<'a> Mutator<'a> {
    pub fn new(search: &'a Search, dice: &'a mut Dice) -> Self {
        Self { rulebook: &search.rulebook.rulebook, style: search.style, budget: search.budget, dice }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.index(choices.len())]
    }

    pub fn random_design(&mut self) -> Result<Design> {
        let captain = self.rulebook.kinds.iter().position(|kind| kind.captain);
        let captain = captain.ok_or_else(|| Error::new("the rulebook has no captain, so no squad can be made"))?;
        let mut design = Design { recruits: Vec::new(), rules: Vec::new(), starts_over: false };
        self.enlist(&mut design, captain);
        self.fill_up(&mut design);
        design.rules.clear();
        match self.style {
            Style::Branching => {
                let strike = Effect::Order { to: Addressee::EachStriker, action: 0, toward: None };
                design.rules.push(Rule::plain(strike, true));
            }
            Style::Textbook => return Ok(design.textbook(self.rulebook)),
            Style::Straight => {
                for recruit in design.hardest_hitters_first(self.rulebook).iter().take(self.longest_line()) {
                    design.rules.push(self.first_rule_for(recruit));
                }
            }
        }
        Ok(design)
    }

    /// One change, and now and then several, which can cross what one cannot.
    pub fn changed(&mut self, design: &Design) -> Design {
        let mut changed = design.clone();
        let keeps_rules = self.style == Style::Textbook;
        loop {
            match self.dice.below(if keeps_rules { 9 } else { 20 }) {
                0..=2 => self.swap_recruits(&mut changed),
                3 => self.retrain(&mut changed),
                4..=7 => self.move_recruit(&mut changed),
                8 => self.shift_formation(&mut changed),
                _ => self.change_rules(&mut changed),
            }
            if !self.dice.percent(35) {
                return if keeps_rules { changed.textbook(self.rulebook) } else { changed };
            }
        }
    }

    /// The most tiles of a straight line that can play in a round.
    pub fn longest_line(&self) -> usize {
        self.rulebook.beats.map_or(MAX_UNITS + 2, usize::from)
    }

    fn first_rule_for(&self, recruit: &Recruit) -> Rule {
        let action = hardest_action(&self.rulebook.kinds[recruit.kind]);
        let is_branching = self.style == Style::Branching;
        let toward = if is_branching { None } else { Some(Default::default()) };
        Rule::plain(Effect::Order { to: Addressee::Recruit(recruit.tag), action, toward }, is_branching)
    }

    fn free_square(&mut self, design: &Design, formation: usize) -> Square {
        let is_free = |square: &Square| design.recruits.iter().all(|recruit| recruit.squares[formation] != *square);
        let free: Vec<Square> = Square::all().filter(is_free).collect();
        self.pick(&free)
    }

    fn enlist(&mut self, design: &mut Design, kind: usize) {
        let tag = (0..=u8::MAX).find(|&tag| design.recruit(tag).is_none()).unwrap_or_default();
        let squares = [self.free_square(design, 0), self.free_square(design, 1)];
        let recruit = Recruit { tag, kind, squares };
        design.recruits.push(recruit);
        if self.dice.percent(40) {
            let rule = self.first_rule_for(&recruit);
            self.add_rule(design, rule);
        }
    }

    /// The kinds of which the squad may have one more, if it has `funds` for it.
    fn hireable(&self, design: &Design, funds: i32) -> Vec<usize> {
        let limit = self.rulebook.kind_limit.map_or(MAX_UNITS, |limit| limit as usize);
        let is_hireable = |&index: &usize| {
            let kind = &self.rulebook.kinds[index];
            !kind.captain && kind.cost <= funds && design.count_of(index) < limit
        };
        (0..self.rulebook.kinds.len()).filter(is_hireable).collect()
    }

    fn fill_up(&mut self, design: &mut Design) {
        while design.recruits.len() < MAX_UNITS {
            let kinds = self.hireable(design, self.budget - design.cost(self.rulebook));
            if kinds.is_empty() {
                return;
            }
            let kind = self.pick(&kinds);
            self.enlist(design, kind);
        }
    }

    /// An index into the recruits that is not the captain's.
    fn any_troop(&mut self, design: &Design) -> Option<usize> {
        (design.recruits.len() > 1).then(|| 1 + self.dice.index(design.recruits.len() - 1))
    }

    fn swap_recruits(&mut self, design: &mut Design) {
        for _ in 0..self.dice.between(1, 2) {
            if let Some(index) = self.any_troop(design) {
                design.dismiss(index);
            }
        }
        if self.dice.percent(90) {
            self.fill_up(design);
        }
    }

    /// Gives a recruit another kind. It keeps its squares and its rules, and others pay for it if they must.
    fn retrain(&mut self, design: &mut Design) {
        let Some(index) = self.any_troop(design) else { return };
        let kinds = self.hireable(design, self.budget);
        if kinds.is_empty() {
            return;
        }
        design.recruits[index].kind = self.pick(&kinds);
        while design.cost(self.rulebook) > self.budget
            && let Some(other) = self.any_troop(design)
        {
            design.dismiss(other);
        }
        self.fill_up(design);
    }

    fn any_formation(&mut self, design: &Design) -> usize {
        let has_two = design.rules.iter().any(|rule| matches!(rule.effect, Effect::Form(_)));
        usize::from(has_two && self.dice.percent(50))
    }

    fn move_recruit(&mut self, design: &mut Design) {
        let formation = self.any_formation(design);
        let index = self.dice.index(design.recruits.len());
        let from = design.recruits[index].squares[formation];
        let anywhere: Vec<Square> = Square::all().collect();
        let to = if self.dice.percent(50) { self.pick(from.neighbours()) } else { self.pick(&anywhere) };
        if let Some(other) = design.recruits.iter_mut().find(|other| other.squares[formation] == to) {
            other.squares[formation] = from;
        }
        design.recruits[index].squares[formation] = to;
    }

    /// Trades two lanes or two rows, or moves all by a lane, round the edge.
    fn shift_formation(&mut self, design: &mut Design) {
        let formation = self.any_formation(design);
        let [one, other] = [(); 2].map(|()| self.dice.below(5) as i32);
        let traded = |line: i32| {
            if line == one {
                other
            } else if line == other {
                one
            } else {
                line
            }
        };
        let way = self.dice.below(4);
        for recruit in &mut design.recruits {
            let square = &mut recruit.squares[formation];
            let moved = match way {
                0 => Square::at(traded(square.lane()), square.row()),
                1 => Square::at(square.lane(), traded(square.row())),
                2 => Square::at((square.lane() + 1) % 5, square.row()),
                _ => Square::at((square.lane() + 4) % 5, square.row()),
            };
            *square = moved.unwrap_or(*square);
        }
    }
}
