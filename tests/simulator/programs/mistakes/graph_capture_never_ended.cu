// expect: bad-graph
// The program ends in the middle of a capture, so the kernel never runs.
__global__ void fill(int* cells, int value) { cells[threadIdx.x] = value; }

int main() {
  int* cells;
  cudaMalloc(&cells, 128);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);  // <- here
  fill<<<1, 32, 0, stream>>>(cells, 1);
}
