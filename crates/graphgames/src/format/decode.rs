//! From the bytes of a file to UTF-8: gzip, UTF-16 and Windows-1252.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::warnings::{Topic, Warnings};
use crate::error::{Error, ErrorKind, Result};

/// A gzip stream may unpack to this many bytes, and `MAX_RATIO` more for each byte of its own.
const GZIP_ALLOWANCE: u64 = 8 << 20;
const MAX_RATIO: u64 = 200;
const CHUNK: usize = 64 << 10;

type Bytes = Box<dyn Read + Send>;

/// Takes back an error of ours that has travelled through [`Read`].
pub(super) fn from_io(error: io::Error) -> Error {
    error.downcast::<Error>().unwrap_or_else(Error::from)
}

/// One read, which waits only until some bytes are there.
fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result.map_err(from_io),
        }
    }
}

/// The first bytes, of which there are two unless the stream is shorter, and the stream from its start.
fn look_ahead(mut source: Bytes) -> Result<(Vec<u8>, Bytes)> {
    let (mut start, mut length) = (vec![0; 4096], 0);
    while length < 2 {
        match read_some(&mut source, &mut start[length..])? {
            0 => return Ok((start[..length].to_vec(), Box::new(Cursor::new(start).take(length as u64)))),
            count => length += count,
        }
    }
    start.truncate(length);
    Ok((start.clone(), Box::new(Cursor::new(start).chain(source))))
}

struct Gunzip {
    /// The limit of the `Take` counts the packed bytes down from `u64::MAX`.
    decoder: MultiGzDecoder<io::Take<Bytes>>,
    unpacked: u64,
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => {
                let message = format!("the gzip data is damaged or cut short ({error})");
                io::Error::other(Error::new(ErrorKind::Io, message).with_hint("get a whole copy of the file"))
            }
            _ => error,
        })?;
        self.unpacked += count as u64;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked > GZIP_ALLOWANCE + MAX_RATIO * packed {
            let message = format!("the gzip data unpacks to more than {MAX_RATIO} times its size");
            let hint = "if you trust the file, unpack it yourself: gzip -dc FILE | graphgames ...";
            return Err(io::Error::other(Error::too_large(message).with_hint(hint)));
        }
        Ok(count)
    }
}

/// Refuses the kinds of file that people are likely to pass by mistake.
fn refuse_foreign(start: &[u8]) -> Result<()> {
    let (what, hint) = match start {
        [b'P', b'K', 3, 4, ..] => ("a zip archive or a spreadsheet", "unpack it, or save the sheet as CSV"),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => ("a spreadsheet or another office document", "save the sheet as CSV"),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            ("packed with bzip2", "unpack it: bzcat FILE | graphgames ...")
        }
        [0xFD, b'7', b'z', b'X', ..] => ("packed with xz", "unpack it: xzcat FILE | graphgames ..."),
        [0x28, 0xB5, 0x2F, 0xFD, ..] => ("packed with zstd", "unpack it: zstdcat FILE | graphgames ..."),
        [0x1F, 0x8B, ..] => ("gzipped twice", "unpack it: gzip -dc FILE | graphgames ..."),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => ("text in UTF-32", "save it as UTF-8"),
        _ if start.starts_with(b">>planar_code") => ("planar_code", "give plantri the flag -g, for graph6"),
        _ => return Ok(()),
    };
    Err(Error::malformed(format!("this is {what}, which is not read")).with_hint(hint))
}

/// A stream of text, whatever its packing and encoding.
pub(super) struct Text {
    source: Bytes,
    utf16: Option<Decoder>,
    raw: Vec<u8>,
    /// How many bytes at the start of `raw` begin a character whose rest has not come yet.
    pending: usize,
    warnings: Arc<Warnings>,
}

impl Text {
    pub(super) fn new(source: Bytes, warnings: Arc<Warnings>) -> Result<Self> {
        let (mut start, mut source) = look_ahead(source)?;
        if start.starts_with(&[0x1F, 0x8B]) {
            let decoder = MultiGzDecoder::new(source.take(u64::MAX));
            (start, source) = look_ahead(Box::new(Gunzip { decoder, unpacked: 0 }))?;
        }
        refuse_foreign(&start)?;
        let utf16 = match start[..] {
            [0xFF, 0xFE, ..] | [1..=127, 0, ..] => Some(UTF_16LE.new_decoder_with_bom_removal()),
            [0xFE, 0xFF, ..] | [0, 1..=127, ..] => Some(UTF_16BE.new_decoder_with_bom_removal()),
            _ => None,
        };
        Ok(Self { source, utf16, raw: vec![0; CHUNK], pending: 0, warnings })
    }

    /// Adds what one read yields to `out`, as whole UTF-8 characters. Returns whether more may come.
    pub(super) fn read_into(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        let count = read_some(&mut self.source, &mut self.raw[self.pending..])?;
        let (length, more) = (self.pending + count, count > 0);
        let mut rest = &self.raw[..length];
        if let Some(decoder) = &mut self.utf16 {
            let mut text = String::with_capacity(2 * length + 16);
            let (_, _, damaged) = decoder.decode_to_string(rest, &mut text, !more);
            if damaged {
                return Err(Error::malformed("the UTF-16 text is damaged or cut short")
                    .with_hint("save the file as UTF-8"));
            }
            out.extend_from_slice(text.as_bytes());
            return Ok(more);
        }
        let mut binary = None;
        while let Err(error) = str::from_utf8(rest) {
            let (valid, invalid) = rest.split_at(error.valid_up_to());
            out.extend_from_slice(valid);
            if more && error.error_len().is_none() {
                self.pending = invalid.len();
                self.raw.copy_within(length - self.pending..length, 0);
                return Ok(true);
            }
            if !*binary.get_or_insert_with(|| self.raw[..length].contains(&0)) {
                self.warnings
                    .once(Topic::Encoding, || "the text is not UTF-8, so it is read as Windows-1252".into());
            }
            out.extend_from_slice(WINDOWS_1252.decode_without_bom_handling(&invalid[..1]).0.as_bytes());
            rest = &invalid[1..];
        }
        out.extend_from_slice(rest);
        self.pending = 0;
        Ok(more)
    }
}
