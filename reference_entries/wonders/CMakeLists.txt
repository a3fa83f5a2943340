pb_add_entry(wonders-recursion SOURCES recursion.c)
pb_add_entry(wonders-closed-form SOURCES closed_form.c)
