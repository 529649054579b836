//! Which format a file is in, from its content and its name.

use super::fields::Separator;
use super::input::Input;
use super::names::Format;
use super::sample::{Row, SAMPLE_BYTES, Sample};
use super::{adjacency, dimacs, matrix, nauty};
use crate::error::{Error, Result};

/// Content that only one format has decides first, then the name, and last the shape of the rows.
/// Nothing is taken from the input.
pub(super) fn detect(input: &mut Input, name: &str) -> Result<Format> {
    // A stream of graphs may come slowly, so its first row must be enough.
    let mut sample = Sample::so_far(input);
    while sample.rows.is_empty() && input.buffered().len() < SAMPLE_BYTES && input.fill()? {
        sample = Sample::so_far(input);
    }
    refuse_foreign(input.buffered())?;
    let named = Format::from_file_name(name);
    let may_be_nauty = named.is_none_or(Format::is_one_line);
    if let Some(format) =
        sample.marked.or_else(|| first_graph(&sample).filter(|_| may_be_nauty)).or_else(|| signature(&sample))
    {
        return Ok(format);
    }
    let sample = Sample::take(input)?;
    let announced = first_graph(&sample).filter(|_| may_be_nauty).or_else(|| signature(&sample));
    if let Some(format) = announced.or(named.filter(|&named| named != Format::Csv)) {
        return Ok(format);
    }
    if sample.rows.is_empty() {
        return Ok(named.unwrap_or(Format::Graph6));
    }
    if matrix::is_matrix(&sample)? {
        return Ok(Format::Matrix);
    }
    if let Some(format) =
        sample.rows.iter().find_map(line_format).filter(|_| sample.mostly(|row| line_format(row).is_some()))
    {
        return Ok(format);
    }
    if named.is_none() && sample.mostly(|row| adjacency::split(&row.text).is_some()) {
        return Ok(Format::Adjacency);
    }
    let separator = sample.separator();
    let one_word = |row: &Row| !row.text.trim().contains(|c: char| c.is_whitespace() || c == ',');
    Ok(match separator {
        Separator::Mark(',') => Format::Csv,
        // No graph6 line starts with a digit, so such a row is a broken edge.
        Separator::Space
            if named.is_none() && sample.rows.iter().all(|row| one_word(row) && !starts_with_digit(row)) =>
        {
            Format::Graph6
        }
        _ => named.unwrap_or(Format::Edges),
    })
}

fn starts_with_digit(row: &Row) -> bool {
    row.text.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// The one-line format that a row has the characters of.
fn line_format(row: &Row) -> Option<Format> {
    let line = row.text.as_bytes();
    let (format, text) = match &line[nauty::body(line)] {
        [b':' | b';', text @ ..] => (Format::Sparse6, text),
        [b'&', text @ ..] => (Format::Digraph6, text),
        text => (Format::Graph6, text),
    };
    // `a|b` is a row of a table, unless it has the length that its first character calls for.
    let is_row = || format == Format::Graph6 && text.contains(&b'|') && nauty::parse_line(text).is_err();
    (nauty::is_six_bit(text) && !is_row()).then_some(format)
}

/// The format of the first row, if that is a graph and not a word that happens to be valid graph6.
fn first_graph(sample: &Sample) -> Option<Format> {
    let first = sample.rows.first()?;
    let format = line_format(first)?;
    let text = first.text.trim().as_bytes();
    let valid = text.starts_with(b">") || format != Format::Graph6 || nauty::parse_line(text).is_ok();
    let is_word = text.iter().all(u8::is_ascii_alphabetic);
    // `Graphs` is valid graph6, so only the next row can tell it from a title.
    let may_be_title = text.len() > 3 && text[1..].iter().all(u8::is_ascii_lowercase);
    let backed = || {
        sample.mostly(|row| line_format(row).is_some())
            && (!may_be_title || sample.rows.get(1).map_or(sample.ended, |row| line_format(row).is_some()))
    };
    (valid && (!is_word || backed())).then_some(format)
}

/// The formats that announce themselves.
fn signature(sample: &Sample) -> Option<Format> {
    let first = sample.rows.first()?.text.trim();
    let is_tag = ["<?", "<!", "<graph"].iter().any(|start| first.starts_with(start));
    if is_tag || first.starts_with('<') && first.contains("><") {
        return Some(Format::GraphMl);
    }
    let inside = first.trim_start_matches(['{', '[', ' ']);
    if first.starts_with(['{', '[']) && (inside.is_empty() || inside.starts_with('"') && inside.contains(':'))
    {
        return Some(Format::Json);
    }
    let rows = &sample.rows;
    let announced = (0..rows.len().min(8)).find_map(|i| {
        let joined = rows[i..rows.len().min(i + 3)].iter().map(|row| row.text.trim());
        keyword(&joined.collect::<Vec<_>>().join(" ").to_ascii_lowercase(), sample.ended)
    });
    announced
        .or(first.starts_with("/*").then_some(Format::Dot))
        .or_else(|| rows.iter().find_map(|row| dimacs::announced(&row.text)))
}

/// `graph [` starts GML, and `graph NAME {` starts DOT.
fn keyword(text: &str, ended: bool) -> Option<Format> {
    if let Some(rest) = text.strip_prefix("creator \"") {
        return rest.contains("graph").then_some(Format::Gml);
    }
    let rest = text.strip_prefix("strict ").unwrap_or(text).trim_start();
    let rest = rest.strip_prefix("di").unwrap_or(rest).strip_prefix("graph")?;
    if rest.trim_start().starts_with('[') {
        return Some(Format::Gml);
    }
    let (name, after) = rest.split_once('{')?;
    let is_name = name.trim_start().starts_with(['"', '/']) || !name.trim().contains([' ', '\t', ',', ';']);
    // In networkx's `graph b {}` the braces are an edge's attributes, and more rows follow.
    let is_edge = after.starts_with('\'')
        || after.starts_with("} ") && !after.contains("graph")
        || after == "}" && !ended;
    (is_name && !is_edge && (name.is_empty() || name.starts_with([' ', '\t', '"']))).then_some(Format::Dot)
}

/// Refuses formats that would otherwise pass for an edge list, and be misread.
fn refuse_foreign(start: &[u8]) -> Result<()> {
    let start = String::from_utf8_lossy(&start[..start.len().min(256)]).to_ascii_lowercase();
    let start = start.trim_start_matches('\u{feff}').trim_start();
    let known = [
        ("%%matrixmarket", "Matrix Market"),
        ("*vertices", "Pajek"),
        ("*network", "Pajek"),
        ("leda.graph", "LEDA"),
    ];
    match known.iter().find(|(mark, _)| start.starts_with(mark)) {
        Some((_, name)) => Err(Error::malformed(format!("this is a {name} file, which is not read"))
            .with_hint("save the graph as GraphML or as an edge list; networkx can convert it")),
        None => Ok(()),
    }
}
