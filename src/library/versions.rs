//! What a file held at each save.
//!
//! Every file has a folder under `versions`. In it `7.json` is the seventh version with everything in place, `7.txt`
//! is the name that the player gave it, and `file.txt` says whose versions these are.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::{self, cannot_be, file_stem_for, resolved};
use super::home::Home;
use super::listing::json_files;
use crate::formats::{Document, Links};
use crate::problem::{Error, Result};

const OWNER_FILE: &str = "file.txt";

#[derive(Clone, Debug, PartialEq)]
pub struct SavedVersion {
    /// Counted from 1.
    pub number: u32,
    /// Empty unless the player has named it.
    pub name: String,
    pub saved: Option<SystemTime>,
    path: PathBuf,
}

impl SavedVersion {
    pub fn load(&self) -> Result<Document> {
        Document::load(&self.path)
    }

    pub fn title(&self) -> String {
        if self.name.is_empty() { format!("Version {}", self.number) } else { self.name.clone() }
    }

    pub fn rename(&mut self, name: &str) -> Result<()> {
        files::write_atomically(&self.path.with_extension("txt"), name.trim().as_bytes())?;
        name.trim().clone_into(&mut self.name);
        Ok(())
    }
}

/// The versions of one file.
pub struct Versions {
    file: PathBuf,
    /// The file's path, which is relative to the library if it lies there.
    key: String,
    home: Home,
    pub(super) folder: PathBuf,
}

impl Home {
    pub fn versions(&self, file: &Path) -> Versions {
        let file = resolved(file);
        let library = self.library().canonicalize().unwrap_or_else(|_| self.library());
        let key = file.strip_prefix(library).unwrap_or(&file).to_string_lossy().replace('\\', "/");
        let stem = file_stem_for(&file.file_stem().unwrap_or_default().to_string_lossy());
        let folder = self.path("versions").join(format!("{stem}_{:08x}", crc32fast::hash(key.as_bytes())));
        Versions { file, key, home: self.clone(), folder }
    }

    /// Saves a document and keeps what its file held. A fault with the versions alone stops no save, and is given back.
    pub fn save(&self, document: &Document, path: &Path) -> Result<Option<Error>> {
        files::make_folder(files::folder_of(path))?;
        let versions = self.versions(path);
        let earlier = versions.catch_up();
        document.save(path)?;
        let fault = earlier.and_then(|()| versions.catch_up()).err();
        Ok(fault.map(|fault| fault.within("it is saved, but its versions are not kept")))
    }
}

impl Versions {
    /// The newest first, which is what the file holds now.
    pub fn list(&self) -> Result<Vec<SavedVersion>> {
        self.catch_up()?;
        Ok(self.kept())
    }

    /// As [`Self::list`], without a look at whether something else has changed the file.
    pub fn kept(&self) -> Vec<SavedVersion> {
        let version = |(number, path): (u32, PathBuf)| SavedVersion {
            number,
            name: files::read_text(&path.with_extension("txt")).unwrap_or_default().trim().to_owned(),
            saved: modified(&path),
            path,
        };
        numbered_files(&self.folder).into_iter().rev().map(version).collect()
    }

    /// Keeps what the file holds now, unless that is the newest version already.
    pub(super) fn catch_up(&self) -> Result<()> {
        if !self.file.is_file() {
            return Ok(());
        }
        let content = match Document::load(&self.file).and_then(|document| document.file_text(Links::Sealed)) {
            Ok(text) => text,
            // What cannot be opened may still be mended by hand.
            Err(_) => files::read_text(&self.file)?,
        };
        if !self.folder.exists()
            && let Some(left_behind) = self.left_behind(&content)
        {
            self.take_over(&left_behind)?;
        }
        if newest_is(&self.folder, &content) {
            return Ok(());
        }
        let number = numbered_files(&self.folder).last().map_or(1, |(newest, _)| newest.saturating_add(1));
        if number == 1 {
            files::make_folder(&self.folder)?;
            self.sign()?;
        }
        let path = self.folder.join(format!("{number}.json"));
        files::write_atomically(&path, content.as_bytes())?;
        let dated = File::options().write(true).open(&path);
        let dated = dated.and_then(|file| file.set_modified(modified(&self.file).unwrap_or_else(SystemTime::now)));
        dated.map_err(|fault| cannot_be("dated", &path, &fault))
    }

    /// The versions of a file that is gone and last held `content`: the player has moved it here.
    fn left_behind(&self, content: &str) -> Option<PathBuf> {
        let has_lost_its_file = |folder: &Path| {
            files::read_text(&folder.join(OWNER_FILE)).is_ok_and(|key| !self.home.library().join(key).exists())
        };
        let mut folders = fs::read_dir(self.home.path("versions")).ok()?.flatten().map(|item| item.path());
        folders.find(|folder| has_lost_its_file(folder) && newest_is(folder, content))
    }

    /// Makes the versions in `folder` this file's, after any that it has.
    pub(super) fn take_over(&self, folder: &Path) -> Result<()> {
        if folder == self.folder || !folder.exists() {
            return Ok(());
        }
        files::make_folder(&self.folder)?;
        self.sign()?;
        let newest = numbered_files(&self.folder).last().map_or(0, |&(number, _)| number);
        for (number, old) in numbered_files(folder) {
            let new = self.folder.join(format!("{}.json", newest.saturating_add(number)));
            let name = old.with_extension("txt");
            if name.exists() {
                files::move_file(&name, &new.with_extension("txt"))?;
            }
            files::move_file(&old, &new)?;
        }
        fs::remove_dir_all(folder).map_err(|fault| cannot_be("removed", folder, &fault))
    }

    fn sign(&self) -> Result<()> {
        files::write_atomically(&self.folder.join(OWNER_FILE), self.key.as_bytes())
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

fn newest_is(folder: &Path, content: &str) -> bool {
    let Some((_, newest)) = numbered_files(folder).pop() else { return false };
    files::read_text(&newest).is_ok_and(|kept| kept == content)
}

/// The oldest first.
fn numbered_files(folder: &Path) -> Vec<(u32, PathBuf)> {
    let numbered = |path: PathBuf| Some((path.file_stem()?.to_str()?.parse().ok()?, path));
    let mut found: Vec<(u32, PathBuf)> = json_files(folder, 0).into_iter().filter_map(numbered).collect();
    found.sort();
    found
}
