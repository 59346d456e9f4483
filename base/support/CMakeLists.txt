smemlab_library(support PRIVATE PkgConfig::xxhash nlohmann_json::nlohmann_json)
target_link_libraries(smemlab_support PUBLIC fmt::fmt Threads::Threads)
