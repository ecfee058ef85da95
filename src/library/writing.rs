//! Writing a file so that a failure leaves the old one whole, and a success changes nothing but its content.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::files::{cannot_be, cause, folder_of, shown};
use crate::problem::Result;

/// As many as Linux follows.
const MAX_SYMBOLIC_LINKS: usize = 40;

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// Fills a file beside `path`, and only then puts it in its place.
pub(super) fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    replace(path, fill).map_err(|fault| cannot_be("saved", path, &fault))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let target = behind_links(path)?;
    let old = fs::metadata(&target).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ => {}
    }
    let folder = folder_of(&target);
    let mut draft = tempfile::Builder::new().prefix(".compgrid-").make_in(folder, |path| File::create_new(path))?;
    let mut can_be_renamed = true;
    if let Some(old) = &old {
        can_be_renamed = stands_in_for(draft.as_file(), old);
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    if !can_be_renamed {
        return overwrite(&target, draft);
    }
    draft.persist(&target).map_err(|fault| fault.error)?;
    sync_folder(folder);
    Ok(())
}

/// Saving through a symbolic link changes the file that it points to, even one that is not there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MAX_SYMBOLIC_LINKS {
        let Ok(next) = fs::read_link(&target) else { return Ok(target) };
        target = folder_of(&target).join(next);
    }
    Err(io::Error::other("its symbolic links lead in a circle"))
}

/// Gives `draft` the old file's owner. `false` if renaming it would still lose the owner or a hard link.
#[cfg(unix)]
fn stands_in_for(draft: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(draft, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn stands_in_for(_draft: &File, _old: &Metadata) -> bool {
    true
}

/// Copies the finished draft into the old file, which so keeps all its names. The draft stays if that fails half way.
fn overwrite(target: &Path, draft: NamedTempFile) -> io::Result<()> {
    let bytes = fs::read(draft.path())?;
    let mut file = File::options().write(true).open(target)?;
    // What makes the file longer goes first, so a full disk is met before any old byte has changed.
    let old_length = file.seek(SeekFrom::End(0))?;
    let (head, growth) = bytes.split_at(bytes.len().min(old_length as usize));
    if let Err(fault) = file.write_all(growth).and_then(|()| file.sync_all()) {
        file.set_len(old_length)?;
        return Err(fault);
    }
    let mut finish = || {
        file.rewind()?;
        file.write_all(head)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    let Err(fault) = finish() else { return Ok(()) };
    let (_, kept) = draft.keep()?;
    Err(io::Error::other(format!("{}; a whole copy is kept as {}", cause(&fault), shown(&kept))))
}

/// Makes a rename outlast a power cut. Windows and some network disks cannot, and the file is saved all the same.
fn sync_folder(folder: &Path) {
    if let Ok(folder) = File::open(folder) {
        let _ = folder.sync_all();
    }
}
