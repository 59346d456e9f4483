smemlab_library(runs USES model)
