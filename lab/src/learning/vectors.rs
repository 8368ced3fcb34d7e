//! Rows of floats, in loops that vectorise. Every processor gets the same sums in the same order.

const CACHE_LINE: usize = 64;

/// Rows of one width, each of which starts on a cache line.
pub struct Matrix {
    pub rows: usize,
    pub width: usize,
    padded: Vec<f32>,
    start: usize,
}

impl Matrix {
    pub fn zeros(rows: usize, width: usize) -> Matrix {
        let mut padded = vec![0.0_f32; rows * width + CACHE_LINE];
        let start = padded.as_ptr().align_offset(CACHE_LINE) % CACHE_LINE;
        padded.truncate(start + rows * width);
        Matrix { rows, width, padded, start }
    }

    #[inline(always)]
    pub fn cells(&self) -> &[f32] {
        &self.padded[self.start..]
    }

    #[inline(always)]
    pub fn cells_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.start..]
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.padded[self.start + row * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.padded[self.start + row * self.width..][..self.width]
    }
}

#[inline(always)]
pub fn add(to: &mut [f32], from: &[f32], factor: f32) {
    let to = &mut to[..from.len()];
    for at in 0..from.len() {
        to[at] += from[at] * factor;
    }
}

/// Adds those `rows` of `table`, which is a multiple of 64 wide.
#[inline(always)]
pub fn add_rows(to: &mut [f32], table: &Matrix, rows: &[u16]) {
    for (strip, to) in to.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let mut sum = *to;
        for &row in rows {
            add(&mut sum, &table.row(row.into()).as_chunks::<64>().0[strip], 1.0);
        }
        *to = sum;
    }
}

/// Of a multiple of 16 values.
#[inline(always)]
pub fn sum(values: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    for chunk in values.as_chunks::<16>().0 {
        for lane in 0..16 {
            lanes[lane] += chunk[lane];
        }
    }
    // Hidden from the optimiser, which would otherwise break the loop into narrow parts.
    let lanes = std::hint::black_box(lanes);
    let quarter = |at: usize| (lanes[at] + lanes[at + 8]) + (lanes[at + 4] + lanes[at + 12]);
    (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}

/// Runs `work` with the widest vectors that the processor has. Only inlined code gains.
#[allow(unsafe_code)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512f")]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if is_x86_feature_detected!("avx512f") {
            // SAFETY: the feature was just detected.
            return unsafe { with_avx512(work) };
        }
        if is_x86_feature_detected!("avx2") {
            // SAFETY: as above.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
