//! How large one submission may be.

use super::Unusable;

const MB: u64 = 1 << 20;

/// The files that are kept, and so held in memory.
pub const KEPT_BYTES: Bound = Bound::new(50 * MB, "50 MB of files");
pub const KEPT_FILES: Bound = Bound::new(2_000, "2,000 files");
/// Everything that passes through a decompressor, kept or not.
pub const UNPACKED_BYTES: Bound = Bound::new(500 * MB, "500 MB once unpacked");
pub const ENTRIES: Bound = Bound::new(50_000, "50,000 entries");
pub const ARCHIVE_BYTES: Bound = Bound::new(200 * MB, "200 MB in one archive");
/// A `.tar.gz` is two layers.
pub const ARCHIVE_LAYERS: Bound = Bound::new(5, "5 layers of archives inside each other");
pub const FOLDER_DEPTH: Bound = Bound::new(32, "32 folders inside each other");
pub const NAME_BYTES: Bound = Bound::new(255, "255 bytes in a file name");
pub const PATH_BYTES: Bound = Bound::new(2_000, "2,000 bytes in a path");

#[derive(Clone, Copy)]
pub struct Bound {
    pub most: u64,
    words: &'static str,
}

impl Bound {
    const fn new(most: u64, words: &'static str) -> Self {
        Self { most, words }
    }

    pub fn check(self, amount: u64) -> Result<(), Unusable> {
        if amount > self.most {
            return Err(Unusable::PastLimit(self.words));
        }
        Ok(())
    }
}
