# The installed tree can be moved: the programs find everything from their own place. The component
# "terminal" is whole without "window", and without "compiler", which is the Clang of static sites.
function(smemlab_bundle component)
  if(NOT SMEMLAB_BUNDLE)
    return()
  endif()
  if(POLICY CMP0207) # else a warning for each run path that ends in a slash
    install(CODE "cmake_policy(SET CMP0207 NEW)" COMPONENT ${component})
  endif()
  install(RUNTIME_DEPENDENCY_SET ${component} DESTINATION lib/smemlab COMPONENT ${component}
          POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/")
endfunction()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME terminal)
install(TARGETS smemlab RUNTIME_DEPENDENCY_SET terminal DESTINATION bin)
install(DIRECTORY lessons kernels assets DESTINATION share/smemlab)
install(DIRECTORY "${SMEMLAB_SHARE}/web" DESTINATION share/smemlab PATTERN compiler EXCLUDE)
if(SMEMLAB_PAGES)
  install(DIRECTORY "${SMEMLAB_SHARE}/web/site/compiler" DESTINATION share/smemlab/web/site COMPONENT compiler)
endif()
install(FILES LICENSE DESTINATION share/smemlab)
if(SMEMLAB_ENGINES)
  install(TARGETS smemlab_cudart smemlab-supervise smemlab-nvrtc RUNTIME_DEPENDENCY_SET terminal
          DESTINATION lib/smemlab)
  install(DIRECTORY "${SMEMLAB_SHARE}/prebuilt" DESTINATION share/smemlab
          FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                           WORLD_EXECUTE)
endif()
smemlab_bundle(terminal)

if(SMEMLAB_GUI)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME window)
  install(TARGETS smemlab-window RUNTIME_DEPENDENCY_SET window DESTINATION bin)
  install(DIRECTORY "${SMEMLAB_SHARE}/fonts" DESTINATION share/smemlab)
  install(FILES assets/smemlab.desktop DESTINATION share/applications)
  install(FILES assets/icon.svg DESTINATION share/icons/hicolor/scalable/apps RENAME smemlab.svg)
  # conda-forge's ImGui links SDL 2, which loads SDL 3 by name.
  find_package(SDL3 CONFIG QUIET)
  if(SMEMLAB_BUNDLE AND SDL3_FOUND)
    install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared RUNTIME_DEPENDENCY_SET window
            DESTINATION lib/smemlab)
  endif()
  smemlab_bundle(window)
endif()
