//! The `rulebook` key of other formats: a path, `{"builtin": NAME}`, or the rulebook itself.

use std::sync::Arc;

use serde_json::{Value, json};

use super::document::to_value;
use super::header::version_of;
use super::layout::Object;
use super::rulebook::describe_patches;
use super::tree::Node;
use super::{ARENA_VERSION, Links, builtin};
use crate::problem::Result;
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::words::{counted, same_word};

pub(super) fn read_linked(node: &Node, links: Links) -> Result<LinkedRulebook> {
    let has_key = |key: &str| node.entries().is_ok_and(|all| all.iter().any(|entry| same_word(&entry.key, key)));
    let is_in_place = has_key("format") || has_key("kinds");
    if node.is_object() && !is_in_place {
        return read_built_in(node);
    }
    match links.follow::<Rulebook>(node) {
        Ok((rulebook, path)) => Ok(LinkedRulebook { path, rulebook: Arc::new(rulebook) }),
        Err(error) => match node.as_text().and_then(builtin::rulebook).and_then(|found| builtin::name_of(found)) {
            Some(name) => Err(node.error(format!(
                "text names a file here, but for the built-in rulebook write {{\"builtin\": \"{name}\"}} ({error})"
            ))),
            None => Err(error),
        },
    }
}

fn read_built_in(node: &Node) -> Result<LinkedRulebook> {
    let name = node.fields(&["builtin"])?.needed("builtin")?;
    let typed = name.text()?;
    match builtin::rulebook(&typed) {
        Some(rulebook) => Ok(Arc::clone(rulebook).into()),
        None => Err(name.error(builtin::no_such_rulebook(&typed))),
    }
}

impl Object {
    /// Ends a document's body with its rulebook.
    pub(super) fn with_rulebook(self, linked: &LinkedRulebook, links: Links) -> Self {
        if let Some(link) = links.link_to(&*linked.rulebook, linked.path.as_deref()) {
            return self.with("rulebook", link);
        }
        // The first release knows no names, so a file that it could otherwise open spells classic out.
        let suits_first_release = *linked.rulebook == **builtin::classic() && version_of(&self) < ARENA_VERSION;
        let rulebook: Value = match builtin::name_of(&linked.rulebook) {
            Some(name) if !suits_first_release => json!({"builtin": name}),
            _ => to_value(&*linked.rulebook, links),
        };
        self.with("rulebook", rulebook)
    }

    pub(super) fn maybe_rulebook(self, linked: Option<&LinkedRulebook>, links: Links) -> Self {
        match linked {
            Some(linked) => self.with_rulebook(linked, links),
            None => self,
        }
    }
}

/// Summary lines for a document that plays under `rulebook`; none for the one that goes without saying.
pub(super) fn describe_custom(rulebook: &Rulebook) -> Vec<String> {
    if builtin::goes_without_saying(rulebook) {
        return Vec::new();
    }
    let mut lines = vec![match builtin::name_of(rulebook) {
        Some(name) => format!("Plays under the built-in rulebook {name}"),
        None => format!("Brings its own rulebook, with {}", counted(rulebook.kinds.len(), "kind")),
    }];
    lines.extend(describe_patches(rulebook));
    lines
}
