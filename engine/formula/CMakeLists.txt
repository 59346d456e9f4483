smemlab_library(formula HOT USES model)
