//! The inner loops that the iterative methods share. They are inlined into `Isa::run`, which compiles them for the processor's vectors.

#![expect(clippy::inline_always, reason = "only what is inlined gets the vector instructions")]

/// The inner product of two vectors of one length.
#[inline(always)]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_tail), (right, right_tail)) = (left.as_chunks::<8>(), right.as_chunks::<8>());
    // The compiler may not reorder one sum, so there is one for each lane.
    let mut sums = [0.0; 8];
    for (left, right) in left.iter().zip(right) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    let tail: f64 = left_tail.iter().zip(right_tail).map(|(a, b)| a * b).sum();
    sums.iter().sum::<f64>() + tail
}

/// Adds `factor` times `addend` to `sum`.
#[inline(always)]
pub fn add_scaled(sum: &mut [f64], factor: f64, addend: &[f64]) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum += factor * addend;
    }
}

/// Divides a vector by its length, and returns that length.
#[inline(always)]
pub fn normalize(vector: &mut [f64]) -> f64 {
    let length = dot(vector, vector).sqrt();
    let inverse = length.recip();
    for x in vector {
        *x *= inverse;
    }
    length
}
