//! Judgements kept between runs, so that a regrade or a rerun after a kill repeats no work.

use std::fs;
use std::path::PathBuf;

use crate::cache::cache_dir;
use crate::files;
use crate::grader::Grader;
use crate::intake::Submission;
use crate::judge::{Judgement, Outcome};

/// One file for each fingerprint. Without a folder that works, everything is judged afresh.
pub struct Judgements {
    folder: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Fresh,
    Cached,
}

impl Judgements {
    pub fn open() -> Self {
        let folder = cache_dir().map(|cache| cache.join("judgements")).ok();
        Self {
            folder: folder.filter(|folder| fs::create_dir_all(folder).is_ok()),
        }
    }

    pub fn judge(&self, grader: &Grader, submission: &Submission) -> (Judgement, Source) {
        let Some(folder) = &self.folder else {
            return (grader.judge(submission), Source::Fresh);
        };
        let path = folder.join(grader.fingerprint(submission) + ".json");
        let stored = fs::read(&path).ok();
        if let Some(judgement) = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return (judgement, Source::Cached);
        }
        let judgement = grader.judge(submission);
        // Our own faults may pass, and a judgement that cannot be stored is only made again.
        if !matches!(judgement.outcome, Outcome::Error(_))
            && let Ok(json) = serde_json::to_vec(&judgement)
        {
            let _ = files::replace(&path, &json);
        }
        (judgement, Source::Fresh)
    }
}
