smemlab_library(clang USES model PRIVATE smemlab_ptx smemlab_source libdwarf::dwarf)
