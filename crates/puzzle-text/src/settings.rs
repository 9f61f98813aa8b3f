//! Stage 2: takes the settings out of the text, wherever they stand.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use crate::dialect::{Cells, Dialect, Size};
use crate::error::{TextError, excerpt};
use crate::words::{DIGITS, MARKS, OPENING, has_name, is_blank, sides};

/// The settings that a text gave, each name at most once.
#[derive(Clone, Debug, Default)]
pub struct Settings(BTreeMap<&'static str, String>);

impl Settings {
    /// The trimmed value of a setting, if it was given.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn size(&self) -> Option<Size> {
        self.side(&WIDTHS).zip(self.side(&["height", "rows"]))
    }

    /// People write `size: 10x17` in either order, so it only gives a flat list its width.
    pub(crate) fn width(&self) -> Option<usize> {
        let size = self.get("size").filter(|size| size.contains('x'));
        self.side(&WIDTHS).or(size.and(self.side(&["size"])))
    }

    fn side(&self, names: &[&str]) -> Option<usize> {
        Some(sides(names.iter().find_map(|name| self.get(name))?)?.0)
    }
}

/// The settings of every dialect, which state the size.
const SIZES: [&str; 6] = ["width", "cols", "columns", "height", "rows", "size"];
const WIDTHS: [&str; 3] = ["width", "cols", "columns"];
/// What may follow a name and leave it the same setting, as in `Target sum is` and `goal_state`.
const SUFFIXES: [&str; 3] = ["sum", "state", "is"];

/// The text without its settings, and those.
pub(crate) fn split(mut text: String, dialect: &Dialect) -> Result<(String, Settings), TextError> {
    let (mut settings, known) = (Settings::default(), dialect.settings);
    for &name in known.iter().chain(&SIZES) {
        let mentions = mentions(&text, name);
        let mut kept = String::from(&text[..mentions[0]]);
        let has_other_board = mentions.len() > 2 || kept.contains(DIGITS);
        for mention in mentions.windows(2).map(|pair| &text[pair[0]..pair[1]]) {
            let Some((value, rest)) = split_value(name, mention, has_other_board, dialect) else {
                kept += mention;
                continue;
            };
            if *settings.0.entry(name).or_insert(value.trim().into()) != value.trim() {
                return Err(TextError::RepeatedSetting { name });
            }
            rejoin(&mut kept, rest);
        }
        text = kept;
    }
    let before_signs = text.rsplit('=').skip(1);
    let mut keys = before_signs.filter_map(|before| before.split_whitespace().next_back());
    let typo = keys.find(|key| known.iter().any(|name| is_typo(key, name)));
    match typo.map(excerpt) {
        Some(word) => Err(TextError::UnknownSetting { word, known }),
        None => Ok((text, settings)),
    }
}

/// Where a word starts with the name, in any letter case, and last the text's end.
fn mentions(text: &str, name: &str) -> Vec<usize> {
    let lower = text.to_ascii_lowercase();
    let starts_word = |&at: &usize| !text[..at].ends_with(|c: char| c.is_alphabetic() || c == '_');
    let starts = lower.match_indices(name).map(|(at, _)| at);
    starts.filter(starts_word).chain([text.len()]).collect()
}

/// Joins what stood before a setting and after it, without its decoration. A line of its own goes
/// whole: its marks would be a row, and an empty line a gap between two boards.
fn rejoin(before: &mut String, mut after: &str) {
    const AROUND: [(&str, &str); 5] =
        [("--", ""), ("**", ""), ("(", ")"), ("[", "]"), ("| ", " |")];
    for (open, close) in AROUND {
        if let (Some(bare), Some(rest)) = (before.strip_suffix(open), after.strip_prefix(close)) {
            before.truncate(bare.len());
            after = rest;
        }
    }
    // Above the cells, `- ` is a bullet and no blank.
    if (before == "- " || before.ends_with("\n- ")) && after.contains(DIGITS) {
        before.truncate(before.len() - 2);
    }
    if before.is_empty() || before.ends_with('\n') {
        after = after.trim_start_matches(|c| c == ' ' || MARKS.contains(&c));
        after = after.strip_prefix('\n').unwrap_or(after);
    }
    before.push_str(after);
}

/// `gaol` and `taget` have a name's first letter, only its letters, and about its length.
fn is_typo(key: &str, name: &str) -> bool {
    let is_alike = key.len().abs_diff(name.len()) < 2 && key.chars().all(|c| name.contains(c));
    is_alike && key.get(..1) == name.get(..1)
}

/// The value after the name that starts `mention`, and the rest. After `=` or in a record it is for
/// the game to take or refuse. Elsewhere it must be valid: `Goal: first to finish` is a title.
fn split_value<'a>(
    name: &str,
    mention: &'a str,
    has_other_board: bool,
    dialect: &Dialect,
) -> Option<(&'a str, &'a str)> {
    let signed = without_suffix(&mention[name.len()..]);
    let text = signed.trim_start_matches([' ', '\t', ':', '=', ',', ';', '*', '|', '>']);
    let end = text.find([' ', '\t', '\n', ',', ';', '|', ')', ']', '}']);
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    let as_word = (
        word.trim_end_matches(".0").trim_end_matches(['.', '*']),
        rest,
    );

    let line = rest.lines().next().unwrap_or_default();
    let is_prose = line.starts_with(' ') && line.trim().starts_with(char::is_alphabetic);
    let is_lone_word = !is_prose || line.contains([':', '=']);
    if SIZES.contains(&name) {
        return Some(as_word).filter(|(value, _)| is_lone_word && sides(value).is_some());
    }
    let is_in_record = signed.starts_with("::") && !is_prose && !is_blank(word);
    let is_forced = is_in_record || signed.trim_start().starts_with('=');

    let mut choices = Vec::new();
    if dialect.cells == Cells::Tiles && (!has_name(word) || word.contains(OPENING)) {
        choices.extend(board_ends(text, dialect).map(|end| text.split_at(end)));
        choices.retain(|(_, rest)| has_other_board || rest.contains(DIGITS));
    }
    choices.extend((is_forced || is_lone_word).then_some(as_word));
    let is_valid = |(value, _): &&(&str, &str)| (dialect.is_value)(name, value.trim());
    let forced = choices.first().filter(|_| is_forced);
    choices.iter().find(is_valid).or(forced).copied()
}

fn without_suffix(text: &str) -> &str {
    SUFFIXES.iter().fold(text, |text, suffix| {
        let joined = text.strip_prefix([' ', '_', '-']).unwrap_or(text);
        let rest = joined.trim_start_matches(char::is_alphabetic);
        let is_suffix = joined[..joined.len() - rest.len()].eq_ignore_ascii_case(suffix);
        if is_suffix { rest } else { text }
    })
}

/// Where a board given as a value may end: before the next setting or line with a name, at a blank
/// line, or with its first line.
fn board_ends(mut text: &str, dialect: &Dialect) -> impl Iterator<Item = usize> {
    if let Some((before, _)) = text.split_once('=')
        && let Some((own, key)) = before.trim_end().rsplit_once(char::is_whitespace)
        && dialect.settings.contains(&&*key.to_lowercase())
    {
        text = own;
    }
    let mut breaks = text.match_indices('\n').map(|(at, _)| at);
    let named = breaks.find(|&at| text[at + 1..].lines().take(1).any(has_name));
    let longest = named.or(Some(text.trim_end().len()));
    let ends = [longest, text.find("\n\n"), text.find('\n')];
    ends.into_iter().flatten()
}
