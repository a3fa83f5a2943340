pb_add_faulty_entries(wonders ScoreScience recursion.c
  greedy ignores-negative-jokers thirty-two-bits)
