file(GLOB window_parts window/*.cpp)
smemlab_library(cli EXCEPT ${window_parts} USES authoring pages PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_property(SOURCE arguments.cpp PROPERTY COMPILE_DEFINITIONS SMEMLAB_VERSION="${PROJECT_VERSION}")

add_executable(smemlab main.cpp window/handing_over.cpp)
target_link_libraries(smemlab PRIVATE smemlab_cli)
target_link_options(smemlab PRIVATE LINKER:--as-needed)
smemlab_level(smemlab cold)

# All that a user needs, without the tests.
add_custom_target(application ALL DEPENDS smemlab)
if(SMEMLAB_PAGES)
  add_dependencies(application web_parts)
  if(TARGET web_engine)
    add_dependencies(application web_engine)
  endif()
endif()
if(SMEMLAB_GUI)
  add_executable(smemlab-window main.cpp window/with_gui.cpp)
  target_link_libraries(smemlab-window PRIVATE smemlab_cli smemlab_gui)
  smemlab_level(smemlab-window cold)
  add_dependencies(application smemlab-window)
endif()
if(NOT SMEMLAB_ENGINES)
  return()
endif()

target_link_libraries(smemlab_cli PRIVATE smemlab_runner smemlab_server)
target_compile_definitions(smemlab_cli PRIVATE SMEMLAB_ENGINES)

# Compiles the built-in lessons once, so that none of them waits for a compiler.
file(GLOB_RECURSE lesson_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lessons/*"
     "${PROJECT_SOURCE_DIR}/kernels/*")
add_custom_command(
  OUTPUT prebuilt.stamp
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${SMEMLAB_SHARE}/prebuilt"
  COMMAND smemlab prebuild
  COMMAND "${CMAKE_COMMAND}" -E touch prebuilt.stamp
  DEPENDS ${lesson_files} smemlab_toolchain
  COMMENT "Compiling the lessons"
  VERBATIM)
add_custom_target(prebuilt_lessons DEPENDS prebuilt.stamp)
add_dependencies(application prebuilt_lessons)
