smemlab_library(authoring USES presentation)
