add_library(pb_api INTERFACE)
target_include_directories(pb_api INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
set_target_properties(pb_api PROPERTIES EXPORT_NAME api)

# The bench carries the starters as text. This holds them to the project's warnings.
if(PB_BUILD_TESTS)
  file(GLOB starters CONFIGURE_DEPENDS starters/*/*.c starters/*/*.cpp)
  add_library(starters OBJECT ${starters})
  target_link_libraries(starters PRIVATE pb_api pb_warnings)
  target_compile_options(starters PRIVATE -O0 -U_FORTIFY_SOURCE)
endif()
