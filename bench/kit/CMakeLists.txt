# The headers and starters become string constants, so that the program needs no checkout.
set(api "${PROJECT_SOURCE_DIR}/api")
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${api}" "${api}/include/*" "${api}/starters/*/*")
set(rows "")
foreach(file IN LISTS files)
  file(READ "${api}/${file}" content)
  string(APPEND rows "{\"${file}\", R\"kit(${content})kit\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${api}/${file}")
endforeach()
file(CONFIGURE OUTPUT assets/kit_files.inc CONTENT "@rows@" @ONLY)

pb_add_library(pb_kit SOURCES kit.cpp)
target_include_directories(pb_kit SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/assets")
