//! Lays sparse rows over one another in one array, each at the first place where it fits.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

/// First fit is quadratic. Past this much searching, which takes Bison many minutes, a row is
/// tried only within [`HASTY_REACH`] of the end, and the tables come out a little larger than Bison's.
const MOST_PROBES: usize = 500_000_000;
const HASTY_REACH: usize = 1 << 14;

/// Columns, in order, with their values.
pub type Row = Vec<(u32, i32)>;

/// The entry of a row in column `c` is `table[base + c]`, if `check` holds `c` there.
pub struct Packed {
    /// `None` for an empty row. No two rows have the same base.
    pub bases: Vec<Option<i32>>,
    /// Free slots hold 0.
    pub table: Vec<i32>,
    /// Free slots hold -1.
    pub check: Vec<i32>,
}

pub fn pack(rows: &[Row]) -> Packed {
    let mut order: Vec<usize> = (0..rows.len()).filter(|&row| !rows[row].is_empty()).collect();
    order.sort_by_cached_key(|&row| {
        let entries = &rows[row];
        Reverse((entries[entries.len() - 1].0 - entries[0].0, entries.len()))
    });
    let widest = order.iter().map(|&row| rows[row][0].0).max().unwrap_or(0);
    let mut space = Space { margin: widest as usize, ..Space::default() };
    let mut packed = Packed { bases: vec![None; rows.len()], table: vec![0], check: vec![-1] };
    for row in order {
        let base = space.claim(rows[row].iter().map(|&(column, _)| column).collect());
        packed.write(base, &rows[row]);
        packed.bases[row] = Some(base);
    }
    packed
}

impl Packed {
    fn write(&mut self, base: i32, entries: &[(u32, i32)]) {
        let slot = |column: u32| (base + column as i32) as usize;
        let end = self.table.len().max(slot(entries[entries.len() - 1].0) + 1);
        self.table.resize(end, 0);
        self.check.resize(end, -1);
        for &(column, value) in entries {
            self.table[slot(column)] = value;
            self.check[slot(column)] = column as i32;
        }
    }
}

/// The slots and bases in use. Both are counted from `-margin`, the lowest base there can be.
#[derive(Default)]
struct Space {
    margin: usize,
    slots: Bitmap,
    bases: Bitmap,
    /// Counted from 0.
    lowest_free_slot: usize,
    highest_base: usize,
    probes: usize,
    /// No row with these columns fits at or below the base of the last such row.
    last_base_of_shape: FxHashMap<Vec<u32>, usize>,
}

impl Space {
    /// Finds and takes the first base at which `columns` are free, testing 64 bases at once.
    fn claim(&mut self, columns: Vec<u32>) -> i32 {
        let lowest = self.margin + self.lowest_free_slot - columns[0] as usize;
        let mut base = self.last_base_of_shape.get(&columns).map_or(lowest, |&last| lowest.max(last + 1));
        if self.probes > MOST_PROBES {
            base = base.max(self.highest_base.saturating_sub(HASTY_REACH));
        }
        let offsets = columns.as_slice();
        loop {
            let (mut blocked, mut next) = (self.bases.window(base), 0);
            while blocked != u64::MAX && next < offsets.len() {
                blocked |= self.slots.window(base + offsets[next] as usize);
                next += 1;
            }
            self.probes += next + 1;
            base += blocked.trailing_ones() as usize;
            if blocked != u64::MAX {
                break;
            }
        }
        self.bases.insert(base);
        self.highest_base = self.highest_base.max(base);
        offsets.iter().for_each(|&column| self.slots.insert(base + column as usize));
        while self.slots.window(self.margin + self.lowest_free_slot) & 1 != 0 {
            self.lowest_free_slot += 1;
        }
        self.last_base_of_shape.insert(columns, base);
        base as i32 - self.margin as i32
    }
}

/// A set of numbers that can be read 64 at a time from any place.
#[derive(Default)]
struct Bitmap(Vec<u64>);

impl Bitmap {
    #[inline(always)]
    fn window(&self, start: usize) -> u64 {
        let (words, word) = (self.0.as_slice(), start / 64);
        if word + 1 < words.len() {
            (((words[word + 1] as u128) << 64 | words[word] as u128) >> (start % 64)) as u64
        } else {
            0
        }
    }

    /// Keeps an empty word at the end, for `window`.
    fn insert(&mut self, number: usize) {
        if self.0.len() < number / 64 + 2 {
            self.0.resize(number / 64 + 2, 0);
        }
        self.0[number / 64] |= 1 << (number % 64);
    }
}
