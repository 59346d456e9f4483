// The kernel of stencil.cu, for Oclgrind.
kernel void smooth(global const int* in, global int* out, int n) {
  const int x = get_global_id(0), y = get_global_id(1), i = y * n + x;
  const bool inside = x > 0 && x < n - 1 && y > 0 && y < n - 1;
  out[i] = inside ? in[i - n] + in[i - 1] + in[i + 1] + in[i + n] - 4 * in[i] : 0;
}
