//! Works out each cell from its row and column, by the classic method for the kind of order. The
//! three methods count from 0.

const PB_ILLEGAL: i32 = -1;

/// The Siamese method. A cell's two digits in base n come from two orthogonal Latin squares.
fn odd_cell(n: u32, row: u32, col: u32) -> u32 {
    n * ((row + col + n / 2 + 1) % n) + (row + 2 * col + 1) % n
}

/// Count forwards, but backwards on the diagonals of each 4x4 block.
fn doubly_even_cell(n: u32, row: u32, col: u32) -> u32 {
    let forwards = row * n + col;
    if row % 4 == col % 4 || row % 4 + col % 4 == 3 {
        n * n - 1 - forwards
    } else {
        forwards
    }
}

/// Conway's LUX method. Each cell of an odd square becomes a 2x2 block, numbered in the shape of a
/// letter: rows of L down to the middle, one row of U, then X. The middle L swaps with the U below.
fn singly_even_cell(n: u32, row: u32, col: u32) -> u32 {
    const L: [[u32; 2]; 2] = [[3, 0], [1, 2]];
    const U: [[u32; 2]; 2] = [[0, 3], [1, 2]];
    const X: [[u32; 2]; 2] = [[0, 3], [2, 1]];
    let (r, c, middle) = (row / 2, col / 2, n / 4);
    let row_of_u = if c == middle { middle } else { middle + 1 };
    let shape = if r > middle + 1 {
        &X
    } else if r == row_of_u {
        &U
    } else {
        &L
    };
    4 * odd_cell(n / 2, r, c) + shape[row as usize % 2][col as usize % 2]
}

#[no_mangle]
pub extern "C" fn BuildMagicSquare(order: i32, cells: *mut u32) -> i32 {
    if order < 1 || order == 2 {
        return PB_ILLEGAL;
    }
    let side = order as usize;
    // SAFETY: the bench lends a buffer of order*order cells for this call.
    let cells = unsafe { std::slice::from_raw_parts_mut(cells, side * side) };
    let method = match order % 4 {
        0 => doubly_even_cell,
        2 => singly_even_cell,
        _ => odd_cell,
    };
    for (row, line) in (0..).zip(cells.chunks_mut(side)) {
        for (col, cell) in (0..).zip(line) {
            *cell = method(order as u32, row, col) + 1;
        }
    }
    1
}
