smemlab_library(replay HOT USES model source)
