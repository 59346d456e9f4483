if(NOT SMEMLAB_SANITIZE)
  smemlab_tests(cli smemlab_grading smemlab_process nlohmann_json::nlohmann_json)
  add_dependencies(cli_tests application)
endif()
