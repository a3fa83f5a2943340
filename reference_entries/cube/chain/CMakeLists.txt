pb_embed_tables(cube-chain tables.cpp)

set(sources convert.cpp entry.cpp tables.cpp)
pb_add_entry(cube-chain SOURCES ${sources} USES cube-chain-after-tables)

if(PB_BUILD_TESTS)
  pb_add_module(cube-chain-portable test-entries ${sources})
  target_compile_definitions(cube-chain-portable PRIVATE CHAIN_PORTABLE)
  target_link_libraries(cube-chain-portable PRIVATE cube-chain-after-tables)
endif()
