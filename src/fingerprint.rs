//! Cache keys.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use sha2::{Digest, Sha256};

#[derive(Clone, Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        // The length keeps "ab", "c" apart from "a", "bc".
        self.0.update(part.as_ref().len().to_le_bytes());
        self.0.update(part);
        self
    }

    /// Adds which version of an installed file is there, without reading it.
    pub fn add_installed(&mut self, path: &Path) -> &mut Self {
        let stamp = path
            .metadata()
            .ok()
            .map(|file| (file.ino(), file.len(), file.mtime(), file.mtime_nsec()));
        self.add(format!("{path:?} {stamp:?}"))
    }

    pub fn finish(&self) -> String {
        hex::encode(self.0.clone().finalize())
    }
}
