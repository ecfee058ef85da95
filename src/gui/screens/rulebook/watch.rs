//! Notices when the files of patches change. A thread does the looking, so that an idle window does not repaint.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use crate::damage::Patch;
use crate::jobs::{Job, Worker};
use crate::library::read_patch;
use crate::problem::Result;
use crate::rulebook::Rulebook;

const PAUSE: Duration = Duration::from_millis(250);

/// What each file last held; `None` while it cannot be read.
type Contents = BTreeMap<PathBuf, Option<Arc<str>>>;

#[derive(Default)]
pub struct FileWatch {
    seen: Contents,
    /// Ends when the files no longer hold what was seen.
    job: Job<Contents, Contents>,
}

fn read(path: &Path) -> Option<Arc<str>> {
    // Reading a device or a pipe might never end.
    if !path.is_file() {
        return None;
    }
    Some(read_patch(path).ok()?.source)
}

fn wait_for_a_change(seen: &Contents, worker: &Worker<Contents>) -> Result<Contents> {
    loop {
        std::thread::sleep(PAUSE);
        worker.progress.check()?;
        let now: Contents = seen.keys().map(|path| (path.clone(), read(path))).collect();
        if now != *seen {
            return Ok(now);
        }
    }
}

impl FileWatch {
    /// Those of `patches` whose files have changed since it last looked, as the files are now.
    pub fn changed<'a>(&mut self, ctx: &Context, patches: impl Iterator<Item = &'a Patch> + Clone) -> Vec<Patch> {
        let with_path = patches.filter_map(|patch| Some((patch.path.as_ref()?, patch)));
        let watched = with_path.clone().map(|(path, patch)| (path.clone(), self.content_of(patch).cloned()));
        self.seen = watched.collect();
        if self.seen.is_empty() {
            self.job.reset();
            return Vec::new();
        }
        self.job.follow(ctx, &self.seen, wait_for_a_change);
        let Some(Ok(now)) = self.job.take_finished() else { return Vec::new() };

        let mut fresh: BTreeMap<&PathBuf, Patch> = BTreeMap::new();
        for (path, patch) in with_path {
            if let Some(Some(source)) = now.get(path)
                && now.get(path) != self.seen.get(path)
            {
                fresh.insert(path, Patch { source: Arc::clone(source), ..patch.clone() });
            }
        }
        self.seen = now;
        self.job.follow(ctx, &self.seen, wait_for_a_change);
        fresh.into_values().collect()
    }

    /// What the patch's file holds, as last seen. `None` if it cannot be read.
    pub fn content_of<'a>(&'a self, patch: &'a Patch) -> Option<&'a Arc<str>> {
        match patch.path.as_ref().and_then(|path| self.seen.get(path)) {
            Some(content) => content.as_ref(),
            None => Some(&patch.source),
        }
    }
}

/// Gives the rulebook's patches the sources of the `fresh` ones from the same files. Tells whether any changed.
pub fn apply(fresh: &[Patch], rulebook: &mut Rulebook) -> bool {
    let mut changed = false;
    for patch in &mut rulebook.patches {
        if let Some(fresh) = fresh.iter().find(|fresh| fresh.path == patch.path && fresh.source != patch.source) {
            patch.source = Arc::clone(&fresh.source);
            changed = true;
        }
    }
    changed
}
