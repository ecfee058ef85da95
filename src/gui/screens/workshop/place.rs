//! Where the player was in the Workshop, for the next start. The documents come back by themselves.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Workshop;
use crate::battle::{Battle, Flank, MAX_ROUNDS, Rolls, Side};
use crate::debugger::{Bookmark, What};
use crate::editor::{Draft, EditorPage};
use crate::words::Keyword;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct WorkshopPlace {
    /// `None` for a battle file, which has its own.
    terms: Option<KeptTerms>,
    shows_red: bool,
    shows_squad: bool,
    routine: Option<String>,
    playhead: Playhead,
}

/// What two programs do not say about the battle between them.
#[derive(Serialize, Deserialize)]
struct KeptTerms {
    /// The player's program was Red.
    is_swapped: bool,
    commands: [Option<String>; 2],
    seed: u64,
    rounds: u32,
    from: String,
    rolls: String,
    drifts: Vec<i8>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Playhead {
    #[default]
    Start,
    Round(u16),
    Beat(u16, u16),
    End,
}

impl KeptTerms {
    /// The programs and the rulebook may have changed since, so each term must still fit.
    fn apply(self, battle: &mut Battle) {
        for (army, command) in battle.armies.iter_mut().zip(self.commands) {
            if command.as_deref().is_none_or(|name| army.program.commands().any(|own| own.name == name)) {
                army.command = command;
            }
        }
        battle.seed = self.seed;
        battle.rounds = self.rounds.clamp(1, MAX_ROUNDS);
        battle.from = Flank::from_word(&self.from).unwrap_or(battle.from);
        battle.rolls = Rolls::from_word(&self.rolls).unwrap_or(battle.rolls);
        if self.drifts.iter().all(|drift| drift.unsigned_abs() <= battle.rules().drift) {
            battle.drifts = self.drifts;
        }
    }
}

impl Workshop {
    pub(super) fn current_place(&self) -> Value {
        let editor = &self.editor_view.editor;
        let playback = &self.editor_view.playback;
        let battle = self.battle();
        let terms = editor.backing().are_programs().then(|| KeptTerms {
            is_swapped: editor.own_side == Some(Side::Red),
            commands: battle.armies.each_ref().map(|army| army.command.clone()),
            seed: battle.seed,
            rounds: battle.rounds,
            from: battle.from.to_string(),
            rolls: battle.rolls.to_string(),
            drifts: battle.drifts.clone(),
        });
        let playhead = match playback.recording().map(|recording| recording.moments[playback.moment()]) {
            Some(moment) if playback.moment() > 0 => match moment.what {
                What::RoundStart => Playhead::Round(moment.round),
                What::Tile(..) | What::Beat(_) => Playhead::Beat(moment.round, moment.beat),
                What::End(_) => Playhead::End,
            },
            _ => Playhead::Start,
        };
        let program = editor.program();
        let place = WorkshopPlace {
            terms,
            shows_red: editor.side() == Side::Red,
            shows_squad: editor.focus.view == EditorPage::Squad,
            routine: editor.routine_id().and_then(|id| program.routine(id)).map(|routine| routine.name.clone()),
            playhead,
        };
        serde_json::to_value(place).unwrap_or_default()
    }

    pub(super) fn go_back_to(&mut self, place: &Value) {
        let Ok(place) = WorkshopPlace::deserialize(place) else { return };
        let view = &mut self.editor_view;
        if let Some(terms) = place.terms
            && view.editor.backing().are_programs()
        {
            let own_side = if terms.is_swapped { Side::Red } else { Side::Blue };
            if terms.is_swapped {
                view.editor.swap_sides();
            }
            let mut draft = Draft { battle: view.battle().clone(), backing: view.editor.backing() };
            terms.apply(&mut draft.battle);
            view.start_over(draft);
            view.editor.own_side = Some(own_side);
        }
        view.editor.show_side(if place.shows_red { Side::Red } else { Side::Blue });
        match place.playhead {
            Playhead::Start => {}
            Playhead::Round(round) => view.playback.jump_to(Bookmark::RoundStart(round)),
            Playhead::Beat(round, beat) => view.playback.jump_to(Bookmark::Beat { round, beat }),
            Playhead::End => view.playback.jump_to(Bookmark::End),
        }
        // The view follows the playhead first, so that it does not leave the routine afterwards.
        view.follow();
        let program = view.editor.program();
        if let Some(routine) = place.routine.and_then(|name| program.routine_named(&name)) {
            view.editor.show_routine(routine.id);
        }
        if place.shows_squad {
            view.editor.show_squad(None);
        }
    }
}
