//! The table file. `docs/tables.md` describes the format.

mod bytes;
mod model;
mod rans;
mod write;

use std::fs::File;
use std::io::{ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use bytes::Cursor;
use model::{CONTEXTS, Model};
use rans::Shares;
pub(super) use write::write;

use super::lanes::{self, LANES, Lanes};
use super::layout::{Layout, row_count};
use super::solved::{Row, Solved, by_row, fill};
use super::value::{Code, DRAW, ILLEGAL, MATE};
use super::{Material, TableError, parallel};
use crate::cpu;

const MAGIC: &[u8; 8] = b"QIPANEGT";
const VERSION: u32 = 1;
/// The magic, the version, and the header's length and checksum.
const PREFIX: usize = 20;
const EXTENSION: &str = "qtb";

/// Longer blocks compress better, and make a probe that misses the cache slower.
const BLOCK_ROWS: usize = 64;
const MAX_BLOCK_ROWS: usize = 1024;

pub(super) fn name(material: Material) -> String {
    format!("{material}.{EXTENSION}")
}

/// The material that a file of this name holds.
pub(super) fn material_of(path: &Path) -> Option<Material> {
    let material: Material = path.file_stem()?.to_str()?.parse().ok()?;
    (path.extension()? == EXTENSION && !material.is_dead()).then_some(material)
}

/// The lanes of a row that a file holds, for each side to move.
#[inline(always)]
fn stored_lanes(layout: &Layout, row: usize) -> [Lanes; 2] {
    if layout.is_duplicate(row) { [0; 2] } else { layout.army(row).legal() }
}

/// The part of a file for one side to move.
struct Half {
    /// The values that occur, in ascending order, and the draw's place among them.
    codes: Vec<Code>,
    draw: i16,
    shares: Shares,
    /// Where each block starts, counted from the end of the header, and then the end.
    starts: Vec<u64>,
}

impl Half {
    fn read(cursor: &mut Cursor<'_>, blocks: usize, first: u64) -> Option<Half> {
        let mut codes: Vec<Code> = Vec::new();
        for _ in 0..cursor.number()? {
            let code = i64::from(*codes.last().unwrap_or(&-MATE)) + cursor.number()? as i64;
            codes.push(Code::try_from(code).ok().filter(|&code| code < MATE)?);
        }
        let draw = codes.iter().position(|&code| code == DRAW)?.try_into().ok()?;
        let shares = Shares::read(cursor, CONTEXTS)?;
        let mut starts = vec![first];
        for block in 0..blocks {
            starts.push(starts[block] + cursor.number()? as u64);
        }
        Some(Half { codes, draw, shares, starts })
    }
}

/// A file on disk. It is opened for each read, since a folder can have more tables than a process
/// has handles.
struct Source(PathBuf);

impl Source {
    fn damaged(&self, cause: &'static str) -> TableError {
        TableError::Damaged { path: self.0.clone(), cause }
    }

    fn length(&self) -> Result<u64, TableError> {
        Ok(self.0.metadata().map_err(TableError::io(&self.0))?.len())
    }

    fn read(&self, start: u64, length: usize) -> Result<Vec<u8>, TableError> {
        let mut bytes = vec![0; length];
        if length == 0 {
            return Ok(bytes);
        }
        let read = File::open(&self.0).and_then(|mut file| {
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut bytes)
        });
        match read {
            Ok(()) => Ok(bytes),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Err(self.damaged("it is cut short"))
            }
            Err(error) => Err(TableError::io(&self.0)(error)),
        }
    }
}

/// A file whose header has been read and checked.
pub(super) struct TableFile {
    source: Source,
    pub layout: Layout,
    pub block_rows: usize,
    halves: [Half; 2],
    /// Where the blocks start.
    body: u64,
    /// The header's, which seeds those of the blocks.
    checksum: u32,
}

/// Ties a block to its place in its file, so that a sound one from elsewhere is refused too.
fn block_checksum(header: u32, start: u64, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(header ^ start as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

impl TableFile {
    pub fn open(path: &Path, material: Material) -> Result<TableFile, TableError> {
        let source = Source(path.into());
        let (length, prefix) = (source.length()?, source.read(0, PREFIX)?);
        let mut cursor = Cursor(&prefix);
        let (true, Some(version), Some(header_length), Some(checksum)) =
            (cursor.take(8) == Some(MAGIC), cursor.word(), cursor.word(), cursor.word())
        else {
            return Err(source.damaged("it does not begin as a table does"));
        };
        if version != VERSION {
            return Err(TableError::Version { path: path.into(), version });
        }
        let body = PREFIX as u64 + u64::from(header_length);
        if body > length {
            return Err(source.damaged("it is cut short"));
        }
        let header = source.read(PREFIX as u64, header_length as usize)?;
        if crc32fast::hash(&header) != checksum {
            return Err(source.damaged("the checksum of its header is wrong"));
        }
        let mut cursor = Cursor(&header);
        if cursor.number().and_then(|length| cursor.take(length))
            != Some(material.to_string().as_bytes())
        {
            return Err(source.damaged("it holds other material than its name says"));
        }
        let mut parse = || {
            let block_rows = cursor.number().filter(|rows| (1..=MAX_BLOCK_ROWS).contains(rows))?;
            let blocks = (u32::try_from(row_count(material)).ok()? as usize).div_ceil(block_rows);
            let red = Half::read(&mut cursor, blocks, 0)?;
            let black = Half::read(&mut cursor, blocks, red.starts[blocks])?;
            Some((block_rows, body + black.starts[blocks], [red, black]))
        };
        let (block_rows, end, halves) =
            parse().ok_or_else(|| source.damaged("its header makes no sense"))?;
        if end != length {
            return Err(source.damaged(if end > length {
                "it is cut short"
            } else {
                "it is too long"
            }));
        }
        Ok(TableFile { source, layout: Layout::new(material), block_rows, halves, body, checksum })
    }

    pub fn blocks(&self) -> usize {
        self.layout.rows.div_ceil(self.block_rows)
    }

    /// A block without its checksum. One that has nothing but draws is empty.
    fn checked<'a>(&self, start: u64, bytes: &'a [u8]) -> Result<&'a [u8], TableError> {
        match bytes.split_last_chunk() {
            None if bytes.is_empty() => Ok(bytes),
            Some((bytes, sum)) if *sum == block_checksum(self.checksum, start, bytes) => Ok(bytes),
            _ => Err(self.source.damaged("the checksum of a block is wrong")),
        }
    }

    fn read_body(&self) -> Result<Vec<u8>, TableError> {
        self.source.read(self.body, self.halves[1].starts[self.blocks()] as usize)
    }

    /// Tests the checksum of every block.
    pub fn check(&self) -> Result<(), TableError> {
        let body = self.read_body()?;
        let mut blocks = self.halves.iter().flat_map(|half| half.starts.windows(2));
        blocks.try_for_each(|ends| {
            self.checked(ends[0], &body[ends[0] as usize..ends[1] as usize]).map(drop)
        })
    }

    /// Reads one block of one side to move into `rows`.
    pub fn read_block(
        &self,
        mover: usize,
        block: usize,
        rows: &mut Vec<Row>,
    ) -> Result<(), TableError> {
        let starts = &self.halves[mover].starts[block..];
        let bytes = self.source.read(self.body + starts[0], (starts[1] - starts[0]) as usize)?;
        rows.resize(self.block_rows.min(self.layout.rows - block * self.block_rows), [0; LANES]);
        self.decode(mover, block, &bytes, rows)
    }

    pub fn read_all(self, threads: usize) -> Result<Solved, TableError> {
        let body = self.read_body()?;
        let mut rows = [(); 2].map(|()| by_row(self.layout.rows, || [0; LANES]));
        for (mover, rows) in rows.iter_mut().enumerate() {
            let starts = &self.halves[mover].starts;
            let decode = |(block, rows): (usize, &mut [Row])| {
                self.decode(
                    mover,
                    block,
                    &body[starts[block] as usize..starts[block + 1] as usize],
                    rows,
                )
            };
            let blocks = rows.chunks_mut(self.block_rows).enumerate();
            parallel::map(threads, blocks, decode).into_iter().collect::<Result<(), _>>()?;
        }
        Ok(Solved { layout: self.layout, rows })
    }

    fn decode(
        &self,
        mover: usize,
        block: usize,
        bytes: &[u8],
        rows: &mut [Row],
    ) -> Result<(), TableError> {
        let Half { codes, draw, shares, starts } = &self.halves[mover];
        let bytes = self.checked(starts[block], bytes)?;
        let (mut model, mut decoder) = (Model::new(codes.len(), *draw), shares.decoder(bytes));
        cpu::tuned(
            #[inline(always)]
            || {
                for (row, values) in (block * self.block_rows..).zip(rows) {
                    let legal = stored_lanes(&self.layout, row)[mover];
                    if legal == 0 {
                        values.fill(ILLEGAL);
                        continue;
                    }
                    if !bytes.is_empty() {
                        model.code(&mut decoder, legal, values);
                    }
                    for (value, &symbol) in values.iter_mut().zip(&model.row) {
                        *value = codes[(symbol as usize).min(codes.len() - 1)];
                    }
                    fill(values, lanes::ALL & !legal, ILLEGAL);
                }
            },
        );
        if !bytes.is_empty() && !decoder.is_at_end() {
            return Err(self.source.damaged("a block makes no sense"));
        }
        Ok(())
    }
}
