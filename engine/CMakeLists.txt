# Each library may use only those before it. These know nothing of how code is run.
foreach(library support process source model check runs replay scene course grading authoring web)
  add_subdirectory(${library})
endforeach()

if(SMEMLAB_ENGINES)
  add_subdirectory(server)
  foreach(library ${SMEMLAB_ENGINE_LIBRARIES})
    add_subdirectory(${library})
  endforeach()
endif()
