// What `nvcc` makes a program call before `main` (the toolkit's crt/host_runtime.h).

#include <vector_types.h>

#include "runtime/api/call.h"

namespace smemlab::runtime {

CUDA_API void smemlab_start() { session(); }

// The code inside the program is not used: the runner names the PTX, which may be an edited one.
CUDA_API void** __cudaRegisterFatBinary(void* /*code*/) {
  void** unit = nullptr;
  query([&](Session& state) { unit = state.code.add_unit(); });
  return unit;
}

CUDA_API void __cudaRegisterFatBinaryEnd(void** /*unit*/) {}

CUDA_API void __cudaUnregisterFatBinary(void** /*unit*/) {}

CUDA_API char __cudaInitModule(void** /*unit*/) { return 1; }

CUDA_API void __cudaRegisterFunction(void** unit, const char* host_function, char* /*unused*/,
                                     const char* symbol, int /*thread_limit*/, uint3* /*thread*/,
                                     uint3* /*block*/, dim3* /*block_size*/, dim3* /*grid_size*/,
                                     int* /*warp_size*/) {
  query([&](Session& state) { state.code.add_kernel(unit, host_function, symbol); });
}

CUDA_API void __cudaRegisterVar(void** unit, char* host_variable, char* /*unused*/,
                                const char* symbol, int /*external*/, std::size_t /*size*/,
                                int /*constant*/, int /*global*/) {
  query([&](Session& state) { state.code.add_variable(unit, host_variable, symbol); });
}

CUDA_API void __cudaRegisterManagedVar(void** unit, void** host_pointer, char* /*unused*/,
                                       const char* symbol, int /*external*/, std::size_t /*size*/,
                                       int /*constant*/, int /*global*/) {
  query([&](Session& state) { *host_pointer = state.code.add_managed(unit, symbol); });
}

}  // namespace smemlab::runtime
