# What pages run as WebAssembly: the projector, and a static site's engine. web/CMakeLists.txt builds
# this with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(smemlab_wasm LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../..")

include_directories("${root}" "${root}base" "${root}engine" "${root}pictures" "${root}workbook" "${root}web")
# fmt, nlohmann's JSON and xxHash need only their headers, which are the same for any machine.
include_directories(SYSTEM ${SMEMLAB_HEADERS})
add_compile_definitions(FMT_HEADER_ONLY XXH_INLINE_ALL NDEBUG)
add_compile_options(-fwasm-exceptions -fexperimental-library -ffp-contract=off -Werror "-ffile-prefix-map=${root}=")
# conda-forge's Binaryen is too old for more than -O1.
add_link_options(-O1 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sDYNAMIC_EXECUTION=0)
set(as_module -sMODULARIZE -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
              "--js-library=${PROJECT_SOURCE_DIR}/imports.js")

# library(NAME OPTIONS path...) is made of those files, and of the sources in and below those
# folders. The linker drops whatever a program doesn't reach, so only sources that need a library
# without a WebAssembly package are left out.
function(library name options)
  list(TRANSFORM ARGN PREPEND "${root}")
  list(TRANSFORM ARGN APPEND "/*.cpp" REGEX "/[^./]*$")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/(compression|changed_lines|dwarf_entries|debug/object|pages/site)\\.cpp$")
  add_library(${name} STATIC ${sources})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${root}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${name} PRIVATE ${options})
  target_precompile_headers(${name} PRIVATE <algorithm> <filesystem> <functional> <map> <ranges> <set>
                            <fmt/format.h>)
endfunction()

library(pictures -Os base/support base/model base/source pictures/replay pictures/scene workbook/presentation
        web/projector)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(projector "${PROJECT_BINARY_DIR}/empty.cpp")
target_link_libraries(projector PRIVATE pictures)
target_link_options(projector PRIVATE ${as_module} -sEXPORT_NAME=makeProjectorModule -sENVIRONMENT=web
                    -sFILESYSTEM=0 -sSTACK_SIZE=1MB -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8
                    -sEXPORTED_FUNCTIONS=_smemlab_open,_smemlab_ask,_smemlab_close,_malloc,_free)
set_target_properties(projector PROPERTIES LINK_DEPENDS "${PROJECT_SOURCE_DIR}/imports.js")

if(SMEMLAB_ENGINE_HEADERS)
  include(engine.cmake)
endif()
