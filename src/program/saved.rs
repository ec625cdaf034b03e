//! Failing inputs on disk: each is a file that holds the input itself, named after its hash.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::cleanup;
use crate::harness::hash_bytes;

const ROOT: &str = ".slowtwin";
const EXTENSION: &str = "in";

/// The saved failures of one problem.
pub(crate) struct SavedFailures {
    folder: PathBuf,
}

impl SavedFailures {
    pub(crate) fn of(problem: &str) -> Self {
        let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        Self { folder: Path::new(ROOT).join(problem.replace(|c| !is_plain(c), "_")) }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Their files, smallest first.
    pub(crate) fn list(&self) -> io::Result<Vec<PathBuf>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Vec::new());
            }
            entries => entries?,
        };
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        files.retain(|file| file.is_file() && file.extension().is_some_and(|end| end == EXTENSION));
        files.sort_by_cached_key(|file| {
            (file.metadata().map_or(0, |meta| meta.len()), file.clone())
        });
        Ok(files)
    }

    /// Writes a whole file or none, whatever interrupts it.
    pub(super) fn save(&self, input: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(format!("{:016x}.{EXTENSION}", hash_bytes(input.as_bytes())));
        cleanup::uninterrupted(|| {
            fs::create_dir_all(&self.folder)?;
            let readable = fs::Permissions::from_mode(0o666);
            let mut file =
                tempfile::Builder::new().permissions(readable).tempfile_in(&self.folder)?;
            file.write_all(input.as_bytes())?;
            file.as_file().sync_data()?;
            file.persist(&path)?;
            Ok(path)
        })
    }
}
