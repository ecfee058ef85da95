//! What the player can do to the library: import, rename, duplicate and delete. Each leaves it refreshed.

use std::fs;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::files::{self, cannot_be, folder_of, free_path, free_path_with_stem, resolved};
use super::typed::safe_stem;
use super::{Disk, Library};
use crate::formats::{Document, Links};
use crate::problem::{Error, Result};
use crate::words::free_name;

/// Where an imported document is.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedFile {
    pub path: PathBuf,
    /// `false` if the library had it already.
    pub is_new: bool,
}

/// A file in the trash, and all that it takes to put it back.
#[derive(Clone, Debug)]
pub struct DeletedFile {
    pub path: PathBuf,
    /// A folder of its own, which holds the file and its versions.
    trash: PathBuf,
    field_choice: Option<bool>,
}

impl Library {
    /// Keeps a document that came from somebody else, unless the library has the very same.
    pub fn import(&mut self, document: &Document) -> Result<ImportedFile> {
        self.refresh();
        if let Some(path) = self.path_of_equal(document) {
            return Ok(ImportedFile { path, is_new: false });
        }
        files::make_folder(&self.home.imported())?;
        let path = free_path(&self.home.imported(), &document.title(), "json");
        document.save_sealed(&path)?;
        self.refresh();
        Ok(ImportedFile { path, is_new: true })
    }

    /// Compares what is written, since where a linked part was read from does not count.
    fn path_of_equal(&self, document: &Document) -> Option<PathBuf> {
        let title = document.title();
        let written = document.to_value(Links::Sealed);
        let is_equal = |own: &Document| own.title() == title && own.to_value(Links::Sealed) == written;
        let mut equals = self.entries().iter().filter(|entry| entry.content.as_ref().is_ok_and(is_equal));
        equals.find_map(|entry| entry.path.clone())
    }

    /// Makes a copy of the player's own, under a name that nothing has yet.
    pub fn duplicate(&mut self, entry: &Entry) -> Result<PathBuf> {
        self.refresh();
        let document = entry.load()?;
        let titles: Vec<String> = self.entries().iter().map(|entry| entry.title()).collect();
        let name = free_name(&entry.title(), |name| titles.iter().any(|title| title == name));
        files::make_folder(&self.home.library())?;
        let path = free_path_with_stem(&self.home.library(), &safe_stem(&name), "json");
        document.renamed(&name).save(&path)?;
        self.refresh();
        Ok(path)
    }

    /// Names the document and its file alike. Its versions, its progress and the library's links to it follow.
    pub fn rename(&mut self, path: &Path, name: &str) -> Result<PathBuf> {
        self.refresh();
        let renamed = self.rename_file(path, name.trim());
        self.refresh();
        renamed
    }

    fn rename_file(&self, old: &Path, name: &str) -> Result<PathBuf> {
        if name.is_empty() {
            return Err(Error::new("Give it a name."));
        }
        let document = Document::load(old)?;
        let renamed = document.clone().renamed(name);
        if renamed != document {
            // A fault with the versions alone is no reason to leave the name half changed.
            self.home.save(&renamed, old)?;
        }
        if let (Document::Puzzle(before), Document::Puzzle(after)) = (&document, &renamed) {
            let [before, after] = [before, after].map(|puzzle| self.home.progress_path(puzzle));
            if before.exists() && !after.exists() {
                fs::copy(&before, &after).map_err(|fault| cannot_be("copied", &before, &fault))?;
            }
        }
        let stem = safe_stem(name);
        if old.file_stem().is_some_and(|own| *own == *stem) {
            return Ok(old.to_owned());
        }
        let new = free_path_with_stem(folder_of(old), &stem, "json");
        let versions = self.home.versions(old);
        files::move_file(old, &new)?;
        self.home.versions(&new).take_over(&versions.folder)?;
        let field_choice = self.home.choose_for_field(old, None)?;
        self.home.choose_for_field(&new, field_choice)?;
        for linking in self.files_that_name(old) {
            Document::load_from(&Disk::after_moving(old, &new), &linking)?.save(&linking)?;
        }
        Ok(new)
    }

    /// Moves a file and its versions to the trash. The library's files that name it get a copy of their own.
    pub fn delete(&mut self, path: &Path) -> Result<DeletedFile> {
        self.refresh();
        let deleted = self.move_to_trash(path);
        self.refresh();
        deleted
    }

    fn move_to_trash(&self, path: &Path) -> Result<DeletedFile> {
        let mut linking = Vec::new();
        for file in self.files_that_name(path) {
            linking.push((Document::load(&file)?, file));
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let trash = free_path(&self.home.path("trash"), &stem, "deleted");
        files::make_folder(&trash)?;
        let deleted = DeletedFile { path: path.to_owned(), trash, field_choice: self.home.field_choices().of(path) };
        let versions = self.home.versions(path).folder;
        files::move_file(path, &deleted.file())?;
        let tidy_up = || {
            for (document, file) in &linking {
                document.save(file)?;
            }
            self.home.choose_for_field(path, None)?;
            if versions.exists() { files::move_file(&versions, &deleted.versions()) } else { Ok(()) }
        };
        if let Err(error) = tidy_up() {
            self.move_out_of_trash(&deleted)?;
            return Err(error);
        }
        Ok(deleted)
    }

    /// Undoes [`Self::delete`], and gives the file's path: another one, if the old has been taken since.
    pub fn restore(&mut self, deleted: &DeletedFile) -> Result<PathBuf> {
        let restored = self.move_out_of_trash(deleted);
        self.refresh();
        restored
    }

    fn move_out_of_trash(&self, deleted: &DeletedFile) -> Result<PathBuf> {
        let folder = folder_of(&deleted.path);
        let stem = deleted.path.file_stem().unwrap_or_default().to_string_lossy();
        let extension = deleted.path.extension().unwrap_or_default().to_string_lossy();
        files::make_folder(folder)?;
        let path = free_path_with_stem(folder, &stem, &extension);
        files::move_file(&deleted.file(), &path)?;
        self.home.versions(&path).take_over(&deleted.versions())?;
        self.home.choose_for_field(&path, deleted.field_choice)?;
        // An empty folder in the trash does no harm.
        let _ = fs::remove_dir(&deleted.trash);
        Ok(path)
    }

    /// Saves an earlier version over its file, under the name that the file has now.
    pub fn restore_version(&mut self, path: &Path, version: Document) -> Result<()> {
        // This save must not go ahead unless what it replaces is kept.
        self.home.versions(path).catch_up()?;
        let restored = match Document::load(path) {
            Ok(now) => version.renamed(&now.title()),
            Err(_) => version,
        };
        self.home.save(&restored, path)?;
        self.refresh();
        Ok(())
    }

    pub fn set_in_field(&mut self, path: &Path, joins: bool) -> Result<()> {
        self.home.choose_for_field(path, Some(joins))?;
        self.refresh();
        Ok(())
    }

    /// As of the last refresh, and only those that open.
    fn files_that_name(&self, path: &Path) -> Vec<PathBuf> {
        let path = resolved(path);
        let names_it = |entry: &Entry| entry.content.is_ok() && entry.named_files().any(|file| resolved(file) == path);
        self.entries().iter().filter(|entry| names_it(entry)).filter_map(|entry| entry.path.clone()).collect()
    }
}

impl DeletedFile {
    fn file(&self) -> PathBuf {
        self.trash.join(self.path.file_name().unwrap_or_default())
    }

    fn versions(&self) -> PathBuf {
        self.trash.join("versions")
    }
}
