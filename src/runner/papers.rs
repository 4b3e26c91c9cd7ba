//! Files that a helper is handed by their paths, and what it writes there.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::capture::as_text;

/// Where [`Written`] has the text of a [`Paper::Blank`].
pub const BLANK: &str = "output";

#[derive(Clone, Copy)]
pub enum Paper<'a> {
    /// A file with this text.
    Text(&'a str),
    /// A file to write.
    Blank,
    /// A folder to write files into. Its path ends with a slash.
    Folder,
}

/// In the order of the command line.
pub type Papers<'a> = [Option<Paper<'a>>; 3];
/// The text of each file, by its name.
pub type Written = BTreeMap<String, String>;

/// Papers on disk, until this is dropped.
pub(super) struct Desk {
    folder: tempfile::TempDir,
    pub paths: Vec<String>,
}

impl Desk {
    pub fn lay_out(papers: Papers, within: &Path) -> Result<Self> {
        let folder = tempfile::tempdir_in(within)?;
        let written = folder.path().join("written/");
        fs::create_dir(&written)?;
        let mut paths = Vec::new();
        for (place, paper) in papers.into_iter().flatten().enumerate() {
            let (path, text) = match paper {
                Paper::Text(text) => (folder.path().join(place.to_string()), Some(text)),
                Paper::Blank => (written.join(BLANK), Some("")),
                Paper::Folder => (written.clone(), None),
            };
            text.map(|text| fs::write(&path, text)).transpose()?;
            paths.push(path.to_string_lossy().into_owned());
        }
        Ok(Self { folder, paths })
    }

    pub fn written(&self) -> Written {
        let files =
            fs::read_dir(self.folder.path().join("written")).into_iter().flatten().flatten();
        let read = |file: fs::DirEntry| {
            file.metadata().ok().filter(|it| it.len() <= super::MOST_BYTES as u64)?;
            Some((file.file_name().into_string().ok()?, as_text(fs::read(file.path()).ok()?)))
        };
        files.filter_map(read).collect()
    }
}
