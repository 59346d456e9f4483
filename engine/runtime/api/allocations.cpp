#include "runtime/api/call.h"

namespace smemlab::runtime {
namespace {

using Kind = Allocation::Kind;

Work allocating(void** result, Kind kind, std::size_t size) {
  return [=](Session& state) {
    given(result) = nullptr;
    *result = pointer_to(state.memory.allocate(kind, size));
  };
}

cudaPitchedPtr allocate_pitched(Session& state, cudaExtent extent) {
  constexpr std::size_t row_alignment = 512;
  const std::size_t pitch = (extent.width + row_alignment - 1) / row_alignment * row_alignment;
  std::size_t size = 0;
  require(pitch >= extent.width && !__builtin_mul_overflow(pitch, extent.height, &size) &&
              !__builtin_mul_overflow(size, extent.depth, &size),
          cudaErrorMemoryAllocation, "the size overflows");
  state.reporter.spoil_script("pitched memory");
  const Address rows = state.memory.allocate(Kind::device, size);
  if (check::Usage* usage = state.memory.usage_at(rows)) {
    usage->pitch = pitch;
    usage->width = extent.width;
  }
  return {pointer_to(rows), pitch, extent.width, extent.height};
}

}  // namespace

CUDA_API cudaError_t cudaMalloc(void** result, std::size_t size) {
  return call(allocating(result, Kind::device, size));
}

CUDA_API cudaError_t cudaMallocAsync(void** result, std::size_t size, cudaStream_t stream) {
  return on_stream(__func__, stream, cudaMalloc, result, size);
}

CUDA_API cudaError_t cudaMallocManaged(void** result, std::size_t size, unsigned /*flags*/) {
  return call(allocating(result, Kind::managed, size));
}

CUDA_API cudaError_t cudaMallocHost(void** result, std::size_t size) {
  return call(allocating(result, Kind::pinned, size));
}

CUDA_API cudaError_t cudaHostAlloc(void** result, std::size_t size, unsigned /*flags*/) {
  return call(allocating(result, Kind::pinned, size));
}

CUDA_API cudaError_t cudaMallocPitch(void** result, std::size_t* pitch, std::size_t width,
                                     std::size_t height) {
  return call([&](Session& state) {
    const cudaPitchedPtr rows = allocate_pitched(state, {width, height, 1});
    given(result) = rows.ptr;
    given(pitch) = rows.pitch;
  });
}

CUDA_API cudaError_t cudaMalloc3D(cudaPitchedPtr* result, cudaExtent extent) {
  return call([&](Session& state) { given(result) = allocate_pitched(state, extent); });
}

CUDA_API cudaError_t cudaFree(void* pointer) {
  return call([&](Session& state) {
    state.memory.release(address_of(pointer), {Kind::device, Kind::managed});
  });
}

CUDA_API cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return on_stream(__func__, stream, cudaFree, pointer);
}

CUDA_API cudaError_t cudaFreeHost(void* pointer) {
  return call([&](Session& state) { state.memory.release(address_of(pointer), {Kind::pinned}); });
}

CUDA_API cudaError_t cudaHostRegister(void* pointer, std::size_t size, unsigned /*flags*/) {
  return call([&](Session& state) {
    require(pointer != nullptr && size != 0, cudaErrorInvalidValue, "the range is empty");
    require(state.memory.find(address_of(pointer)) == nullptr, cudaErrorHostMemoryAlreadyRegistered,
            "the memory is pinned already");
    state.memory.map(pointer, size);
  });
}

CUDA_API cudaError_t cudaHostUnregister(void* pointer) {
  return call([&](Session& state) {
    require(state.memory.find(address_of(pointer)) != nullptr, cudaErrorHostMemoryNotRegistered,
            "the memory was not registered");
    state.memory.release(address_of(pointer), {Kind::registered});
  });
}

CUDA_API cudaError_t cudaHostGetDevicePointer(void** result, void* pointer, unsigned /*flags*/) {
  return call([&](Session& state) {
    const Allocation* allocation = state.memory.find(address_of(pointer));
    require(allocation != nullptr && !allocation->on_device(), cudaErrorInvalidValue,
            "the pointer is not from `cudaHostAlloc` or `cudaHostRegister`");
    given(result) = pointer;
  });
}

CUDA_API cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, void* pointer) {
  return call([&](Session& state) {
    const Allocation* allocation = state.memory.find(address_of(pointer));
    cudaPointerAttributes& result = given(attributes);
    result.type = cudaMemoryTypeUnregistered;
    if (allocation != nullptr) {
      result.type = allocation->on_device() ? cudaMemoryTypeDevice : cudaMemoryTypeHost;
      if (allocation->kind == Kind::managed) result.type = cudaMemoryTypeManaged;
    }
    result.device = allocation != nullptr ? 0 : cudaInvalidDeviceId;
    result.devicePointer = allocation != nullptr ? pointer : nullptr;
    result.hostPointer = result.type != cudaMemoryTypeDevice ? pointer : nullptr;
  });
}

CUDA_API cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  return query([&](Session& state) {
    const device::MemoryInfo memory = state.engine.device->memory();
    given(free) = memory.free;
    given(total) = memory.total;
  });
}

/// `cudaMallocAsync` keeps no pool, so a pool's settings change nothing.
CUDA_API cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return call([&](Session& state) {
    check_device(device);
    given(pool) = reinterpret_cast<cudaMemPool_t>(&state);
  });
}

CUDA_API cudaError_t cudaMemPoolSetAttribute() { return no_effect(); }
CUDA_API cudaError_t cudaMemPoolTrimTo() { return no_effect(); }

// Their parameters differ between toolkits, and a C function may ignore them.
CUDA_API cudaError_t cudaMemPrefetchAsync() { return no_effect(); }
CUDA_API cudaError_t cudaMemPrefetchAsync_v2() { return no_effect(); }
CUDA_API cudaError_t cudaMemAdvise() { return no_effect(); }
CUDA_API cudaError_t cudaMemAdvise_v2() { return no_effect(); }
CUDA_API cudaError_t cudaStreamAttachMemAsync() { return no_effect(); }

}  // namespace smemlab::runtime
