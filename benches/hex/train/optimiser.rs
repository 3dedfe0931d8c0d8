//! Turns gradients into steps: Muon for the convolutions, and Adam for the rest.

use playgrade::games::hex::engine::internals::layout::LAYERS;
use playgrade::games::hex::engine::internals::{CHANNELS, LARGEST_WEIGHT};

use crate::model::{Model, layer_rows};
use crate::rows::{Row, ZERO, add_scaled, combine, dot};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
const AVERAGE_MEMORY: f32 = 0.99;
const WEIGHT_DECAY: f32 = 0.06;
/// Adam's rate, as a share of Muon's.
const ADAM_SHARE: f32 = 0.3;
const WARM_UP_STEPS: f32 = 30.0;

pub struct Optimiser {
    pub model: Model,
    /// A running mean of the model, which is less noisy and so plays better.
    pub average: Model,
    mean: Model,
    variance: Model,
    steps: f32,
}

impl Optimiser {
    pub fn new(model: Model) -> Self {
        Self {
            average: model.clone(),
            model,
            mean: Model::zero(),
            variance: Model::zero(),
            steps: 0.0,
        }
    }

    pub fn step(&mut self, gradient: &Model, rate: f32) {
        self.steps += 1.0;
        let rate = rate * (self.steps / WARM_UP_STEPS).min(1.0);
        let unbiased = 1.0 - VARIANCE_MEMORY.powf(self.steps);
        let mut step = Model::zero();
        for (row, slopes) in gradient.0.iter().enumerate() {
            for (channel, &slope) in slopes.iter().enumerate() {
                // Never quite zero, as sums that decay into subnormal numbers are very slow.
                let slope = slope + 1e-12;
                let mean = blend(&mut self.mean.0[row][channel], slope, MOMENTUM);
                let variance = blend(
                    &mut self.variance.0[row][channel],
                    slope * slope,
                    VARIANCE_MEMORY,
                );
                step.0[row][channel] = ADAM_SHARE * mean / ((variance / unbiased).sqrt() + 1e-3);
            }
        }
        for rows in (0..LAYERS).map(layer_rows) {
            step.0[rows.clone()].copy_from_slice(&orthogonalised(&self.mean.0[rows]));
        }
        let memory = AVERAGE_MEMORY.min(self.steps / (self.steps + 8.0));
        let weights = self.model.0.as_flattened_mut().iter_mut();
        let averages = self.average.0.as_flattened_mut();
        for ((weight, average), step) in weights.zip(averages).zip(step.0.as_flattened()) {
            *weight -= rate * (step + WEIGHT_DECAY * *weight);
            blend(average, *weight, memory);
        }
        for rows in (0..LAYERS).map(layer_rows) {
            for weight in self.model.0[rows].as_flattened_mut() {
                *weight = weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
        }
    }
}

fn blend(running: &mut f32, new: f32, memory: f32) -> f32 {
    *running = memory * *running + (1.0 - memory) * new;
    *running
}

/// The matrix with its singular values brought near one, by Newton-Schulz iteration.
fn orthogonalised(matrix: &[Row]) -> Vec<Row> {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.7750, 2.0315];
    let norm = matrix.iter().map(|row| dot(row, row)).sum::<f32>().sqrt() + 1e-6;
    let mut matrix: Vec<Row> = matrix.iter().map(|row| row.map(|x| x / norm)).collect();
    for _ in 0..5 {
        let mut gram = [ZERO; CHANNELS];
        for row in &matrix {
            for (sum, &entry) in gram.iter_mut().zip(row) {
                add_scaled(sum, entry, row);
            }
        }
        let polynomial: [Row; CHANNELS] = std::array::from_fn(|index| {
            let mut row = combine(&gram[index], &gram).map(|x| COEFFICIENTS[2] * x);
            add_scaled(&mut row, COEFFICIENTS[1], &gram[index]);
            row[index] += COEFFICIENTS[0];
            row
        });
        for row in &mut matrix {
            *row = combine(row, &polynomial);
        }
    }
    matrix
}
