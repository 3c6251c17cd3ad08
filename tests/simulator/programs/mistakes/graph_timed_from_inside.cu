// expect: bad-graph
// Events that were recorded in a capture are used to time its launch.
__global__ void fill(int* cells, int value) { cells[threadIdx.x] = value; }

int main() {
  int* cells;
  cudaMalloc(&cells, 128);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaEvent_t stop;
  cudaEventCreate(&stop);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  fill<<<1, 32, 0, stream>>>(cells, 1);
  cudaEventRecord(stop, stream);  // <- here
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, stream);
  cudaEventSynchronize(stop);  // <- here
  cudaFree(cells);
}
