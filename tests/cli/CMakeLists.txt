smemlab_tests(cli smemlab_toolchain smemlab_trace nlohmann_json::nlohmann_json)
add_dependencies(cli_tests smemlab)
