//! How the reduction of late moves grows.

/// About 32 times the natural logarithm.
static LOG: [i32; 128] = {
    let mut table = [0; 128];
    let (mut n, mut log) = (2, 0.0);
    while n < 128 {
        // ln(n) - ln(n - 1) is very nearly 1 / (n - 1/2).
        log += 1.0 / (n as f64 - 0.5);
        table[n] = (32.0 * log + 0.5) as i32;
        n += 1;
    }
    table
};

/// `growth` times the logarithms of `plies` and of the place of a move tried after `rank` others.
#[inline(always)]
pub(crate) fn for_lateness(plies: i32, rank: usize, growth: i32) -> i32 {
    LOG[(plies as usize).min(127)] * LOG[(rank + 1).min(127)] * growth / 1024
}
