//! Built programs, kept in the user's cache folder so that compiling is not the wait.
//!
//! An entry is a folder that appears and goes by one rename, so two runs at once never see half of
//! one. The cache is only a shortcut: whatever goes wrong with it, the file is compiled instead.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

/// The entries that were used longest ago go when all together are larger than this.
const MOST_BYTES: u64 = 512 << 20;
/// What a compiler lists as read, in the form of a makefile.
const INPUTS: &str = "inputs";
const SEAL: &str = "seal";

pub(super) struct Entry(PathBuf);

/// A tool with a cache of its own may keep it here. It goes as a whole, like any entry.
pub(super) fn folder_for(key: blake3::Hash) -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("gridcheck").join(&key.to_hex()[..32]))
}

impl Entry {
    pub fn new(key: blake3::Hash) -> Option<Self> {
        folder_for(key).map(Self)
    }

    /// Copies the entry to `built`, unless it is not whole or a file that it included has changed.
    pub fn restore(&self, built: &Path) -> io::Result<()> {
        copy_folder(&self.0, built)?;
        if fs::read(built.join(SEAL))? != seal(built)?.as_bytes() {
            remove(&self.0)?;
            return Err(io::ErrorKind::InvalidData.into());
        }
        fs::File::open(&self.0)?.set_modified(SystemTime::now())
    }

    pub fn store(&self, built: &Path) -> io::Result<()> {
        let cache = self.0.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(cache)?;
        let staging = tempfile::tempdir_in(cache)?;
        fs::write(built.join(SEAL), seal(built)?.as_bytes())?;
        copy_folder(built, staging.path())?;
        fs::rename(&staging, &self.0)?;
        trim(cache, MOST_BYTES)
    }
}

/// A hash of the built files, and of the user's files that went into them.
fn seal(built: &Path) -> io::Result<blake3::Hash> {
    let listed = fs::read_to_string(built.join(INPUTS)).unwrap_or_default().replace("\\\n", " ");
    let listed = listed.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let included = listed.split([' ', '\n']).map(|name| PathBuf::from(name.replace('\0', " ")));
    let own = files(built).map(|file| file.into_path()).filter(|path| !path.ends_with(SEAL));
    let mut hasher = blake3::Hasher::new();
    for path in own.chain(included.filter(|path| path.is_absolute())) {
        hasher.update(blake3::hash(&fs::read(path).unwrap_or_default()).as_bytes());
    }
    Ok(hasher.finalize())
}

fn files(folder: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    files(from).try_for_each(|file| {
        let copy = to.join(file.path().strip_prefix(from).map_err(io::Error::other)?);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        // A process that is started while the copy is open would hold it, and keep it from running.
        super::group::without_spawning(|| fs::copy(file.path(), copy)).map(drop)
    })
}

fn remove(entry: &Path) -> io::Result<()> {
    fs::rename(entry, tempfile::tempdir_in(entry.parent().unwrap_or(entry))?)
}

fn trim(cache: &Path, mut room: u64) -> io::Result<()> {
    let used = |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
    let mut entries = Vec::from_iter(fs::read_dir(cache)?.flatten().filter_map(used));
    entries.sort();
    for (_, entry) in entries.iter().rev() {
        let size =
            files(entry).filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
        room = room.saturating_sub(size);
        if room == 0 {
            remove(entry)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entries_that_were_used_longest_ago_go_first() {
        let cache = tempfile::tempdir().unwrap();
        for (name, age) in [("new", 1), ("old", 9), ("middle", 5)] {
            let entry = cache.path().join(name);
            fs::create_dir(&entry).unwrap();
            fs::write(entry.join("program"), [0; 100]).unwrap();
            let used = SystemTime::now() - std::time::Duration::from_secs(age);
            fs::File::open(entry).unwrap().set_modified(used).unwrap();
        }
        trim(cache.path(), 250).unwrap();
        let left = ["new", "middle", "old"].map(|name| cache.path().join(name).exists());
        assert_eq!((left, fs::read_dir(&cache).unwrap().count()), ([true, true, false], 2));
    }
}
