pb_add_faulty_entries(magic-search FindMagicSquares "plain/backtrack.c;plain/spiral.c"
  accepts-repeats counts-without-mirrors keeps-a-mirror refuses-order-two)
