# Each library may use only those before it, base/ and pictures/.
foreach(library course grading presentation authoring)
  add_subdirectory(${library})
endforeach()
