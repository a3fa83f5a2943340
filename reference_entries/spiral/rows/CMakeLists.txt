pb_add_avx2_entry(spiral-rows)
