pb_add_entry(magic-search-bitmask SOURCES descent.cpp entry.cpp route.cpp)
