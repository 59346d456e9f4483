// The primitives of <cuda_pipeline.h>. Before sm_80 a copy is made at once, word by word. The names
// are reserved ones, since the user's macros may come first.
#pragma once

#if __CUDA_ARCH__ >= 800
#define SMEMLAB_COPY(cache, bytes)                                               \
  if (__size == bytes && __zeros == 0)                                           \
    asm volatile("cp.async." cache ".shared.global [%0], [%1], " #bytes ";"      \
                 ::"r"((unsigned)__cvta_generic_to_shared(__to)), "l"(__from));  \
  else if (__size == bytes)                                                      \
    asm volatile("cp.async." cache ".shared.global [%0], [%1], " #bytes ", %2;"  \
                 ::"r"((unsigned)__cvta_generic_to_shared(__to)), "l"(__from),   \
                 "r"((unsigned)(__size - __zeros)));
#define SMEMLAB_WAIT(open)                             \
  if (__groups == open || (open == 8 && __groups > 8)) \
    asm volatile("cp.async.wait_group " #open ";");
#else
#define SMEMLAB_COPY(cache, bytes)                      \
  if (__size == bytes && __zeros == 0) {                \
    struct __Piece { unsigned __words[bytes / 4]; };    \
    *(__Piece*)__to = *(const __Piece*)__from;          \
  } else if (__size == bytes) {                         \
    memcpy(__to, __from, __size - __zeros);             \
    memset((char*)__to + __size - __zeros, 0, __zeros); \
  }
#define SMEMLAB_WAIT(open)
#endif

SMEMLAB_DEVICE void __pipeline_memcpy_async(void* __to, const void* __from, size_t __size,
                                            size_t __zeros = 0) {
  assert(__size == 4 || __size == 8 || __size == 16);
  assert(__zeros <= __size);
  assert(__isShared(__to));
  assert(__isGlobal(__from));
  SMEMLAB_COPY("ca", 4)
  SMEMLAB_COPY("ca", 8)
  SMEMLAB_COPY("cg", 16)
}

SMEMLAB_DEVICE void __pipeline_commit() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;");
#endif
}

SMEMLAB_DEVICE void __pipeline_wait_prior(size_t __groups) {
  SMEMLAB_WAIT(0)
  SMEMLAB_WAIT(1)
  SMEMLAB_WAIT(2)
  SMEMLAB_WAIT(3)
  SMEMLAB_WAIT(4)
  SMEMLAB_WAIT(5)
  SMEMLAB_WAIT(6)
  SMEMLAB_WAIT(7)
  SMEMLAB_WAIT(8)
}
