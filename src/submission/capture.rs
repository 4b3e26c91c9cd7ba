//! Keeps the start of what a process prints, however much that is.

/// What runtimes print when they die for lack of memory.
const OUT_OF_MEMORY: [&str; 5] =
    ["out of memory", "OutOfMemory", "MemoryError", "bad_alloc", "invalid size error"];

#[derive(Debug, Default)]
pub(super) struct Capture {
    limit: usize,
    kept: Vec<u8>,
    is_cut: bool,
    /// The last bytes, where a runtime's dying words are.
    tail: Vec<u8>,
}

impl Capture {
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        const TAIL: usize = 8192;
        let room = self.limit - self.kept.len();
        self.kept.extend(&bytes[..room.min(bytes.len())]);
        self.is_cut |= bytes.len() > room;
        self.tail.extend(&bytes[bytes.len().saturating_sub(TAIL)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
    }

    pub fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.kept);
        format!("{}{}", text.trim_end(), if self.is_cut { "\n[the rest is cut off]" } else { "" })
    }

    pub fn mentions_lack_of_memory(&self) -> bool {
        let tail = String::from_utf8_lossy(&self.tail);
        OUT_OF_MEMORY.iter().any(|words| tail.contains(words))
    }
}
