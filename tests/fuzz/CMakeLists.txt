# Every build compiles it, so that it cannot rot. Only the fuzz preset can link it.
add_library(reader-fuzzer-objects OBJECT reader_fuzzer.cpp)
target_link_libraries(reader-fuzzer-objects PUBLIC pb_registry PRIVATE pb_warnings)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(reader-fuzzer)
  target_link_libraries(reader-fuzzer PRIVATE reader-fuzzer-objects)
  target_link_options(reader-fuzzer PRIVATE -fsanitize=fuzzer)
endif()
