# Every student builds smemlab, so the build is kept short: in a release only the code that runs for
# each access is fully optimised, the code of each level shares one precompiled header, and a
# folder's sources compile as one unit, so their file-local names must differ.
if(SMEMLAB_SANITIZE)
  set(SMEMLAB_LEVEL_hot -O1)
  set(SMEMLAB_LEVEL_cold -Og)
  set(SMEMLAB_LEVEL_test -fno-sanitize=all)
elseif(CMAKE_BUILD_TYPE STREQUAL Release)
  set(SMEMLAB_LEVEL_hot -O2)
  set(SMEMLAB_LEVEL_cold -O1)
  set(SMEMLAB_LEVEL_test -O0)
endif()
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(level hot cold test)
  add_library(headers_${level} STATIC EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
  target_compile_options(headers_${level} PRIVATE ${SMEMLAB_LEVEL_${level}})
  target_link_libraries(headers_${level} PRIVATE fmt::fmt Threads::Threads)
  target_precompile_headers(headers_${level} PRIVATE <algorithm> <array> <chrono> <cmath>
                            <filesystem> <functional> <map> <memory> <mutex> <optional> <ranges> <set>
                            <span> <stop_token> <string> <thread> <vector> <fmt/format.h>)
endforeach()

function(smemlab_level target level)
  target_compile_options(${target} PRIVATE ${SMEMLAB_LEVEL_${level}})
  target_precompile_headers(${target} REUSE_FROM headers_${level})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# smemlab_library(NAME [HOT] [EXCEPT file...] [USES library...] [PRIVATE library...]) makes
# smemlab_NAME of the sources in and below the current folder. Headers are included by their path
# from the folder above it.
function(smemlab_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "EXCEPT;USES;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(REMOVE_ITEM sources ${arg_EXCEPT})
  list(TRANSFORM arg_USES PREPEND smemlab_)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
  add_library(smemlab_${name} STATIC ${sources})
  target_include_directories(smemlab_${name} PUBLIC "${root}")
  target_link_libraries(smemlab_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  if(arg_HOT)
    smemlab_level(smemlab_${name} hot)
  else()
    smemlab_level(smemlab_${name} cold)
  endif()
endfunction()

# smemlab_embed(TARGET FILE...) lets the target include each file's text, as a string literal, by the
# file's name with ".inc" added.
function(smemlab_embed target)
  foreach(file ${ARGN})
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    add_custom_command(
      OUTPUT ${name}.inc
      COMMAND "${CMAKE_COMMAND}" "-DFROM=${file}" -DTO=${name}.inc -P
              "${PROJECT_SOURCE_DIR}/cmake/embed_text.cmake"
      DEPENDS "${file}"
      VERBATIM)
    target_sources(${target} PRIVATE ${name}.inc)
  endforeach()
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

# smemlab_tests(NAME library...) makes the program NAME_tests of the sources in and below the
# current folder.
function(smemlab_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_tests PRIVATE ${ARGN} test_main)
  smemlab_level(${name}_tests test)
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       PROPERTIES TIMEOUT 600)
endfunction()
