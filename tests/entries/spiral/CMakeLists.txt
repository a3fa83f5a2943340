pb_add_faulty_entries(spiral FillSpiral walk.c
  checks-the-product misses-the-centre overruns swaps-the-sides)
