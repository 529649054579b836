//! What stands above the edges of an edge list: a title, a header row, or nothing.

use std::borrow::Cow;

use super::fields::Separator;
use super::input::cite;
use super::numbers;
use super::sample::{Row, Sample};
use super::warnings::{Topic, Warnings};

/// A heading has at most this many rows.
const MOST_ROWS: usize = 20;

/// Words that name the two ends of an edge, alone or beside a word of `NOUNS`.
const ENDS: [(&str, &str); 13] = [
    ("source", "target"),
    ("source", "destination"),
    ("source", "dest"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("tail", "head"),
    ("origin", "destination"),
    ("parent", "child"),
    ("start", "end"),
    ("von", "nach"),
    ("quelle", "ziel"),
];
const NOUNS: [&str; 8] = ["node", "vertex", "id", "name", "label", "person", "endpoint", "knoten"];

/// Which columns hold what.
pub(super) struct Columns {
    pub(super) ends: [usize; 2],
    /// Gephi's column, which says `directed` or `undirected`.
    pub(super) direction: Option<usize>,
    pub(super) lengths: Vec<usize>,
}

pub(super) struct Heading {
    /// The lines up to this one hold no edge.
    pub(super) last_line: u64,
    /// The header row, which comes again where files were joined.
    pub(super) header: Option<String>,
    pub(super) columns: Columns,
}

/// A column's name in lower case, without punctuation or nouns, and whether it had a noun.
fn stem(name: &str) -> (String, bool) {
    let word: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let stem = NOUNS.iter().fold(word.clone(), |word, noun| word.replace(noun, ""));
    (if stem.is_empty() { word.clone() } else { stem.clone() }, stem != word)
}

/// The columns of a header row, and whether its names could hardly be the labels of two vertices.
fn named_columns(cells: &[Cow<str>], separator: Separator) -> Option<(Columns, bool)> {
    let stems: Vec<_> = cells.iter().take(256).map(|cell| stem(cell)).collect();
    let find = |word: &str, noun: bool| stems.iter().position(|stem| stem.0 == word && (stem.1 || !noun));
    let pair = |(first, second): (&str, &str), noun: bool| Some([find(first, noun)?, find(second, noun)?]);
    let sure = ENDS.iter().find_map(|&names| pair(names, false));
    // `node1 node2` and `u v` are as good an edge as they are a header.
    let likely = || [("1", "2"), ("a", "b"), ("u", "v")].into_iter().find_map(|names| pair(names, true));
    let ends = sure.or_else(likely).or_else(|| pair(("u", "v"), false).filter(|_| separator.is_mark()))?;
    let lengths = (0..stems.len()).filter(|&i| numbers::is_length(&stems[i].0)).collect();
    Some((Columns { ends, direction: find("type", false), lengths }, sure.is_some()))
}

/// The rows of a sample, split into cells.
struct Table<'a> {
    rows: &'a [Row],
    cells: Vec<Vec<Cow<'a, str>>>,
    separator: Separator,
}

impl Table<'_> {
    fn ends(&self, row: usize, columns: [usize; 2]) -> impl Iterator<Item = &str> {
        columns.into_iter().filter_map(move |column| self.cells[row].get(column)).map(|cell| &**cell)
    }

    /// Whether an end of this row is an end of another row too, which a column's name would not be.
    fn recurs(&self, row: usize, columns: [usize; 2]) -> bool {
        let others = (0..self.rows.len()).filter(|&other| self.rows[other].text != self.rows[row].text);
        others
            .flat_map(|other| self.ends(other, columns))
            .any(|label| self.ends(row, columns).any(|end| end == label))
    }

    fn numeric_ends(&self, row: usize, columns: [usize; 2]) -> usize {
        self.ends(row, columns).filter(|end| numbers::whole(end).is_some()).count()
    }

    fn header(&self) -> Option<(usize, Columns)> {
        (0..self.rows.len().min(MOST_ROWS)).find_map(|row| {
            let (columns, sure) = named_columns(&self.cells[row], self.separator)?;
            let marked = self.separator.is_mark();
            let above_is_title =
                (0..row).all(|above| self.numeric_ends(above, [0, 1]) < 2 && !self.recurs(above, [0, 1]));
            let numbered = self.numeric_ends(self.rows.len() - 1, columns.ends) == 2;
            // Where the labels are `node3` and `node4`, `node1` and `node2` are labels too.
            let alike = (row + 1..self.rows.len())
                .flat_map(|below| self.ends(below, columns.ends))
                .any(|label| stem(label).1 && stem(label).0.len() < 4);
            let plausible = (sure || numbered || !alike)
                && !self.recurs(row, columns.ends)
                && (above_is_title || sure && marked);
            (plausible || sure && marked && row == 0).then_some((row, columns))
        })
    }

    /// Whether a row at the top is words about the table, and not an edge.
    fn is_title(&self, row: usize, columns: [usize; 2]) -> bool {
        let (cells, last) = (&self.cells[row], self.rows.len() - 1);
        if row == last || cells.is_empty() {
            return false;
        }
        let is_number = |cell: &Cow<str>| numbers::real(cell).is_some();
        let has_length =
            |row: usize| self.cells[row].get(2).is_some_and(|cell| is_number(cell) || cell.starts_with('{'));
        let is_arrow = cells.get(1).is_some_and(|cell| super::edges::arrow(cell).is_some());
        let wordy = cells.len() > 2 && !has_length(row) && !is_arrow;
        if self.numeric_ends(last, columns) == 2 {
            let numeric = self.numeric_ends(row, columns);
            let set_apart = self.rows[row + 1].after_blank || wordy;
            let words_recur = || self.recurs(row, columns);
            return numeric == 0 && !has_length(row) && !words_recur()
                || numeric == 1 && (set_apart || cells.len() == 1 && row == 0);
        }
        let misfit = cells.len() == 1 && self.cells[last].len() > 1
            || wordy
                && (self.cells[last].len() == 2 && !self.separator.is_mark()
                    || (row + 1..=last).all(has_length));
        let is_label =
            |word: &Cow<str>| (row + 1..=last).any(|below| self.ends(below, columns).any(|end| end == word));
        misfit && !cells.iter().take(64).any(is_label)
    }
}

impl Heading {
    /// A header row is known by its names. Other rows count as a title only if they are unlike the edges
    /// below them, and then there is a warning, since that is a guess.
    pub(super) fn find(sample: &Sample, separator: Separator, warnings: &Warnings) -> Self {
        let rows = if sample.marked.is_some() { &[] } else { &sample.rows[..] };
        let table = Table { rows, cells: rows.iter().map(|row| row.cells(separator)).collect(), separator };
        let (mut first, columns) = match table.header() {
            Some((row, columns)) => (row + 1, columns),
            None => (0, Columns { ends: [0, 1], direction: None, lengths: Vec::new() }),
        };
        let header = first.checked_sub(1).map(|row| rows[row].text.clone());
        let numbered = !rows.is_empty() && table.numeric_ends(rows.len() - 1, columns.ends) == 2;
        let mostly_numbered =
            numbered && (first + MOST_ROWS..rows.len()).all(|row| table.numeric_ends(row, columns.ends) > 0);
        let may_have_title = if numbered { mostly_numbered } else { header.is_none() };
        let titles = (first..rows.len().min(MOST_ROWS))
            .take_while(|&row| may_have_title && table.is_title(row, columns.ends))
            .count();
        // Where words are labels further down too, the words at the top are labels as well.
        let words_below = numbered
            && (first + titles..rows.len()).any(|row| {
                table.numeric_ends(row, columns.ends) == 0 && Some(&rows[row].text) != header.as_ref()
            });
        if titles > 0 && !words_below {
            let (top, bottom) = (&rows[first], &rows[first + titles - 1]);
            warnings.once(Topic::Heading, || {
                let lines = if titles == 1 {
                    format!("line {} is", top.line)
                } else {
                    format!("lines {} to {} are", top.line, bottom.line)
                };
                format!("{lines} taken for a heading, not for an edge: {}", cite(top.text.trim()))
            });
            first += titles;
        }
        Self { last_line: first.checked_sub(1).map_or(0, |row| rows[row].line), header, columns }
    }
}
