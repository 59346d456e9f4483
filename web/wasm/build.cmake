# Builds TARGET of the project in SOURCE, in BUILD, with EMCMAKE and the include folder HEADERS. All
# but the projector need ENGINE_HEADERS.
file(LOCK "${BUILD}" DIRECTORY)
if(NOT EXISTS "${BUILD}/build.ninja")
  execute_process(COMMAND "${EMCMAKE}" "${CMAKE_COMMAND}" -S "${SOURCE}" -B "${BUILD}" -G Ninja
                          "-DSMEMLAB_HEADERS=${HEADERS}"
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
if(ENGINE_HEADERS)
  execute_process(COMMAND "${CMAKE_COMMAND}" "-DSMEMLAB_ENGINE_HEADERS=${ENGINE_HEADERS}" "${BUILD}"
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BUILD}" --parallel ${cores} --target ${TARGET}
                COMMAND_ERROR_IS_FATAL ANY)
