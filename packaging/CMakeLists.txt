# What `cmake --install` and CPack put where. The folders are fixed, since the program finds its parts
# from its own place: bench/installation/. So a whole installation can be moved.
include(CMakePackageConfigHelpers)

get_property(builtins GLOBAL PROPERTY PB_BUILTIN_ENTRIES)
install(TARGETS bench DESTINATION bin)
install(TARGETS bench-compile bench-program bench-referee bench-runner bench-trace cube-two-phase-tables
        DESTINATION libexec/puzzlebench)
install(TARGETS ${builtins} DESTINATION lib/puzzlebench/entries)
install(DIRECTORY "${PROJECT_BINARY_DIR}/challenges" "${PROJECT_BINARY_DIR}/kit"
        DESTINATION lib/puzzlebench PATTERN "*.so" EXCLUDE)
foreach(challenge IN LISTS PB_CHALLENGES)
  install(TARGETS ${challenge}-referee ${challenge}-driver
          DESTINATION lib/puzzlebench/challenges/${challenge})
endforeach()
if(TARGET bench-runner-windows)
  install(FILES "${PROJECT_BINARY_DIR}/libexec/bench-runner.exe" DESTINATION libexec/puzzlebench)
endif()

install(DIRECTORY ../api/include/ DESTINATION include)
install(TARGETS pb_api EXPORT Puzzlebench INCLUDES DESTINATION include)
install(EXPORT Puzzlebench NAMESPACE Puzzlebench:: FILE PuzzlebenchConfig.cmake
        DESTINATION share/cmake/Puzzlebench)
write_basic_package_version_file(PuzzlebenchConfigVersion.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
configure_file(puzzlebench.pc.in puzzlebench.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/PuzzlebenchConfigVersion.cmake"
        DESTINATION share/cmake/Puzzlebench)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/puzzlebench.pc" DESTINATION share/pkgconfig)

# The program writes its own man page, so that it cannot fall behind the options.
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:bench>\" --man
              OUTPUT_FILE \"${CMAKE_CURRENT_BINARY_DIR}/bench.1\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/bench.1" DESTINATION share/man/man1)
install(FILES bench.bash DESTINATION share/bash-completion/completions RENAME bench)
install(FILES bench.zsh DESTINATION share/zsh/vendor-completions RENAME _bench)
install(FILES bench.fish DESTINATION share/fish/vendor_completions.d)

install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/puzzlebench)
install(FILES ../LICENSE DESTINATION share/doc/puzzlebench RENAME copyright)
# `bench --docs` finds these. In a build tree they are links to the source.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/manual")
foreach(folder challenges ci docs examples reference_entries results)
  install(DIRECTORY ../${folder} DESTINATION share/doc/puzzlebench
          USE_SOURCE_PERMISSIONS PATTERN ".*" EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/manual/${folder}"
       SYMBOLIC)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME puzzlebench)
set(CPACK_PACKAGE_CONTACT "The Puzzlebench authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Test bench for programming challenges")
set(CPACK_PACKAGE_DESCRIPTION
    "Compiles entries, checks them in a sandbox, ranks them by time and names a winner.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME "puzzlebench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git, rustc, wine64, bubblewrap")
include(CPack)
