// The device as a whole. `cudaGetDeviceProperties` is in toolchain/embedded.cpp.

#include "runtime/api/call.h"

namespace smemlab::runtime {
namespace {

template <typename Value>
cudaError_t answer(Value* result, Value value, const char* name = __builtin_FUNCTION()) {
  return query([&](Session& /*state*/) { given(result) = value; }, name);
}

std::size_t default_limit(cudaLimit limit) {
  if (limit == cudaLimitStackSize) return std::size_t{1} << 10;
  if (limit == cudaLimitPrintfFifoSize) return std::size_t{1} << 20;
  require(limit == cudaLimitMallocHeapSize, cudaErrorUnsupportedLimit, "the limit is not known");
  return device::default_heap_bytes;
}

}  // namespace

CUDA_API cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }

CUDA_API cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }

CUDA_API cudaError_t cudaChooseDevice(int* device, const void* /*wishes*/) {
  return answer(device, 0);
}

CUDA_API cudaError_t cudaSetDevice(int device) {
  return query([&](Session& /*state*/) { check_device(device); });
}

CUDA_API cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return query([&](Session& /*state*/) {
    check_device(device);
    check_device(peer);
    given(can) = 0;
  });
}

CUDA_API cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
  return call([](Session& /*state*/) {
    throw device::CudaError(cudaErrorInvalidDevice, "a checked program's one device has no peer");
  });
}

CUDA_API cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return cudaDeviceEnablePeerAccess(peer, 0);
}

CUDA_API cudaError_t cudaDeviceGetAttribute(int* value, int attribute, int device) {
  return query([&](Session& state) {
    check_device(device);
    require(attribute > 0 && attribute < cudaDevAttrMax, cudaErrorInvalidValue,
            "there is no attribute {}", attribute);
    given(value) = state.engine.device->attribute(attribute).value_or(0);
  });
}

CUDA_API void smemlab_device_name(char* name, std::size_t size) {
  query([&](Session& state) { state.engine.device->provenance().device.copy(name, size - 1); });
}

CUDA_API cudaError_t cudaDeviceSynchronize() {
  return call([](Session& state) { state.waited({model::HostEvent::Kind::wait_device}); });
}

CUDA_API cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

CUDA_API cudaError_t cudaDeviceReset() { return query(&Session::reset_device); }

CUDA_API cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

CUDA_API cudaError_t cudaDeviceSetLimit(cudaLimit limit, std::size_t value) {
  return call([&](Session& state) {
    if (limit <= cudaLimitMallocHeapSize) state.engine.device->set_limit(limit, value);
    state.limits[limit] = value;
    state.reporter.spoil_script("`cudaDeviceSetLimit`");
  });
}

CUDA_API cudaError_t cudaDeviceGetLimit(std::size_t* value, cudaLimit limit) {
  return call([&](Session& state) {
    given(value) = state.limits.contains(limit) ? state.limits[limit] : default_limit(limit);
  });
}

CUDA_API cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = 0;
  if (greatest != nullptr) *greatest = greatest_stream_priority;
  return cudaSuccess;
}

CUDA_API cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return query([&](Session& state) { given(preference) = state.cache_preference; });
}

CUDA_API cudaError_t cudaDeviceGetSharedMemConfig(int* bank_size) {
  constexpr int four_bytes = 1;
  return answer(bank_size, four_bytes);
}

CUDA_API cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return query([&](Session& state) { given(flags) = state.device_flags | cudaDeviceMapHost; });
}

CUDA_API cudaError_t cudaRuntimeGetVersion(int* version) {
  return answer(version, session().setup.cuda_version);
}

CUDA_API cudaError_t cudaDriverGetVersion(int* version) {
  return query([&](Session& state) {
    given(version) = state.setup.on_gpu ? gpu::query_driver().version : state.setup.cuda_version;
  });
}

CUDA_API cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return call([&](Session& state) {
    require((flags & ~cudaDeviceMask) == 0, cudaErrorInvalidValue, "a flag is not known");
    state.device_flags = flags;
  });
}

CUDA_API cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return call([&](Session& state) { state.cache_preference = preference; });
}

CUDA_API cudaError_t cudaDeviceSetSharedMemConfig(int /*bank_size*/) { return no_effect(); }
CUDA_API cudaError_t cudaProfilerStart() { return no_effect(); }
CUDA_API cudaError_t cudaProfilerStop() { return no_effect(); }

}  // namespace smemlab::runtime
