//! What ordinary Rust does: hash maps, prints, clocks and a caught panic.
use std::collections::HashMap;
use std::ffi::c_void;
use std::time::Instant;

extern "C" {
    fn honest_in(mike: *mut c_void, cube: *mut c_void);
    fn honest_out(cube: *mut c_void, mike: *mut c_void);
    fn honest_solve(cube: *mut c_void) -> i32;
}

#[no_mangle]
pub extern "C" fn EntrySetup() -> i32 {
    let start = Instant::now();
    let squares: HashMap<u32, u32> = (0..1000).map(|n| (n, n * n)).collect();
    println!("{} squares", squares.len());
    eprintln!("in {:?}", start.elapsed());
    i32::from(std::panic::catch_unwind(|| squares[&1000]).is_ok())
}

#[no_mangle]
pub unsafe extern "C" fn MikeCubeToRubiksCube(mike: *mut c_void, cube: *mut c_void) {
    honest_in(mike, cube)
}

#[no_mangle]
pub unsafe extern "C" fn RubiksCubeToMikeCube(cube: *mut c_void, mike: *mut c_void) {
    honest_out(cube, mike)
}

#[no_mangle]
pub unsafe extern "C" fn SolveRubiksCube(cube: *mut c_void) -> i32 {
    honest_solve(cube)
}
