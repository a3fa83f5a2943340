pb_add_faulty_entries(sudoku SolveSudoku ../../challenges/sudoku/starter/entry.c
  accepts-large-givens checks-rows-only drops-a-given ignores-groups ignores-marks keeps-one-twice
  nine-only refuses-unsolvable stops-at-one trusts-short-groups writes-characters)
