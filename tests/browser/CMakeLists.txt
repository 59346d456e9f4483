if(SMEMLAB_PAGES AND SMEMLAB_ENGINES AND NOT SMEMLAB_SANITIZE)
  find_program(SMEMLAB_NODE node REQUIRED)
  foreach(name site hosts server)
    add_test(NAME browser.${name} COMMAND "${SMEMLAB_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.mjs")
    set_tests_properties(browser.${name} PROPERTIES ENVIRONMENT "SMEMLAB=$<TARGET_FILE:smemlab>"
                         SKIP_RETURN_CODE 77 TIMEOUT 600 COST 100)
  endforeach()

  smemlab_tests(browser truth smemlab_pages nlohmann_json::nlohmann_json)
  add_dependencies(browser_tests web_parts)
  set_property(SOURCE truth_test.cpp PROPERTY COMPILE_DEFINITIONS SMEMLAB_NODE="${SMEMLAB_NODE}")
endif()
