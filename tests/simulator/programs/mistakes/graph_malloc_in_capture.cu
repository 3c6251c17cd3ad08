// expect: bad-graph
// The captured code allocates.
__global__ void fill(int* cells, int value) { cells[threadIdx.x] = value; }

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);  // <- here
  int* cells = nullptr;
  cudaMalloc(&cells, 128);  // <- here
  fill<<<1, 32, 0, stream>>>(cells, 1);
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaFree(cells);
}
