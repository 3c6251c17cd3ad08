// The dependencies are the edges of a graph.
__global__ void level(const int* image, int* levels, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) levels[i] = image[i] >> 4;
}

__global__ void differ(const int* levels, int* out, int rows, int cols, int dy, int dx) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows * cols) return;
  const bool is_inside = i / cols + dy < rows && i % cols + dx < cols;
  out[i] = is_inside ? levels[i + dy * cols + dx] - levels[i] : 0;
}

__global__ void combine(const int* across, const int* down, int* edges, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) edges[i] = abs(across[i]) + abs(down[i]);
}

void fork_and_join(const int* image, int* levels, int* across, int* down, int* edges, int rows,
                   int cols) {
  int n = rows * cols, zero = 0, one = 1;
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  const auto add = [&](auto kernel, void** arguments, const cudaGraphNode_t* after, size_t count) {
    const cudaKernelNodeParams launch{
        reinterpret_cast<void*>(kernel), dim3((n + 127) / 128), dim3(128), 0, arguments, nullptr};
    cudaGraphNode_t node;
    cudaGraphAddKernelNode(&node, graph, after, count, &launch);
    return node;
  };
  void* to_levels[] = {&image, &levels, &n};
  void* to_across[] = {&levels, &across, &rows, &cols, &zero, &one};
  void* to_down[] = {&levels, &down, &rows, &cols, &one, &zero};
  void* to_edges[] = {&across, &down, &edges, &n};
  const cudaGraphNode_t root = add(level, to_levels, nullptr, 0);
  const cudaGraphNode_t middle[] = {add(differ, to_across, &root, 1),
                                    add(differ, to_down, &root, 1)};
  add(combine, to_edges, middle, 2);

  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph);
  cudaGraphLaunch(executable, nullptr);
  cudaGraphExecDestroy(executable);
  cudaGraphDestroy(graph);
}
