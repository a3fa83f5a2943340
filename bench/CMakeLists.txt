foreach(folder support record wire challenges registry runner kit submission compile judge report cli)
  add_subdirectory(${folder})
endforeach()
