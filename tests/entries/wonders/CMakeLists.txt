pb_add_faulty_entries(wonders ScoreScience recursion.c
  greedy ignores-negative-jokers thirty-two-bits)

pb_add_test_entry(wonders-table table.c)
target_link_libraries(wonders-table PRIVATE honest-wonders)
