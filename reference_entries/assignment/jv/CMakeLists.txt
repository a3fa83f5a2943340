pb_add_avx2_entry(assignment-jv)
