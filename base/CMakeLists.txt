# Each library may use only those before it.
foreach(library support process source model runs)
  add_subdirectory(${library})
endforeach()
