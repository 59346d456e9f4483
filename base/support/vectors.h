#pragma once

/// Compiles a function again for processors with AVX2 and FMA, and with AVX-512. The loader picks
/// one.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define SMEMLAB_WIDE_VECTORS \
  [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define SMEMLAB_WIDE_VECTORS
#endif
