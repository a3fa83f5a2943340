add_subdirectory(layers)
add_subdirectory(chain)
