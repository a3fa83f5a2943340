//! Backtracking. It fills the fullest lines first, and tries in each cell only the numbers that
//! leave all its lines able to reach the magic sum. The last cell of a line thus has one choice at
//! most.

use std::slice::{self, ChunksMut};

const PB_ILLEGAL: i64 = -1;
const PB_UNSUPPORTED: i64 = -2;

/// Each further empty cell multiplies the work by about ten.
const MAX_EMPTY: usize = 17;
const MAX_ORDER: i32 = 8;

/// A row, a column or a diagonal.
#[derive(Clone)]
struct Line {
    /// The magic sum, less the numbers so far.
    missing: i32,
    empty: i32,
}

struct Cell {
    index: usize,
    lines: Vec<usize>,
}

impl Cell {
    /// Lines are numbered as the rows, the columns, then the diagonals.
    fn new(order: usize, index: usize) -> Self {
        let (row, col) = (index / order, index % order);
        let mut lines = vec![row, order + col];
        if row == col {
            lines.push(2 * order);
        }
        if row + col == order - 1 {
            lines.push(2 * order + 1);
        }
        Cell { index, lines }
    }

    /// A sign of 1 adds the number to the cell's lines, and -1 takes it back.
    fn tally(&self, lines: &mut [Line], number: i32, sign: i32) {
        for &line in &self.lines {
            lines[line].missing -= sign * number;
            lines[line].empty -= sign;
        }
    }

    /// The weights are steep, so that the cell's fullest line counts most.
    fn urgency(&self, lines: &[Line]) -> i32 {
        let weight = |&line: &usize| 1 << (2 * (MAX_ORDER - lines[line].empty));
        self.lines.iter().map(weight).sum()
    }
}

/// The order depends only on which cells are full, so it is chosen once, by filling them with 0.
fn choose_order(cells: &mut [Cell], mut lines: Vec<Line>) {
    for next in 0..cells.len() {
        cells[next..].sort_by_key(|cell| -cell.urgency(&lines));
        cells[next].tally(&mut lines, 0, 1);
    }
}

struct Search<'a> {
    lines: Vec<Line>,
    square: Vec<u32>,
    used: Vec<bool>,
    found: i64,
    limit: i64,
    kept: ChunksMut<'a, u32>,
}

impl Search<'_> {
    fn fill(&mut self, to_fill: &[Cell]) {
        if to_fill.is_empty() {
            if let Some(slot) = self.kept.next() {
                slot.copy_from_slice(&self.square);
            }
            self.found += 1;
            return;
        }
        let cell = &to_fill[0];
        let largest = self.square.len() as i32;
        let (mut low, mut high) = (1, largest);
        for &line in &cell.lines {
            // Each of the line's other empty cells will add from 1 to `largest`.
            let Line { missing, empty } = self.lines[line];
            low = low.max(missing - (empty - 1) * largest);
            high = high.min(missing - (empty - 1));
        }
        for number in low..=high {
            if self.used[number as usize] {
                continue;
            }
            self.square[cell.index] = number as u32;
            self.used[number as usize] = true;
            cell.tally(&mut self.lines, number, 1);
            self.fill(&to_fill[1..]);
            cell.tally(&mut self.lines, number, -1);
            self.used[number as usize] = false;
            if self.found == self.limit {
                break;
            }
        }
    }
}

fn find(order: usize, givens: &[u32], limit: i64, squares: &mut [u32]) -> i64 {
    let cells = givens.len();
    let blank = Line {
        missing: (order * (cells + 1) / 2) as i32,
        empty: order as i32,
    };
    let mut lines = vec![blank; 2 * order + 2];
    let mut used = vec![false; cells + 1];
    let mut to_fill = Vec::new();
    for (index, &given) in givens.iter().enumerate() {
        let cell = Cell::new(order, index);
        match given as usize {
            0 => to_fill.push(cell),
            number if number > cells || used[number] => return PB_ILLEGAL,
            number => {
                used[number] = true;
                cell.tally(&mut lines, number as i32, 1);
            }
        }
    }
    // The search never looks at a line that the givens fill.
    if lines.iter().any(|l| l.empty == 0 && l.missing != 0) {
        return 0;
    }
    if to_fill.len() > MAX_EMPTY {
        return PB_UNSUPPORTED;
    }
    choose_order(&mut to_fill, lines.clone());
    let mut search = Search {
        lines,
        square: givens.to_vec(),
        used,
        found: 0,
        limit: if limit == 0 { i64::MAX } else { limit },
        kept: squares.chunks_mut(cells),
    };
    search.fill(&to_fill);
    search.found
}

#[no_mangle]
pub extern "C" fn FindMagicSquares(
    order: i32,
    givens: *const u32,
    limit: i64,
    squares: *mut u32,
    keep: i64,
) -> i64 {
    if order < 1 {
        return PB_ILLEGAL;
    }
    if order > MAX_ORDER {
        return PB_UNSUPPORTED;
    }
    let cells = (order * order) as usize;
    // SAFETY: the bench lends one grid of givens, and room for `keep` squares, for this call.
    let givens = unsafe { slice::from_raw_parts(givens, cells) };
    let squares = unsafe { slice::from_raw_parts_mut(squares, keep as usize * cells) };
    find(order as usize, givens, limit, squares)
}
