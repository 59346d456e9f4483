smemlab_library(process USES support EXCEPT "${CMAKE_CURRENT_SOURCE_DIR}/supervise/confine.cpp")

add_executable(smemlab-supervise supervise/main.cpp supervise/confine.cpp)
target_include_directories(smemlab-supervise PRIVATE ..)
target_link_libraries(smemlab-supervise PRIVATE PkgConfig::libseccomp)
target_link_options(smemlab-supervise PRIVATE LINKER:--as-needed)
set_target_properties(smemlab-supervise PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
add_dependencies(smemlab_process smemlab-supervise)
