smemlab_library(authoring USES grading)
