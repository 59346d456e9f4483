# The projector as WebAssembly. web/CMakeLists.txt builds this with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(smemlab_wasm LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../..")

# The linker drops whatever the projector doesn't reach, so only sources that need a library
# without a WebAssembly package are left out.
set(folders base/support base/model base/source pictures/replay pictures/scene workbook/presentation web/projector)
list(TRANSFORM folders PREPEND "${root}")
list(TRANSFORM folders APPEND "/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
list(FILTER sources EXCLUDE REGEX "/(compression|changed_lines)\\.cpp$")

add_executable(projector ${sources})
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(projector PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(projector PRIVATE "${root}base" "${root}pictures" "${root}workbook" "${root}web")
# fmt, nlohmann's JSON and xxHash need only their headers, which are the same for any machine.
target_include_directories(projector SYSTEM PRIVATE ${SMEMLAB_HEADERS})
target_compile_definitions(projector PRIVATE FMT_HEADER_ONLY XXH_INLINE_ALL NDEBUG)
target_compile_options(projector PRIVATE -Os -fwasm-exceptions -fexperimental-library -ffp-contract=off -Werror
                       "-ffile-prefix-map=${root}=")
target_precompile_headers(projector PRIVATE <algorithm> <filesystem> <functional> <map> <ranges> <set>
                          <fmt/format.h>)
# conda-forge's Binaryen is too old for more than -O1.
target_link_options(projector PRIVATE -O1 -fwasm-exceptions -sMODULARIZE -sEXPORT_NAME=makeProjectorModule
                    -sENVIRONMENT=web -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sDYNAMIC_EXECUTION=0
                    -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
                    -sEXPORTED_FUNCTIONS=_smemlab_open,_smemlab_ask,_smemlab_close,_malloc,_free
                    -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8 "--js-library=${PROJECT_SOURCE_DIR}/imports.js")
set_target_properties(projector PROPERTIES LINK_DEPENDS "${PROJECT_SOURCE_DIR}/imports.js")
