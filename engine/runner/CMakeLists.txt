smemlab_library(runner USES runs toolchain sim gpu PRIVATE smemlab_check smemlab_runtime cuda_headers ${CMAKE_DL_LIBS})
add_dependencies(smemlab_runner smemlab_cudart)
