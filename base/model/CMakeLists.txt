# These run for each access, so they alone are fully optimised.
set(per_access "${CMAKE_CURRENT_SOURCE_DIR}/activity_addresses.cpp"
               "${CMAKE_CURRENT_SOURCE_DIR}/banks.cpp")
add_library(model_per_access OBJECT ${per_access})
target_link_libraries(model_per_access PRIVATE smemlab_support)
smemlab_level(model_per_access hot)

smemlab_library(model EXCEPT ${per_access} USES support
                PRIVATE nlohmann_json::nlohmann_json zstd::libzstd_shared)
target_sources(smemlab_model PRIVATE $<TARGET_OBJECTS:model_per_access>)
