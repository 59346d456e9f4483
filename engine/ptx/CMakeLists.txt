smemlab_library(ptx USES model source PRIVATE libdwarf::dwarf nlohmann_json::nlohmann_json)
