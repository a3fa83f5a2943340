add_library(pb_api INTERFACE)
target_include_directories(pb_api INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
set_target_properties(pb_api PROPERTIES EXPORT_NAME api)

# The bench reads the headers and the templates from here when it runs.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" include/* templates/*)
foreach(file IN LISTS files)
  configure_file(${file} "${PROJECT_BINARY_DIR}/kit/${file}" COPYONLY)
endforeach()
