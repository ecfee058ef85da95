use super::*;
use crate::battle::{Battle, Side};
use crate::formats::{BACKSLASH_HINT, code, from_text, share_code};
use crate::problem::ProblemKind;

#[test]
fn paths_are_followed_in_files_written_in_place_in_codes_and_refused_in_codes_and_replays() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("battle.json");
    let program = folder.path().join("mes équipes/a b.json");
    let text = |to: &str| {
        json!({"format": "compgrid-battle", "version": 1, "seed": u64::MAX, "blue": {"program": to}, "red": {"program": to}}).to_string()
    };
    write(&program, CLEAN);
    write(&path, &text("mes équipes\\a b.json"));
    let mut battle: Battle = load(&path).unwrap();
    let shared: Battle = from_text(&share_code(&battle.clone().into()).unwrap(), Links::Sealed).unwrap();
    assert_eq!((shared.seed, shared.program(Side::Red)), (u64::MAX, battle.program(Side::Red)));

    let naming_a_file = text(program.to_str().unwrap());
    let replay = format!(
        r#"{{"format": "compgrid-replay", "version": 1, "winner": "draw", "rounds": 1, "digest": "0", "battle": {naming_a_file}}}"#
    );
    for sealed in [code::pack(naming_a_file.as_bytes()).unwrap(), replay] {
        write(&path, &sealed);
        assert!(Document::load(&path).unwrap_err().to_string().contains("must hold everything in place"));
    }

    battle.program_mut(Side::Blue).name = "Edited".to_owned();
    save(&battle, &path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap().matches("mes équipes/a b.json").count(), 1);
    assert_eq!(load::<Battle>(&path).unwrap().program(Side::Blue).name, "Edited");
}

#[test]
fn a_save_that_fails_leaves_the_old_file_whole_and_no_litter() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.json");
    write(&path, "old");
    let full = writing::write_with(&path, |file| {
        std::io::Write::write_all(file, b"half").and(Err(std::io::ErrorKind::StorageFull.into()))
    });
    assert!(full.unwrap_err().to_string().ends_with("mine.json: cannot be saved: the disk is full"));
    assert!(
        save(&sample("turtle"), &path.join("inside_a_file.json")).unwrap_err().to_string().contains("cannot be saved")
    );
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
        ("old".to_owned(), 1)
    );
}

#[cfg(unix)]
#[test]
fn saving_keeps_hard_links_symbolic_links_permissions_and_the_owner() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    let folder = TempDir::new().unwrap();
    let [file, hard, soft] = ["file", "hard", "soft"].map(|name| folder.path().join(name));
    symlink("file", &soft).unwrap();
    files::write_atomically(&soft, b"made through a link").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    // Only a privileged user can give a file away; for others the owner is their own.
    let _ = chown(&file, Some(4321), Some(4322));
    let traits = || fs::metadata(&file).map(|about| (about.mode(), about.uid(), about.gid())).unwrap();
    let before = traits();

    files::write_atomically(&soft, b"alone").unwrap();
    assert_eq!(traits(), before);
    fs::hard_link(&file, &hard).unwrap();
    for content in ["a longer text than before", "short"] {
        files::write_atomically(&soft, content.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(&hard).unwrap(), content);
    }
    assert_eq!(traits(), before);
    assert!(soft.is_symlink());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_backslash_that_json_took_for_an_escape_is_named_as_the_cause() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("battle.json");
    for (typed, has_hint) in [(r"saved\turtle.json", true), (r"..\saved\a.json", true), (r"saved\\turtle.json", false)]
    {
        write(&path, &battle_naming("PATH").replace("PATH", typed));
        assert_eq!(Document::load(&path).unwrap_err().to_string().ends_with(BACKSLASH_HINT), has_hint, "{typed}");
    }
}

#[test]
fn a_small_file_cannot_name_a_large_one_without_end() {
    let folder = TempDir::new().unwrap();
    write(&folder.path().join("long.lua"), &"-- and so on\n".repeat(20_000));
    let disk = Disk::default();
    let read = |_| crate::formats::LinkedFiles::read_patch(&disk, &folder.path().join("long.lua")).err();
    let first_refusal = (0..100).find_map(read).unwrap();
    assert_eq!(first_refusal.kind(), ProblemKind::OverLimit);
}
