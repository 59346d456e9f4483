# The installed tree can be moved: the programs find everything from their own place.
install(TARGETS smemlab RUNTIME_DEPENDENCY_SET libraries DESTINATION bin)
install(DIRECTORY lessons kernels assets "${SMEMLAB_SHARE}/fonts" DESTINATION share/smemlab)
if(SMEMLAB_ENGINES)
  install(TARGETS smemlab_cudart smemlab-supervise smemlab-nvrtc RUNTIME_DEPENDENCY_SET libraries
          DESTINATION lib/smemlab)
  install(DIRECTORY "${SMEMLAB_SHARE}/prebuilt" DESTINATION share/smemlab
          FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                           WORLD_EXECUTE)
endif()
install(FILES LICENSE DESTINATION share/smemlab)
if(SMEMLAB_GUI)
  install(TARGETS smemlab-window RUNTIME_DEPENDENCY_SET libraries DESTINATION bin)
  install(FILES assets/smemlab.desktop DESTINATION share/applications)
  install(FILES assets/icon.svg DESTINATION share/icons/hicolor/scalable/apps RENAME smemlab.svg)
endif()

if(SMEMLAB_BUNDLE)
  # conda-forge's ImGui links SDL 2, which loads SDL 3 by name.
  if(SMEMLAB_GUI)
    find_package(SDL3 CONFIG QUIET)
  endif()
  if(SDL3_FOUND)
    install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET libraries
            DESTINATION lib/smemlab)
  endif()
  if(POLICY CMP0207) # else a warning for each run path that ends in a slash
    install(CODE "cmake_policy(SET CMP0207 NEW)")
  endif()
  install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/smemlab
          POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/")
endif()
