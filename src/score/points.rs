//! Points, kept in hundredths so that sums are exact.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(u64);

#[derive(Debug, thiserror::Error)]
#[error("points must be a number from 0 to 1000000, not {0}")]
pub struct PointsError(f64);

impl Points {
    pub const ZERO: Self = Self(0);

    /// This share of the points. Anything short of the whole stays short of it.
    pub fn share(self, credit: f64) -> Self {
        let rounded = (self.0 as f64 * credit.clamp(0.0, 1.0)).round() as u64;
        Self(rounded.min(self.0.saturating_sub(u64::from(credit < 1.0))))
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl TryFrom<f64> for Points {
    type Error = PointsError;

    fn try_from(points: f64) -> Result<Self, PointsError> {
        let hundredths = (points * 100.0).round() as u64;
        let sensible = (0.0..=1e6).contains(&points);
        sensible
            .then_some(Self(hundredths))
            .ok_or(PointsError(points))
    }
}

/// Whole numbers are written without a decimal point.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.as_f64()),
        }
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}
