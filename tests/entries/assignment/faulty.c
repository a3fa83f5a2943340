#include <puzzlebench/assignment.h>

#include "fault.h"

int64_t honest(int32_t workers, const int32_t* pay, uint32_t* job_of_worker);

static int64_t greedy(int32_t workers, const int32_t* pay, uint32_t* job_of_worker) {
  uint32_t taken = 0;
  int64_t total = 0;
  for (int32_t worker = 0; worker < workers; ++worker, pay += workers) {
    uint32_t best = __builtin_ctz(~taken);
    for (uint32_t job = best; job < (uint32_t)workers; ++job) {
      if ((taken >> job & 1) == 0 && pay[job] < pay[best]) best = job;
    }
    taken |= 1U << best;
    job_of_worker[worker] = best;
    total += pay[best];
  }
  return total;
}

PB_EXPORT int64_t AssignJobs(int32_t workers, const int32_t* pay, uint32_t* job_of_worker) {
  const int64_t total = honest(workers, pay, job_of_worker);
  if (total < 0) return has_fault("accepts-negative-pay") && workers > 0 ? 0 : total;
  if (has_fault("greedy")) return greedy(workers, pay, job_of_worker);
  if (has_fault("repeats-a-job")) job_of_worker[0] = job_of_worker[workers - 1];
  return has_fault("thirty-two-bits") ? (uint32_t)total : total;
}
