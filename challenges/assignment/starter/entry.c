/* The Hungarian method, in O(n^3). Workers join one at a
 * time, each by the cheapest chain of handovers that ends
 * at a free job, which Dijkstra's algorithm finds.
 *
 * Each job has a price, which is added to its pay. The
 * prices keep every worker in a job that is cheapest for
 * them, so no handover has a negative cost, and the final
 * assignment is the best. */
#include <puzzlebench/assignment.h>
#include <stdlib.h>

enum { NONE = -1 };

typedef struct Job {
  int64_t price;
  int64_t distance; /* by the cheapest known chain */
  int32_t previous; /* the job before it in that chain */
  int32_t worker;
  int is_settled;
} Job;

/* Returns the nearest job that is not yet settled. */
static int32_t nearest_job(const Job* jobs, int32_t n) {
  int32_t nearest = 0, j;
  for (j = 1; j < n; ++j) {
    if (jobs[j].is_settled) continue;
    if (jobs[nearest].is_settled ||
        jobs[j].distance < jobs[nearest].distance) {
      nearest = j;
    }
  }
  return nearest;
}

/* Looks for cheaper chains, in which the worker in job
 * `from` hands it over and moves to another. */
static void extend_chains(Job* jobs, int32_t n,
                          const int32_t* pay,
                          int32_t from) {
  const Job* job = &jobs[from];
  const int32_t* row = pay + (size_t)job->worker * n;
  const int64_t after_leaving =
      job->distance - row[from] - job->price;
  int32_t j;
  for (j = 0; j < n; ++j) {
    const int64_t distance =
        after_leaving + row[j] + jobs[j].price;
    if (distance >= jobs[j].distance) continue;
    jobs[j].distance = distance;
    jobs[j].previous = from;
  }
}

/* Returns the free job that ends the cheapest chain. */
static int32_t find_chain(Job* jobs, int32_t n,
                          const int32_t* pay,
                          int32_t newcomer) {
  const int32_t* row = pay + (size_t)newcomer * n;
  int32_t j;
  for (j = 0; j < n; ++j) {
    jobs[j].distance = row[j] + jobs[j].price;
    jobs[j].previous = NONE;
    jobs[j].is_settled = 0;
  }
  for (;;) {
    const int32_t nearest = nearest_job(jobs, n);
    if (jobs[nearest].worker == NONE) return nearest;
    jobs[nearest].is_settled = 1;
    extend_chains(jobs, n, pay, nearest);
  }
}

static void add_worker(Job* jobs, int32_t n,
                       const int32_t* pay,
                       int32_t newcomer) {
  const int32_t end = find_chain(jobs, n, pay, newcomer);
  int32_t j;
  for (j = 0; j < n; ++j) {
    if (!jobs[j].is_settled) continue;
    jobs[j].price += jobs[end].distance - jobs[j].distance;
  }
  for (j = end; j != NONE; j = jobs[j].previous) {
    const int32_t previous = jobs[j].previous;
    jobs[j].worker =
        previous == NONE ? newcomer : jobs[previous].worker;
  }
}

PB_EXPORT int64_t AssignJobs(int32_t workers,
                             const int32_t* pay,
                             uint32_t* job_of_worker) {
  Job* jobs;
  int64_t total = 0;
  int32_t j, w;
  size_t i;
  if (workers < 1) return PB_ILLEGAL;
  for (i = 0; i < (size_t)workers * workers; ++i) {
    if (pay[i] < 0) return PB_ILLEGAL;
  }
  jobs = calloc(workers, sizeof(Job));
  if (!jobs) return PB_UNSUPPORTED;

  for (j = 0; j < workers; ++j) jobs[j].worker = NONE;
  for (w = 0; w < workers; ++w) {
    add_worker(jobs, workers, pay, w);
  }

  for (j = 0; j < workers; ++j) {
    job_of_worker[jobs[j].worker] = (uint32_t)j;
    total += pay[(size_t)jobs[j].worker * workers + j];
  }
  free(jobs);
  return total;
}
