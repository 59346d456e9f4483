#include "gpu/driver.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <utility>

#include "gpu/gpu.h"

namespace smemlab::gpu {

Driver::Driver() {
  void* library = dlopen("libcuda.so.1", RTLD_NOW);
  if (library == nullptr) {
    throw Error("no NVIDIA driver is installed (libcuda.so.1): install one, or use --engine sim");
  }
  const auto find = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (function != nullptr) return;
    throw Error(fmt::format(
        "the NVIDIA driver is too old (it lacks {}): update it, or use --engine sim", name));
  };
#define SMEMLAB_TEXT(name) #name
#define SMEMLAB_FIND(name) find(name, SMEMLAB_TEXT(name));
  SMEMLAB_DRIVER_FUNCTIONS(SMEMLAB_FIND)
  if (const CUresult result = cuInit(0); result != CUDA_SUCCESS) {
    throw Error(
        fmt::format("the NVIDIA driver can't start ({}): check `nvidia-smi` and "
                    "CUDA_VISIBLE_DEVICES, or use --engine sim",
                    describe(result)));
  }
  check(cuDriverGetVersion(&version), "asking the driver's version");
}

const char* Driver::describe(CUresult result) const {
  const char* text = nullptr;
  return cuGetErrorString(result, &text) == CUDA_SUCCESS ? text : "unknown error";
}

void Driver::check(CUresult result, std::string_view doing) const {
  if (result == CUDA_SUCCESS) return;
  throw device::CudaError(result, fmt::format("{}: {}", doing, describe(result)));
}

DriverInfo query_driver() {
  const Driver driver;
  DriverInfo info{.version = driver.version};
  int count = 0;
  driver.check(driver.cuDeviceGetCount(&count), "counting GPUs");
  for (int index = 0; index < count; ++index) {
    const auto ask = [&](CUresult result) { driver.check(result, "asking about a GPU"); };
    CUdevice device = 0;
    std::array<char, 256> name{};
    int major = 0;
    int minor = 0;
    ask(driver.cuDeviceGet(&device, index));
    ask(driver.cuDeviceGetName(name.data(), name.size() - 1, device));
    ask(driver.cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
    ask(driver.cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device));
    info.gpus.push_back({name.data(), (10 * major) + minor});
  }
  return info;
}

GpuInfo usable_gpu(const DriverInfo& driver, int index, int toolkit_version) {
  constexpr int oldest_capability = 75;
  if (index < 0 || std::cmp_greater_equal(index, driver.gpus.size())) {
    throw Error(fmt::format("there is no GPU {}: the driver lists {}, counted from 0", index,
                            driver.gpus.size()));
  }
  const GpuInfo& gpu = driver.gpus[index];
  if (gpu.compute_capability < oldest_capability) {
    throw Error(fmt::format("{} is sm_{}, and smemlab needs sm_{} or later: use --engine sim",
                            gpu.name, gpu.compute_capability, oldest_capability));
  }
  if (driver.version / 1000 < toolkit_version / 1000) {
    throw Error(fmt::format(
        "the NVIDIA driver is for CUDA {0}, and can't load what a CUDA {1} toolkit builds: update "
        "it, set SMEMLAB_NVCC to the nvcc of a CUDA {0} toolkit (in a checkout, SMEMLAB_CUDA=12.9 "
        "fetches one), or use --engine sim",
        driver.version / 1000, toolkit_version / 1000));
  }
  return gpu;
}

}  // namespace smemlab::gpu
