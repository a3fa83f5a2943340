//! Walks the spiral in straight runs. Each run is one cell shorter than the last that lay the same
//! way, so the walk needs no test for walls.

const PB_ILLEGAL: i32 = -1;

fn fill(rows: isize, cols: isize, cells: &mut [u32]) {
    let (mut run, mut next_run) = (cols, rows - 1);
    let mut at = -1;
    let mut number = 0;
    // Right, down, left, up.
    for step in [1, cols, -1, -cols].into_iter().cycle() {
        if run == 0 {
            break;
        }
        for _ in 0..run {
            at += step;
            number += 1;
            cells[at as usize] = number;
        }
        (run, next_run) = (next_run, run - 1);
    }
}

#[no_mangle]
pub extern "C" fn FillSpiral(rows: i32, cols: i32, cells: *mut u32) -> i32 {
    if rows < 1 || cols < 1 {
        return PB_ILLEGAL;
    }
    // SAFETY: the bench lends a buffer of rows*cols cells for this call.
    let cells = unsafe { std::slice::from_raw_parts_mut(cells, rows as usize * cols as usize) };
    fill(rows as isize, cols as isize, cells);
    1
}
