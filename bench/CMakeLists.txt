foreach(folder support record wire challenges registry runner submission judge report cli)
  add_subdirectory(${folder})
endforeach()
