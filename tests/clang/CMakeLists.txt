smemlab_tests(clang smemlab_clang smemlab_ptx)
if(SMEMLAB_PAGES AND NOT SMEMLAB_SANITIZE)
  find_program(SMEMLAB_NODE node REQUIRED)
  target_link_libraries(clang_tests PRIVATE smemlab_grading smemlab_runner smemlab_toolchain
                                            smemlab_source nlohmann_json::nlohmann_json)
  set_property(SOURCE compiled/node_clang.cpp PROPERTY COMPILE_DEFINITIONS
               SMEMLAB_NODE="${SMEMLAB_NODE}")
else()
  file(GLOB needing_node compiled/*.cpp)
  get_target_property(sources clang_tests SOURCES)
  list(REMOVE_ITEM sources ${needing_node})
  set_target_properties(clang_tests PROPERTIES SOURCES "${sources}")
endif()
