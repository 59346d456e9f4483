# What the runner and the runtime inside a checked program say to each other.
add_library(smemlab_runtime STATIC launch_stream.cpp link_units.cpp protocol.cpp saved_checks.cpp)
target_link_libraries(smemlab_runtime PUBLIC smemlab_toolchain smemlab_sim smemlab_check
                      PRIVATE nlohmann_json::nlohmann_json)

add_executable(error_table error_table/main.cpp)
target_link_libraries(error_table PRIVATE CUDA::cudart_static)
set_target_properties(error_table PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/tools")
add_custom_command(OUTPUT error_table.inc COMMAND error_table error_table.inc DEPENDS error_table)

# What serves a program's calls. It leaves undefined what depends on the program's process: that is in
# process/ for a program that runs, and in ../player for a script.
file(GLOB sources CONFIGURE_DEPENDS core/*.cpp expect/*.cpp reruns/*.cpp)
add_library(smemlab_session OBJECT ${sources} error_table.inc)
target_include_directories(smemlab_session PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(smemlab_session PUBLIC smemlab_runtime smemlab_gpu smemlab_profile cuda_headers)
smemlab_level(smemlab_session cold)

# The library that a checked program gets in place of NVIDIA's.
file(GLOB sources CONFIGURE_DEPENDS api/*.cpp libraries/*.cpp process/*.cpp)
add_library(smemlab_cudart SHARED ${sources})
smemlab_level(smemlab_runtime cold)
smemlab_level(smemlab_cudart cold)
target_link_libraries(smemlab_cudart PRIVATE smemlab_session)
target_link_options(smemlab_cudart PRIVATE LINKER:--as-needed
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(smemlab_cudart PROPERTIES
                      LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
