set(sources entry.cpp equal_options.cpp glance.cpp kernels.cpp kernels_portable.cpp lists.cpp
            matrix.cpp merger.cpp parallel.cpp problem.cpp solver.cpp sweep.cpp tally.cpp weighted.cpp)

set(is_x86 OFF)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(is_x86 ON)
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set_source_files_properties(glance.cpp PROPERTIES COMPILE_OPTIONS -mpopcnt)
  set_source_files_properties(kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(kernels_avx512.cpp PROPERTIES
    COMPILE_OPTIONS "${avx2};-mavx512f;-mavx512vpopcntdq")
  pb_add_entry(exact-cover-hybrid SOURCES ${sources} kernels_avx2.cpp kernels_avx512.cpp
               OPTIONS -DHYBRID_AVX2 -DHYBRID_AVX512)
else()
  pb_add_entry(exact-cover-hybrid SOURCES ${sources})
endif()

# The other paths are the entry's own objects, with only the choice of kernels compiled again.
if(PB_BUILD_TESTS)
  set(objects "$<FILTER:$<TARGET_OBJECTS:exact-cover-hybrid>,EXCLUDE,/kernels[.]cpp>")
  pb_add_module(exact-cover-hybrid-portable test-entries kernels.cpp "${objects}")
  add_dependencies(exact-cover-hybrid-portable exact-cover-hybrid)
  if(is_x86)
    pb_add_module(exact-cover-hybrid-avx2 test-entries kernels.cpp "${objects}")
    add_dependencies(exact-cover-hybrid-avx2 exact-cover-hybrid)
    target_compile_definitions(exact-cover-hybrid-avx2 PRIVATE HYBRID_AVX2)
  endif()
endif()
