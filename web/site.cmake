# The pages' scripts and style, in ${parts}, and what a static site has beside its pages, in
# ${parts}/site. None of it needs any C++.
find_program(SMEMLAB_NODE node REQUIRED)
set(site "${parts}/site")
set(packages "${CMAKE_CURRENT_BINARY_DIR}/packages.stamp")

add_custom_command(
  OUTPUT "${packages}"
  COMMAND "${SMEMLAB_NPM}" ci --prefix "${CMAKE_CURRENT_SOURCE_DIR}" --no-audit --no-fund --loglevel=error
          "$<$<NOT:$<BOOL:${SMEMLAB_TESTS}>>:--omit=dev>"
  COMMAND "${CMAKE_COMMAND}" -E touch "${packages}"
  DEPENDS package-lock.json
  COMMAND_EXPAND_LISTS VERBATIM)

set(esbuild "${SMEMLAB_ESBUILD}" --bundle --minify --target=es2022 --log-level=warning --entry-names=[name])
set(bundles "${parts}/main.js" "${parts}/style.css" "${site}/editor.js" "${site}/worker.js"
            "${site}/service_worker.js")
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS browser/* editor/* worker/*)
add_custom_command(
  OUTPUT ${bundles}
  COMMAND ${esbuild} "--outdir=${parts}" browser/main.ts browser/style.css
  COMMAND ${esbuild} "--outdir=${site}" --format=esm editor/editor.ts worker/worker.ts
  COMMAND ${esbuild} "--outdir=${site}" worker/service_worker.ts
  DEPENDS ${scripts} "${packages}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  VERBATIM)

file(REAL_PATH "${SMEMLAB_EMCMAKE}" emscripten_root)
cmake_path(GET emscripten_root PARENT_PATH emscripten_root)
file(GLOB licence_texts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/packaging/licences/*")
add_custom_command(
  OUTPUT "${site}/licences.txt" "${site}/compiler/clang.bin"
  COMMAND "${SMEMLAB_NODE}" "${PROJECT_SOURCE_DIR}/packaging/site.mjs" "${site}" "${emscripten_root}"
  DEPENDS "${PROJECT_SOURCE_DIR}/packaging/site.mjs" ${licence_texts} "${packages}"
  COMMENT "Packing the site's compiler and licences"
  VERBATIM)

add_custom_target(web_scripts DEPENDS ${bundles} "${site}/licences.txt")
