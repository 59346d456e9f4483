// histogram.cu's kernel in OpenCL, for Oclgrind.
#define BINS 256
kernel void histogram(global const uchar* bytes, int n, global uint* totals) {
  local uint bins[BINS];
  int bin = get_local_id(0);
  bins[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_add(&bins[bytes[i]], 1U);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&totals[bin], bins[bin]);
}
