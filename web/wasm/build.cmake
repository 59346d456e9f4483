# Configures the project in SOURCE once, with EMCMAKE and the include folder HEADERS, and builds it in BUILD.
file(LOCK "${BUILD}" DIRECTORY)
if(NOT EXISTS "${BUILD}/build.ninja")
  execute_process(COMMAND "${EMCMAKE}" "${CMAKE_COMMAND}" -S "${SOURCE}" -B "${BUILD}" -G Ninja
                          "-DSMEMLAB_HEADERS=${HEADERS}"
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BUILD}" --parallel ${cores} COMMAND_ERROR_IS_FATAL ANY)
