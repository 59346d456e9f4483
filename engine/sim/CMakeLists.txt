smemlab_library(sim HOT USES device formula PRIVATE cuda_headers)

# Loops over a warp's lanes are marked `omp simd`, which needs no OpenMP runtime.
target_compile_options(smemlab_sim PRIVATE -fopenmp-simd -fno-math-errno -fno-trapping-math)
set_target_properties(smemlab_sim PROPERTIES DISABLE_PRECOMPILE_HEADERS ON) # built without those
