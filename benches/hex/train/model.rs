//! The engine's network in floating point, with its losses and their gradient.

use std::fmt;
use std::ops::Range;

use playgrade::games::hex::engine::internals::layout::{
    CONVOLUTIONS, HIDDEN, LAYER_ROWS, LAYERS, POLICY, ROWS, VALUE,
};
use playgrade::games::hex::engine::internals::{
    CHANNELS, POINT_COUNT, Point, SLOT_VALUES, TAPS, WEIGHT_ONE, point_of,
};
use playgrade::games::random::Random;

use crate::lesson::Lesson;
use crate::rows::{self, Plane, Row, ZERO, add_scaled, dot, gate, rectify};

/// Rows past the engine's, which predict the sides that each cell ends up connected to.
/// They only help the rest to learn.
const SIDE_ROWS: Range<usize> = ROWS..ROWS + 4;
const VALUE_LOSS_WEIGHT: f32 = 2.5;
const SIDE_LOSS_WEIGHT: f32 = 0.75;

#[derive(Clone)]
pub struct Model(pub Vec<Row>);

#[derive(Default)]
pub struct Losses {
    lessons: f32,
    policy: f32,
    value: f32,
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (policy, value) = (self.policy / self.lessons, self.value / self.lessons);
        write!(f, "policy loss {policy:.3}, squared value error {value:.3}")
    }
}

/// A layer's weights. Its biases are in the row after.
pub fn layer_rows(layer: usize) -> Range<usize> {
    let start = CONVOLUTIONS + layer * LAYER_ROWS;
    start..start + TAPS * CHANNELS
}

fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

impl Model {
    pub fn zero() -> Self {
        Self(vec![ZERO; SIDE_ROWS.end])
    }

    /// Each block's second layer starts at zero, which keeps training stable without normalising.
    pub fn random(random: &mut Random) -> Self {
        let mut model = Self::zero();
        let first_layers = (0..LAYERS)
            .step_by(2)
            .map(|layer| (layer_rows(layer), 0.16));
        let rest = [
            (0..CONVOLUTIONS, 0.1),
            (HIDDEN..VALUE, 0.2),
            (VALUE..ROWS, 0.02),
        ];
        for (rows, spread) in first_layers.chain(rest) {
            for weight in model.0[rows].as_flattened_mut() {
                *weight = spread * (random.below(2001) as f32 / 1000.0 - 1.0);
            }
        }
        model
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let numbers = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        Self(numbers.collect::<Vec<_>>().as_chunks().0.to_vec())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.0.as_flattened().iter();
        numbers.flat_map(|number| number.to_le_bytes()).collect()
    }

    /// The engine's weights file.
    pub fn quantised(&self) -> Vec<u8> {
        let fixed_point = |number: &f32| ((number * WEIGHT_ONE).round() as i16).to_le_bytes();
        let numbers = self.0[..ROWS].as_flattened().iter();
        numbers.flat_map(fixed_point).collect()
    }

    /// The gradient of the loss, summed over `lessons`.
    pub fn gradient(&self, lessons: &[Lesson], losses: &mut Losses) -> Self {
        let reversed: [_; LAYERS] = std::array::from_fn(|i| rows::reversed(&self.0[layer_rows(i)]));
        let mut sum = Self::zero();
        for lesson in lessons {
            let points: Vec<Point> = lesson.features.size.cells().map(point_of).collect();
            let planes = self.forward(lesson, &points);
            let mut pass = Backward {
                weights: &self.0,
                sum: &mut sum.0,
                lesson,
                points: &points,
                slope: [ZERO; POINT_COUNT],
            };
            losses.lessons += 1.0;
            losses.policy += pass.policy(&planes[LAYERS]);
            losses.value += pass.value(&planes[LAYERS]);
            pass.sides(&planes[LAYERS]);
            pass.trunk(&planes, &reversed);
        }
        sum
    }

    /// The embedded input, then each layer's output.
    fn forward(&self, lesson: &Lesson, points: &[Point]) -> Vec<Plane> {
        let mut planes = vec![[ZERO; POINT_COUNT]; LAYERS + 1];
        for (&point, slots) in points.iter().zip(&lesson.features.cells) {
            let mut sum = ZERO;
            embedding_rows(slots).for_each(|row| add_scaled(&mut sum, 1.0, &self.0[row]));
            planes[0][point] = rectify(sum);
        }
        for layer in 0..LAYERS {
            let (earlier, later) = planes.split_at_mut(layer + 1);
            let (output, weights) = (&mut later[0], layer_rows(layer));
            for &point in points {
                output[point] = self.0[weights.end];
                if layer % 2 == 1 {
                    add_scaled(&mut output[point], 1.0, &earlier[layer - 1][point]);
                }
            }
            rows::convolve(&self.0[weights], points, &earlier[layer], output);
            for &point in points {
                output[point] = rectify(output[point]);
            }
        }
        planes
    }
}

fn embedding_rows(slots: &[u8]) -> impl Iterator<Item = usize> {
    let row = |(slot, &value)| slot * SLOT_VALUES + usize::from(value);
    slots.iter().enumerate().map(row)
}

/// Carries one lesson's errors back through the network.
struct Backward<'a> {
    weights: &'a [Row],
    sum: &'a mut [Row],
    lesson: &'a Lesson,
    points: &'a [Point],
    /// The gradient at the trunk.
    slope: Plane,
}

impl Backward<'_> {
    fn through_head(&mut self, row: usize, point: Point, top: &Plane, error: f32) {
        add_scaled(&mut self.sum[row], error, &top[point]);
        add_scaled(&mut self.slope[point], error, &self.weights[row]);
    }

    fn policy(&mut self, top: &Plane) -> f32 {
        let is_candidate = |&index: &usize| self.lesson.features.is_candidate(index);
        let candidate = |index: usize| {
            let point = self.points[index];
            let odds = f64::from(dot(&top[point], &self.weights[POLICY])).exp();
            (
                point,
                odds,
                f32::from(self.lesson.targets[index].share).powi(2),
            )
        };
        let indices = (0..self.points.len()).filter(is_candidate);
        let moves: Vec<(Point, f64, f32)> = indices.map(candidate).collect();
        let all_odds: f64 = moves.iter().map(|&(_, odds, _)| odds).sum();
        let all_shares: f32 = moves.iter().map(|&(_, _, share)| share).sum();
        if all_shares == 0.0 {
            return 0.0; // Every move loses.
        }
        let mut loss = 0.0;
        for (point, odds, share) in moves {
            let (predicted, wanted) = ((odds / all_odds) as f32, share / all_shares);
            loss -= wanted * predicted.max(1e-9).ln();
            self.through_head(POLICY, point, top, predicted - wanted);
        }
        loss
    }

    fn sides(&mut self, top: &Plane) {
        let weight = SIDE_LOSS_WEIGHT / self.points.len() as f32;
        for (&point, target) in self.points.iter().zip(&self.lesson.targets) {
            for (bit, row) in SIDE_ROWS.enumerate() {
                let predicted = sigmoid(dot(&top[point], &self.weights[row]));
                let error = predicted - f32::from(target.connected >> bit & 1);
                self.through_head(row, point, top, weight * error);
            }
        }
    }

    fn value(&mut self, top: &Plane) -> f32 {
        let per_point = 1.0 / self.points.len() as f32;
        let (mut means, mut peaks, mut peak_points) = (ZERO, ZERO, [self.points[0]; CHANNELS]);
        for &point in self.points {
            add_scaled(&mut means, per_point, &top[point]);
            for (channel, &output) in top[point].iter().enumerate() {
                if output > peaks[channel] {
                    (peaks[channel], peak_points[channel]) = (output, point);
                }
            }
        }
        let inputs = [&means[..], &peaks, &[1.0]].concat();
        let hidden = rectify(rows::combine(&inputs, &self.weights[HIDDEN..]));
        let predicted = 2.0 * sigmoid(dot(&hidden, &self.weights[VALUE])) - 1.0;
        let error = predicted - self.lesson.value;

        let logit_slope = VALUE_LOSS_WEIGHT * error / 2.0;
        add_scaled(&mut self.sum[VALUE], logit_slope, &hidden);
        let mut hidden_slope = self.weights[VALUE].map(|weight| weight * logit_slope);
        gate(&mut hidden_slope, &hidden);
        for (&input, sum) in inputs.iter().zip(&mut self.sum[HIDDEN..]) {
            add_scaled(sum, input, &hidden_slope);
        }
        let input_slope = |input: usize| dot(&hidden_slope, &self.weights[HIDDEN + input]);
        let mean_slopes: Row = std::array::from_fn(input_slope);
        for &point in self.points {
            add_scaled(&mut self.slope[point], per_point, &mean_slopes);
        }
        for (channel, point) in peak_points.into_iter().enumerate() {
            self.slope[point][channel] += input_slope(CHANNELS + channel);
        }
        error * error
    }

    fn trunk(&mut self, planes: &[Plane], reversed: &[Vec<Row>]) {
        let points = self.points;
        let mut through_layer = |layer: usize, after: &mut Plane, before: &mut Plane| {
            for &point in points {
                gate(&mut after[point], &planes[layer + 1][point]);
            }
            let sums = &mut self.sum[layer_rows(layer).start..];
            rows::add_layer_gradient(sums, points, &planes[layer], after);
            rows::convolve(&reversed[layer], points, after, before);
        };
        for first in (0..LAYERS).step_by(2).rev() {
            let mut inner = [ZERO; POINT_COUNT];
            through_layer(first + 1, &mut self.slope, &mut inner);
            through_layer(first, &mut inner, &mut self.slope);
        }
        for (&point, slots) in points.iter().zip(&self.lesson.features.cells) {
            let mut slope = self.slope[point];
            gate(&mut slope, &planes[0][point]);
            embedding_rows(slots).for_each(|row| add_scaled(&mut self.sum[row], 1.0, &slope));
        }
    }
}
