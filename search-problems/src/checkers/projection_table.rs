//! The exact cost of sorting checkers into their lines, which are the rows or the columns.
//!
//! Forget all about a checker but its goal line, and let it move freely within its line. A position
//! is then a multiset for each line, and a swap exchanges any two checkers of neighbouring lines.
//!
//! Putting two checkers in order never makes a position harder: any solution brings them into one
//! line or swaps them, and until then they can play each other's parts. So between two lines the
//! only swap worth making is that of the highest checker of the first with the lowest of the
//! second. It leads to an earlier entry, and one sweep fills the table.

use search_core::Reason;

/// The most entries of a table, which are a byte each. Five lines of five need 22 million.
const MOST_ENTRIES: usize = 1 << 25;
/// The most offsets that may serve to number them.
const MOST_OFFSETS: usize = 1 << 21;

/// So many lines, of so many cells each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shape {
    pub lines: usize,
    pub length: usize,
}

impl Shape {
    /// The code of a checker with this goal line. That of a multiset is the sum: its digits count
    /// the checkers for each line but the last.
    pub fn code(self, goal: usize) -> usize {
        if goal + 1 < self.lines { (self.length + 1).pow(goal as u32) } else { 0 }
    }

    /// How many checkers for each line there are among `total` with this code.
    fn counts(self, code: usize, total: usize) -> Option<Vec<usize>> {
        let digit = |goal| code / self.code(goal) % (self.length + 1);
        let mut counts: Vec<_> = (0..self.lines - 1).map(digit).collect();
        counts.push(total.checked_sub(counts.iter().sum()).filter(|&rest| rest <= self.length)?);
        Some(counts)
    }
}

/// A perfect hash: numbers the positions of a shape from 0, which is the goal, in lexicographic order
/// of their lines. A *kind* of line is one of the multisets that a line can hold.
#[derive(Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Numbering {
    shape: Shape,
    /// One more than the highest code.
    codes: usize,
    /// The bits of each line's code in a key.
    bits: usize,
    /// For the code of a line, its place among the `kinds` of line, in order of their goals' sum.
    kind_of: Vec<u16>,
    kinds: usize,
    /// What a line adds to the number, by its [`slot`](Self::slot) and its kind.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    offsets: Vec<u32>,
    /// For each slot, the lines that can come next.
    choices: Vec<Vec<Choice>>,
    entries: usize,
}

/// A line that can follow some others.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
struct Choice {
    code: u16,
    /// The codes of its checkers of lowest and highest goal, and those goals.
    ends: [(u16, u8); 2],
    /// The number of ways to fill the lines after it.
    completions: u32,
}

impl Numbering {
    /// `None` if the table would be too large, or would say no more than distances do.
    pub fn new(shape: Shape) -> Option<Self> {
        let Shape { lines, length } = shape;
        if lines < 3 || length < 2 {
            return None;
        }
        let bits = 64 / (lines - 1);
        let codes =
            (length + 1).checked_pow(lines as u32 - 1).filter(|&n| n <= 1 << bits.min(12))?;
        let mut kinds: Vec<_> =
            (0..codes).filter_map(|code| Some((code, shape.counts(code, length)?))).collect();
        kinds.sort_by_key(|(_, counts)| {
            counts.iter().zip(0..).map(|(n, goal)| n * goal).sum::<usize>()
        });
        let offsets = Some(lines * codes * kinds.len()).filter(|&count| count <= MOST_OFFSETS)?;
        let mut numbering = Self {
            shape,
            codes,
            bits,
            kind_of: vec![0; codes],
            kinds: kinds.len(),
            offsets: vec![0; offsets],
            choices: vec![Vec::new(); lines * codes],
            entries: 0,
        };
        kinds.iter().zip(0..).for_each(|((code, _), kind)| numbering.kind_of[*code] = kind);
        let mut completions = vec![1; codes];
        for line in (0..lines).rev() {
            let count = |before| numbering.list_choices(line, before, &kinds, &completions);
            completions = (0..codes).map(count).collect();
        }
        numbering.entries = completions[0] as usize;
        Some(numbering).filter(|numbering| numbering.entries <= MOST_ENTRIES)
    }

    /// Fills in one slot, and counts the ways to go on from it.
    fn list_choices(
        &mut self,
        line: usize,
        before: usize,
        kinds: &[(usize, Vec<usize>)],
        completions: &[u32],
    ) -> u32 {
        let (shape, slot) = (self.shape, self.slot(line, before));
        let Some(used) = shape.counts(before, line * shape.length) else { return 0 };
        let mut total = 0_u32;
        for (kind, (code, counts)) in kinds.iter().enumerate() {
            if used.iter().zip(counts).all(|(used, count)| used + count <= shape.length) {
                let goals = || (0..shape.lines).filter(|&goal| counts[goal] > 0);
                let ends = [goals().next(), goals().next_back()].map(Option::unwrap_or_default);
                let ends = ends.map(|goal| (shape.code(goal) as u16, goal as u8));
                let completions = completions[before + code];
                self.choices[slot].push(Choice { code: *code as u16, ends, completions });
                self.offsets[slot * self.kinds + kind] = total;
                total = total.saturating_add(completions);
            }
        }
        total
    }

    /// The index of a pair: a line, and the sum of the codes of the lines before it. That sum tells
    /// which checkers are left.
    #[inline(always)]
    fn slot(&self, line: usize, before: usize) -> usize {
        line * self.codes + before
    }

    #[inline(always)]
    fn offset(&self, line: usize, before: usize, code: usize) -> usize {
        self.offsets[self.slot(line, before) * self.kinds + usize::from(self.kind_of[code])]
            as usize
    }

    /// The memory of the table.
    pub fn bytes(&self) -> usize {
        self.entries + size_of_val(&*self.offsets)
    }
}

/// The fewest swaps between lines, for every position of a shape.
#[derive(Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ProjectionTable {
    pub numbering: Numbering,
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    swaps: Vec<u8>,
}

#[cfg(feature = "cache")]
impl crate::cache::Entry for ProjectionTable {
    const VERSION: u32 = 0;

    fn bytes(&self) -> usize {
        self.numbering.bytes()
    }
}

/// The first lines of a position.
#[derive(Clone, Copy)]
struct Prefix {
    lines: usize,
    /// The code of all but the last line, and the first entry that begins with those.
    before: usize,
    block: usize,
    last: Choice,
}

impl ProjectionTable {
    /// Builds the table, unless `poll`, which is called every few milliseconds, breaks off.
    pub fn new(
        numbering: Numbering,
        mut poll: impl FnMut() -> Result<(), Reason>,
    ) -> Result<Self, Reason> {
        let mut swaps = vec![u8::MAX; numbering.entries];
        swaps[0] = 0;
        for &last in &numbering.choices[0] {
            poll()?;
            Self::fill(&numbering, &mut swaps, Prefix { lines: 1, before: 0, block: 0, last });
        }
        Ok(Self { numbering, swaps })
    }

    /// Fills the entries that begin with `prefix`, which leaves two lines or more.
    fn fill(numbering: &Numbering, swaps: &mut [u8], prefix: Prefix) {
        let Prefix { lines, before, block, last } = prefix;
        let so_far = before + usize::from(last.code);
        let first = block + numbering.offset(lines - 1, before, last.code.into());
        let mut start = first;
        for &next in &numbering.choices[numbering.slot(lines, so_far)] {
            let longer = Prefix { lines: lines + 1, before: so_far, block: first, last: next };
            if lines + 2 < numbering.shape.lines {
                Self::relax(numbering, swaps, (prefix, next), start, next.completions as usize);
                Self::fill(numbering, swaps, longer);
            } else {
                // The last line is what is left.
                let slot = numbering.slot(lines + 1, so_far + usize::from(next.code));
                Self::relax(numbering, swaps, (prefix, next), start, 1);
                Self::relax(numbering, swaps, (longer, numbering.choices[slot][0]), start, 1);
            }
            start += next.completions as usize;
        }
    }

    /// Tries the swap between the last line of `prefix` and the `next`, for the `count` entries from
    /// `start` that begin so. It leaves the later lines alone, so it leads from one block to another.
    #[inline(always)]
    fn relax(
        numbering: &Numbering,
        swaps: &mut [u8],
        (Prefix { lines, before, block, last }, next): (Prefix, Choice),
        start: usize,
        count: usize,
    ) {
        let ([_, (high, highest)], [(low, lowest), _]) = (last.ends, next.ends);
        if highest > lowest {
            let upper = usize::from(last.code - high + low);
            let lower = usize::from(next.code - low + high);
            let target = block
                + numbering.offset(lines - 1, before, upper)
                + numbering.offset(lines, before + upper, lower);
            let (earlier, entries) = swaps.split_at_mut(start);
            for (entry, after) in entries[..count].iter_mut().zip(&earlier[target..][..count]) {
                *entry = (*entry).min(after + 1);
            }
        }
    }

    /// What a checker's code is multiplied by in a key, when it stands in `line`.
    pub fn unit(&self, line: usize) -> u64 {
        let Numbering { shape, bits, .. } = self.numbering;
        if line + 1 < shape.lines { 1 << (bits * line) } else { 0 }
    }

    /// The entry for a key: the sum over the checkers of code times [`unit`](Self::unit).
    #[inline(always)]
    pub fn swaps(&self, mut key: u64) -> u8 {
        let numbering = &self.numbering;
        let (mut before, mut entry) = (0, 0);
        for line in 0..numbering.shape.lines - 1 {
            let code = (key & ((1 << numbering.bits) - 1)) as usize;
            entry += numbering.offset(line, before, code);
            before += code;
            key >>= numbering.bits;
        }
        self.swaps[entry]
    }
}
