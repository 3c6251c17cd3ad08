// No capture: one node, whose arguments are set before each launch.
#include <utility>

__global__ void advance(const unsigned* before, unsigned* after, int n) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= n) return;
  const int left = cell > 0 ? cell - 1 : n - 1;
  const int right = cell + 1 < n ? cell + 1 : 0;
  after[cell] = before[left] ^ (before[cell] | before[right]);
}

void captured_graph(unsigned* cells, int n, int steps) {
  unsigned* spare;
  cudaMalloc(&spare, n * sizeof(unsigned));
  unsigned *before = cells, *after = spare;
  void* arguments[] = {&before, &after, &n};
  const cudaKernelNodeParams launch{
      reinterpret_cast<void*>(advance), dim3((n + 127) / 128), dim3(128), 0, arguments, nullptr};
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t executable;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch);
  cudaGraphInstantiate(&executable, graph);

  for (int step = 0; step < steps; ++step) {
    cudaGraphExecKernelNodeSetParams(executable, node, &launch);
    cudaGraphLaunch(executable, nullptr);
    std::swap(before, after);
  }
  if (before != cells) cudaMemcpy(cells, before, n * sizeof(unsigned), cudaMemcpyDeviceToDevice);
  cudaFree(spare);
  cudaGraphExecDestroy(executable);
  cudaGraphDestroy(graph);
}
