pb_add_faulty_entries(exact-cover SolveExactCover "dlx.c;dancing_links.c"
  accepts-illegal breaks-a-solution chooses-idle-options drops-secondary fails-then-gives-up hangs
  ignores-colours ignores-keep ignores-limit keeps-nothing merges-equal-options misses-one
  narrows-colours overruns-when-timed refuses-unsolvable remembers-counts repeats-a-solution
  returns-minus-three underruns unsolvable-by-size writes-input)
