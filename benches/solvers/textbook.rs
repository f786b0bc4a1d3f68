//! The baseline for the board: the plain sweep over two grids.

pub const KNIGHT: [(isize, isize); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
pub const KING: [(isize, isize); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
pub const CAMEL: [(isize, isize); 8] =
    [(1, 3), (3, 1), (-1, 3), (-3, 1), (1, -3), (3, -1), (-1, -3), (-3, -1)];

/// A knight's survival from row 1, column 2.
#[inline(never)]
pub fn survival(n: usize, k: usize) -> f64 {
    survival_of(KNIGHT, n, n, k)
}

/// The same for any piece. It is inlined, so that the leaps are constants in its loop.
#[expect(clippy::inline_always, reason = "a baseline that reads its leaps from memory would be slower")]
#[inline(always)]
pub fn survival_of<const LEAPS: usize>(
    leaps: [(isize, isize); LEAPS],
    height: usize,
    width: usize,
    k: usize,
) -> f64 {
    let (mut from, mut to) = (vec![1.0; height * width], vec![0.0; height * width]);
    for _ in 0..k {
        for row in 0..height {
            for column in 0..width {
                let mut sum = 0.0;
                for (down, right) in leaps {
                    let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                    if r < height && c < width {
                        sum += from[r * width + c];
                    }
                }
                to[row * width + column] = sum / LEAPS as f64;
            }
        }
        std::mem::swap(&mut from, &mut to);
    }
    from[width + 2]
}

/// A knight's survival from row 1, column 2, with a test for a blocked square. One test a square is
/// enough, since a blocked square holds 0.
#[inline(never)]
pub fn survival_among_blocked(is_blocked: &[bool], n: usize, k: usize) -> f64 {
    let mut from: Vec<f64> = is_blocked.iter().map(|&is_blocked| f64::from(!is_blocked)).collect();
    let mut to = vec![0.0; n * n];
    for _ in 0..k {
        for row in 0..n {
            for column in 0..n {
                if is_blocked[row * n + column] {
                    continue;
                }
                let mut sum = 0.0;
                for (down, right) in KNIGHT {
                    let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                    if r < n && c < n {
                        sum += from[r * n + c];
                    }
                }
                to[row * n + column] = sum / 8.0;
            }
        }
        std::mem::swap(&mut from, &mut to);
    }
    from[n + 2]
}
