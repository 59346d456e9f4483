if(SMEMLAB_GUI)
  smemlab_tests(gui truth smemlab_gui smemlab_authoring)
endif()
