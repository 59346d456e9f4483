# Only the browser's engine plays scripts. The tests also build it natively, for the lint.
smemlab_library(player USES runs clang runner PRIVATE smemlab_session)
set_target_properties(smemlab_player PROPERTIES EXCLUDE_FROM_ALL ON)
