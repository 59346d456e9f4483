smemlab_library(course USES runs scene
                PRIVATE PkgConfig::cmark tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
# toml++ asserts on some malformed input, such as a table name that starts with a sign, just before
# it would report it as an error.
target_compile_options(smemlab_course PRIVATE "-DTOML_ASSERT(condition)=static_cast<void>(0)")
