//! How wide each expert may be.

use anyhow::{Result, ensure};
use qipan::xiangqi::tables::Tables;
use qipan::xiangqi::teaching::{Expert, MAX_WIDTH, pack};
use rayon::prelude::*;

use super::lessons::Subject;
use super::pupil;

/// Enough to tell a hard subject from an easy one.
const TRIAL_ROUNDS: usize = 2;

/// Shares `bytes` among the experts: more to those with more tables, and to those whose subject a
/// narrow expert often gets wrong.
pub fn share(tables: &Tables, subjects: &[Subject<'_>], bytes: usize) -> Result<Vec<usize>> {
    let need = |&subject: &Subject<'_>| {
        let (_, marks) = pupil::teach(tables, subject, 1, TRIAL_ROUNDS)?;
        Ok(marks.in_play * (subject.materials.len() as f64).sqrt())
    };
    let size = |at: usize, width| {
        pack(subjects[at].materials, &Expert::new(subjects[at].materials, width)).len()
    };
    by_need(&subjects.par_iter().map(need).collect::<Result<Vec<_>>>()?, size, bytes)
}

fn by_need(
    needs: &[f64],
    size: impl Fn(usize, usize) -> usize,
    bytes: usize,
) -> Result<Vec<usize>> {
    let mut widths = vec![1; needs.len()];
    let mut total: usize = (0..needs.len()).map(|at| size(at, 1)).sum();
    ensure!(total <= bytes, "{} experts need {total} bytes, of the {bytes} allowed", needs.len());
    loop {
        let growth = |at: usize| size(at, widths[at] + 1) - size(at, widths[at]);
        let need = |&at: &usize| needs[at] / (widths[at] as f64).powf(1.5);
        let open =
            (0..needs.len()).filter(|&at| widths[at] < MAX_WIDTH && total + growth(at) <= bytes);
        let Some(at) = open.max_by(|a, b| need(a).total_cmp(&need(b))) else { return Ok(widths) };
        total += growth(at);
        widths[at] += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_neediest_are_widest_and_all_of_them_fit() {
        let share = |bytes| by_need(&[0.1, 100.0, 1.0], |_, width| 5 + 10 * width, bytes);
        assert_eq!(share(54).unwrap(), [1, 1, 1]);
        assert_eq!(share(15 + 10 * (MAX_WIDTH + 4)).unwrap(), [1, MAX_WIDTH, 3]);
        assert_eq!(share(usize::MAX).unwrap(), [MAX_WIDTH; 3]);
        assert!(share(44).unwrap_err().to_string().contains("need 45 bytes"));
    }
}
