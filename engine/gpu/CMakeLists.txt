smemlab_library(gpu HOT USES device PRIVATE cuda_headers ${CMAKE_DL_LIBS})
target_compile_options(smemlab_gpu PRIVATE -fopenmp-simd)

# The probes' device functions are compiled to PTX, which the library holds as text.
set(ptx "${CMAKE_CURRENT_BINARY_DIR}/library.ptx")
add_custom_command(
  OUTPUT "${ptx}"
  COMMAND "${CMAKE_COMMAND}" -E env --unset=NVCC_PREPEND_FLAGS
          "${CUDAToolkit_NVCC_EXECUTABLE}" -ccbin "${CMAKE_CXX_COMPILER}" -std=c++20
          -arch=compute_75 -rdc=true -ptx -Werror all-warnings library.cu -o "${ptx}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/probes"
  DEPENDS probes/library.cu probes/log.h
  VERBATIM)
smemlab_embed(smemlab_gpu "${ptx}")
