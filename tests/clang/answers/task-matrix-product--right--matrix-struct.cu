#define BLOCK_SIZE 8
typedef struct {
    int size;
    const int* elements;
} Matrix;

__device__ __forceinline__ int GetElement(const Matrix A, int row, int col) {
    return row < A.size && col < A.size ? A.elements[row * A.size + col] : 0;
}

__global__ void multiply(const int* a, const int* b, int* c, int n) {
    Matrix A = {n, a}, B = {n, b};
    int Cvalue = 0;
    int row = threadIdx.y, col = threadIdx.x;
    for (int m = 0; m < (n + BLOCK_SIZE - 1) / BLOCK_SIZE; ++m) {
        __shared__ int As[BLOCK_SIZE][BLOCK_SIZE];
        __shared__ int Bs[BLOCK_SIZE][BLOCK_SIZE];
        As[row][col] = GetElement(A, blockIdx.y * BLOCK_SIZE + row, m * BLOCK_SIZE + col);
        Bs[row][col] = GetElement(B, m * BLOCK_SIZE + row, blockIdx.x * BLOCK_SIZE + col);
        __syncthreads();
        #pragma unroll BLOCK_SIZE
        for (int e = 0; e < BLOCK_SIZE; ++e)
            Cvalue += As[row][e] * Bs[e][col];
        __syncthreads();
    }
    row += blockIdx.y * BLOCK_SIZE;
    col += blockIdx.x * BLOCK_SIZE;
    if (row < n and col < n) c[row * n + col] = Cvalue;
}
