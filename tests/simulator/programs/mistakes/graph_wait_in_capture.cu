// expect: bad-graph
// The captured code waits for a kernel that has not run.
__global__ void fill(int* cells, int value) { cells[threadIdx.x] = value; }

int main() {
  int* cells;
  cudaMalloc(&cells, 128);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);  // <- here
  fill<<<1, 32, 0, stream>>>(cells, 1);
  cudaDeviceSynchronize();  // <- here
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaFree(cells);
}
