//! Users' files as text.

use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes as UTF-8, by their byte-order mark or else by what the detector makes of them.
pub(crate) fn decode(mut bytes: impl BufRead) -> io::Result<impl Read> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes.fill_buf()?, false);
    let encoding = detector.guess(Some(b"kr"), Utf8Detection::Allow);
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(bytes))
}

/// A case or a format that is larger than this is refused.
const MOST_BYTES: u64 = 64 << 20;

pub(crate) fn read(path: &std::path::Path) -> io::Result<String> {
    read_all(std::fs::File::open(path)?)
}

/// With `\n` for every line break.
pub(crate) fn read_all(source: impl Read) -> io::Result<String> {
    read_up_to(source, MOST_BYTES)
}

pub(crate) fn read_up_to(source: impl Read, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(most_bytes + 1).read_to_end(&mut bytes)? as u64 > most_bytes {
        return Err(io::Error::other(tr!(
            "it is larger than the limit of {} MB",
            most_bytes >> 20
        )));
    }
    Ok(with_plain_line_ends(&decode_all(&bytes)?))
}

pub(crate) fn decode_all(bytes: &[u8]) -> io::Result<String> {
    io::read_to_string(decode(bytes)?)
}

/// With `\n` for CRLF and for CR.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
