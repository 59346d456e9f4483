smemlab_library(grading USES course PRIVATE PkgConfig::libzip)
