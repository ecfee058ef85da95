mod closing;
mod filing;
mod keys;
mod recovery;
mod sharing;
mod snapshots;
mod stress;

use super::rig::Rig;

fn library_files(rig: &Rig) -> Vec<String> {
    let entries = std::fs::read_dir(rig.home().join("library")).into_iter().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
