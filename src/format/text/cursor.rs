//! A place in an input that is being read: a program's lines, or the JSON of a function's arguments.

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    whole: &'a str,
    rest: &'a str,
    is_json: bool,
    /// Whether the present line has given no word yet.
    is_at_start: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, is_json: bool) -> Self {
        Self { whole: text, rest: text, is_json, is_at_start: true }
    }

    /// Counted from 1.
    pub fn line_number(&self) -> usize {
        let read = self.whole.len() - self.rest.len();
        1 + self.whole[..read.min(self.whole.trim_end().len())].matches('\n').count()
    }

    pub fn left(&self) -> usize {
        self.rest.len()
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    /// The same, or at the end of a list.
    pub fn has_no_more_rows(&self) -> bool {
        self.is_at_end() || self.is_json && self.rest.trim_start().starts_with(']')
    }

    pub fn is_at_blank_line(&self) -> bool {
        let rest = self.rest.trim_start_matches([' ', '\t', '\r']);
        self.is_at_start && (rest.is_empty() || rest.starts_with('\n'))
    }

    /// The next word of this line or list. A JSON string keeps its quotation marks.
    #[inline]
    pub fn word(&mut self) -> Option<&'a str> {
        self.skip_space();
        let is_json = self.is_json;
        let is_end = |it: char| it.is_whitespace() || is_json && matches!(it, ',' | '[' | ']');
        let length = match is_json && self.rest.starts_with('"') {
            true => string_length(self.rest),
            false => self.rest.find(is_end).unwrap_or(self.rest.len()),
        };
        self.take(length)
    }

    /// Takes the next word if it is a usual number after a usual gap. Most of a large case is.
    #[inline]
    pub fn short_number(&mut self) -> Option<i128> {
        /// No more digits than these overflow 64 bits.
        const MOST_DIGITS: usize = 18;
        let gap = if self.is_json { b',' } else { b' ' };
        let bytes = self.rest.as_bytes();
        let is_negative = bytes.get(..2)? == [gap, b'-'];
        let start = usize::from(bytes[0] == gap) + usize::from(is_negative);
        let (mut value, mut end) = (0_i64, start);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end).filter(|_| end - start < MOST_DIGITS) {
            (value, end) = (10 * value + i64::from(digit - b'0'), end + 1);
        }
        let is_plain = end > start && (bytes[start] != b'0' || end == start + 1 && !is_negative);
        let is_whole = bytes.get(end).is_some_and(|&it| it == gap || it == b'\n');
        (is_plain && is_whole).then(|| {
            self.take(end);
            i128::from(if is_negative { -value } else { value })
        })
    }

    /// What is left of the line but its last `spared` words, for a string that may have spaces.
    pub fn rest_of_line(&mut self, spared: usize) -> &'a str {
        self.skip_space();
        let line = self.rest.lines().next().unwrap_or_default().trim_end();
        let without_last = |line: &'a str| line.trim_end_matches(|c| c != ' ').trim_end();
        self.take((0..spared).fold(line, |line, _| without_last(line)).len()).unwrap_or_default()
    }

    /// Goes into a list, and returns how many items it has.
    pub fn open_list(&mut self) -> Option<usize> {
        self.skip_space();
        self.rest = self.rest.strip_prefix('[')?;
        let (mut ahead, mut depth, mut items) = (*self, 0, 0);
        loop {
            ahead.skip_space();
            let next = ahead.rest.bytes().next()?;
            items += usize::from(depth == 0 && next != b']');
            match next {
                b']' if depth == 0 => return Some(items),
                b'[' | b']' => {
                    depth += if next == b'[' { 1 } else { -1 };
                    ahead.rest = &ahead.rest[1..];
                }
                _ => _ = ahead.word()?,
            }
        }
    }

    /// Leaves a line or a list. False if there is more in it.
    pub fn close(&mut self) -> bool {
        if !self.is_json && self.is_at_start && !self.is_at_blank_line() {
            // A line without a word, such as an empty array's, need not be there.
            return true;
        }
        self.is_at_start = false;
        self.skip_space();
        let after = self.rest.strip_prefix(if self.is_json { ']' } else { '\n' });
        self.rest = after.unwrap_or(self.rest);
        self.is_at_start = after.is_some();
        after.is_some() || self.rest.is_empty() && !self.is_json
    }

    #[inline]
    fn take(&mut self, length: usize) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.is_at_start = false;
        Some(taken).filter(|taken| !taken.is_empty())
    }

    /// Blank lines are passed over too, but only before a line's first word.
    #[inline]
    fn skip_space(&mut self) {
        let Self { is_json, is_at_start, .. } = *self;
        let is_space = |c: char| {
            c.is_whitespace() && (c != '\n' || is_json || is_at_start) || c == ',' && is_json
        };
        self.rest = self.rest.trim_start_matches(is_space);
    }
}

fn string_length(json: &str) -> usize {
    let mut is_escaped = false;
    let closing = json.bytes().skip(1).position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    closing.map_or(json.len(), |closing| closing + 2)
}
