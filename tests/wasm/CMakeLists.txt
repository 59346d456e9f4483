if(TARGET web_engine)
  smemlab_tests(wasm smemlab_workshop smemlab_authoring smemlab_runner)
  # The native build of the player is only for the compiler's warnings and the lint.
  add_dependencies(wasm_tests web_engine smemlab_player)
  set_property(SOURCE engine.cpp PROPERTY COMPILE_DEFINITIONS SMEMLAB_NODE="${SMEMLAB_NODE}")
endif()
