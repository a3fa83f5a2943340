pb_add_faulty_entries(arrangements ListArrangements recursion.c
  counts-without-visiting goes-on ignores-last one-word-over-and-over
  right-only-when-small skips-the-empty-word swaps-the-lengths)
