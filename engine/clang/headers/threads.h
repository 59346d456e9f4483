// How threads meet: barriers, fences, atomics and the functions of a warp. Clang itself has
// `__syncthreads`.
#define SMEMLAB_IS_SET(operand) "{ .reg .pred set; setp.ne.s32 set, " operand ", 0; "
SMEMLAB_DEVICE int __syncthreads_count(int test)
    SMEMLAB_GIVES(int, SMEMLAB_IS_SET("%1") "bar.red.popc.u32 %0, 0, set; }", "r"(test))
#define SMEMLAB_BLOCK_VOTE(mode)                                                      \
  SMEMLAB_DEVICE int __syncthreads_##mode(int test) SMEMLAB_GIVES(                    \
      int, SMEMLAB_IS_SET("%1") ".reg .pred won; bar.red." #mode ".pred won, 0, set; " \
                                "selp.s32 %0, 1, 0, won; }", "r"(test))
SMEMLAB_BLOCK_VOTE(and)
SMEMLAB_BLOCK_VOTE(or)
SMEMLAB_DEVICE void __syncwarp(uint mask = ~0U) { asm volatile("bar.warp.sync %0;" ::"r"(mask)); }
SMEMLAB_DEVICE void __threadfence_block() { asm volatile("membar.cta;"); }
SMEMLAB_DEVICE void __threadfence() { asm volatile("membar.gl;"); }
SMEMLAB_DEVICE void __threadfence_system() { asm volatile("membar.sys;"); }
SMEMLAB_DEVICE void __nanosleep(uint time) { asm volatile("nanosleep.u32 %0;" ::"r"(time)); }
SMEMLAB_DEVICE void __trap() { asm volatile("trap;"); }
SMEMLAB_DEVICE __int64 clock64() SMEMLAB_GIVES(__int64, "mov.u64 %0, %%clock64;")
SMEMLAB_DEVICE clock_t clock() { return clock64(); }

#define SMEMLAB_ATOMIC(name, T, text) \
  SMEMLAB_YIELDING SMEMLAB_DEVICE T name(T* at, T value) \
      SMEMLAB_GIVES(T, text " %0, [%1], %2;", "l"(at), SMEMLAB_IN_##T(value))
#define SMEMLAB_SWAP(name, T, text)                                                         \
  SMEMLAB_DEVICE T name(T* at, T expected, T value) SMEMLAB_GIVES(                          \
      T, text " %0, [%1], %2, %3;", "l"(at), SMEMLAB_IN_##T(expected), SMEMLAB_IN_##T(value))
#define SMEMLAB_INTEGER_ATOMICS(suffix, atom, T, bits, number) \
  SMEMLAB_ATOMIC(atomicMin##suffix, T, atom ".min." number)    \
  SMEMLAB_ATOMIC(atomicMax##suffix, T, atom ".max." number)    \
  SMEMLAB_ATOMIC(atomicAnd##suffix, T, atom ".and.b" bits)     \
  SMEMLAB_ATOMIC(atomicOr##suffix, T, atom ".or.b" bits)       \
  SMEMLAB_ATOMIC(atomicXor##suffix, T, atom ".xor.b" bits)
#define SMEMLAB_COUNTING_ATOMICS(suffix, atom, T, bits)      \
  SMEMLAB_ATOMIC(atomicAdd##suffix, T, atom ".add.u" bits)   \
  SMEMLAB_ATOMIC(atomicExch##suffix, T, atom ".exch.b" bits) \
  SMEMLAB_SWAP(atomicCAS##suffix, T, atom ".cas.b" bits)
#define SMEMLAB_ATOMICS(suffix, atom)                                                          \
  SMEMLAB_INTEGER_ATOMICS(suffix, atom, int, "32", "s32")                                      \
  SMEMLAB_INTEGER_ATOMICS(suffix, atom, uint, "32", "u32")                                     \
  SMEMLAB_INTEGER_ATOMICS(suffix, atom, __int64, "64", "s64")                                  \
  SMEMLAB_INTEGER_ATOMICS(suffix, atom, __uint64, "64", "u64")                                 \
  SMEMLAB_COUNTING_ATOMICS(suffix, atom, int, "32")                                            \
  SMEMLAB_COUNTING_ATOMICS(suffix, atom, uint, "32")                                           \
  SMEMLAB_COUNTING_ATOMICS(suffix, atom, __uint64, "64")                                       \
  SMEMLAB_ATOMIC(atomicAdd##suffix, float, atom ".add.f32")                                    \
  SMEMLAB_ATOMIC(atomicAdd##suffix, double, atom ".add.f64")                                   \
  SMEMLAB_ATOMIC(atomicExch##suffix, float, atom ".exch.b32")                                  \
  SMEMLAB_ATOMIC(atomicInc##suffix, uint, atom ".inc.u32")                                     \
  SMEMLAB_ATOMIC(atomicDec##suffix, uint, atom ".dec.u32")                                     \
  SMEMLAB_DEVICE int atomicSub##suffix(int* at, int by) { return atomicAdd##suffix(at, -by); } \
  SMEMLAB_DEVICE uint atomicSub##suffix(uint* at, uint by) { return atomicAdd##suffix(at, -by); }
SMEMLAB_ATOMICS(, "atom")
SMEMLAB_ATOMICS(_block, "atom.cta")
SMEMLAB_ATOMICS(_system, "atom.sys")
SMEMLAB_SWAP(atomicCAS, __uint16, "atom.cas.b16")

SMEMLAB_DEVICE uint __activemask() SMEMLAB_GIVES(uint, "activemask.b32 %0;")
SMEMLAB_DEVICE uint __ballot_sync(uint mask, int test) SMEMLAB_GIVES(
    uint, SMEMLAB_IS_SET("%2") "vote.sync.ballot.b32 %0, set, %1; }", "r"(mask), "r"(test))
#define SMEMLAB_VOTE(mode)                                                                    \
  SMEMLAB_DEVICE int __##mode##_sync(uint mask, int test) SMEMLAB_GIVES(                      \
      int, SMEMLAB_IS_SET("%2") ".reg .pred won; vote.sync." #mode ".pred won, set, %1; "     \
                                "selp.s32 %0, 1, 0, won; }", "r"(mask), "r"(test))
SMEMLAB_VOTE(all)
SMEMLAB_VOTE(any)
SMEMLAB_VOTE(uni)

// The third operand holds the size of a segment, and the lane at which the shuffle stops.
#define SMEMLAB_SHUFFLE(name, T, Lane, mode, edge)                                 \
  SMEMLAB_DEVICE T name(uint mask, T value, Lane lane, int width = 32)             \
      SMEMLAB_GIVES(T, "shfl.sync." mode ".b32 %0, %1, %2, %3, %4;",               \
                    SMEMLAB_IN_##T(value), "r"(lane), "r"((32 - width) << 8 | edge), "r"(mask))
#define SMEMLAB_WIDE_SHUFFLE(name, T, Lane)                                          \
  SMEMLAB_DEVICE T name(uint mask, T value, Lane lane, int width = 32) {             \
    uint low, high;                                                                  \
    asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : SMEMLAB_IN_##T(value));    \
    high = name(mask, high, lane, width);                                            \
    low = name(mask, low, lane, width);                                              \
    SMEMLAB_GIVES(T, "mov.b64 %0, {%1, %2};", "r"(low), "r"(high))                   \
  }
#define SMEMLAB_SHUFFLES(name, Lane, mode, edge) \
  SMEMLAB_SHUFFLE(name, int, Lane, mode, edge)   \
  SMEMLAB_SHUFFLE(name, uint, Lane, mode, edge)  \
  SMEMLAB_SHUFFLE(name, float, Lane, mode, edge) \
  SMEMLAB_WIDE_SHUFFLE(name, long, Lane)         \
  SMEMLAB_WIDE_SHUFFLE(name, size_t, Lane)       \
  SMEMLAB_WIDE_SHUFFLE(name, __int64, Lane)      \
  SMEMLAB_WIDE_SHUFFLE(name, __uint64, Lane)     \
  SMEMLAB_WIDE_SHUFFLE(name, double, Lane)
SMEMLAB_SHUFFLES(__shfl_sync, int, "idx", 31)
SMEMLAB_SHUFFLES(__shfl_up_sync, uint, "up", 0)
SMEMLAB_SHUFFLES(__shfl_down_sync, uint, "down", 31)
SMEMLAB_SHUFFLES(__shfl_xor_sync, int, "bfly", 31)

#define SMEMLAB_MATCH(T, bits)                                                                 \
  SMEMLAB_DEVICE uint __match_any_sync(uint mask, T value) SMEMLAB_GIVES(                      \
      uint, "match.any.sync.b" bits " %0, %1, %2;", SMEMLAB_IN_##T(value), "r"(mask))          \
  SMEMLAB_DEVICE uint __match_all_sync(uint mask, T value, int* are_equal) {                   \
    uint lanes;                                                                                \
    asm volatile("{ .reg .pred same; match.all.sync.b" bits " %0|same, %2, %3; "               \
                 "selp.s32 %1, 1, 0, same; }"                                                  \
                 : "=r"(lanes), "=r"(*are_equal) : SMEMLAB_IN_##T(value), "r"(mask));          \
    return lanes;                                                                              \
  }
SMEMLAB_MATCH(int, "32")
SMEMLAB_MATCH(uint, "32")
SMEMLAB_MATCH(float, "32")
SMEMLAB_MATCH(long, "64")
SMEMLAB_MATCH(size_t, "64")
SMEMLAB_MATCH(__int64, "64")
SMEMLAB_MATCH(__uint64, "64")
SMEMLAB_MATCH(double, "64")

#if __CUDA_ARCH__ >= 800
#define SMEMLAB_REDUCTION(name, T, type)                       \
  SMEMLAB_DEVICE T __reduce_##name##_sync(uint mask, T value) \
      SMEMLAB_GIVES(T, "redux.sync." #name "." type " %0, %1, %2;", "r"(value), "r"(mask))
SMEMLAB_REDUCTION(add, int, "s32")
SMEMLAB_REDUCTION(min, int, "s32")
SMEMLAB_REDUCTION(max, int, "s32")
SMEMLAB_REDUCTION(add, uint, "s32")
SMEMLAB_REDUCTION(min, uint, "u32")
SMEMLAB_REDUCTION(max, uint, "u32")
SMEMLAB_DEVICE uint __reduce_and_sync(uint mask, uint value)
    SMEMLAB_GIVES(uint, "redux.sync.and.b32 %0, %1, %2;", "r"(value), "r"(mask))
SMEMLAB_DEVICE uint __reduce_or_sync(uint mask, uint value)
    SMEMLAB_GIVES(uint, "redux.sync.or.b32 %0, %1, %2;", "r"(value), "r"(mask))
SMEMLAB_DEVICE uint __reduce_xor_sync(uint mask, uint value)
    SMEMLAB_GIVES(uint, "redux.sync.xor.b32 %0, %1, %2;", "r"(value), "r"(mask))
#endif

#define SMEMLAB_SPACE(Name, name, space)                                                         \
  SMEMLAB_DEVICE size_t __cvta_generic_to_##name(const void* at)                                 \
      SMEMLAB_GIVES(size_t, "cvta.to." space ".u64 %0, %1;", "l"(at))                            \
  SMEMLAB_DEVICE void* __cvta_##name##_to_generic(size_t at) {                                   \
    asm("cvta." space ".u64 %0, %0;" : "+l"(at));                                                \
    return (void*)at;                                                                            \
  }                                                                                              \
  SMEMLAB_DEVICE uint __is##Name(const void* at) SMEMLAB_GIVES(                                  \
      uint, "{ .reg .pred in; isspacep." space " in, %1; selp.u32 %0, 1, 0, in; }", "l"(at))
SMEMLAB_SPACE(Global, global, "global")
SMEMLAB_SPACE(Shared, shared, "shared")
SMEMLAB_SPACE(Constant, constant, "const")
SMEMLAB_SPACE(Local, local, "local")

// The simulator has no caches for these to choose among.
#define SMEMLAB_CACHED_LOAD(name) \
  template <typename T>           \
  SMEMLAB_DEVICE T name(const T* at) { return *at; }
SMEMLAB_CACHED_LOAD(__ldg)
SMEMLAB_CACHED_LOAD(__ldca)
SMEMLAB_CACHED_LOAD(__ldcg)
SMEMLAB_CACHED_LOAD(__ldcs)
