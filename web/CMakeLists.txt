find_program(SMEMLAB_ESBUILD esbuild REQUIRED)
set(bundle "${SMEMLAB_ESBUILD}" --bundle --minify --target=es2022 --log-level=warning
    "--outdir=${SMEMLAB_SHARE}/web")

file(GLOB page_sources CONFIGURE_DEPENDS browser/*)
add_custom_command(
  OUTPUT "${SMEMLAB_SHARE}/web/main.js" "${SMEMLAB_SHARE}/web/style.css"
  COMMAND ${bundle} browser/main.ts browser/style.css
  DEPENDS ${page_sources}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  VERBATIM)
add_custom_target(web_page DEPENDS "${SMEMLAB_SHARE}/web/main.js")

if(SMEMLAB_EDITOR)
  find_program(SMEMLAB_NPM npm REQUIRED)
  add_custom_command(
    OUTPUT packages.stamp
    COMMAND "${SMEMLAB_NPM}" ci --prefix "${CMAKE_CURRENT_SOURCE_DIR}" --no-audit --no-fund --loglevel=error
            "$<$<NOT:$<BOOL:${SMEMLAB_TESTS}>>:--omit=dev>"
    COMMAND "${CMAKE_COMMAND}" -E touch packages.stamp
    DEPENDS package-lock.json
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_command(
    OUTPUT "${SMEMLAB_SHARE}/web/editor.js"
    COMMAND ${bundle} --format=esm editor/editor.ts
    DEPENDS editor/editor.ts "${CMAKE_CURRENT_BINARY_DIR}/packages.stamp"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    VERBATIM)
  add_custom_target(web_editor DEPENDS "${SMEMLAB_SHARE}/web/editor.js")
  add_dependencies(web_page web_editor)
endif()

add_subdirectory(pages)
if(SMEMLAB_ENGINES)
  add_subdirectory(server)
endif()
