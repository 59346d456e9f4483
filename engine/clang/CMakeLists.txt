smemlab_library(clang USES model PRIVATE smemlab_ptx smemlab_source libdwarf::dwarf)
smemlab_embed(smemlab_clang headers/language.h headers/threads.h headers/numbers.h headers/series.h
              headers/maths.h headers/pipeline.h)
