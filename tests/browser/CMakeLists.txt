if(SMEMLAB_EDITOR)
  find_program(SMEMLAB_NODE node REQUIRED)
  foreach(name site server)
    add_test(NAME browser.${name} COMMAND "${SMEMLAB_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.mjs")
    set_tests_properties(browser.${name} PROPERTIES ENVIRONMENT "SMEMLAB=$<TARGET_FILE:smemlab>"
                         SKIP_RETURN_CODE 77 TIMEOUT 600 COST 100)
  endforeach()

  smemlab_tests(browser truth smemlab_pages nlohmann_json::nlohmann_json)
  set_property(SOURCE truth_test.cpp PROPERTY COMPILE_DEFINITIONS SMEMLAB_NODE="${SMEMLAB_NODE}")
endif()
