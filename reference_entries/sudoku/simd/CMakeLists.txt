include(general/sources.cmake)
set(sources entry.cpp classic/dispatch.cpp classic/givens.cpp classic/kernel_portable.cpp
            ${general_sources})

set(is_x86 OFF)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(is_x86 ON)
  set_source_files_properties(classic/kernel_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(classic/kernel_avx512.cpp PROPERTIES
    COMPILE_OPTIONS "-mavx512vl;-mavx512bw")
  pb_add_entry(sudoku-simd SOURCES ${sources} classic/kernel_avx2.cpp classic/kernel_avx512.cpp
               OPTIONS -DCLASSIC_AVX2 -DCLASSIC_AVX512)
else()
  pb_add_entry(sudoku-simd SOURCES ${sources})
endif()

# The other paths are the entry's own objects, with only the choice of kernel compiled again.
if(PB_BUILD_TESTS)
  set(objects "$<FILTER:$<TARGET_OBJECTS:sudoku-simd>,EXCLUDE,/classic/dispatch[.]cpp>")
  pb_add_module(sudoku-simd-portable test-entries classic/dispatch.cpp "${objects}")
  add_dependencies(sudoku-simd-portable sudoku-simd)
  if(is_x86)
    pb_add_module(sudoku-simd-avx2 test-entries classic/dispatch.cpp "${objects}")
    add_dependencies(sudoku-simd-avx2 sudoku-simd)
    target_compile_definitions(sudoku-simd-avx2 PRIVATE CLASSIC_AVX2)
  endif()
endif()
