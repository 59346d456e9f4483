add_subdirectory(projector)
add_subdirectory(pages)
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
set(with_emscripten "${CMAKE_COMMAND}" -E env --modify "PATH=path_list_prepend:${emscripten}")
find_path(SMEMLAB_WASM_HEADERS nlohmann/json.hpp REQUIRED)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ../base/* ../pictures/* ../workbook/* projector/* wasm/*)
add_custom_command(
  OUTPUT "${parts}/projector.js" "${parts}/projector.wasm.zst"
  COMMAND ${with_emscripten} "${CMAKE_COMMAND}" "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/wasm"
          "-DBUILD=${SMEMLAB_WASM_BUILD}" "-DEMCMAKE=${SMEMLAB_EMCMAKE}" "-DHEADERS=${SMEMLAB_WASM_HEADERS}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/wasm/build.cmake"
  COMMAND ${esbuild} "--outdir=${parts}" --bundle=false "${SMEMLAB_WASM_BUILD}/projector.js"
  COMMAND "${SMEMLAB_ZSTD}" -19 --quiet --force "${SMEMLAB_WASM_BUILD}/projector.wasm" -o "${parts}/projector.wasm.zst"
  COMMAND "${CMAKE_COMMAND}" -E touch "${parts}/projector.js" "${parts}/projector.wasm.zst"
  DEPENDS ${inputs}
  COMMENT "Building the pages' WebAssembly"
  VERBATIM)

add_custom_target(web_parts ALL DEPENDS "${parts}/projector.js")
add_dependencies(web_parts web_scripts)
