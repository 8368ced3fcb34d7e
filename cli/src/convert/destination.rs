//! Where converted games go: standard output, one file, or a folder.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, ensure};

use super::Files;
use super::sources::Source;
use crate::atomic::AtomicFile;
use crate::files::Inputs;
use crate::terminal;

/// How a format puts games into files.
#[derive(Clone, Copy)]
pub struct Layout {
    pub extension: &'static str,
    pub holds_one_game: bool,
    pub is_binary: bool,
    /// What stands before the first game, between two, and after the last.
    pub frame: [&'static [u8]; 3],
}

impl Layout {
    /// Games that follow each other with nothing between.
    pub fn text(extension: &'static str) -> Layout {
        Layout { extension, holds_one_game: false, is_binary: false, frame: [b""; 3] }
    }
}

pub struct Destination<'a, W: Write> {
    options: &'a Files,
    layout: Layout,
    inputs: Inputs,
    place: Place<'a>,
    stdout: BufWriter<&'a mut W>,
    is_terminal: bool,
    /// The file being written, and its path.
    file: Option<(AtomicFile, PathBuf)>,
    games_in_file: u64,
    /// The paths written so far, in lower case, which some file systems do not tell from upper.
    used: HashSet<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place<'a> {
    Stdout,
    File(&'a Path),
    Folder(&'a Path),
}

impl<'a, W: Write> Destination<'a, W> {
    pub fn new(
        options: &'a Files,
        layout: Layout,
        sources: &[Source],
        out: &'a mut W,
    ) -> anyhow::Result<Self> {
        let is_folder = |path: &Path| {
            let is_new_and_plain = !path.exists() && path.extension().is_none();
            let needs_many = layout.holds_one_game || options.inputs.iter().any(|i| i.is_dir());
            path.is_dir()
                || path.to_string_lossy().ends_with(is_separator)
                || is_new_and_plain && needs_many
        };
        let place = match options.output.as_deref().filter(|&path| path != "-") {
            None => Place::Stdout,
            Some(path) if is_folder(path) => Place::Folder(path),
            Some(path) => Place::File(path),
        };
        let is_terminal = place == Place::Stdout && io::stdout().is_terminal();
        let name = layout.extension.to_uppercase();
        ensure!(!is_terminal || !layout.is_binary, "{name} is binary: name a file with -o");
        Ok(Destination {
            options,
            layout,
            inputs: Inputs::of(sources.iter().map(|source| source.path.as_path())),
            place,
            stdout: BufWriter::with_capacity(1 << 16, out),
            is_terminal,
            file: None,
            games_in_file: 0,
            used: HashSet::new(),
        })
    }

    /// Whether a progress bar would leave the output readable.
    pub fn can_share_terminal(&self) -> bool {
        !self.is_terminal
    }

    /// `number` is the game's place in a source with several.
    pub fn write(
        &mut self,
        game: &[u8],
        source: &Source,
        number: Option<u64>,
    ) -> anyhow::Result<()> {
        let Layout { extension, holds_one_game, frame: [opening, separator, _], .. } = self.layout;
        match self.place {
            Place::Folder(folder) if self.file.is_none() || holds_one_game => {
                self.close(true)?;
                let path = self
                    .unused_path(&folder.join(&source.relative), number.filter(|_| holds_one_game));
                let parent = path.parent().unwrap_or(folder);
                fs::create_dir_all(parent)
                    .with_context(|| format!("cannot create {}", parent.display()))?;
                self.open(path, Some(source))?;
            }
            _ if holds_one_game && (number.is_some() || self.games_in_file > 0) => {
                let name = extension.to_uppercase();
                anyhow::bail!(
                    "one {name} file holds one game: for several, name a folder with -o DIR/"
                )
            }
            Place::File(path) if self.file.is_none() => self.open(path.to_owned(), None)?,
            _ => {}
        }
        self.put(if self.games_in_file == 0 { opening } else { separator })?;
        self.games_in_file += 1;
        self.put(game)
    }

    pub fn end_source(&mut self, was_read_whole: bool) -> anyhow::Result<()> {
        if matches!(self.place, Place::Folder(_)) { self.close(was_read_whole) } else { Ok(()) }
    }

    pub fn finish(mut self, was_read_whole: bool) -> anyhow::Result<()> {
        self.close(was_read_whole)?;
        Ok(self.stdout.flush()?)
    }

    /// `path` with the new extension. Games and sources that would share it are numbered.
    fn unused_path(&mut self, path: &Path, number: Option<u64>) -> PathBuf {
        let stem = path.file_stem().unwrap_or_default();
        let number = number.map_or(String::new(), |number| format!("-{number:04}"));
        for copy in 1.. {
            let copy = if copy == 1 { String::new() } else { format!("_{copy}") };
            let mut name = stem.to_owned();
            name.push(format!("{number}{copy}.{}", self.layout.extension));
            let candidate = path.with_file_name(name);
            if self.used.insert(candidate.as_os_str().to_ascii_lowercase()) {
                return candidate;
            }
        }
        unreachable!("the numbers outlast the files")
    }

    /// In a folder, even `--force` replaces no input but the `source` itself.
    fn open(&mut self, path: PathBuf, source: Option<&Source>) -> anyhow::Result<()> {
        if self.inputs.contains(&path) {
            let is_own = source.is_none_or(|own| Inputs::of([own.path.as_path()]).contains(&path));
            ensure!(is_own, "{} is another input: choose another output", path.display());
            ensure!(self.options.force, "{} is an input: --force overwrites it", path.display());
        }
        self.file = Some((AtomicFile::create(&path)?, path));
        Ok(())
    }

    fn put(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        match &mut self.file {
            Some((file, path)) => {
                file.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))
            }
            None if self.is_terminal => {
                let text = terminal::printable(String::from_utf8_lossy(bytes));
                Ok(self.stdout.write_all(text.as_bytes())?)
            }
            None => Ok(self.stdout.write_all(bytes)?),
        }
    }

    fn close(&mut self, was_read_whole: bool) -> anyhow::Result<()> {
        if std::mem::take(&mut self.games_in_file) > 0 {
            self.put(self.layout.frame[2])?;
        }
        match self.file.take() {
            Some((_, path)) if !was_read_whole && self.inputs.contains(&path) => {
                let warning = format!("{} is kept, since not all was read", path.display());
                terminal::report("warning", warning);
                Ok(())
            }
            Some((file, _)) => file.commit(),
            None => Ok(()),
        }
    }
}
