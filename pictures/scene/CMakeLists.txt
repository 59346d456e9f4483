# The memory picture visits every cell at each step, so it alone is fully optimised.
file(GLOB picture_sources CONFIGURE_DEPENDS views/memory/*.cpp)
add_library(memory_picture OBJECT ${picture_sources})
target_link_libraries(memory_picture PRIVATE smemlab_replay)
smemlab_level(memory_picture hot)

smemlab_library(scene EXCEPT ${picture_sources} USES replay)
target_sources(smemlab_scene PRIVATE $<TARGET_OBJECTS:memory_picture>)
