//! Keeps the start and the end of what a process prints, however much that is.

/// How runtimes say that they have died for lack of memory: by the type of an exception, or in a
/// line of their own. The words alone could be a solution's.
const OUT_OF_MEMORY: &str = r"(?mx)
    ^[\w.]*MemoryError\b | \(NoMemoryError\) | java\.lang\.OutOfMemoryError | System\.OutOfMemoryException
    | std::bad_alloc | memory\ allocation\ of\ \d+\ bytes\ failed
    | (FATAL\ ERROR|fatal\ error|\#\ Fatal|==\d+==ERROR:\ AddressSanitizer).*(out\ of\ memory|invalid\ size\ error)";

#[derive(Debug, Default)]
pub(super) struct Capture {
    /// For each of the two ends.
    limit: usize,
    start: Vec<u8>,
    end: Vec<u8>,
    left_out: usize,
}

impl Capture {
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let (first, rest) = bytes.split_at(bytes.len().min(self.limit - self.start.len()));
        self.start.extend(first);
        self.end.extend(rest);
        let extra = self.end.len().saturating_sub(self.limit);
        self.left_out += self.end.drain(..extra).len();
    }

    pub fn text(&self) -> String {
        let gap = if self.left_out > 0 {
            format!("\n[{}]\n", tr!("{} bytes left out", self.left_out))
        } else {
            String::new()
        };
        as_text([&self.start, gap.as_bytes(), &self.end].concat()).trim_end().to_owned()
    }
}

/// Bytes that are not UTF-8 are spelled out, so that different outputs stay different.
pub(super) fn as_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let chunks = error.as_bytes().utf8_chunks();
        chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
    })
}

pub(super) fn mentions_lack_of_memory(output: &str) -> bool {
    crate::text::pattern(OUT_OF_MEMORY).is_match(output)
}
