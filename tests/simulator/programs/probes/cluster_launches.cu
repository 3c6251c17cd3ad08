// Which launches of clusters the runtime accepts, and what their blocks are told of their place.
#include "graph_probe.cuh"

__device__ unsigned hash;

#define SPECIAL(name)                                      \
  [] {                                                     \
    unsigned value;                                        \
    asm volatile("mov.u32 %0, %%" name ";" : "=r"(value)); \
    return value;                                          \
  }()
#define XYZ(name) SPECIAL(name ".x"), SPECIAL(name ".y"), SPECIAL(name ".z")

__device__ void hash_place() {
  __shared__ int cell;
  void* last = __cluster_map_shared_rank(&cell, __clusterSizeInBlocks() - 1);
  unsigned own = blockIdx.x + 100 * blockIdx.y + 10000 * blockIdx.z;
  for (const unsigned value :
       {XYZ("clusterid"), XYZ("nclusterid"), XYZ("cluster_ctaid"), XYZ("cluster_nctaid"),
        SPECIAL("cluster_ctarank"), SPECIAL("cluster_nctarank"), __clusterDimIsSpecified(),
        __cluster_query_shared_rank(&cell), __cluster_query_shared_rank(last), __isShared(last),
        __isClusterShared(last), __isGlobal(last), unsigned(last == &cell)}) {
    own = (own ^ value ^ own >> 15) * 16777619U;
  }
  if (threadIdx.x == 0) atomicAdd(&hash, own);
}

__global__ void any_size() { hash_place(); }
__global__ void __cluster_dims__(2, 2) two_by_two() { hash_place(); }
#ifdef __NVCC__
__global__ void __cluster_dims__(16) sixteen() { hash_place(); }
__global__ void __cluster_dims__() some_size() { hash_place(); }
#else  // clang, which lints this file, accepts neither.
__global__ void sixteen();
__global__ void some_size();
#endif
__global__ void __launch_bounds__(32, 1, 2) at_most_two() { hash_place(); }
__global__ void set_by_host() { hash_place(); }

cudaLaunchConfig_t config_of(dim3 blocks, dim3 cluster, bool names_cluster = true) {
  static cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeClusterDimension;
  attribute.val.clusterDim = {cluster.x, cluster.y, cluster.z};
  return {blocks, 32, 0, cudaStreamPerThread, &attribute, names_cluster ? 1U : 0U};
}

cudaError_t show_hash(cudaError_t status) {
  unsigned value = 0;
  cudaDeviceSynchronize();
  cudaMemcpyFromSymbol(&value, hash, sizeof value);
  std::printf("%08x", value);
  value = 0;
  cudaMemcpyToSymbol(hash, &value, sizeof value);
  cudaDeviceSynchronize();
  return status;
}

cudaError_t launch(void (*kernel)(), dim3 blocks, dim3 cluster, bool names_cluster = true) {
  const cudaLaunchConfig_t config = config_of(blocks, cluster, names_cluster);
  return show_hash(cudaLaunchKernelEx(&config, kernel));
}
cudaError_t launch(void (*kernel)(), dim3 blocks) { return launch(kernel, blocks, 1, false); }

cudaError_t launch_in_graph(dim3 blocks, dim3 cluster) {
  const cudaLaunchConfig_t config = config_of(blocks, cluster);
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  cudaStreamBeginCapture(config.stream, cudaStreamCaptureModeGlobal);
  cudaLaunchKernelEx(&config, any_size);
  cudaStreamEndCapture(config.stream, &graph);
  cudaGraphInstantiate(&runnable, graph);
  const cudaError_t status = show_hash(cudaGraphLaunch(runnable, config.stream));
  cudaGraphExecDestroy(runnable);
  cudaGraphDestroy(graph);
  return status;
}

cudaError_t describe(void (*kernel)()) {
  cudaFuncAttributes a;
  const cudaError_t status = cudaFuncGetAttributes(&a, kernel);
  std::printf("%d %dx%dx%d %d", a.clusterDimMustBeSet, a.requiredClusterWidth,
              a.requiredClusterHeight, a.requiredClusterDepth, a.nonPortableClusterSizeAllowed);
  return status;
}

cudaError_t largest_cluster(void (*kernel)()) {
  const cudaLaunchConfig_t config = config_of(64, 1, false);
  int size = -1;
  const cudaError_t status = cudaOccupancyMaxPotentialClusterSize(&size, kernel, &config);
  std::printf("%d", size);
  return status;
}

/// The number itself depends on the card.
cudaError_t any_fit(void (*kernel)(), dim3 cluster, bool names_cluster = true) {
  const cudaLaunchConfig_t config = config_of({64, 2}, cluster, names_cluster);
  int count = 0;
  const cudaError_t status = cudaOccupancyMaxActiveClusters(&count, kernel, &config);
  std::printf("%d", count > 0);
  return status;
}

int main() {
  int has_clusters = 0;
  cudaDeviceGetAttribute(&has_clusters, cudaDevAttrClusterLaunch, 0);
  PRINT(has_clusters);
  SHOW(launch(any_size, 3));
  SHOW(launch(any_size, 3, 1));
  SHOW(launch(any_size, 6, 3));
  SHOW(launch(any_size, {4, 6, 4}, {2, 2, 2}));
  SHOW(launch(any_size, 5, 2));
  SHOW(launch(any_size, {4, 3}, {2, 2}));
  SHOW(launch(any_size, 4, 0));
  SHOW(launch(any_size, 4, {0, 0, 0}));
  SHOW(launch(any_size, 9, 9));
  SHOW(launch(two_by_two, {4, 4}));
  SHOW(launch(two_by_two, {4, 4}, {2, 2}));
  SHOW(launch(two_by_two, {4, 4}, 4));
  SHOW(launch(two_by_two, 4));
  SHOW(launch(sixteen, 16));
  SHOW(launch(some_size, 4));
  SHOW(launch(some_size, 4, 2));
  SHOW(launch(at_most_two, 4, 2));
  SHOW(launch(at_most_two, 4, 4));
  SHOW(launch_in_graph(6, 3));
  SHOW(describe(any_size));
  SHOW(describe(two_by_two));
  SHOW(describe(some_size));
  SHOW(largest_cluster(any_size));
  SHOW(largest_cluster(two_by_two));
  SHOW(largest_cluster(at_most_two));
  SHOW(any_fit(any_size, 4));
  SHOW(any_fit(any_size, 3));
  SHOW(any_fit(any_size, 16));
  SHOW(any_fit(any_size, 1, false));
  SHOW(any_fit(two_by_two, 1, false));
  SHOW(any_fit(two_by_two, 4));
  SHOW(cudaFuncSetAttribute(any_size, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
  SHOW(cudaFuncSetAttribute(sixteen, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
  SHOW(describe(sixteen));
  SHOW(largest_cluster(any_size));
  SHOW(launch(sixteen, 32));
  SHOW(launch(any_size, 9, 9));
  SHOW(launch(any_size, 17, 17));
  SHOW(cudaFuncSetAttribute(two_by_two, cudaFuncAttributeRequiredClusterWidth, 4));
  SHOW(cudaFuncSetAttribute(set_by_host, cudaFuncAttributeRequiredClusterWidth, 2));
  SHOW(launch(set_by_host, 4));
  SHOW(cudaFuncSetAttribute(set_by_host, cudaFuncAttributeRequiredClusterHeight, 1));
  SHOW(cudaFuncSetAttribute(set_by_host, cudaFuncAttributeRequiredClusterDepth, 1));
  SHOW(describe(set_by_host));
  SHOW(launch(set_by_host, 4));
  SHOW(launch(set_by_host, 4, 4));
  SHOW(cudaFuncSetAttribute(any_size, cudaFuncAttributeMaxDynamicSharedMemorySize, 227 << 10));
}
