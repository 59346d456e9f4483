pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)

# The painter visits every cell of the memory picture in each frame, so it is fully optimised.
add_library(scene_painter OBJECT views/painter.cpp)
target_include_directories(scene_painter PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(scene_painter PRIVATE smemlab_scene imgui::imgui)
smemlab_level(scene_painter hot)

smemlab_library(gui EXCEPT "${CMAKE_CURRENT_SOURCE_DIR}/views/painter.cpp" USES presentation
                PRIVATE ${CMAKE_DL_LIBS} glad::glad glfw PkgConfig::egl PNG::PNG nlohmann_json::nlohmann_json)
target_link_libraries(smemlab_gui PUBLIC imgui::imgui)
target_sources(smemlab_gui PRIVATE $<TARGET_OBJECTS:scene_painter>)
