//! Edge lists, with spaces or as CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use super::builder::{self, Builder};
use super::fields::{self, MOST_LINES, Separator, fields, is_open, is_remark, quote};
use super::heading::Heading;
use super::input::{Input, at_line, cite};
use super::names::Format;
use super::numbers;
use super::reader::{Found, Parser};
use super::sample::{MARKER, Sample, separator_line};
use super::warnings::{Topic, Warnings};
use crate::error::{Error, Result};
use crate::graph::{Graph, GraphKind};
use crate::text::spreadsheet;

/// The start of a comment that names a vertex which is in no edge or set.
pub(super) const ISOLATED: &str = "# isolated: ";

/// What spreadsheets leave in a cell whose formula failed. A row that starts so would pass for a comment.
const FAILED_CELLS: [&str; 6] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"];

/// Whether a field between two labels is an arrow (`true`) or a dash (`false`).
pub(super) fn arrow(field: &str) -> Option<bool> {
    match field {
        "->" | "-->" | "→" => Some(true),
        "-" | "--" | "<->" | "–" | "—" => Some(false),
        _ => None,
    }
}

/// The parser of a file that is one edge list.
pub(super) struct EdgeList {
    format: Format,
    /// The user named the format, which settles what is ambiguous.
    settled: bool,
    done: bool,
}

impl EdgeList {
    pub(super) fn new(format: Format, settled: bool) -> Self {
        Self { format, settled, done: false }
    }
}

impl Parser for EdgeList {
    fn next(&mut self, input: &mut Input, warnings: &Warnings) -> Result<Option<Found>> {
        if std::mem::replace(&mut self.done, true) {
            return Ok(None);
        }
        let sample = Sample::take(input)?;
        let separator = sample.separator();
        let mut heading = Heading::find(&sample, separator, warnings);
        if let Some(row) = doubtful_header(&sample, &heading, separator)
            .filter(|_| self.settled && self.format == Format::Csv)
        {
            heading.last_line = row;
        }
        let mut table = Table {
            builder: Builder::new(warnings),
            warnings,
            separator,
            heading,
            directed: self.format == Format::Arcs,
            settled: self.settled,
            quoted: false,
            widths: (usize::MAX, 0),
            rows: 0,
        };
        let first_line = table.read(input)?;
        if table.builder.order() == 0 && sample.marked.is_none() {
            return Ok(None);
        }
        let doubt = doubtful_header(&sample, &table.heading, separator).filter(|_| !self.settled);
        if !table.quoted {
            table.builder.unify_numbers();
        }
        if sample.marked.is_none() {
            warn_of_stray_words(&table.builder, warnings);
        }
        let graph = table.builder.finish(builder::kind(table.directed), first_line)?;
        // The first row's labels are the first two vertices, since they are not numbers.
        if let Some(line) = doubt.filter(|_| graph.edges().filter(|&(u, v)| u.min(v) < 2).count() == 1) {
            let message = format!("{} may be a heading or an edge", cite(sample.rows[0].text.trim()));
            let hint = "use --input-format csv if it is a heading, or --input-format edges if it is an edge";
            return Err(at_line(Error::malformed(message).with_hint(hint), line));
        }
        if sample.marked.is_none() && !self.settled && table.heading.last_line == 0 {
            warn_of_counts(&sample, &graph, table.rows, warnings);
        }
        Ok(Some((first_line, graph)))
    }

    fn recover(&mut self, _: &mut Input) -> Result<bool> {
        Ok(true)
    }
}

/// The line of a first row of two words that come nowhere else, above edges that do meet each other.
fn doubtful_header(sample: &Sample, heading: &Heading, separator: Separator) -> Option<u64> {
    let [first, second, _, ..] = &sample.rows[..] else { return None };
    if heading.last_line > 0 || sample.marked.is_some() || !separator.is_mark() && !second.after_blank {
        return None;
    }
    let mut labels: Vec<_> =
        sample.rows[1..].iter().flat_map(|row| row.cells(separator).into_iter().take(2)).collect();
    labels.sort_unstable();
    let cells = first.cells(separator);
    let is_name = |cell: &Cow<str>| {
        cell.chars().count() > 1 && numbers::real(cell).is_none() && labels.binary_search(cell).is_err()
    };
    let has_length = cells.get(2).is_some_and(|cell| numbers::real(cell).is_some());
    let meet = labels.windows(2).any(|pair| pair[0] == pair[1]);
    (cells.len() >= 2 && cells[..2].iter().all(is_name) && !has_length && meet).then_some(first.line)
}

/// A word or two among numbers is more often a slip, such as `NaN` or `Total`, than a vertex.
fn warn_of_stray_words(builder: &Builder, warnings: &Warnings) {
    let words = builder.texts().len();
    if let Some(word) = builder.texts().min().filter(|_| words <= 2 && builder.order() > 2 * words) {
        warnings.once(Topic::Numbers, || {
            format!("{} is read as a vertex, though most labels are numbers", cite(word))
        });
    }
}

/// Some files start with the numbers of vertices and edges, which nothing sets apart from an edge.
fn warn_of_counts(sample: &Sample, graph: &Graph, rows: u64, warnings: &Warnings) {
    let Some(first) = sample.rows.first() else { return };
    let counts: Vec<_> = first.cells(Separator::Loose).iter().map(|cell| numbers::plain(cell)).collect();
    if let [Some(order), Some(size)] = counts[..]
        && size >= 2
        && size as u64 + 1 == rows
        && (0..graph.order())
            .all(|v| graph.numeric_label(v).is_some_and(|label| label <= order || label == size))
        && (order.max(size) > 3 || order > size)
        && order > 1
    {
        warnings.once(Topic::Count, || {
            format!(
                "line {} is read as an edge; if it counts the vertices and edges, put `#` before it",
                first.line
            )
        });
    }
}

/// An edge list while it is being read.
struct Table<'a> {
    builder: Builder<'a>,
    warnings: &'a Warnings,
    separator: Separator,
    heading: Heading,
    directed: bool,
    settled: bool,
    quoted: bool,
    /// The fewest and the most fields in a row so far.
    widths: (usize, usize),
    rows: u64,
}

impl Table<'_> {
    /// Reads to the end, and returns the line of the first edge.
    fn read(&mut self, input: &mut Input) -> Result<u64> {
        let mut first_line = None;
        while let Some((line, text)) = input.text_line()? {
            if let Some(label) = text.strip_prefix(ISOLATED) {
                let mut labels = fields(label, Separator::Space);
                labels
                    .try_for_each(|label| self.builder.vertex(&label?).map(drop))
                    .map_err(|error| at_line(error, line))?;
                self.quoted |= labels.quoted;
                continue;
            }
            if let Some(cell) =
                FAILED_CELLS.iter().find(|&&cell| line > self.heading.last_line && text.starts_with(cell))
            {
                let error = Error::malformed(format!("`{cell}` is a spreadsheet's error, and not a label"));
                return Err(at_line(error.with_hint("mend the cell, and export the sheet again"), line));
            }
            if line <= self.heading.last_line || self.heading.header.as_deref() == Some(text) {
                continue;
            }
            if is_remark(text) || first_line.is_none() && separator_line(text).is_some() {
                self.warn_of_hashtag(text, line);
                continue;
            }
            first_line.get_or_insert(line);
            self.rows += 1;
            if self.separator.is_mark() && text.contains('"') && is_open(text, self.separator) {
                let mut row = text.to_owned();
                for _ in 0..MOST_LINES {
                    let Some((_, more)) = input.text_line()? else { break };
                    row.extend(["\n", more]);
                    if more.contains('"') && !is_open(&row, self.separator) || row.len() > 1 << 20 {
                        break;
                    }
                }
                self.row(&row, line)
            } else {
                self.row(text, line)
            }
            .map_err(|error| at_line(error, line))?;
        }
        Ok(first_line.unwrap_or(1))
    }

    fn warn_of_hashtag(&self, text: &str, line: u64) {
        let tagged = text.strip_prefix(['#', '%']).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        if tagged
            && self.separator.is_mark()
            && (self.rows > 0 || self.heading.header.is_some())
            && fields(text, self.separator).count() > 1
        {
            self.warnings.once(Topic::Comment, || {
                format!("line {line} is taken for a comment; if it is an edge, put its first label in quotes")
            });
        }
    }

    fn row(&mut self, text: &str, line: u64) -> Result<()> {
        if self.heading.header.is_some() { self.named_row(text, line) } else { self.bare_row(text, line) }
    }

    fn join(&mut self, ends: [&str; 2], directed: bool, line: u64) -> Result<()> {
        let (u, v) = (self.builder.vertex(ends[0])?, self.builder.vertex(ends[1])?);
        self.builder.join(u, v, directed, line)
    }

    /// A row under a header, which says what each column is.
    fn named_row(&mut self, text: &str, line: u64) -> Result<()> {
        let columns = &self.heading.columns;
        let (mut ends, mut directed, mut others) = ([None, None], self.directed, false);
        let mut cells = fields(text, self.separator);
        for (column, cell) in cells.by_ref().enumerate() {
            let cell = cell?;
            let says = |word: &str| columns.direction == Some(column) && cell.eq_ignore_ascii_case(word);
            if let Some(end) = columns.ends.iter().position(|&end| end == column) {
                ends[end] = Some(cell);
            } else if says("directed") || says("undirected") {
                directed |= says("directed");
            } else if !cell.is_empty() {
                others = true;
                if columns.lengths.contains(&column) {
                    self.warnings.lengths(line);
                } else if !self.separator.is_mark()
                    && cell != "{}"
                    && self
                        .heading
                        .header
                        .as_deref()
                        .is_some_and(|header| fields(header, self.separator).count() <= column)
                {
                    self.extra_field(
                        &cell,
                        ends.iter().flatten().all(|end| numbers::plain(end).is_some()),
                        line,
                    )?;
                } else if cell != "{}" {
                    self.warnings.once(Topic::Columns, || {
                        format!("column {} is ignored, and every edge counts as 1", column + 1)
                    });
                }
            }
        }
        self.quoted |= cells.quoted;
        match ends.each_ref().map(|end| end.as_deref().map(unguard)) {
            [Some(u), Some(v)] if !u.is_empty() && !v.is_empty() => self.join([u, v], directed, line),
            [Some(""), Some("")] if !others => Ok(()),
            [Some(u), Some("")] if !others => {
                self.warnings.once(Topic::Isolated, || {
                    format!("line {line} has no second end, so it only adds the vertex {}", cite(u))
                });
                self.directed |= directed && self.builder.order() == 0;
                self.builder.vertex(u).map(drop)
            }
            _ => Err(missing_end(text)),
        }
    }

    /// A row of a table without a header: two labels, and perhaps a length.
    fn bare_row(&mut self, text: &str, line: u64) -> Result<()> {
        // Numbers are never labels with spaces, so they may use any separator, whatever the other rows do.
        if let Some((u, v)) = text.split_once([' ', '\t', ',', ';'])
            && numbers::plain(u).is_some()
            && numbers::plain(v).is_some()
        {
            self.check_width(2)?;
            return self.join([u, v], self.directed, line);
        }
        let (text, separator) = match (fields::unwrap(text), self.separator) {
            (Some(inside), _) => (inside, Separator::Loose),
            (None, Separator::Mark('\t')) if !text.trim().contains('\t') => (text, Separator::Space),
            (None, separator) => (text, separator),
        };
        let mut cells = fields(text, separator);
        // Tabs are also used to line columns up, and Markdown starts a row with a bar.
        let padded = matches!(separator, Separator::Mark('\t' | '|'));
        let mut filled =
            cells.by_ref().filter(|cell| !(padded && cell.as_ref().is_ok_and(|cell| cell.is_empty())));
        let mut next = || filled.next().transpose();
        let (Some(u), Some(mut v)) = (next()?, next()?) else { return Err(missing_end(text)) };
        let (mut extra, mut directed) = (next()?, self.directed);
        if let Some(points) =
            arrow(&v).filter(|_| !separator.is_mark() && !text.contains(&format!("\"{v}\"")))
            && let Some(end) = extra.take()
        {
            (v, extra) = (end, next()?);
            directed |= points;
        }
        if u.is_empty() || v.is_empty() {
            return Err(missing_end(text));
        }
        let mut width = 2;
        while let Some(cell) = extra {
            width += usize::from(!cell.is_empty());
            self.extra_field(
                &cell,
                separator.is_mark() || [&u, &v].iter().all(|end| numbers::whole(end).is_some()),
                line,
            )?;
            extra = next()?;
        }
        self.quoted |= cells.quoted;
        self.check_width(width)?;
        self.join([&u, &v], directed, line)
    }

    /// A field after the two ends. Unless they are `certain`, a word here may be the rest of a label.
    fn extra_field(&self, cell: &str, certain: bool, line: u64) -> Result<()> {
        if cell.starts_with('{') {
            if cell.split(['\'', '"']).any(numbers::is_length) {
                self.warnings.lengths(line);
            }
        } else if numbers::real(cell).is_some() {
            self.warnings.lengths(line);
        } else if !certain && !self.settled {
            return Err(Error::malformed(format!("after the two ends of an edge comes {}, which is not a length", cite(cell)))
                .with_hint("put labels with spaces in double quotes; or say what the rows are with --input-format edges, adjacency or sets"));
        } else if !cell.is_empty() {
            self.warnings.once(Topic::Columns, || {
                format!(
                    "what follows the two ends of an edge is ignored, such as {} on line {line}",
                    cite(cell)
                )
            });
        }
        Ok(())
    }

    #[inline]
    fn check_width(&mut self, width: usize) -> Result<()> {
        self.widths = (self.widths.0.min(width), self.widths.1.max(width));
        let (fewest, most) = self.widths;
        if most <= 3 || fewest == most || self.settled {
            return Ok(());
        }
        Err(Error::malformed(format!(
            "the rows have from {fewest} to {most} fields, so they may be edges, lists of neighbours or sets"
        ))
        .with_hint("say which with --input-format edges, adjacency or sets"))
    }
}

fn missing_end(row: &str) -> Error {
    Error::malformed(format!("an edge needs two ends, and {} does not have them", cite(row.trim()))).with_hint(format!(
        "start a comment with `#`, or write `{ISOLATED}LABEL` for a vertex without edges; for lists of neighbours use --input-format adjacency"
    ))
}

/// Whether a spreadsheet would run the label as a formula, once it had dropped the apostrophes before it.
fn needs_guard(label: &str) -> bool {
    let bare = label.trim_start_matches('\'');
    spreadsheet(bare) != bare
}

fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|label| needs_guard(label)).unwrap_or(cell)
}

/// The vertices that are in no edge, arc or set.
pub(super) fn isolated(graph: &Graph) -> impl Iterator<Item = usize> {
    let mut used = vec![false; graph.order()];
    graph.edges().flat_map(|(u, v)| [u, v]).chain(graph.sets().flatten()).for_each(|v| used[v] = true);
    (0..graph.order()).filter(move |&v| !used[v])
}

pub(super) fn write_isolated(graph: &Graph, out: &mut impl Write, warnings: &Warnings) -> io::Result<()> {
    for v in isolated(graph) {
        warnings.once(Topic::Isolated, || {
            "isolated vertices are written in comments, which other programs skip".into()
        });
        writeln!(out, "{ISOLATED}{}", quote(&graph.label(v)))?;
    }
    Ok(())
}

pub(super) fn write(
    graph: &Graph,
    format: Format,
    out: &mut impl Write,
    warnings: &Warnings,
) -> io::Result<()> {
    if format == Format::Arcs || graph.has_labels() || graph.size() == 0 {
        writeln!(out, "{MARKER}{format}")?;
    }
    for (u, v) in graph.edges() {
        writeln!(out, "{} {}", quote(&graph.label(u)), quote(&graph.label(v)))?;
    }
    write_isolated(graph, out, warnings)
}

pub(super) fn write_csv(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    let cell = |v: usize| match graph.label(v) {
        // Without quotes, the edge from `source` to `target` would be the header again.
        label if label == "source" => "\"source\"".to_owned(),
        label if needs_guard(&label) => quote(&format!("'{label}")).into_owned(),
        label => quote(&label).into_owned(),
    };
    let (column, direction) =
        if graph.kind() == GraphKind::Directed { (",type", ",directed") } else { ("", "") };
    writeln!(out, "source,target{column}")?;
    // A row of words above rows of numbers would pass for a second heading, so a row of numbers leads.
    let is_number = |v: usize| numbers::whole(&graph.label(v)).is_some() && !needs_guard(&graph.label(v));
    let lead = graph.edges().find(|&(u, v)| is_number(u) && is_number(v));
    for (u, v) in lead.into_iter().chain(graph.edges().filter(|&edge| Some(edge) != lead)) {
        writeln!(out, "{},{}{direction}", cell(u), cell(v))?;
    }
    isolated(graph).try_for_each(|v| writeln!(out, "{},{direction}", cell(v)))
}
