//! What the class's page adds up: the spread of scores, and how each criterion went.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::report::Record;
use crate::score::{CriterionResult, Points, Status};

pub struct Distribution {
    pub bins: Vec<Bin>,
    pub median: Option<f64>,
    pub mean: Option<f64>,
}

pub struct Bin {
    /// In per cent of the maximum.
    pub label: String,
    pub count: usize,
    /// In per cent of the tallest.
    pub height: usize,
}

impl Distribution {
    /// Ten bins of ten per cent each, and one for full marks and above.
    pub fn of(records: &[Record], max_score: Points) -> Self {
        let scores = records.iter().filter_map(|record| record.result.score);
        let mut scores: Vec<f64> = scores.map(Points::as_f64).collect();
        scores.sort_by(f64::total_cmp);
        let mut counts = [0; 11];
        for score in &scores {
            counts[((score * 10.0 / max_score.as_f64() + 1e-9) as usize).min(10)] += 1;
        }
        let tallest = counts.into_iter().max().unwrap_or(0);
        let bin = |(tenth, count): (usize, usize)| Bin {
            label: match tenth {
                10 => "100+".into(),
                _ => format!("{}–{}", tenth * 10, tenth * 10 + 9),
            },
            count,
            height: per_cent(count, tallest),
        };
        let count = scores.len();
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        Self {
            bins: counts.into_iter().enumerate().map(bin).collect(),
            median: (count > 0)
                .then(|| tenths((scores[(count - 1) / 2] + scores[count / 2]) / 2.0)),
            mean: (count > 0).then(|| tenths(scores.iter().sum::<f64>() / count as f64)),
        }
    }
}

pub struct CriterionSummary<'a> {
    pub criterion: &'a CriterionResult,
    pub passed: usize,
    /// Programs that built and could be judged on it.
    pub judged: usize,
    pub faults: Vec<Fault<'a>>,
}

/// One kind of fault, in the words of its first example.
pub struct Fault<'a> {
    pub summary: &'a str,
    pub example: &'a Record,
    pub count: usize,
}

impl<'a> CriterionSummary<'a> {
    pub fn of(criterion: &'a CriterionResult, records: &'a [Record]) -> Self {
        const COMMONEST: usize = 3;
        let (mut passed, mut judged) = (0, 0);
        let mut faults: BTreeMap<String, Fault> = BTreeMap::new();
        for record in records
            .iter()
            .filter(|r| r.result.status != Status::BuildFailed)
        {
            let own = (record.result.criteria.iter()).find(|own| own.id == criterion.id);
            let Some(own) = own.filter(|own| own.passed.is_some()) else {
                continue;
            };
            judged += 1;
            if own.passed == Some(true) {
                passed += 1;
                continue;
            }
            let kinds: BTreeMap<String, &str> = (own.findings.iter().rev())
                .map(|finding| (kind_of(&finding.summary), &*finding.summary))
                .collect();
            for (kind, summary) in kinds {
                let first = Fault {
                    summary,
                    example: record,
                    count: 0,
                };
                faults.entry(kind).or_insert(first).count += 1;
            }
        }
        let mut faults: Vec<Fault> = faults.into_values().collect();
        faults.sort_by_key(|fault| std::cmp::Reverse(fault.count));
        faults.truncate(COMMONEST);
        Self {
            criterion,
            passed,
            judged,
            faults,
        }
    }

    pub fn pass_rate(&self) -> usize {
        per_cent(self.passed, self.judged)
    }
}

/// Rounded down, so that only all is 100.
fn per_cent(part: usize, whole: usize) -> usize {
    (part * 100).checked_div(whole).unwrap_or(0)
}

/// A summary without its quotations, numbers and cells, which differ between cases of one fault.
fn kind_of(summary: &str) -> String {
    static PARTICULARS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"`[^`]*`|"[^"]*"|\b([A-Z] ?|[a-z])?[0-9]+(x[0-9]+)?\b|\b[xo]\b"#)
            .expect("the pattern is valid")
    });
    PARTICULARS.replace_all(summary, "").into_owned()
}
