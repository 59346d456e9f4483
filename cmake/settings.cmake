# Compiler settings, and a build tree that has the shape of an installation.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/smemlab")
# One run path for both trees. CMake would otherwise pad the build tree's with empty entries, which
# make the loader search the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib/smemlab;$ORIGIN/../smemlab")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# The simulator rounds each PTX instruction by itself, so the compiler must not fuse any.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -ffp-contract=off)
# Sets of lanes are counted all the time, which takes SSE4.2's instruction (2009 and later).
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-march=x86-64-v2)
endif()
# The runtime is a shared library, and programs share its precompiled headers.
add_compile_options(-fPIC -Wno-error=invalid-pch)
# In a unity build g++ takes each source for a header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(SMEMLAB_SANITIZE)
  # The checks left out find what the address sanitizer finds anyway, at twice the time to compile.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=null,object-size,pointer-overflow,vptr
                      -fno-sanitize-recover=all -g1)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU) # quicker to compile, and quicker to run
    add_compile_options(--param=asan-instrumentation-with-call-threshold=0 --param=asan-use-after-return=0)
  endif()
  add_link_options(-fsanitize=address,undefined)
endif()
