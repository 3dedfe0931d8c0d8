//! The network's inner loop, portably and with AVX2. Both give the very same integers.
//!
//! It multiplies bytes and adds in 16 bits, which AVX2 does twice as fast as anything wider.

use std::array::from_fn;

use super::points::{POINT_COUNT, Point, ring};

pub const CHANNELS: usize = 32;
/// A cell and its six neighbours.
pub const TAPS: usize = 7;

/// How many bits follow the point in a stored weight, and in an activation.
pub const WEIGHT_BITS: u32 = 12;
pub const ACTIVATION_BITS: u32 = 8;
/// The same, once either is rounded to a byte.
const BYTE_WEIGHT_BITS: u32 = 7;
const BYTE_ACTIVATION_BITS: u32 = 4;
/// Two products of such a weight and a byte still fit in 16 bits.
const LARGEST_BYTE_WEIGHT: i16 = 64;
/// The size beyond which a convolution's weight is cut off.
pub const LARGEST_WEIGHT: f32 = LARGEST_BYTE_WEIGHT as f32 / (1 << BYTE_WEIGHT_BITS) as f32;

pub type Row = [i16; CHANNELS];

#[inline]
pub fn taps(point: Point) -> [Point; TAPS] {
    let [a, b, c, d, e, f] = ring(point);
    [point, a, b, c, d, e, f]
}

/// Drops the lowest `bits` bits, rounding to the nearest.
#[inline]
pub fn rounded(number: i16, bits: u32) -> i16 {
    number.saturating_add(1 << (bits - 1)) >> bits
}

/// Activations at every point. Those off the board stay zero.
pub struct Plane {
    pub rows: [Row; POINT_COUNT],
    bytes: [[u8; CHANNELS]; POINT_COUNT],
}

impl Plane {
    pub const ZERO: Self = Self {
        rows: [[0; CHANNELS]; POINT_COUNT],
        bytes: [[0; CHANNELS]; POINT_COUNT],
    };

    /// Adds to the activations at `point`, and raises those below zero to zero.
    #[inline(always)]
    pub fn add(&mut self, point: Point, terms: &Row) {
        let (row, bytes) = (&mut self.rows[point], &mut self.bytes[point]);
        for channel in 0..CHANNELS {
            row[channel] = row[channel].saturating_add(terms[channel]).max(0);
            let byte = rounded(row[channel], ACTIVATION_BITS - BYTE_ACTIVATION_BITS);
            bytes[channel] = byte.min(u8::MAX.into()) as u8;
        }
    }
}

pub struct Layer {
    /// By tap and input channel.
    weights: [[Row; CHANNELS]; TAPS],
    #[cfg(target_arch = "x86_64")]
    packed: avx2::Weights,
    biases: Row,
}

impl Layer {
    /// `rows` holds stored weights for each tap and input channel, and then the biases.
    pub fn new(rows: &[Row]) -> Self {
        let as_byte = |weight| {
            rounded(weight, WEIGHT_BITS - BYTE_WEIGHT_BITS)
                .clamp(-LARGEST_BYTE_WEIGHT, LARGEST_BYTE_WEIGHT)
        };
        let weights = from_fn(|tap| from_fn(|input| rows[tap * CHANNELS + input].map(as_byte)));
        Self {
            weights,
            #[cfg(target_arch = "x86_64")]
            packed: avx2::pack(&weights),
            biases: rows[TAPS * CHANNELS].map(|bias| rounded(bias, WEIGHT_BITS - ACTIVATION_BITS)),
        }
    }

    #[inline(always)] // To be compiled with the caller's vector instructions.
    fn finish(&self, sums: &[i32; CHANNELS], point: Point, output: &mut Plane) {
        const SURPLUS_BITS: u32 = BYTE_WEIGHT_BITS + BYTE_ACTIVATION_BITS - ACTIVATION_BITS;
        let mut terms = self.biases;
        for channel in 0..CHANNELS {
            terms[channel] += (sums[channel] >> SURPLUS_BITS) as i16;
        }
        output.add(point, &terms);
    }
}

/// A way to convolve that this processor supports.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Kernel {
    pub const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        has_avx2: false,
    };

    pub fn fastest() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2"),
        }
    }

    /// Adds the convolution of `input` to `output` at `points`.
    pub fn convolve(self, layer: &Layer, points: &[Point], input: &Plane, output: &mut Plane) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `has_avx2` is private, and is set only once the processor has reported AVX2.
            return unsafe { avx2::convolve(layer, points, input, output) };
        }
        for &point in points {
            // Alternate pairs of inputs go to two sums, as in AVX2, so that both saturate alike.
            let halves: [Row; 2] = from_fn(|half| {
                let mut sums = [0_i16; CHANNELS];
                for (weights, source) in layer.weights.iter().zip(taps(point)) {
                    for first in (0..CHANNELS / 4).map(|four| 4 * four + 2 * half) {
                        let bytes = &input.bytes[source];
                        let (a, b) = (i16::from(bytes[first]), i16::from(bytes[first + 1]));
                        for out in 0..CHANNELS {
                            let pair = a * weights[first][out] + b * weights[first + 1][out];
                            sums[out] = sums[out].saturating_add(pair);
                        }
                    }
                }
                sums
            });
            let sums = from_fn(|out| i32::from(halves[0][out]) + i32::from(halves[1][out]));
            layer.finish(&sums, point, output);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_adds_epi16, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_set1_epi16,
        _mm256_set1_epi32, _mm256_setzero_si256,
    };
    use std::array::from_fn;
    use std::mem::transmute;

    use super::{CHANNELS, Layer, Plane, Point, Row, TAPS, taps};

    /// Four bytes for each output channel.
    type Vectors = [__m256i; 4];
    /// By tap and group of four input channels.
    pub type Weights = [[Vectors; CHANNELS / 4]; TAPS];

    pub fn pack(weights: &[[Row; CHANNELS]; TAPS]) -> Weights {
        let vectors = |rows: &[Row]| {
            let bytes = from_fn(|out| from_fn(|input| rows[input][out] as i8));
            // SAFETY: both types are 128 bytes of plain integers.
            unsafe { transmute::<[[i8; 4]; CHANNELS], Vectors>(bytes) }
        };
        from_fn(|tap| from_fn(|four| vectors(&weights[tap][4 * four..])))
    }

    /// Works on two points at a time, so that each load of weights serves both.
    #[target_feature(enable = "avx2")]
    pub fn convolve(layer: &Layer, points: &[Point], input: &Plane, output: &mut Plane) {
        for couple in points.chunks(2) {
            let (first, second) = (taps(couple[0]), taps(couple[couple.len() - 1]));
            let mut sums = [[_mm256_setzero_si256(); 4]; 2];
            for tap in 0..TAPS {
                let first = input.bytes[first[tap]].as_chunks().0;
                let second = input.bytes[second[tap]].as_chunks().0;
                for four in 0..CHANNELS / 4 {
                    sums[0] = add_products(sums[0], &layer.packed[tap][four], first[four]);
                    sums[1] = add_products(sums[1], &layer.packed[tap][four], second[four]);
                }
            }
            for (&point, mut sums) in couple.iter().zip(sums) {
                for halves in &mut sums {
                    *halves = _mm256_madd_epi16(*halves, _mm256_set1_epi16(1));
                }
                // SAFETY: both types are 128 bytes of plain integers.
                let sums = unsafe { transmute::<Vectors, [i32; CHANNELS]>(sums) };
                layer.finish(&sums, point, output);
            }
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn add_products(sums: Vectors, weights: &Vectors, inputs: [u8; 4]) -> Vectors {
        let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs));
        [
            _mm256_adds_epi16(sums[0], _mm256_maddubs_epi16(inputs, weights[0])),
            _mm256_adds_epi16(sums[1], _mm256_maddubs_epi16(inputs, weights[1])),
            _mm256_adds_epi16(sums[2], _mm256_maddubs_epi16(inputs, weights[2])),
            _mm256_adds_epi16(sums[3], _mm256_maddubs_epi16(inputs, weights[3])),
        ]
    }
}
