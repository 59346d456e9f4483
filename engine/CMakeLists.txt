# Each library may use only those before it, and base/.
foreach(library ${SMEMLAB_ENGINE_LIBRARIES})
  add_subdirectory(${library})
endforeach()
