// expect: race
// cudaMemcpy does not wait for a non-blocking stream.
__global__ void fill(int* data) {
  data[threadIdx.x] = 7;  // <- here
}

int main() {
  int host[32], *data;
  cudaMalloc(&data, sizeof host);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  fill<<<1, 32, 0, stream>>>(data);
  cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);  // <- here
  cudaFree(data);
}
