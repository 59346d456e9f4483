smemlab_library(toolchain EXCEPT "${CMAKE_CURRENT_SOURCE_DIR}/nvrtc/hidden_files.cpp"
                USES model process PRIVATE smemlab_ptx smemlab_source libdwarf::dwarf
                nlohmann_json::nlohmann_json)
set_source_files_properties(toolkit.cpp PROPERTIES COMPILE_DEFINITIONS
                            "SMEMLAB_BUILT_WITH_NVCC=\"${CUDAToolkit_NVCC_EXECUTABLE}\"")

math(EXPR cuda_version "${CUDAToolkit_VERSION_MAJOR} * 1000 + ${CUDAToolkit_VERSION_MINOR} * 10")
target_compile_definitions(smemlab_toolchain PRIVATE SMEMLAB_BUILT_WITH_CUDA=${cuda_version})

smemlab_embed(smemlab_toolchain headers/cublas_v2.h headers/launch.cuh)

add_executable(smemlab-nvrtc nvrtc/main.cpp nvrtc/hidden_files.cpp)
target_link_libraries(smemlab-nvrtc PRIVATE cuda_headers ${CMAKE_DL_LIBS})
set_target_properties(smemlab-nvrtc PROPERTIES ENABLE_EXPORTS ON
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
add_dependencies(smemlab_toolchain smemlab-nvrtc)
