//! Arithmetic on rows of one number for each channel, shaped so that the compiler vectorises it.

use playgrade::games::hex::engine::internals::{CHANNELS, POINT_COUNT, Point, TAPS, taps};

pub type Row = [f32; CHANNELS];
pub type Plane = [Row; POINT_COUNT];
pub const ZERO: Row = [0.0; CHANNELS];

#[inline(always)]
pub fn add_scaled(sum: &mut Row, scale: f32, row: &Row) {
    for channel in 0..CHANNELS {
        // Without the instruction, `mul_add` is a slow library call.
        if cfg!(any(target_feature = "fma", target_arch = "aarch64")) {
            sum[channel] = scale.mul_add(row[channel], sum[channel]);
        } else {
            sum[channel] += scale * row[channel];
        }
    }
}

pub fn dot(a: &Row, b: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum()
}

/// The sum of `rows`, each scaled by its entry in `scales`.
pub fn combine(scales: &[f32], rows: &[Row]) -> Row {
    let mut sum = ZERO;
    for (&scale, row) in scales.iter().zip(rows) {
        add_scaled(&mut sum, scale, row);
    }
    sum
}

pub fn rectify(row: Row) -> Row {
    row.map(|x| if x > 0.0 { x } else { 0.0 })
}

/// Stops the gradient where the rectifier gave zero.
pub fn gate(gradient: &mut Row, output: &Row) {
    for (gradient, &output) in gradient.iter_mut().zip(output) {
        *gradient = if output > 0.0 { *gradient } else { 0.0 };
    }
}

/// Adds the convolution of `input` to `output`.
#[inline(never)]
pub fn convolve(weights: &[Row], points: &[Point], input: &Plane, output: &mut Plane) {
    for couple in points.chunks(2) {
        let (first, second) = (couple[0], couple[couple.len() - 1]);
        let (mut first_sum, mut second_sum) = (output[first], output[second]);
        let sources = taps(first).into_iter().zip(taps(second));
        for (weights, (a, b)) in weights.as_chunks::<CHANNELS>().0.iter().zip(sources) {
            for ((row, &a), &b) in weights.iter().zip(&input[a]).zip(&input[b]) {
                add_scaled(&mut first_sum, a, row);
                add_scaled(&mut second_sum, b, row);
            }
        }
        (output[first], output[second]) = (first_sum, second_sum);
    }
}

/// Adds the gradient of a layer's weights and biases to `sums`.
#[inline(never)]
pub fn add_layer_gradient(sums: &mut [Row], points: &[Point], input: &Plane, slope: &Plane) {
    for tap in 0..TAPS {
        let source = |&point: &Point| (&input[taps(point)[tap]], &slope[point]);
        let terms: Vec<(&Row, &Row)> = points.iter().map(source).collect();
        for channel in (0..CHANNELS / 2).map(|pair| 2 * pair) {
            let row = tap * CHANNELS + channel;
            let (mut even, mut odd) = (sums[row], sums[row + 1]);
            for &(input, slope) in &terms {
                add_scaled(&mut even, input[channel], slope);
                add_scaled(&mut odd, input[channel + 1], slope);
            }
            (sums[row], sums[row + 1]) = (even, odd);
        }
    }
    for &point in points {
        add_scaled(&mut sums[TAPS * CHANNELS], 1.0, &slope[point]);
    }
}

/// The weights that carry a gradient back through a layer: opposite taps, channels transposed.
pub fn reversed(weights: &[Row]) -> Vec<Row> {
    const OPPOSITE: [usize; TAPS] = [0, 4, 5, 6, 1, 2, 3];
    let row = |index: usize| {
        let start = OPPOSITE[index / CHANNELS] * CHANNELS;
        std::array::from_fn(|channel| weights[start + channel][index % CHANNELS])
    };
    (0..TAPS * CHANNELS).map(row).collect()
}
