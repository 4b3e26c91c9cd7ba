//! Folders of saved cases.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::engine::Stopped;

/// A report, and the file that `--save` makes of its counterexample.
pub struct Conclusion {
    pub report: super::Report,
    pub saved: Option<Saved>,
}

pub struct Saved {
    pub stem: String,
    pub text: String,
}

/// Eight digits for a file's name that are the same in every release: FNV-1a of the text.
pub fn digest(text: &str) -> String {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", text.bytes().fold(0x811c_9dc5, step))
}

/// Saves a text as `STEM.EXTENSION`, or with a number after the stem if that holds another text.
/// No file is overwritten, none is written twice, and none is ever seen half written.
pub fn as_new(folder: &Path, stem: &str, extension: &str, text: &str) -> Result<PathBuf, Stopped> {
    let save = || -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let (mut file, draft) = hidden_file_in(folder)?;
        let published =
            file.write_all(text.as_bytes()).and_then(|()| publish(&draft, stem, extension, text));
        let _ = fs::remove_file(draft);
        published
    };
    save().map_err(|error| Stopped(tr!("cannot save in {}: {error}", folder.display(), error)))
}

/// A new file that no other thread or process has. The `tempfile` crate would add six crates to
/// the library.
pub fn hidden_file_in(folder: &Path) -> io::Result<(File, PathBuf)> {
    let path = folder.join(format!(".gridcheck-{:016x}", RandomState::new().hash_one(())));
    Ok((File::options().read(true).write(true).create_new(true).open(&path)?, path))
}

fn publish(draft: &Path, stem: &str, extension: &str, text: &str) -> io::Result<PathBuf> {
    let mut path = draft.with_file_name(format!("{stem}.{extension}"));
    for copy in 2_u32.. {
        // A link never replaces a file, but some file systems have none.
        match fs::hard_link(draft, &path) {
            Ok(()) => break,
            Err(_) if path.symlink_metadata().is_err() => {
                return fs::rename(draft, &path).map(|()| path);
            }
            Err(_) if fs::read(&path).is_ok_and(|saved| saved == text.as_bytes()) => break,
            Err(_) => path.set_file_name(format!("{stem}-{copy}.{extension}")),
        }
    }
    Ok(path)
}

/// What a folder holds, in order of name. Empty if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| folder.join(entry.file_name())));
    paths.sort();
    paths
}

/// The file itself, or every file in the folder and below it that is not hidden, in order of name.
pub fn files_in(path: &Path) -> Result<Vec<PathBuf>, Stopped> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(is_visible);
    let files =
        entries.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()));
    files
        .map(|entry| entry.map(walkdir::DirEntry::into_path))
        .collect::<Result<_, _>>()
        .map_err(|error| Stopped(tr!("cannot read {}: {error}", path.display(), error)))
}
