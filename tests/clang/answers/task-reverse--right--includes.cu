#include <stdio.h>
#include <cuda_runtime.h>
#define MAX_N 256
__global__ void reverse(int *data, int n)
{
    __shared__ int s[MAX_N];
    int t = threadIdx.x;
    int tr = n-t-1;
    s[t] = data[t];
    __syncthreads();
    data[t] = s[tr];
}
