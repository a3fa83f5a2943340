/* The assignment challenge: give each worker one job, at the least total pay. */
#ifndef PUZZLEBENCH_ASSIGNMENT_H
#define PUZZLEBENCH_ASSIGNMENT_H

#include "entry.h"

/* pay[w*workers + j] is worker w's pay for job j. Writes a cheapest one-to-one assignment, with the
 * jobs numbered from 0.
 *
 * Returns its total, or PB_ILLEGAL if there is no worker or a pay is negative. */
PB_EXPORT int64_t AssignJobs(int32_t workers, const int32_t* pay, uint32_t* job_of_worker);

#endif
