smemlab_tests(runner smemlab_runner)
if(SMEMLAB_SANITIZE)
  target_compile_definitions(runner_tests PRIVATE SMEMLAB_SANITIZE)
endif()
