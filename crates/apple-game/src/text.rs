//! A board's text forms.

use core::fmt::{self, Write};

use crate::{Board, Rule};

/// One line, such as `1.9/55.`, then ` rule=solid` and ` target=12` where they are not the
/// default. `{:#}` is an aligned grid for a terminal. Both parse back to the same board.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (between_rows, between_cells) = if f.alternate() {
            ("\n", " ")
        } else {
            ("/", "")
        };
        for (index, &cell) in self.cells().iter().enumerate() {
            match (index, index % self.width()) {
                (0, _) => {}
                (_, 0) => f.write_str(between_rows)?,
                _ => f.write_str(between_cells)?,
            }
            f.write_char(if cell == 0 { '.' } else { (b'0' + cell).into() })?;
        }
        if self.height() == 1 {
            f.write_char('/')?;
        }
        let before_setting = if f.alternate() { '\n' } else { ' ' };
        if self.rule() != Rule::default() {
            write!(f, "{before_setting}rule={}", self.rule())?;
        }
        if self.target() != Self::DEFAULT_TARGET.into() {
            write!(f, "{before_setting}target={}", self.target())?;
        }
        Ok(())
    }
}
