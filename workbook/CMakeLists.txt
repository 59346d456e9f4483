# Each library may use only those before it, base/ and pictures/.
foreach(library course grading authoring)
  add_subdirectory(${library})
endforeach()
