if(SMEMLAB_GUI AND NOT SMEMLAB_SANITIZE)
  smemlab_tests(viewer smemlab_gui smemlab_process nlohmann_json::nlohmann_json)
  add_dependencies(viewer_tests application)
endif()
