smemlab_library(workshop USES pages grading)
