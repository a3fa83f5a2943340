set(sources descent.cpp entry.cpp kernels.cpp large.cpp repair.cpp route.cpp shape.cpp symmetry.cpp)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set_source_files_properties(kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(kernels_avx512.cpp PROPERTIES
    COMPILE_OPTIONS "${avx2};-mavx512f;-mavx512bw;-mavx512cd;-mavx512vnni;-mgfni")
  pb_add_entry(magic-search-bitmask SOURCES ${sources} kernels_avx2.cpp kernels_avx512.cpp
               OPTIONS -DBITMASK_AVX2 -DBITMASK_AVX512)
  if(PB_BUILD_TESTS)
    pb_add_module(magic-search-bitmask-avx2 test-entries ${sources} kernels_avx2.cpp)
    target_compile_definitions(magic-search-bitmask-avx2 PRIVATE BITMASK_AVX2)
  endif()
else()
  pb_add_entry(magic-search-bitmask SOURCES ${sources})
endif()

if(PB_BUILD_TESTS)
  pb_add_module(magic-search-bitmask-portable test-entries ${sources})
endif()
