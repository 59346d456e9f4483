# Banks are counted for each access, so that file alone is fully optimised.
add_library(bank_counts OBJECT banks.cpp)
target_link_libraries(bank_counts PRIVATE smemlab_support)
smemlab_level(bank_counts hot)

smemlab_library(model EXCEPT "${CMAKE_CURRENT_SOURCE_DIR}/banks.cpp" USES support
                PRIVATE nlohmann_json::nlohmann_json zstd::libzstd_shared)
target_sources(smemlab_model PRIVATE $<TARGET_OBJECTS:bank_counts>)
