//! Turns the bytes of users' files into text.

use std::io::{self, BufRead, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes as UTF-8, by their byte-order mark or else by what their start looks like.
pub(crate) fn decode(mut bytes: impl BufRead) -> io::Result<impl Read> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let encoding = match bytes.fill_buf()? {
        // Release 0.1.0 read UTF-16 without a mark, which the detector does not know.
        [1..128, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..128, ..] => encoding_rs::UTF_16BE,
        start => {
            detector.feed(start, false);
            detector.guess(Some(b"kr"), Utf8Detection::Allow)
        }
    };
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(bytes))
}

/// A whole file as text.
pub(crate) fn read(path: &Path) -> io::Result<String> {
    io::read_to_string(decode(std::fs::read(path)?.as_slice())?)
}

/// With `\n` for CRLF and for CR.
#[cfg(all(feature = "cli", unix))]
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
