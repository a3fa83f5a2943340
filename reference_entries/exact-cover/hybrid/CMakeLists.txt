set(sources entry.cpp equal_options.cpp kernels.cpp lists.cpp matrix.cpp merger.cpp problem.cpp
            solver.cpp sweep.cpp tally.cpp weighted.cpp)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set_source_files_properties(kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(kernels_avx512.cpp PROPERTIES
    COMPILE_OPTIONS "${avx2};-mavx512f;-mavx512vpopcntdq")
  pb_add_entry(exact-cover-hybrid SOURCES ${sources} kernels_avx2.cpp kernels_avx512.cpp
               OPTIONS -DHYBRID_AVX2 -DHYBRID_AVX512)
  if(PB_BUILD_TESTS)
    pb_add_module(exact-cover-hybrid-avx2 test-entries ${sources} kernels_avx2.cpp)
    target_compile_definitions(exact-cover-hybrid-avx2 PRIVATE HYBRID_AVX2)
  endif()
else()
  pb_add_entry(exact-cover-hybrid SOURCES ${sources})
endif()

if(PB_BUILD_TESTS)
  pb_add_module(exact-cover-hybrid-portable test-entries ${sources})
endif()
