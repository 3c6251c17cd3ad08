// expect: race
// Nodes run in any order, and not in that of their making, unless an edge joins them.
__global__ void bump(int* cells) {
  cells[threadIdx.x]++;  // <- here
}

int main() {
  int* cells;
  cudaMalloc(&cells, 128);
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t clear, count;
  const cudaMemsetParams zeros{cells, 0, 0, 4, 32, 1};
  cudaGraphAddMemsetNode(&clear, graph, nullptr, 0, &zeros);  // <- here
  void* arguments[] = {&cells};
  const cudaKernelNodeParams launch{reinterpret_cast<void*>(bump), 1, 32, 0, arguments, nullptr};
  cudaGraphAddKernelNode(&count, graph, nullptr, 0, &launch);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, nullptr);
  cudaFree(cells);
}
