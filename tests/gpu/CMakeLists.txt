smemlab_tests(gpu smemlab_runner cuda_headers)

add_library(stand_in_driver SHARED ../common/stand_in_driver.cpp)
target_link_libraries(stand_in_driver PRIVATE cuda_headers)
set_target_properties(stand_in_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                      CXX_VISIBILITY_PRESET default
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-driver")
add_dependencies(gpu_tests stand_in_driver)
