// Graphs that are built node by node, and changed. The .out file is from a real GPU.
#include "graph_probe.cuh"

__global__ void add(int* cells, int amount) { cells[threadIdx.x] += amount; }
__global__ void times(int* cells, int factor) { cells[threadIdx.x] *= factor; }

cudaGraph_t graph, other;
cudaGraphExec_t exec;
cudaGraphNode_t a, b, c, node;
int *cells, amount, host[4];
void* arguments[] = {&cells, &amount};

cudaKernelNodeParams kernel(void (*function)(int*, int), int value, unsigned threads = 1) {
  amount = value;
  return {reinterpret_cast<void*>(function), 1, threads, 0, arguments, nullptr};
}

cudaGraphNode_t add_node(cudaGraph_t to, const std::vector<cudaGraphNode_t>& after,
                         const cudaKernelNodeParams& parameters) {
  cudaGraphNode_t added = nullptr;
  cudaGraphAddKernelNode(&added, to, after.data(), after.size(), &parameters);
  return added;
}

/// Adds 1, and then multiplies by 10.
void set_up() {
  cudaMalloc(&cells, 64);
  cudaGraphCreate(&graph, 0);
  cudaGraphCreate(&other, 0);
  a = add_node(graph, {}, kernel(add, 1));
  b = add_node(graph, {a}, kernel(times, 10));
}

int result() {
  cudaMemset(cells, 0, 64);
  cudaGraphLaunch(exec, nullptr);
  int value = -1;
  cudaMemcpy(&value, cells, 4, cudaMemcpyDeviceToHost);
  return value;
}

cudaError_t connect(cudaGraphNode_t from, cudaGraphNode_t to) {
  return cudaGraphAddDependencies(graph, &from, &to, NO_EDGE_DATA 1);
}
cudaError_t disconnect(cudaGraphNode_t from, cudaGraphNode_t to) {
  return cudaGraphRemoveDependencies(graph, &from, &to, NO_EDGE_DATA 1);
}

void every_kind() {
  set_up();
  const cudaMemsetParams fill{cells + 1, 0, 0x01020304, 4, 2, 1};
  SHOW(cudaGraphAddMemsetNode(&c, graph, nullptr, 0, &fill));
  const cudaMemsetParams halves{cells + 3, 0, 0x0102, 2, 2, 1};
  SHOW(cudaGraphAddMemsetNode(&c, graph, &c, 1, &halves));
  const cudaGraphNode_t both[] = {b, c};
  SHOW(cudaGraphAddEmptyNode(&node, graph, both, 2));
  SHOW(cudaGraphAddMemcpyNode1D(&c, graph, &node, 1, host, cells, 16, cudaMemcpyDeviceToHost));
  const cudaHostNodeParams call{[](void* data) { ++*static_cast<int*>(data); }, host};
  SHOW(cudaGraphAddHostNode(&node, graph, &c, 1, &call));
  show_graph(graph);
  cudaGraphInstantiate(&exec, graph);
  PRINT(result());
  std::printf("  %d %x %x %x\n", host[0], host[1], host[2], host[3]);
  cudaMemcpy3DParms copy{};
  SHOW(cudaGraphMemcpyNodeGetParams(c, &copy));
  std::printf("  %zu x %zu x %zu\n", copy.extent.width, copy.extent.height, copy.extent.depth);
  SHOW(cudaGraphExecMemcpyNodeSetParams1D(exec, c, host, cells + 1, 4, cudaMemcpyDeviceToHost));
  result();
  PRINT(host[0]);
}

void bad_nodes() {
  set_up();
  SHOW(cudaGraphCreate(&other, 1));
  cudaGraphCreate(&other, 0);
  SHOW(cudaGraphAddEmptyNode(&node, other, &a, 1));
  SHOW(cudaGraphAddEmptyNode(&node, graph, nullptr, 1));
  const cudaGraphNode_t twice[] = {a, a};
  SHOW(cudaGraphAddEmptyNode(&node, graph, twice, 2));
  cudaKernelNodeParams parameters = kernel(add, 1, 2000);
  PRINT(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters) == cudaSuccess);
  parameters = kernel(add, 1);
  parameters.kernelParams = nullptr;
  SHOW(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters));
  SHOW(cudaGraphAddKernelNode(&node, graph, nullptr, 0, nullptr));
  cudaMemsetParams fill{cells, 0, 0, 3, 2, 1};
  SHOW(cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &fill));
  fill = {cells, 0, 0, 4, 64, 1};
  SHOW(cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &fill));
  fill = {cells, 0, 0, 4, 4, 0};
  SHOW(cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &fill));
  fill = {cells, 0, 0x1234, 1, 4, 1};
  SHOW(cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &fill));
  SHOW(cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, cells, cells, 128, cudaMemcpyDefault));
  SHOW(cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, cells, host, 0, cudaMemcpyDefault));
  SHOW(cudaGraphMemsetNodeGetParams(a, &fill));
  SHOW(cudaGraphLaunch(nullptr, nullptr));
  SHOW(cudaGraphDestroy(nullptr));
  SHOW(cudaGraphExecDestroy(nullptr));
  show_graph(graph);
}

void edges() {
  set_up();
  SHOW(connect(a, b));
  SHOW(connect(a, a));
  SHOW(connect(add_node(other, {}, kernel(add, 1)), a));
  SHOW(disconnect(b, a));
  SHOW(connect(b, a));
  SHOW(cudaGraphInstantiate(&exec, graph));
  SHOW(disconnect(a, b));
  SHOW(cudaGraphInstantiate(&exec, graph));
  PRINT(result());
  size_t count = 0;
  cudaGraphNodeGetDependencies(a, nullptr, NO_EDGE_DATA & count);
  PRINT(count);
  cudaGraphNodeGetDependentNodes(a, nullptr, NO_EDGE_DATA & count);
  PRINT(count);
  cudaGraphNode_t room[] = {a, a, a};
  count = 3;
  SHOW(cudaGraphGetNodes(graph, room, &count));
  PRINT(count);
  PRINT(room[2] == nullptr);
  count = 1;
  SHOW(cudaGraphGetNodes(graph, room, &count));
  PRINT(count);
  SHOW(cudaGraphDestroyNode(b));
  show_graph(graph);
  PRINT(result());
}

void parameters() {
  set_up();
  cudaGraphInstantiate(&exec, graph);
  cudaKernelNodeParams changed = kernel(add, 2);
  SHOW(cudaGraphKernelNodeSetParams(a, &changed));
  PRINT(result());
  changed = kernel(add, 3);
  SHOW(cudaGraphExecKernelNodeSetParams(exec, a, &changed));
  PRINT(result());
  SHOW(cudaGraphKernelNodeGetParams(a, &changed));
  PRINT(*static_cast<int*>(changed.kernelParams[1]));
  PRINT(changed.func == reinterpret_cast<void*>(add));
  SHOW(cudaGraphExecKernelNodeSetParams(exec, b, &changed));
  PRINT(result());
  SHOW(cudaGraphExecKernelNodeSetParams(exec, add_node(graph, {b}, changed), &changed));
  SHOW(cudaGraphNodeSetEnabled(exec, a, 0));
  unsigned is_enabled = 1;
  SHOW(cudaGraphNodeGetEnabled(exec, a, &is_enabled));
  PRINT(is_enabled);
  PRINT(result());
  SHOW(cudaGraphClone(&other, graph));
  SHOW(cudaGraphNodeFindInClone(&node, b, other));
  PRINT(node == nodes_of(other)[1]);
  SHOW(cudaGraphExecKernelNodeSetParams(exec, node, &changed));
  show_graph(other);
}

void update_from(const std::function<void()>& build) {
  set_up();
  cudaGraphInstantiate(&exec, graph);
  build();
  cudaGraphExecUpdateResultInfo info{};
  SHOW(cudaGraphExecUpdate(exec, other, &info));
  PRINT(info.result);
  PRINT(result());
  const cudaKernelNodeParams changed = kernel(add, 7);
  SHOW(cudaGraphExecKernelNodeSetParams(exec, a, &changed));
  SHOW(cudaGraphExecKernelNodeSetParams(exec, nodes_of(other)[0], &changed));
}

void updates() {
  update_from([] {
    c = add_node(other, {}, kernel(add, 2));
    add_node(other, {c}, kernel(times, 3, 2));
  });
  update_from([] {
    c = add_node(other, {}, kernel(add, 2));
    add_node(other, {c}, kernel(add, 3));
  });
  update_from([] { add_node(other, {}, kernel(add, 2)); });
  update_from([] {
    add_node(other, {}, kernel(add, 2));
    add_node(other, {}, kernel(times, 3));
  });
  update_from([] {
    c = add_node(other, {}, kernel(add, 2));
    cudaGraphAddEmptyNode(&node, other, &c, 1);
  });
}

void flags() {
  set_up();
  SHOW(cudaGraphInstantiateWithFlags(&exec, graph, 1 << 20));
  SHOW(cudaGraphInstantiateWithFlags(&exec, graph, cudaGraphInstantiateFlagUpload));
  SHOW(cudaGraphInstantiateWithFlags(&exec, graph, cudaGraphInstantiateFlagUseNodePriority));
  cudaGraphInstantiateParams how{cudaGraphInstantiateFlagUpload};
  SHOW(cudaGraphInstantiateWithParams(&exec, graph, &how));
  PRINT(how.result_out);
  SHOW(cudaGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  PRINT(result());
}

int main() {
  run_all({{"every kind", every_kind},
           {"bad nodes", bad_nodes},
           {"edges", edges},
           {"parameters", parameters},
           {"updates", updates},
           {"flags", flags}});
}
