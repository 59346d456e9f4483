// Tests put their own text in place of this.
__global__ void compute(const int* in, const float* reals, long long* out, double* results) {}
