//! Where playgrade keeps what it can make again.

use std::path::PathBuf;
use std::{fs, io};

use etcetera::BaseStrategy;

/// playgrade's folder under `$XDG_CACHE_HOME`, created if need be.
pub fn cache_dir() -> io::Result<PathBuf> {
    let base = etcetera::base_strategy::Xdg::new().map_err(io::Error::other)?;
    let folder = std::path::absolute(base.cache_dir().join("playgrade"))?;
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
