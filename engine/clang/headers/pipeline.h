// The primitives of <cuda_pipeline.h>. Before sm_80 a copy is made at once.
#pragma once

#if __CUDA_ARCH__ >= 800
#define SMEMLAB_COPY(cache, bytes)                                                         \
  if (size == bytes && zeros == 0)                                                         \
    asm volatile("cp.async." cache ".shared.global [%0], [%1], " #bytes ";" ::"r"(         \
                     (uint)__cvta_generic_to_shared(to)), "l"(from));                      \
  else if (size == bytes)                                                                  \
    asm volatile("cp.async." cache ".shared.global [%0], [%1], " #bytes ", %2;" ::"r"(     \
                     (uint)__cvta_generic_to_shared(to)), "l"(from), "r"((uint)(size - zeros)));
#define SMEMLAB_WAIT(open) \
  if (groups == open || (open == 8 && groups > 8)) asm volatile("cp.async.wait_group " #open ";");
#else
#define SMEMLAB_COPY(cache, bytes)                                       \
  if (size == bytes && zeros == 0) {                                     \
    struct __align__(bytes) Piece { uint words[bytes / 4]; };            \
    *(Piece*)to = *(const Piece*)from;                                   \
  } else if (size == bytes) {                                            \
    memcpy(to, from, size - zeros);                                      \
    memset((char*)to + size - zeros, 0, zeros);                          \
  }
#define SMEMLAB_WAIT(open)
#endif

SMEMLAB_DEVICE void __pipeline_memcpy_async(void* to, const void* from, size_t size,
                                            size_t zeros = 0) {
  assert(size == 4 || size == 8 || size == 16);
  assert(zeros <= size);
  assert(__isShared(to));
  assert(__isGlobal(from));
  SMEMLAB_COPY("ca", 4)
  SMEMLAB_COPY("ca", 8)
  SMEMLAB_COPY("cg", 16)
}

SMEMLAB_DEVICE void __pipeline_commit() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;");
#endif
}

SMEMLAB_DEVICE void __pipeline_wait_prior(size_t groups) {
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
