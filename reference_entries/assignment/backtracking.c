/* assignment-backtracking: give each worker in turn each job that is free, and turn back as soon as
 * the pay so far is no better than the best total. */
#include <puzzlebench/assignment.h>
#include <string.h>

/* At worst it tries every order, and one worker more would take too long. */
#define MOST_WORKERS 11

typedef struct Search {
  int32_t workers;
  const int32_t* pay;
  uint32_t job_of[MOST_WORKERS];
  uint8_t taken[MOST_WORKERS];
  uint32_t* best_job_of;
  int64_t best_total;
} Search;

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

static void assign(Search* s, int32_t worker, int64_t total) {
  if (total >= s->best_total) return;
  if (worker == s->workers) {
    s->best_total = total;
    memcpy(s->best_job_of, s->job_of, s->workers * sizeof *s->job_of);
    return;
  }
  for (int32_t job = 0; job < s->workers; ++job) {
    if (s->taken[job]) continue;
    s->taken[job] = 1;
    s->job_of[worker] = job;
    assign(s, worker + 1, total + s->pay[worker * s->workers + job]);
    s->taken[job] = 0;
  }
}

PB_EXPORT int64_t AssignJobs(int32_t workers, const int32_t* pay, uint32_t* job_of_worker) {
  if (workers < 1) return PB_ILLEGAL;
  for (int64_t i = 0; i < (int64_t)workers * workers; ++i) {
    if (pay[i] < 0) return PB_ILLEGAL;
  }
  if (workers > MOST_WORKERS) return PB_UNSUPPORTED;

  Search s = {
      .workers = workers, .pay = pay, .best_job_of = job_of_worker, .best_total = INT64_MAX};
  assign(&s, 0, 0);
  return s.best_total;
}
