pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)

# The memory picture visits every cell at each step, so it alone is fully optimised.
file(GLOB picture_sources CONFIGURE_DEPENDS views/memory/*.cpp)
add_library(memory_picture OBJECT ${picture_sources})
target_include_directories(memory_picture PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(memory_picture PRIVATE smemlab_replay imgui::imgui)
smemlab_level(memory_picture hot)

smemlab_library(gui EXCEPT ${picture_sources} USES workbook
                PRIVATE glad::glad glfw PkgConfig::egl PNG::PNG nlohmann_json::nlohmann_json)
target_link_libraries(smemlab_gui PUBLIC imgui::imgui implot::implot)
target_sources(smemlab_gui PRIVATE $<TARGET_OBJECTS:memory_picture>)
