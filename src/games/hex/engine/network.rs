//! A small residual network, in integers, that rates a position and its moves.

use std::sync::LazyLock;

use super::convolution::{
    ACTIVATION_BITS, CHANNELS, Kernel, Layer, Plane, Row, TAPS, WEIGHT_BITS, rounded,
};
use super::features::{Features, SLOT_VALUES, SLOTS};
use super::points::{Point, point_of};

/// Where each part starts in a weights file, which is rows of [`CHANNELS`] little-endian `i16`s.
pub mod layout {
    use super::{CHANNELS, SLOT_VALUES, SLOTS, TAPS};

    /// The file opens with a row for each value of each input slot.
    pub const CONVOLUTIONS: usize = SLOTS * SLOT_VALUES;
    pub const LAYERS: usize = 8;
    /// A row for each tap and input channel, then the biases.
    pub const LAYER_ROWS: usize = TAPS * CHANNELS + 1;
    pub const POLICY: usize = CONVOLUTIONS + LAYERS * LAYER_ROWS;
    /// A row for each channel's mean, one for each channel's maximum, then the biases.
    pub const HIDDEN: usize = POLICY + 1;
    pub const VALUE: usize = HIDDEN + 2 * CHANNELS + 1;
    pub const ROWS: usize = VALUE + 1;
}

pub const WEIGHT_ONE: f32 = (1 << WEIGHT_BITS) as f32;
const ACTIVATION_ONE: f32 = (1 << ACTIVATION_BITS) as f32;

pub struct Network {
    rows: Vec<Row>,
    embedding: Vec<Row>,
    layers: Vec<Layer>,
    kernel: Kernel,
}

#[derive(Debug, PartialEq)]
pub struct Rating {
    /// From -1, a sure loss for the player to move, to 1.
    pub value: f32,
    /// The logit of each cell's move, in the order of the features.
    pub logits: Vec<f32>,
}

impl Network {
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> =
            LazyLock::new(|| Network::new(Network::WEIGHTS, Kernel::fastest()));
        &TRAINED
    }

    pub const WEIGHTS: &[u8] = include_bytes!("weights.bin");

    /// # Panics
    /// If `weights` does not follow [`layout`].
    pub fn new(weights: &[u8], kernel: Kernel) -> Self {
        let numbers = weights.as_chunks().0.iter().copied();
        let numbers: Vec<i16> = numbers.map(i16::from_le_bytes).collect();
        let rows: Vec<Row> = numbers.as_chunks().0.to_vec();
        assert_eq!(rows.len(), layout::ROWS, "the weights fit the layout");
        let as_activation =
            |row: &Row| row.map(|weight| rounded(weight, WEIGHT_BITS - ACTIVATION_BITS));
        let layers = rows[layout::CONVOLUTIONS..layout::POLICY].chunks(layout::LAYER_ROWS);
        Self {
            embedding: (rows[..layout::CONVOLUTIONS].iter().map(as_activation)).collect(),
            layers: layers.map(Layer::new).collect(),
            rows,
            kernel,
        }
    }

    pub fn rate(&self, features: &Features) -> Rating {
        let points: Vec<Point> = features.size.cells().map(point_of).collect();
        let mut trunk = Plane::ZERO;
        for (&point, slots) in points.iter().zip(&features.cells) {
            let mut sum = [0_i16; CHANNELS];
            for (table, &value) in self.embedding.chunks_exact(SLOT_VALUES).zip(slots) {
                for (sum, &weight) in sum.iter_mut().zip(&table[usize::from(value)]) {
                    *sum = sum.saturating_add(weight);
                }
            }
            trunk.add(point, &sum);
        }
        for [first, second] in self.layers.as_chunks().0 {
            let mut inner = Plane::ZERO;
            self.kernel.convolve(first, &points, &trunk, &mut inner);
            self.kernel.convolve(second, &points, &inner, &mut trunk);
        }
        let logit = |&point: &Point| {
            let terms = trunk.rows[point].iter().zip(&self.rows[layout::POLICY]);
            let products = terms.map(|(&input, &weight)| i32::from(input) * i32::from(weight));
            products.fold(0, i32::wrapping_add) as f32 / (WEIGHT_ONE * ACTIVATION_ONE)
        };
        Rating {
            value: self.value(&points, &trunk),
            logits: points.iter().map(logit).collect(),
        }
    }

    fn value(&self, points: &[Point], trunk: &Plane) -> f32 {
        let (mut sums, mut peaks) = ([0_i32; CHANNELS], [0_i16; CHANNELS]);
        for &point in points {
            for channel in 0..CHANNELS {
                sums[channel] += i32::from(trunk.rows[point][channel]);
                peaks[channel] = peaks[channel].max(trunk.rows[point][channel]);
            }
        }
        let means = sums.map(|sum| sum as f32 / points.len() as f32);
        let inputs = (means.into_iter().chain(peaks.map(f32::from))).chain([ACTIVATION_ONE]);
        let mut hidden = [0.0; CHANNELS];
        for (input, row) in inputs.zip(&self.rows[layout::HIDDEN..]) {
            for (sum, &weight) in hidden.iter_mut().zip(row) {
                *sum += input * f32::from(weight);
            }
        }
        let terms = hidden.iter().zip(&self.rows[layout::VALUE]);
        let sum: f32 = terms
            .map(|(sum, &weight)| sum.max(0.0) * f32::from(weight))
            .sum();
        let logit = sum / (ACTIVATION_ONE * WEIGHT_ONE * WEIGHT_ONE);
        let odds_against = decay(logit.abs());
        ((1.0 - odds_against) / (1.0 + odds_against)).copysign(logit)
    }
}

/// Nearly `e` to the power `-x`, for `x` from zero up. The standard library's `exp` may differ
/// between platforms, while IEEE 754 fixes every bit of a sum, product, quotient or square root.
pub fn decay(x: f32) -> f32 {
    let root = 1.0 - x.min(30.0) / 1024.0;
    (0..10).fold(root, |power, _| power * power)
}
