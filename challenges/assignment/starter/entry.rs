//! The Hungarian method, in O(n^3). Workers join one at a time, each by the cheapest chain of
//! handovers that ends at a free job, which Dijkstra's algorithm finds.
//!
//! Each job has a price, which is added to its pay. The prices keep every worker in a job that is
//! cheapest for them, so no handover has a negative cost, and the final assignment is the best.

use std::slice;

const PB_ILLEGAL: i64 = -1;

#[derive(Clone, Copy, Default)]
struct Job {
    worker: Option<usize>,
    price: i64,
    /// The cost of the cheapest known chain to this job.
    distance: i64,
    /// The job before it in that chain.
    previous: Option<usize>,
    is_settled: bool,
}

/// Returns the free job at the end of the cheapest chain.
fn find_chain(jobs: &mut [Job], pay: &[i32], newcomer: usize) -> usize {
    let n = jobs.len();
    let pay_of = |worker: usize, job: usize| i64::from(pay[worker * n + job]);
    for (j, job) in jobs.iter_mut().enumerate() {
        job.distance = pay_of(newcomer, j) + job.price;
        job.previous = None;
        job.is_settled = false;
    }
    loop {
        let open = (0..n).filter(|&j| !jobs[j].is_settled);
        let nearest = open.min_by_key(|&j| jobs[j].distance).unwrap();
        let worker = match jobs[nearest].worker {
            Some(worker) => worker,
            None => return nearest,
        };
        jobs[nearest].is_settled = true;

        let after_leaving = jobs[nearest].distance - pay_of(worker, nearest) - jobs[nearest].price;
        for (j, job) in jobs.iter_mut().enumerate() {
            let distance = after_leaving + pay_of(worker, j) + job.price;
            if distance < job.distance {
                job.distance = distance;
                job.previous = Some(nearest);
            }
        }
    }
}

fn add_worker(jobs: &mut [Job], pay: &[i32], newcomer: usize) {
    let mut j = find_chain(jobs, pay, newcomer);
    let length = jobs[j].distance;
    for job in jobs.iter_mut().filter(|job| job.is_settled) {
        job.price += length - job.distance;
    }
    while let Some(previous) = jobs[j].previous {
        jobs[j].worker = jobs[previous].worker;
        j = previous;
    }
    jobs[j].worker = Some(newcomer);
}

#[no_mangle]
pub extern "C" fn AssignJobs(workers: i32, pay: *const i32, job_of_worker: *mut u32) -> i64 {
    if workers < 1 {
        return PB_ILLEGAL;
    }
    let n = workers as usize;
    // SAFETY: the bench lends arrays of these lengths for this call.
    let pay = unsafe { slice::from_raw_parts(pay, n * n) };
    let job_of_worker = unsafe { slice::from_raw_parts_mut(job_of_worker, n) };
    if pay.iter().any(|&amount| amount < 0) {
        return PB_ILLEGAL;
    }

    let mut jobs = vec![Job::default(); n];
    for worker in 0..n {
        add_worker(&mut jobs, pay, worker);
    }
    let mut total = 0;
    for (j, job) in jobs.iter().enumerate() {
        let worker = job.worker.unwrap();
        job_of_worker[worker] = j as u32;
        total += i64::from(pay[worker * n + j]);
    }
    total
}
