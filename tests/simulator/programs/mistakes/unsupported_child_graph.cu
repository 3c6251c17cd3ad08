// expect: unsupported
// Graphs within graphs are beyond the simulator.
int main() {
  cudaGraph_t outer, inner;
  cudaGraphCreate(&outer, 0);
  cudaGraphCreate(&inner, 0);
  cudaGraphNode_t node;
  cudaGraphAddChildGraphNode(&node, outer, nullptr, 0, inner);  // <- here
}
