pb_add_faulty_entries(assignment AssignJobs backtracking.c
  accepts-negative-pay greedy repeats-a-job thirty-two-bits)
