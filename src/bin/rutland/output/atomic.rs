//! Replaces a file in one step, and keeps its links, its mode and its owner.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Fails if [`replace`] would.
pub fn probe(path: &Path) -> io::Result<()> {
    draft(&target(path)).map(drop)
}

pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let target = target(path);
    let mut draft = draft(&target)?;
    if let Ok(old) = fs::metadata(&target) {
        // Only root may give a file away, and some file systems have no modes.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(draft.as_file(), None, Some(old.gid()));
            let _ = fchown(draft.as_file(), Some(old.uid()), None);
        }
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// Fails if the file at `path` is protected. The system would let root write it, and anyone replace it.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().append(true).open(path).map(drop)
}

/// Where the links at `path` lead, whether or not a file is there.
fn target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else { break };
        path.pop();
        path.push(link);
    }
    path
}

/// A new file beside `target`, with the mode that any other would get.
fn draft(target: &Path) -> io::Result<NamedTempFile> {
    let text = target.as_os_str().as_encoded_bytes();
    let is_name = target.file_name().is_some_and(|name| text.ends_with(name.as_encoded_bytes()));
    let folder = target.parent().filter(|_| is_name).ok_or(io::ErrorKind::IsADirectory)?;
    if target.exists() {
        check_writable(target)?;
    }
    tempfile::Builder::new().prefix(".rutland-").make_in(folder, |path| File::create_new(path))
}
