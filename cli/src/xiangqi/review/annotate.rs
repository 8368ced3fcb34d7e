//! The review, written into the record.

use qipan::xiangqi::Notation;
use qipan::xiangqi::record::Record;

use super::judge::Review;

/// `record` with a mark, a comment and the better line at each fault. All that it held stays.
pub fn annotated(record: &Record, review: &Review, notation: Notation) -> anyhow::Result<Record> {
    let mut record = record.clone();
    let annotators = record.tag("Annotator").map_or("qipan".into(), |own| format!("{own}; qipan"));
    record.set_tag("Annotator", &annotators);
    let mut editor = record.edit();
    for ply in &review.plies {
        let Some(fault) = ply.fault() else {
            editor.play(ply.played)?;
            continue;
        };
        ply.best_line.iter().try_for_each(|&mv| editor.play(mv))?;
        ply.best_line.iter().for_each(|_| _ = editor.back());
        editor.play(ply.played)?;
        editor.add_glyph(fault.glyph);
        editor.add_comment(&ply.advice(fault, notation)?);
    }
    Ok(editor.finish())
}
