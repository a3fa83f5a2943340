pb_add_faulty_entries(magic BuildMagicSquare three_methods.c
  accepts-two all-the-same expects-zeroes odd-only returns-zero semi-magic sixteen-bits
  table-of-all table-of-some transposes)
