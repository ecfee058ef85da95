//! The editions of the skirmish's rules. A game keeps the one that it was started under, so none ever changes.

use crate::program::Program;
use crate::words::keywords;

keywords! {
    pub enum Edition {
        /// An attack is one round, and anybody may auto-resolve anything.
        First = "first",
        /// An attack is several rounds, fronts pin, and auto-resolve only finishes what is decided.
        Second = "second",
    }
}

impl Edition {
    pub const FOR_NEW_GAMES: Self = Self::Second;

    /// How long an attack lasts, unless a captain falls.
    pub fn rounds(self) -> u32 {
        match self {
            Self::First => 1,
            Self::Second => 3,
        }
    }

    /// Whether a squad pins the enemy in front of it, and turns to face whoever attacks it.
    pub fn has_pins(self) -> bool {
        self == Self::Second
    }

    /// Whether auto-resolve is kept for a human who has a computer's squad beaten.
    pub fn limits_auto_resolve(self) -> bool {
        self == Self::Second
    }

    /// Whether the computer weighs the default attack for this program. With few tries, it would often pick it by chance.
    pub(super) fn computer_tries_default_attack(self, program: &Program) -> bool {
        self == Self::First || program.commands().next().is_none()
    }

    /// The command that a squad answers attacks with, until its owner picks another. `None` is the default attack.
    pub(super) fn first_defence(self, program: &Program) -> Option<String> {
        if self == Self::First {
            return None;
        }
        let made_for_it = program.commands().find(|command| command.name.to_lowercase().starts_with("defen"));
        let command = made_for_it.or(program.commands().next())?;
        Some(command.name.clone())
    }
}
