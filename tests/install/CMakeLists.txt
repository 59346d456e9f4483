if(NOT SMEMLAB_SANITIZE)
  add_test(NAME install.MovedTreeWorksAndIsNeverWritten
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/moved_tree" "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}"
                   $<BOOL:${SMEMLAB_GUI}> $<BOOL:${SMEMLAB_BUNDLE}>)
endif()
