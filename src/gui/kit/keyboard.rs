//! Which command a key stands for, on any layout and any system, and how a shortcut is written.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::command::Command;

const DIGITS: std::ops::RangeInclusive<Key> = Key::Num0..=Key::Num9;
const SIGNS: [Key; 8] =
    [Key::Period, Key::Comma, Key::Slash, Key::Plus, Key::Minus, Key::Equals, Key::OpenBracket, Key::CloseBracket];

/// Cmd+H and Cmd+M, which put a window away on macOS.
pub fn hides_a_mac_window(key: Key, modifiers: Modifiers) -> bool {
    matches!(key, Key::H | Key::M) && modifiers.matches_exact(Modifiers::COMMAND)
}

/// A Mac has no Insert key, and F11 shows its desktop.
fn works_on_a_mac(shortcut: &KeyboardShortcut) -> bool {
    !matches!(shortcut.logical_key, Key::Insert | Key::F11)
        && !hides_a_mac_window(shortcut.logical_key, shortcut.modifiers)
}

impl Command {
    /// `key` is what the layout makes of the key, and `place` what it would be on a US keyboard.
    pub fn for_key(key: Key, place: Option<Key>, modifiers: Modifiers) -> Option<Self> {
        // A French keyboard has signs where the digits are.
        if let Some(digit) = place.filter(|place| DIGITS.contains(place))
            && let Some(command) = Self::bound_to(digit, modifiers)
        {
            return Some(command);
        }
        if let Some(command) = Self::bound_to(key, modifiers) {
            return Some(command);
        }
        // Shift may be what it takes to type the sign or the digit at all, as with a German slash.
        let is_sign = SIGNS.contains(&key) && place != Some(key);
        if is_sign || DIGITS.contains(&key) {
            Self::bound_to(key, Modifiers { shift: false, ..modifiers })
        } else {
            None
        }
    }

    fn bound_to(key: Key, modifiers: Modifiers) -> Option<Self> {
        let matches =
            |shortcut: &KeyboardShortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers);
        Self::ALL.iter().copied().find(|command| command.shortcuts().iter().any(matches))
    }

    /// Empty if it has none.
    pub fn shortcut_text(self, ctx: &Context) -> String {
        let is_mac = ctx.os().is_mac();
        let Some(shortcut) = self.shortcuts().iter().find(|shortcut| !is_mac || works_on_a_mac(shortcut)) else {
            return String::new();
        };
        let text = shortcut.format(&egui::ModifierNames::NAMES, is_mac);
        let key = shortcut.logical_key;
        match key {
            Key::Slash | Key::Equals | Key::Minus | Key::OpenBracket | Key::CloseBracket => {
                text.replace(key.name(), key.symbol_or_name())
            }
            _ => text,
        }
    }

    /// For a tooltip: `Save (Ctrl+S)`.
    pub fn hint(self, ctx: &Context) -> String {
        if self.shortcuts().is_empty() {
            self.title().to_owned()
        } else {
            format!("{}  ( {} )", self.title(), self.shortcut_text(ctx))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CTRL: Modifiers = Modifiers::COMMAND;
    const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

    #[test]
    fn no_two_commands_share_a_shortcut_or_a_title() {
        for &command in Command::ALL {
            for shortcut in command.shortcuts() {
                assert_eq!(Command::bound_to(shortcut.logical_key, shortcut.modifiers), Some(command));
            }
            assert_eq!(Command::ALL.iter().filter(|other| other.title() == command.title()).count(), 1, "{command:?}");
        }
    }

    #[test]
    fn signs_and_digits_work_on_french_german_and_russian_keyboards() {
        let cases = [
            ("French Ctrl+4", Key::Quote, Key::Num4, CTRL, Some(Command::ShowSkirmish)),
            ("French Ctrl+6", Key::Minus, Key::Num6, CTRL, Some(Command::ShowWorkshop)),
            ("French Ctrl+Shift+6", Key::Num6, Key::Num6, CTRL_SHIFT, Some(Command::ShowWorkshop)),
            ("French .", Key::Period, Key::Comma, Modifiers::SHIFT, Some(Command::StepForward)),
            ("French Ctrl+/", Key::Slash, Key::Period, CTRL_SHIFT, Some(Command::Disable)),
            ("French Alt+-", Key::Minus, Key::Num6, Modifiers::ALT, Some(Command::Smaller)),
            ("German Ctrl+/", Key::Slash, Key::Num7, CTRL_SHIFT, Some(Command::Disable)),
            ("German Ctrl+=", Key::Equals, Key::Num0, CTRL_SHIFT, Some(Command::ZoomIn)),
            ("German ]", Key::CloseBracket, Key::Num9, Modifiers::NONE, Some(Command::Faster)),
            ("German Ctrl+Z", Key::Z, Key::Y, CTRL, Some(Command::Undo)),
            ("Russian ,", Key::Comma, Key::Slash, Modifiers::SHIFT, Some(Command::StepBack)),
            ("Russian Б", Key::Comma, Key::Comma, Modifiers::SHIFT, None),
            ("US Ctrl++", Key::Plus, Key::Equals, CTRL_SHIFT, Some(Command::ZoomIn)),
            ("US Shift+Space", Key::Space, Key::Space, Modifiers::SHIFT, None),
        ];
        for (name, key, place, modifiers, expected) in cases {
            assert_eq!(Command::for_key(key, Some(place), modifiers), expected, "{name}");
        }
    }

    #[test]
    fn every_shortcut_has_a_form_that_a_mac_can_type() {
        let ctx = Context::default();
        ctx.set_os(egui::os::OperatingSystem::Mac);
        for command in Command::ALL.iter().filter(|command| !command.shortcuts().is_empty()) {
            assert_ne!(command.shortcut_text(&ctx), "", "{command:?}");
        }
        assert_eq!(Command::Hint.shortcut_text(&ctx), "Shift+Cmd+H");
    }
}
