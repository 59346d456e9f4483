smemlab_library(grading USES course PRIVATE PkgConfig::libzip PkgConfig::tidy yaml-cpp::yaml-cpp)
