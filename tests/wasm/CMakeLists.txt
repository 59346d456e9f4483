if(TARGET web_engine)
  smemlab_tests(wasm smemlab_workshop smemlab_authoring smemlab_runner)
  # Natively these are built only for the compiler's warnings and the lint.
  add_library(wasm_worker OBJECT ../../web/wasm/absent.cpp ../../web/wasm/worker.cpp)
  target_link_libraries(wasm_worker PRIVATE smemlab_player smemlab_workshop)
  smemlab_level(wasm_worker test)
  add_dependencies(wasm_tests web_engine)
  set_property(SOURCE engine.cpp PROPERTY COMPILE_DEFINITIONS SMEMLAB_NODE="${SMEMLAB_NODE}")
endif()
