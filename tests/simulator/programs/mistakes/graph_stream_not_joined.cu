// expect: bad-graph
// A forked stream is never joined back.
__global__ void fill(int* cells, int value) { cells[threadIdx.x] = value; }

int main() {
  int* cells;
  cudaMalloc(&cells, 128);
  cudaStream_t stream, side;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&side);
  cudaEvent_t forked;
  cudaEventCreate(&forked);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaEventRecord(forked, stream);
  cudaStreamWaitEvent(side, forked);
  fill<<<1, 32, 0, side>>>(cells, 1);  // <- here
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);  // <- here
  cudaFree(cells);
}
