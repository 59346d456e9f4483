add_subdirectory(projector)
add_subdirectory(pages)
add_subdirectory(workshop)
if(SMEMLAB_ENGINES)
  add_subdirectory(server)
endif()

# What pages are made of. It takes Emscripten and npm, so it is built only on request.
set(parts "${SMEMLAB_SHARE}/web")
file(MAKE_DIRECTORY "${parts}")
if(NOT SMEMLAB_PAGES)
  return()
endif()
find_program(SMEMLAB_EMCMAKE emcmake REQUIRED)
find_program(SMEMLAB_ESBUILD esbuild REQUIRED)
find_program(SMEMLAB_NPM npm REQUIRED)
find_program(SMEMLAB_ZSTD zstd REQUIRED)
set(SMEMLAB_WASM_BUILD "${CMAKE_CURRENT_BINARY_DIR}/wasm" CACHE PATH
    "Where the WebAssembly is built; several builds of one checkout may share it")

include(site.cmake)

# Emscripten's scripts look for its own Python and Node.js.
cmake_path(GET SMEMLAB_EMCMAKE PARENT_PATH emscripten)
find_path(SMEMLAB_WASM_HEADERS nlohmann/json.hpp REQUIRED)

# Sets RESULT to the command that builds a target of wasm/. The other arguments are more include folders.
function(smemlab_wasm_command result target)
  list(JOIN ARGN "$<SEMICOLON>" headers)
  set(${result} "${CMAKE_COMMAND}" -E env --modify "PATH=path_list_prepend:${emscripten}" "${CMAKE_COMMAND}"
      "-DSOURCE=${PROJECT_SOURCE_DIR}/web/wasm" "-DBUILD=${SMEMLAB_WASM_BUILD}" "-DEMCMAKE=${SMEMLAB_EMCMAKE}"
      "-DHEADERS=${SMEMLAB_WASM_HEADERS}" "-DENGINE_HEADERS=${headers}" -DTARGET=${target}
      -P "${PROJECT_SOURCE_DIR}/web/wasm/build.cmake" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ../base/* ../pictures/* ../workbook/* projector/* wasm/*)
smemlab_wasm_command(build_projector projector)
add_custom_command(
  OUTPUT "${parts}/projector.js" "${parts}/projector.wasm.zst"
  COMMAND ${build_projector}
  COMMAND ${esbuild} "--outdir=${parts}" --bundle=false "${SMEMLAB_WASM_BUILD}/projector.js"
  COMMAND "${SMEMLAB_ZSTD}" -19 --quiet --force "${SMEMLAB_WASM_BUILD}/projector.wasm" -o "${parts}/projector.wasm.zst"
  COMMAND "${CMAKE_COMMAND}" -E touch "${parts}/projector.js" "${parts}/projector.wasm.zst"
  DEPENDS ${inputs}
  COMMENT "Building the pages' WebAssembly"
  VERBATIM)

add_custom_target(web_parts ALL DEPENDS "${parts}/projector.js")
add_dependencies(web_parts web_scripts)

if(NOT SMEMLAB_ENGINES OR SMEMLAB_SANITIZE)
  return()
endif()
file(GLOB_RECURSE engine_inputs CONFIGURE_DEPENDS ../engine/* pages/* workshop/*)
smemlab_wasm_command(build_engine engine ${CUDAToolkit_INCLUDE_DIRS} "${PROJECT_BINARY_DIR}/engine/clang"
                     "${PROJECT_BINARY_DIR}/engine/runtime")
add_custom_command(
  OUTPUT "${site}/engine.js" "${site}/engine.wasm.zst"
  COMMAND ${build_engine}
  COMMAND ${esbuild} "--outdir=${site}" --bundle=false "${SMEMLAB_WASM_BUILD}/engine.js"
  COMMAND "${SMEMLAB_ZSTD}" -15 --quiet --force "${SMEMLAB_WASM_BUILD}/engine.wasm" -o "${site}/engine.wasm.zst"
  COMMAND "${CMAKE_COMMAND}" -E touch "${site}/engine.js" "${site}/engine.wasm.zst"
  DEPENDS ${inputs} ${engine_inputs}
  COMMENT "Building a static site's engine"
  VERBATIM)
add_custom_target(web_engine ALL DEPENDS "${site}/engine.js")
add_dependencies(web_engine web_parts smemlab_clang smemlab_session)
