//! Backtracking. Each step takes whichever has the fewest choices: the glyph for an empty square,
//! or the square for a glyph that a full group still lacks.

use std::iter;
use std::slice::{self, ChunksMut};

const PB_ILLEGAL: i64 = -1;

#[repr(C)]
pub struct SudokuLayout {
    pub size: u32,
    pub glyphs: u32,
    pub squares: u32,
    pub groups: u32,
    pub group_start: *const u32,
    pub group_squares: *const u32,
    pub box_rows: u32,
    pub box_cols: u32,
}

/// A set, with bit 0 for glyph 1.
type Glyphs = u64;

fn bit_of(glyph: u8) -> Glyphs {
    1 << (glyph - 1)
}

fn each(mut glyphs: Glyphs) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let lowest = (glyphs != 0).then(|| glyphs.trailing_zeros() as u8 + 1)?;
        glyphs &= glyphs - 1;
        Some(lowest)
    })
}

struct Group<'a> {
    squares: &'a [u32],
    used: Glyphs,
}

/// Every solution has exactly one of these glyphs in one of these squares.
struct Choice<'a> {
    squares: &'a [u32],
    glyphs: Glyphs,
    ways: u32,
}

impl<'a> Choice<'a> {
    fn improve(&mut self, squares: &'a [u32], glyphs: Glyphs, ways: u32) {
        if ways < self.ways {
            (self.squares, self.glyphs, self.ways) = (squares, glyphs, ways);
        }
    }
}

struct Search<'a> {
    glyphs: u32,
    all_glyphs: Glyphs,
    groups: Vec<Group<'a>>,
    /// By square.
    groups_of: Vec<Vec<usize>>,
    /// The squares without a given.
    to_fill: &'a [u32],
    grid: Vec<u8>,
    found: i64,
    limit: i64,
    kept: ChunksMut<'a, u8>,
}

impl<'a> Search<'a> {
    fn add_group(&mut self, squares: &'a [u32]) {
        for &square in squares {
            self.groups_of[square as usize].push(self.groups.len());
        }
        self.groups.push(Group { squares, used: 0 });
    }

    /// A square that is filled has none.
    fn candidates(&self, square: u32) -> Glyphs {
        if self.grid[square as usize] != 0 {
            return 0;
        }
        let groups = self.groups_of[square as usize].iter();
        groups.fold(self.all_glyphs, |left, &i| left & !self.groups[i].used)
    }

    /// Writes the glyph in an empty square, or rubs it out again.
    fn toggle(&mut self, square: u32, glyph: u8) {
        self.grid[square as usize] ^= glyph;
        for &i in &self.groups_of[square as usize] {
            self.groups[i].used ^= bit_of(glyph);
        }
    }

    fn choose(&self) -> Choice<'a> {
        let mut best = Choice {
            squares: &[],
            glyphs: 0,
            ways: u32::MAX,
        };
        for square in self.to_fill.iter().filter(|&&i| self.grid[i as usize] == 0) {
            let glyphs = self.candidates(*square);
            best.improve(slice::from_ref(square), glyphs, glyphs.count_ones());
            if best.ways <= 1 {
                return best;
            }
        }
        // A short group may go without a glyph.
        let is_full = |group: &&Group| group.squares.len() == self.glyphs as usize;
        for group in self.groups.iter().filter(is_full) {
            let mut places = [0u8; 65];
            for &square in group.squares {
                each(self.candidates(square)).for_each(|glyph| places[glyph as usize] += 1);
            }
            for glyph in each(self.all_glyphs & !group.used) {
                best.improve(group.squares, bit_of(glyph), places[glyph as usize].into());
            }
            if best.ways <= 1 {
                return best;
            }
        }
        best
    }

    fn search(&mut self, empty: usize) {
        if empty == 0 {
            if let Some(slot) = self.kept.next() {
                slot.copy_from_slice(&self.grid);
            }
            self.found += 1;
            return;
        }
        let choice = self.choose();
        for &square in choice.squares {
            for glyph in each(self.candidates(square) & choice.glyphs) {
                self.toggle(square, glyph);
                self.search(empty - 1);
                self.toggle(square, glyph);
                if self.found == self.limit {
                    return;
                }
            }
        }
    }

    fn run(&mut self, givens: &[u8]) -> i64 {
        for (square, &given) in (0..).zip(givens).filter(|&(_, &given)| given != 0) {
            if u32::from(given) > self.glyphs || self.candidates(square) & bit_of(given) == 0 {
                return PB_ILLEGAL;
            }
            self.toggle(square, given);
        }
        self.search(self.to_fill.len());
        self.found
    }
}

#[no_mangle]
pub extern "C" fn SolveSudoku(
    layout: &SudokuLayout,
    givens: *const u8,
    limit: i64,
    solutions: *mut u8,
    keep: i64,
) -> i64 {
    let (squares, groups) = (layout.squares as usize, layout.groups as usize);
    // SAFETY: the bench lends arrays of these lengths for this call.
    let group_start = unsafe { slice::from_raw_parts(layout.group_start, groups + 1) };
    let length = group_start[groups] as usize;
    let group_squares = unsafe { slice::from_raw_parts(layout.group_squares, length) };
    let givens = unsafe { slice::from_raw_parts(givens, squares) };
    let solutions = unsafe { slice::from_raw_parts_mut(solutions, keep as usize * squares) };

    let is_empty = |&square: &u32| givens[square as usize] == 0;
    let to_fill: Vec<u32> = (0..layout.squares).filter(is_empty).collect();
    let mut search = Search {
        glyphs: layout.glyphs,
        all_glyphs: u64::MAX >> (64 - layout.glyphs),
        groups: Vec::new(),
        groups_of: vec![Vec::new(); squares],
        to_fill: &to_fill,
        grid: vec![0; squares],
        found: 0,
        limit: if limit == 0 { i64::MAX } else { limit },
        // A layout may have no squares, but a chunk must have a length.
        kept: solutions.chunks_mut(squares.max(1)),
    };
    for bounds in group_start.windows(2) {
        search.add_group(&group_squares[bounds[0] as usize..bounds[1] as usize]);
    }
    search.run(givens)
}
