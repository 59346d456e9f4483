if(NOT SMEMLAB_SANITIZE)
  smemlab_tests(cli smemlab_workbook nlohmann_json::nlohmann_json)
  add_dependencies(cli_tests smemlab)
endif()
