smemlab_library(course USES runs scene
                PRIVATE PkgConfig::cmark tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
