__global__ void compute(const int* in, const float* reals, long long* out, double* results) {
  const int t = threadIdx.x;
  long long* next = out + 200 * t;
  double* real = results + 200 * t;
  unsigned lane, sum = in[t], carry;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm volatile("add.cc.u32 %0, %0, %2;\n\taddc.u32 %1, %3, 0;" : "+r"(sum), "=r"(carry) : "r"(in[t + 1]), "n"(4));
  float chosen;
  asm("{\n.reg .pred p;\nsetp.gt.f32 p, %1, 0f00000000;\nselp.f32 %0, %1, %2, p;\n}" : "=f"(chosen) : "f"(reals[t]), "f"(2.5f));
  int loaded;
  asm volatile("ld.global.s32 %0, [%1+4];" : "=r"(loaded) : "l"(in + t) : "memory");
  *next++ = lane + sum + carry + loaded;
  *real++ = chosen;
}
