# Builds each challenge into a package in build/challenges/, with its referee and driver compiled.

pb_add_library(pb_referee_common OBJECTS FOLDER common USES pb_workload)

function(pb_add_challenge challenge)
  string(MAKE_C_IDENTIFIER ${challenge} name)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/${challenge}")
  set(package "${PROJECT_BINARY_DIR}/challenges/${challenge}")

  pb_add_library(pb_${name}_referee OBJECTS FOLDER ${challenge}/referee
                 USES pb_referee_common pb_${name}_model)
  pb_publish_headers(pb_${name}_referee PUBLIC "${source}")
  add_library(${challenge}-referee MODULE)
  target_link_libraries(${challenge}-referee PRIVATE pb_${name}_referee pb_referee_common)
  target_link_options(${challenge}-referee PRIVATE LINKER:-Bsymbolic LINKER:--as-needed)
  set_target_properties(${challenge}-referee PROPERTIES
                        PREFIX "" OUTPUT_NAME referee LIBRARY_OUTPUT_DIRECTORY "${package}")

  file(GLOB driver "${source}/driver.*")
  pb_add_module(${challenge}-driver challenges/${challenge} "${driver}")
  pb_publish_headers(${challenge}-driver PRIVATE "${source}")
  target_link_libraries(${challenge}-driver PRIVATE pb_confined_sanitizers)
  set_target_properties(${challenge}-driver PROPERTIES OUTPUT_NAME driver)
  add_dependencies(bench ${challenge}-referee ${challenge}-driver)
  if(PB_WINDOWS_CXX)
    pb_build_for_windows(${challenge}-driver-windows "${package}/driver.dll"
                         SOURCES "${driver}" OPTIONS -shared)
    add_dependencies(bench ${challenge}-driver-windows)
  endif()

  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${source}" "${source}/starter/*")
  foreach(file challenge.toml statement.md ${files})
    configure_file("${source}/${file}" "${package}/${file}" COPYONLY)
  endforeach()
  set(header include/puzzlebench/${name}.h)
  configure_file("${PROJECT_SOURCE_DIR}/api/${header}" "${package}/${header}" COPYONLY)
endfunction()

foreach(challenge IN LISTS PB_CHALLENGES)
  pb_add_challenge(${challenge})
endforeach()

list(JOIN PB_CHALLENGES "\n" names)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/challenges/index" CONTENT "${names}\n")
get_property(builtins GLOBAL PROPERTY PB_BUILTIN_ENTRIES)
add_dependencies(bench ${builtins})

# The bench only copies the starters and the templates. This holds them to the project's warnings.
if(PB_BUILD_TESTS)
  file(GLOB starters CONFIGURE_DEPENDS */starter/*.c */starter/*.cpp
       ../api/templates/*/*.c ../api/templates/*/*.cpp)
  add_library(starters OBJECT ${starters})
  target_link_libraries(starters PRIVATE pb_api pb_warnings)
  target_include_directories(starters PRIVATE ../api/templates/challenge)
  target_compile_options(starters PRIVATE -O0 -U_FORTIFY_SOURCE)
endif()
