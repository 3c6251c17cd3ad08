// expect: bad-graph
// A plain cudaMemset, which uses the default stream, in the middle of a capture.
__global__ void fill(int* cells, int value) { cells[threadIdx.x] = value; }

int main() {
  int* cells;
  cudaMalloc(&cells, 128);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);  // <- here
  cudaMemset(cells, 0, 128);                                    // <- here
  fill<<<1, 32, 0, stream>>>(cells, 1);
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaFree(cells);
}
