//! Notices when the files of patches change. A thread does the looking, so that an idle window does not repaint.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use crate::damage::Patch;
use crate::gui::kit::job::Job;
use crate::library::read_patch;
use crate::rulebook::Rulebook;

const PAUSE: Duration = Duration::from_millis(250);

/// What each file last held; `None` while it cannot be read.
type Contents = BTreeMap<PathBuf, Option<Arc<str>>>;

#[derive(Default)]
pub struct FileWatch {
    seen: Contents,
    job: Option<Job<Contents>>,
}

fn read(path: &Path) -> (PathBuf, Option<Arc<str>>) {
    (path.to_owned(), path.is_file().then(|| read_patch(path).ok()).flatten().map(|patch| patch.source))
}

impl FileWatch {
    /// Those of `patches` whose files have changed since it last looked, as the files are now.
    pub fn changed<'a>(&mut self, ctx: &Context, patches: impl Iterator<Item = &'a Patch> + Clone) -> Vec<Patch> {
        let known = |patch: &Patch| {
            let path = patch.path.clone()?;
            let content = self.seen.get(&path).cloned().unwrap_or_else(|| Some(Arc::clone(&patch.source)));
            Some((path, content))
        };
        let watched: Contents = patches.clone().filter_map(known).collect();
        if watched != self.seen {
            (self.seen, self.job) = (watched, None);
        }
        let mut fresh = Vec::new();
        if let Some(Ok(now)) = self.job.as_mut().and_then(Job::finished) {
            let renewed = |patch: &Patch| {
                let path = patch.path.as_ref()?;
                let source = now.get(path).filter(|content| self.seen.get(path) != Some(content))?.clone()?;
                Some(Patch { source, ..patch.clone() })
            };
            fresh = patches.filter_map(renewed).collect();
            fresh.sort_by(|one: &Patch, other| one.name.cmp(&other.name));
            fresh.dedup_by(|one, other| one.path == other.path);
            (self.seen, self.job) = (now, None);
        }
        if self.job.is_none() && !self.seen.is_empty() {
            let seen = self.seen.clone();
            self.job = Some(Job::start(ctx, move |progress, _| {
                loop {
                    std::thread::sleep(PAUSE);
                    progress.advance(0)?;
                    let now: Contents = seen.keys().map(|path| read(path)).collect();
                    if now != seen {
                        return Ok(now);
                    }
                }
            }));
        }
        fresh
    }

    /// What the patch's file holds, as last seen. `None` if it cannot be read.
    pub fn content_of<'a>(&'a self, patch: &'a Patch) -> Option<&'a Arc<str>> {
        patch.path.as_ref().and_then(|path| self.seen.get(path)).map_or(Some(&patch.source), Option::as_ref)
    }
}

/// Gives the rulebook's patches the sources of the `fresh` ones from the same files. Tells whether any changed.
pub fn apply(fresh: &[Patch], rulebook: &mut Rulebook) -> bool {
    let mut changed = false;
    for patch in &mut rulebook.patches {
        if let Some(fresh) = fresh.iter().find(|fresh| fresh.path == patch.path && fresh.source != patch.source) {
            (patch.source, changed) = (Arc::clone(&fresh.source), true);
        }
    }
    changed
}
