foreach(folder support record wire challenges registry runner kit submission rules compile judge contest
               report cli)
  add_subdirectory(${folder})
endforeach()
