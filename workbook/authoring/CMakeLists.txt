smemlab_library(authoring USES presentation PRIVATE nlohmann_json::nlohmann_json)
