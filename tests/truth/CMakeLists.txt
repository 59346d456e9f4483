# What the window's tests and the browser's hold their pictures to.
add_library(truth STATIC plain_replay.cpp referee.cpp)
target_include_directories(truth PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(truth PUBLIC smemlab_presentation smemlab_runner GTest::gmock)
smemlab_level(truth test)
