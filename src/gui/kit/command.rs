//! Everything that a menu, a shortcut or the command palette can do. One table feeds all three.
//!
//! To give a screen a command, add it to the table and answer it in the screen's `can` and `run`.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::words::keywords;

keywords! {
    pub enum Menu { File = "File", Edit = "Edit", Rule = "Rule", Program = "Program", Run = "Run", Odds = "Odds", Rulebook = "Rulebook", Game = "Game", Go = "Go", View = "View", Help = "Help" }
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

macro_rules! commands {
    ($($menu:ident { $([ $($name:ident $title:literal $($modifiers:ident + $key:ident)|*),+ $(,)? ])+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Command { $($($($name),+),+),+ }

        impl Menu {
            /// Its commands, in the groups that rules separate.
            pub fn groups(self) -> &'static [&'static [Command]] {
                match self { $(Self::$menu => &[$(&[$(Command::$name),+]),+]),+ }
            }
        }

        impl Command {
            pub const ALL: &[Self] = &[$($($(Self::$name),+),+),+];

            pub fn title(self) -> &'static str {
                match self { $($($(Self::$name => $title),+),+),+ }
            }

            /// Menus show the first that the system leaves to the app.
            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $($($(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] }),+),+),+ }
            }
        }
    };
}

commands! {
    File {
        [New "New" CTRL+N, Open "Open…" CTRL+O, PickOpponent "Pick an opponent…" CTRL+J]
        [Save "Save" CTRL+S, SaveAs "Save as…" CTRL_SHIFT+S, SaveBattle "Save the battle as…", SaveReplay "Save a replay…"]
        [Share "Share…" CTRL+E, Import "Import a code or file…" CTRL+I, ExportRoutine "Export the routine as PNG…", ExportProgram "Export the whole program as PNG…", ExportBattle "Export the battle as GIF…"]
        [Challenge "Challenge a friend…", CompareVersions "Compare with an earlier version"]
        [Quit "Quit" CTRL+Q]
    }
    Edit {
        [Undo "Undo" CTRL+Z, Redo "Redo" CTRL_SHIFT+Z | CTRL+Y]
        [Cut "Cut" CTRL+X, Copy "Copy" CTRL+C, Paste "Paste" CTRL+V, Duplicate "Duplicate" CTRL+D, Delete "Delete" NONE+Delete | NONE+Backspace, SelectAll "Select all" CTRL+A]
        [
            Insert "Insert…" NONE+Insert | CTRL_SHIFT+I,
            Inspect "Edit the fields" NONE+Enter,
            EditAsText "Edit as text…" SHIFT+Enter,
            ChangeTile "Change the tile to…" CTRL+R,
            Disable "Switch off or on" CTRL+Slash,
            Note "Add a note" CTRL+T,
            MoveEarlier "Move earlier" ALT+ArrowLeft,
            MoveLater "Move later" ALT+ArrowRight,
        ]
    }
    Rule {
        [NewRule "New rule…" CTRL+Enter, WrapInIf "Wrap in an If…" CTRL+W, Unwrap "Unwrap the If" CTRL_SHIFT+W, SwapArms "Swap the arms" ALT+S, GoToElse "Add to the else arm", ElseIf "Else if: chain to the rule above" ALT+E]
        [MoveUp "Move up" ALT+ArrowUp, MoveDown "Move down" ALT+ArrowDown, ForEachAim "Duplicate for left, ahead and right" CTRL_SHIFT+D, ForUnit "Duplicate for another unit…" ALT+D]
        [JoinAnd "Condition: AND…" CTRL_SHIFT+A, JoinOr "Condition: OR…" CTRL_SHIFT+O, Negate "Condition: NOT" CTRL_SHIFT+N, Circuit "Show the circuit" CTRL+L]
    }
    Program {
        [EditSquad "Edit the squad" CTRL+U, SwitchSide "Switch to the other side" CTRL+B, SwapSides "Swap Blue and Red", NewFormation "New formation", MirrorSquad "Mirror the squad and its aims", NewVariable "New variable"]
        [NewRoutine "New routine" CTRL+M | CTRL_SHIFT+M, Rename "Rename" NONE+F2, DuplicateRoutine "Duplicate the routine", DeleteRoutine "Delete the routine", MarkPlayable "Routine is a command"]
        [Extract "Extract into a routine" CTRL+G, Inline "Inline the call" CTRL_SHIFT+G]
        [Find "Find in the program…" CTRL+F, GoToRoutine "Go to a routine…" CTRL+P, GoToDefinition "Go to definition" NONE+F12, GoBack "Go back" CTRL+Backspace, FindUses "Where is this used?" SHIFT+F12, NextProblem "Next problem" NONE+F8]
        [CarryOver "Carry over to the arena…", MakePuzzle "Make a puzzle of this…", AutoResolve "Auto-resolve this battle"]
    }
    Run {
        [Play "Play or pause" NONE+Space, ToStart "To the start" NONE+Home, ToEnd "To the end" NONE+End, Faster "Faster" NONE+CloseBracket, Slower "Slower" NONE+OpenBracket]
        [StepForward "Step forward" NONE+Period, StepBack "Step back" NONE+Comma, NextRound "Next round" NONE+PageDown, PreviousRound "Previous round" NONE+PageUp]
        [NextTile "Next tile, into calls" NONE+F11 | ALT+Period, PreviousTile "Previous tile" SHIFT+F11 | ALT+Comma, StepOver "Step over" NONE+F10, StepOut "Step out" SHIFT+F10, RunToTile "Run to the tile" NONE+F4]
        [Breakpoint "Breakpoint on the tile" NONE+F9, Continue "Run to a breakpoint" NONE+F5, ContinueBack "Run back to a breakpoint" SHIFT+F5]
        [WhyNot "Why did this not play?" NONE+F3, Reroll "Roll a new seed" NONE+F6]
    }
    Odds {
        [WhyDoILose "Why do I lose?" CTRL_SHIFT+Y, Coach "Ask the coach", OddsOfThisBattle "Odds of this battle", CompareTwo "Compare with another program", AgainstTheField "Attack the field from every side", RoundRobin "Round-robin"]
    }
    Rulebook {
        [
            UseRulebook "Rulebook: use it in the Workshop",
            GeneralRules "Rulebook: the general rules",
            NewKind "Rulebook: new kind",
            TryInLab "Rulebook: try the kind in the damage lab",
            NewPatch "Rulebook: new patch",
            PatchReference "Rulebook: the patch reference",
            StartFromClassic "Rulebook: start from classic",
            StartFromArena "Rulebook: start from arena-1",
        ]
    }
    Game {
        [TestSolution "Puzzle: test the solution", Hint "Puzzle: a hint" CTRL+H | CTRL_SHIFT+H, NextScenario "Puzzle: next scenario" CTRL+PageDown, AllPuzzles "Puzzle: back to the list" CTRL_SHIFT+L]
        [NextMatch "Arena: the next opponent", DailyField "Arena: the daily field", MakeLeague "Arena: make a league…"]
        [NextSquad "Skirmish: next squad" NONE+N, TurnLeft "Skirmish: turn left" NONE+Q, TurnRight "Skirmish: turn right" NONE+E, EditProgram "Skirmish: edit the program", EndTurn "Skirmish: end the turn" NONE+T]
        [Retreat "Order a retreat" CTRL_SHIFT+R]
    }
    Go {
        [ShowHome "Home" CTRL+Num1]
        [ShowPuzzles "Puzzles" CTRL+Num2, ShowArena "Arena" CTRL+Num3, ShowSkirmish "Skirmish" CTRL+Num4, ShowAutoresolve "Auto-resolve" CTRL+Num5]
        [ShowWorkshop "Workshop" CTRL+Num6, ShowOdds "Odds" CTRL+Num7, ShowLibrary "Library" CTRL+Num8]
        [ShowRulebook "Rulebook" CTRL+Num9]
    }
    View {
        [WritingLayout "Layout for writing" ALT+Num1, WatchingLayout "Layout for watching" ALT+Num2, ProgramLayout "Layout with the program alone" ALT+Num3, QueueView "Queue instead of list" ALT+Q]
        [ZoomIn "Zoom in" CTRL+Equals | CTRL+Plus, ZoomOut "Zoom out" CTRL+Minus, Fit "Usual zoom" CTRL+Num0, Fold "Fold or unfold" CTRL+Period]
        [Statistics "Statistics on the tiles" NONE+F7, ShowLog "Battle log" CTRL_SHIFT+F]
        [LightTheme "Light theme, not dark", LessMotion "Less motion", Larger "Larger interface" ALT+Equals | ALT+Plus, Smaller "Smaller interface" ALT+Minus]
        [Mute "Mute the sound", Louder "Louder sound", Quieter "Quieter sound"]
    }
    Help {
        [Handbook "Handbook" NONE+F1, Palette "Search the menus…" CTRL+K | CTRL_SHIFT+P, Shortcuts "Shortcuts" SHIFT+F1, About "About compgrid"]
    }
}

impl Command {
    /// Whether it works from any screen, by going to its own. The rest act on what is shown.
    pub fn goes_to_its_screen(self) -> bool {
        let is_about_odds = Menu::Odds.groups().iter().any(|group| group.contains(&self));
        is_about_odds
            || matches!(
                self,
                Self::Challenge | Self::CompareVersions | Self::NextMatch | Self::DailyField | Self::MakeLeague
            )
    }

    /// The rest would get in the way of typing.
    pub fn works_in_text_fields(self) -> bool {
        matches!(
            self,
            Self::New
                | Self::Open
                | Self::Save
                | Self::SaveAs
                | Self::Share
                | Self::Quit
                | Self::Palette
                | Self::Handbook
                | Self::Shortcuts
        )
    }
}
