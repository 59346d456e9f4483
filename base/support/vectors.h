#pragma once

/// Compiles a function a second time for processors with AVX2 and FMA. The loader picks one.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define SMEMLAB_WIDE_VECTORS [[gnu::target_clones("arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define SMEMLAB_WIDE_VECTORS
#endif
