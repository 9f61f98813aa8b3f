//! Runs the stages in order.

use crate::cells::Reader;
use crate::clean;
use crate::dialect::{Cells, Dialect, Size};
use crate::error::{MAX_TEXT_BYTES, TextError};
use crate::grid::Grid;
use crate::margins;
use crate::readings;
use crate::rows;
use crate::settings::{self, Settings};
use crate::table;
use crate::words::{MARKS, OPENING, QUOTES, has_name, sides};

/// Reads a board. `build` validates a grid, and may be offered several readings of the text.
///
/// `size` shapes a flat list, settles doubts, and is checked against any other text. The
/// [front page](crate) has an example.
///
/// # Errors
/// No reading gives a board, and the error is that of the likeliest; or two do.
pub fn read<B, E: From<TextError>>(
    text: &str,
    size: Option<Size>,
    dialect: &Dialect,
    build: impl Fn(Grid) -> Result<B, E>,
) -> Result<(B, Settings), E> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(TextError::TooLong.into());
    }
    let accepts = |grid: &Grid| build(grid.clone()).is_ok();
    let is_usual = |grid: &Grid| Some((grid.width, grid.height)) == dialect.usual_size;
    let is_enough =
        |a: &Grid, b: &Grid| is_usual(a) || accepts(a) && a.cells.len() >= b.cells.len();
    // A `#` is read as the start of a comment and, where it could be one, as an empty cell.
    let (commented, celled) = (clean::plain(text, false), clean::plain(text, true));
    let other = (celled != commented).then(|| read_plain(&celled, size, dialect, &accepts).ok());
    let other = other.flatten().filter(|(grid, _)| accepts(grid));
    let (grid, settings) = match (read_plain(&commented, size, dialect, &accepts), other) {
        (Ok(found), Some(other)) if is_enough(&found.0, &other.0) => found,
        (Ok(_), Some(other)) if dialect.cells != Cells::Tiles && !is_usual(&other.0) => {
            return Err(TextError::CommentOrCell.into());
        }
        (found, other) => other.map_or(found, Ok)?,
    };
    Ok((build(grid)?, settings))
}

fn read_plain(
    plain: &str,
    given: Option<Size>,
    dialect: &Dialect,
    accepts: &dyn Fn(&Grid) -> bool,
) -> Result<(Grid, Settings), TextError> {
    let text = clean::unfold(plain);
    // No board has so many rows or words, and each costs memory from here on.
    const MAX_ROWS: usize = 140_000;
    let (breaks, limit) = (['\n', '/', ';', '|', ']', ')', '}'], dialect.max_cells);
    let words = text.matches([',', '\t']).count() + text.split_whitespace().count();
    if text.matches(breaks).count() > MAX_ROWS || words > 2 * MAX_ROWS {
        return Err(TextError::TooManyCells { limit });
    }
    let is_padded = |line: &str| has_name(line) && line.ends_with(MARKS);
    let has_padded_top = text.lines().take(1).any(is_padded);
    let (text, settings) = settings::split(text, dialect)?;
    let (body, had_title) = margins::body(&text, dialect.cells);
    // A game ID such as `3x2:1,2,3,4,0,5` starts with its width and height.
    let id = body.rsplit_once(':').and_then(|(name, cells)| {
        let size = name
            .rsplit(": ")
            .next()
            .filter(|it| it.contains(['x', 'X']))?;
        Some((sides(size.trim())?, cells))
    });
    let stated = id.map(|id| id.0).or(settings.size());
    if let Some((given, found)) = given.zip(stated).filter(|(a, b)| a != b) {
        return Err(TextError::WrongSize { given, found });
    }
    let (size, width) = (given.or(stated), settings.width());
    let (lines, is_closed) = rows::lines(id.map_or(&body, |id| id.1))?;
    let table = table::table(lines, had_title || has_padded_top, size, dialect);
    let is_list = body.contains(OPENING)
        || table.mark == Some('|') && table.is_framed
        || table.mark == Some(',') && matches!(&table.rows[..], [row] if row.len() > 1);
    let may_pack = !is_list || plain.contains(QUOTES);
    let reader = Reader {
        dialect,
        accepts,
        size,
        width,
        is_closed,
        may_pack,
    };
    Ok((readings::choose(&reader, &table)?, settings))
}

/// Decodes UTF-8, or UTF-16 with a byte order mark. Needs the `decode` feature.
///
/// An undecodable byte becomes U+FFFD, which is an error in a cell and harmless in a comment.
///
/// ```
/// assert_eq!(puzzle_text::decode(b"\xff\xfe1\x009\x00")?, "19");
/// # Ok::<(), puzzle_text::TextError>(())
/// ```
///
/// # Errors
/// There are more than [`MAX_TEXT_BYTES`].
#[cfg(feature = "decode")]
pub fn decode(bytes: &[u8]) -> Result<alloc::borrow::Cow<'_, str>, TextError> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(TextError::TooLong);
    }
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}
