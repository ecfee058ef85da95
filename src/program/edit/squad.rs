//! Recruiting units and placing them.

use std::collections::HashSet;

use super::gone;
use crate::problem::{Error, Result};
use crate::program::{Formation, Letter, MAX_UNITS, Program, Routine, Square, Unit};
use crate::rulebook::{Kind, Phase, Rulebook};
use crate::words::{capitalised, free_name, quoted, same_word};

/// Each fits under a figure on the smallest board, and none is a word that the insert box reads.
const RECRUIT_NAMES: &str = "Arlo Ava Ash Amos Bea Bors Bram Cleo Cato Cy Dirk Dot Edda Eli Finn Fay Gwen Gus Gil Greta \
    Goss Gia Hugh Hild Hob Hana Ida Ivo Jon Jade Kay Kit Kurt Kira Leif Lia Mab Milo Nyx Nao Niko Otto Oda Pip Pia Quin \
    Rolf Runa Sven Sia Tam Tess Tov Ulf Una Vik Vera Wren Wyn Wolf Xan Yara Zed";

impl Program {
    /// A captain, and an empty command.
    pub fn blank(rulebook: &Rulebook) -> Self {
        let formations = vec![Formation { letter: Letter::A, squares: Vec::new() }];
        let mut program = Self {
            name: "New program".to_owned(),
            formations,
            routines: vec![Routine::new("Attack", true, Vec::new())],
            ..Self::default()
        };
        if let Some(captain) = rulebook.kinds.iter().find(|kind| kind.captain) {
            program.enlist(captain);
        }
        program
    }

    /// Gives the recruit's index.
    pub fn recruit(&mut self, kind: &Kind, rulebook: &Rulebook) -> Result<usize> {
        if self.units.len() >= MAX_UNITS {
            return Err(Error::new(format!("A squad has at most {MAX_UNITS} units.")));
        }
        if kind.captain && self.units.iter().any(|unit| rulebook.kind(&unit.kind).is_some_and(|own| own.captain)) {
            return Err(Error::new("A squad has exactly one captain."));
        }
        self.enlist(kind);
        Ok(self.units.len() - 1)
    }

    fn enlist(&mut self, kind: &Kind) {
        let name = self.name_for(kind);
        let row = match kind.phase {
            _ if kind.captain => 4,
            Some(Phase::Melee) => 0,
            _ if kind.swift => 0,
            _ => 2,
        };
        self.units.push(Unit { name: name.clone(), kind: kind.name.clone() });
        for formation in &mut self.formations {
            formation.place_near(&name, row);
        }
    }

    /// A short name that starts as its kind does, while there is one, so that a rule still hints at who is meant.
    fn name_for(&self, kind: &Kind) -> String {
        let is_taken = |name: &str| self.units.iter().any(|unit| same_word(&unit.name, name));
        if kind.captain {
            return free_name("Captain", is_taken);
        }
        let initial = capitalised(&kind.name.chars().take(1).collect::<String>());
        let free = || RECRUIT_NAMES.split_whitespace().filter(|name| !is_taken(name));
        let name = free().find(|name| name.starts_with(&initial)).or_else(|| free().next());
        name.unwrap_or("Unit").to_owned()
    }

    /// Moves everyone in a formation by lanes to the right and rows to the back.
    pub fn shift_formation(&mut self, letter: Letter, lanes: i32, rows: i32) -> Result<()> {
        let formation = self.formations.iter_mut().find(|formation| formation.letter == letter).ok_or_else(gone)?;
        for (name, square) in &mut formation.squares {
            let at_the_edge = || Error::new(format!("{} is at the edge of the grid already.", quoted(name)));
            *square = square.offset(lanes, rows).ok_or_else(at_the_edge)?;
        }
        Ok(())
    }

    /// Whoever stood there takes the unit's old square.
    pub fn place(&mut self, letter: Letter, unit: &str, square: Square) -> Result<()> {
        let formation = self.formations.iter_mut().find(|formation| formation.letter == letter).ok_or_else(gone)?;
        formation.place_near(unit, square.row());
        let old = formation.square_of(unit).ok_or_else(gone)?;
        for (name, own) in &mut formation.squares {
            if name == unit {
                *own = square;
            } else if *own == square {
                *own = old;
            }
        }
        Ok(())
    }

    /// Starts as a copy of the first.
    pub fn add_formation(&mut self, letter: Letter) {
        if self.formation(letter).is_none() {
            self.formations.push(Formation {
                letter,
                squares: self.formations.first().map(|first| first.squares.clone()).unwrap_or_default(),
            });
            self.formations.sort_by_key(|formation| formation.letter);
            self.place_everyone();
        }
    }

    pub fn delete_formation(&mut self, letter: Letter) -> Result<()> {
        self.formations.retain(|formation| formation.letter != letter);
        if self.formations.is_empty() { Err(Error::new("A squad needs at least one formation.")) } else { Ok(()) }
    }

    /// Gives every unit a square of its own in every formation.
    pub fn place_everyone(&mut self) {
        for formation in &mut self.formations {
            let mut taken = HashSet::new();
            formation
                .squares
                .retain(|(name, square)| self.units.iter().any(|unit| unit.name == *name) && taken.insert(*square));
            for unit in &self.units {
                formation.place_near(&unit.name, 2);
            }
        }
    }
}

impl Formation {
    /// On the free square nearest the middle of `row`, unless the unit has one.
    fn place_near(&mut self, unit: &str, row: i32) {
        if self.square_of(unit).is_some() {
            return;
        }
        let free = Square::all()
            .filter(|&square| self.unit_on(square).is_none())
            .min_by_key(|square| ((square.row() - row).abs(), (square.lane() - 2).abs()));
        if let Some(square) = free {
            self.squares.push((unit.to_owned(), square));
        }
    }
}
