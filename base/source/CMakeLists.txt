smemlab_library(source USES support PRIVATE PkgConfig::libgit2)
