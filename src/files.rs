//! Writing files.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Writes a file at a relative path, and the folders on the way to it.
pub fn write_within(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    fs::write(path, bytes)
}

pub fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)?;
    make_executable(path)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, PermissionsExt::from_mode(0o755))
}

/// Whatever happens meanwhile, the file has either its old contents or all the new ones.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let permissions = path
        .metadata()
        .map_or(PermissionsExt::from_mode(0o666), |old| old.permissions());
    let mut draft = tempfile::Builder::new()
        .permissions(permissions)
        .tempfile_in(path.parent().unwrap_or(&path))?;
    draft.write_all(bytes)?;
    draft.persist(path)?;
    Ok(())
}
