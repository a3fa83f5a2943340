# The bench compiles the example entries itself. This holds them to the project's warnings.
file(GLOB_RECURSE entries CONFIGURE_DEPENDS contest/entries/*.c)
add_library(example-entries OBJECT ${entries})
target_link_libraries(example-entries PRIVATE pb_api pb_warnings)
