smemlab_library(presentation USES grading)
