set(THREADS_PREFER_PTHREAD_FLAG ON) # as later packages set it: a change would rebuild everything
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)
pkg_check_modules(libgit2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(libseccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(tidy REQUIRED IMPORTED_TARGET tidy)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

if(SMEMLAB_GUI)
  find_package(PNG REQUIRED)
  find_package(glad CONFIG REQUIRED)
  find_package(glfw3 3.4 CONFIG REQUIRED)
  find_package(imgui CONFIG REQUIRED)
endif()

if(SMEMLAB_TESTS)
  find_package(GTest CONFIG REQUIRED)
endif()

if(SMEMLAB_ENGINES)
  find_package(CUDAToolkit 12.9 REQUIRED)
  # Only the header: its package also turns on TLS, and compression that would keep a class waiting.
  find_path(SMEMLAB_HTTPLIB httplib.h REQUIRED)
  find_package(libdwarf CONFIG REQUIRED)

  # CUDA's headers without its libraries: the driver and NVRTC are loaded at run time.
  add_library(cuda_headers INTERFACE)
  target_include_directories(cuda_headers SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
endif()
