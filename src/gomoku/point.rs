//! Points and board sizes, and their text.

use std::fmt;
use std::str::FromStr;

/// The distance between the indices of two points in one column.
pub(super) const STRIDE: usize = 32;
/// The length of a table by point. A power of two lets a mask replace the bounds check.
pub(super) const INDICES: usize = STRIDE * STRIDE;

/// A point of a board, by column `x` and row `y`, both from 0.
///
/// It is written as a column letter and a row number from 1 (`h8`), and read in that form, in either
/// case, or as `x,y` (`7,7`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// The point, if it lies on the largest board.
    pub const fn new(x: u8, y: u8) -> Option<Point> {
        if x < Size::MAX_SIDE && y < Size::MAX_SIDE {
            Some(Point::from_index(y as usize * STRIDE + x as usize))
        } else {
            None
        }
    }

    /// The column, 0 for `a`.
    #[inline(always)]
    pub const fn x(self) -> u8 {
        (self.index() % STRIDE) as u8
    }

    /// The row, 0 for row 1.
    #[inline(always)]
    pub const fn y(self) -> u8 {
        (self.index() / STRIDE) as u8
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % INDICES
    }

    #[inline(always)]
    pub(super) const fn from_index(index: usize) -> Point {
        Point(index as u16)
    }

    /// How the table holds the point: never as 0.
    #[inline(always)]
    pub(super) fn code(self) -> u16 {
        self.0 + 1
    }

    #[inline(always)]
    pub(super) fn from_code(code: u16) -> Option<Point> {
        code.checked_sub(1).filter(|&index| usize::from(index) < INDICES).map(Point)
    }
}

/// This text is not a point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a point from a1 to v22, or from 0,0 to 21,21")]
pub struct ParsePointError(String);

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Point, ParsePointError> {
        let number = |digits: &str| {
            digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse::<u8>().ok())?
        };
        let point = || match text.split_once(',') {
            Some((x, y)) => Point::new(number(x.trim())?, number(y.trim())?),
            None => {
                let column = text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
                Point::new(column, number(text.get(1..)?)?.checked_sub(1)?)
            }
        };
        point().ok_or_else(|| ParsePointError(text.chars().take(16).collect()))
    }
}

/// Reads a list of points: `h8i9h10`, `h8 i9 h10`, `h8, i9, h10` or `7,7 8,8 7,9`.
pub fn parse_moves(text: &str) -> Result<Vec<Point>, ParsePointError> {
    let mut points = Vec::new();
    let is_separator = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';');
    let mut rest = text.trim_start_matches('\u{feff}').trim_start_matches(is_separator);
    while let Some(first) = rest.chars().next() {
        let digits_end =
            |from: usize| from + rest[from..].bytes().take_while(u8::is_ascii_digit).count();
        let mut end = digits_end(first.len_utf8());
        if first.is_ascii_digit()
            && let Some(y) = rest[end..].strip_prefix(',')
        {
            end = digits_end(rest.len() - y.trim_start().len());
        }
        points.push(rest[..end].parse()?);
        rest = rest[end..].trim_start_matches(is_separator);
    }
    Ok(points)
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.x()), self.y() + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The width and height of a board. It is written `15x15`, and read so or as `15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// This is not a supported board size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unsupported board size {0:?}: each side must be from 5 to 22")]
pub struct SizeError(String);

impl Size {
    /// The shortest side.
    pub const MIN_SIDE: u8 = 5;
    /// The longest side.
    pub const MAX_SIDE: u8 = 22;

    /// A board of `width` columns and `height` rows.
    pub fn new(width: u8, height: u8) -> Result<Size, SizeError> {
        if [width, height].iter().all(|side| (Size::MIN_SIDE..=Size::MAX_SIDE).contains(side)) {
            Ok(Size { width, height })
        } else {
            Err(SizeError(format!("{width}x{height}")))
        }
    }

    /// A square board.
    pub fn square(side: u8) -> Result<Size, SizeError> {
        Size::new(side, side)
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.height
    }

    /// Whether `point` is on the board.
    pub fn contains(self, point: Point) -> bool {
        point.x() < self.width && point.y() < self.height
    }

    /// The middle point.
    pub fn centre(self) -> Point {
        Point::from_index(usize::from(self.height / 2) * STRIDE + usize::from(self.width / 2))
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).filter_map(move |x| Point::new(x, y)))
    }

    /// The place of `point` among the [`points`](Size::points), if it is on the board.
    pub fn index_of(self, point: Point) -> Option<usize> {
        let index = usize::from(point.y()) * usize::from(self.width) + usize::from(point.x());
        self.contains(point).then_some(index)
    }

    /// The reverse of [`index_of`](Size::index_of).
    pub fn point_at(self, index: usize) -> Option<Point> {
        let width = usize::from(self.width);
        (index < self.area()).then(|| Point::from_index(index / width * STRIDE + index % width))
    }

    /// The number of points.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }
}

/// 15 by 15.
impl Default for Size {
    fn default() -> Size {
        Size { width: 15, height: 15 }
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
        let size = sides.and_then(|(width, height)| Size::new(width, height).ok());
        size.ok_or_else(|| SizeError(text.chars().take(16).collect()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
