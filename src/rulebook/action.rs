//! What a unit can be ordered to do.

use crate::words::{counted, keywords};

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: String,
    pub does: Does,
    pub range: Option<i32>,
    pub damage: Option<[i32; 2]>,
    pub amount: Option<i32>,
    pub mana: i32,
    pub stun: bool,
}

keywords! {
    pub enum Does {
        Rush = "rush",
        Spin = "spin",
        Shoot = "shoot",
        Blast = "blast",
        Shove = "shove",
        Step = "step",
        Heal = "heal",
        Brace = "brace",
    }
}

keywords! {
    /// A direction as the actor sees it.
    #[derive(Default)]
    pub enum Toward { Left = "left", #[default] Ahead = "ahead", Right = "right", Back = "back" }
}

impl Toward {
    /// Lanes to the right and squares forward.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        match self {
            Self::Left => (-1, 0),
            Self::Ahead => (0, 1),
            Self::Right => (1, 0),
            Self::Back => (0, -1),
        }
    }
}

impl Does {
    pub fn ways(self) -> &'static [Toward] {
        match self {
            Self::Rush | Self::Heal | Self::Brace => &[Toward::Ahead],
            Self::Spin | Self::Shoot | Self::Blast => &[Toward::Left, Toward::Ahead, Toward::Right],
            Self::Shove | Self::Step => &[Toward::Left, Toward::Ahead, Toward::Right, Toward::Back],
        }
    }

    /// The longest range allowed, for the actions that need one.
    pub fn longest_range(self) -> Option<i32> {
        match self {
            Self::Rush => Some(9),
            Self::Spin => Some(5),
            _ => None,
        }
    }

    pub fn strikes(self) -> bool {
        matches!(self, Self::Rush | Self::Spin | Self::Shoot | Self::Blast)
    }

    pub fn shoots(self) -> bool {
        matches!(self, Self::Shoot | Self::Blast)
    }
}

impl Action {
    /// Its rule in a sentence or two, with its own numbers.
    pub fn rule(&self) -> String {
        let squares = counted(self.range.unwrap_or(0), "square");
        let [low, high] = self.damage.unwrap_or_default();
        let rule = match self.does {
            Does::Rush => {
                let stun = if self.stun { " A survivor is stunned for the round." } else { "" };
                format!(
                    "Runs up to {squares}, strikes the first enemy for {low}–{high} and leaves the board. Spare damage carries on to the next.{stun} A friend ahead blocks it."
                )
            }
            Does::Spin => format!(
                "Runs exactly {squares}, swings the enemies beside it one place round and leaves the board. An enemy in the way is struck for {low}–{high} instead."
            ),
            Does::Shoot => format!(
                "Strikes the first enemy in its lane, or the lane to either side, for {low}–{high}. Shoots over friends."
            ),
            Does::Blast => format!(
                "Strikes the first enemy in its lane, or the lane to either side, and the enemies next to it, for {low}–{high} each."
            ),
            Does::Shove => {
                "Pushes the first enemy in its lane one square, trading places with whoever is there.".to_owned()
            }
            Does::Step => "Moves one square on its own grid, trading places with whoever is there.".to_owned(),
            Does::Heal => format!("Restores up to {} health to the friend who lacks most.", self.amount.unwrap_or(0)),
            Does::Brace => "Halves the damage that it takes for the rest of the round.".to_owned(),
        };
        if self.mana > 0 { format!("{rule} Costs {} mana.", self.mana) } else { rule }
    }
}
