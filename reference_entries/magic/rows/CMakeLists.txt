pb_add_avx2_entry(magic-rows)
