//! Reading a library.

use super::{
    CENTRE, HAS_ALTERNATIVE, HAS_COMMENT, HAS_LABEL, HAS_OLD_COMMENT, HEADER_BYTES, IS_EXTENDED,
    IS_LEAF, IS_NO_MOVE, MAJOR_VERSION, MARKS, SIGNATURE, TITLE_END, has_signature, point,
};
use crate::gomoku::record::draft::Draft;
use crate::gomoku::record::{Cause, Encoding, Format, MAX_GAME_BYTES, Place, ReadError, Record};
use crate::gomoku::{Move, Size};

/// A node as the file has it.
struct Step<'a> {
    offset: usize,
    code: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

#[derive(Clone)]
struct Steps<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Steps<'a> {
    fn pair(&mut self) -> Option<[u8; 2]> {
        let pair = self.bytes.get(self.offset..)?.first_chunk()?;
        self.offset += 2;
        Some(*pair)
    }

    /// A text is padded to an even length.
    fn text(&mut self, is_end: fn(&u8) -> bool) -> Option<&'a [u8]> {
        let rest = self.bytes.get(self.offset..)?;
        let length = rest.iter().position(is_end)?;
        self.offset += (length + 1).next_multiple_of(2);
        Some(&rest[..length])
    }

    /// The rest of the node that began with this pair.
    fn step(&mut self, [code, flags]: [u8; 2]) -> Option<Step<'a>> {
        let mut step = Step { offset: self.offset - 2, code, flags, comment: &[], label: &[] };
        let [_, extension] = if flags & IS_EXTENDED != 0 { self.pair()? } else { [0; 2] };
        if flags & HAS_COMMENT != 0 {
            step.comment = self.text(|&byte| byte == 0)?;
        } else if flags & HAS_OLD_COMMENT != 0 {
            step.comment = self.text(|&byte| byte > 127)?;
        }
        if extension & HAS_LABEL != 0 {
            step.label = self.text(|&byte| byte == 0)?;
        }
        Some(step)
    }
}

impl<'a> Iterator for Steps<'a> {
    type Item = Result<Step<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let pair = self.pair()?;
        Some(self.step(pair).ok_or_else(|| {
            self.offset = self.bytes.len();
            fault(self.offset, Cause::Truncated("the end of a comment or label"))
        }))
    }
}

fn fault(offset: usize, cause: Cause) -> ReadError {
    ReadError::new(Place::Offset(offset as u64), cause)
}

pub(in crate::gomoku::record) fn read(
    bytes: &[u8],
    encoding: Option<Encoding>,
) -> Result<Record, ReadError> {
    let steps = Steps { bytes, offset: header_length(bytes)? };
    let encoding = encoding.unwrap_or_else(|| {
        let texts = steps.clone().flatten().flat_map(|step| [step.comment, step.label, b" "]);
        Encoding::of(&texts.flatten().copied().collect::<Vec<u8>>(), Encoding::GB18030)
    });
    let mut draft = Draft::new(Record::new(Size::default()));
    let ending = walk(steps, encoding, &mut draft);
    draft.finish(ending)
}

fn header_length(bytes: &[u8]) -> Result<usize, ReadError> {
    if bytes.len() > MAX_GAME_BYTES {
        return Err(fault(MAX_GAME_BYTES, Cause::TooLarge(MAX_GAME_BYTES)));
    } else if bytes.first() == Some(&CENTRE) {
        return Ok(0);
    } else if !has_signature(bytes) {
        return Err(fault(0, Cause::NoGame));
    } else if bytes.len() < HEADER_BYTES {
        return Err(fault(bytes.len(), Cause::Truncated("the end of the header")));
    }
    match bytes[SIGNATURE.len()] {
        ..=MAJOR_VERSION => Ok(HEADER_BYTES),
        later => Err(fault(SIGNATURE.len(), Cause::UnknownVersion(Format::Lib, later.into()))),
    }
}

/// The end of the file closes every line.
fn walk(steps: Steps<'_>, encoding: Encoding, draft: &mut Draft) -> Result<(), ReadError> {
    let (first, mut forks, mut is_whole) = (steps.offset, Vec::new(), false);
    for step in steps {
        let Step { offset, code, flags, comment, label } = step?;
        if is_whole {
            return Err(fault(offset, Cause::Malformed("the file goes on after its tree".into())));
        }
        if flags & HAS_ALTERNATIVE != 0 {
            forks.push(draft.ply());
        }
        let at = code.checked_sub(1).and_then(|index| point(index % 16, index / 16));
        if let Some((at, editor)) = at.zip(draft.here()) {
            let _ = editor.add_label(at, &encoding.decode(label));
        }
        let is_root = code == 0 && offset == first;
        if !is_root && flags & IS_NO_MOVE == 0 {
            let mv = at.map(Move::Place).or((code == 0).then_some(Move::Pass));
            let mv = mv.ok_or_else(|| Cause::NoPoint(format!("{code:#04x}")));
            draft.add(mv, Place::Offset(offset as u64))?;
        }
        if let Some(editor) = draft.here() {
            editor.add_comment(&encoding.decode(comment).replace(TITLE_END, "\n"));
            for (_, name) in MARKS.iter().filter(|&&(flag, _)| flags & flag != 0) {
                editor.add_property(name, "1");
            }
        }
        if flags & IS_LEAF != 0 {
            is_whole = forks.is_empty();
            draft.back_to(forks.pop().unwrap_or(0));
        }
    }
    Ok(())
}
