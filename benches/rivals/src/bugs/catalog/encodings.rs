//! Parsers and decoders.

use std::io::Read;

use old_base64::prelude::{BASE64_STANDARD, Engine};
use old_base64::read::DecoderReader;
use old_lexical::FromLexical;
use old_varint::VarInt;

use super::{Bug, LONG, SHORT, test};
use crate::bugs::inputs::{Between, Letters, U64};

const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";

pub fn all() -> Vec<Bug> {
    vec![
        Bug {
            name: "from_lexical",
            release: "lexical-parse-integer 0.8.6",
            fixed_in: "1.0.0",
            description: "some numbers that are too large wrap around",
            test: test(Letters(SHORT, "0123456789+-"), "5294967296".into(), |text| {
                i32::from_lexical(text.as_bytes()).ok() == text.parse().ok()
            }),
        },
        Bug {
            name: "DecoderReader",
            release: "base64 0.21.0",
            fixed_in: "0.21.1",
            description: "padding in the middle is accepted if a read ends on it",
            test: test(
                (Letters(LONG, BASE64), Between(1, LONG)),
                ("AA==AAAA".into(), 3),
                |(text, step)| read_in_steps(&text, step) == BASE64_STANDARD.decode(&text).ok(),
            ),
        },
        Bug {
            name: "decode_var",
            release: "integer-encoding 4.0.2",
            fixed_in: "4.1.0",
            description: "a varint too large for its type loses its high bits",
            test: test(U64, 1 << 32, |number| {
                let decoded = u32::decode_var(&number.encode_var_vec());
                decoded.map(|(value, _)| value) == u32::try_from(number).ok()
            }),
        },
    ]
}

/// Decodes through a buffer of `step` bytes.
fn read_in_steps(text: &str, step: usize) -> Option<Vec<u8>> {
    let mut reader = DecoderReader::new(text.as_bytes(), &BASE64_STANDARD);
    let (mut decoded, mut buffer) = (Vec::new(), vec![0; step]);
    loop {
        match reader.read(&mut buffer).ok()? {
            0 => return Some(decoded),
            count => decoded.extend(&buffer[..count]),
        }
    }
}
