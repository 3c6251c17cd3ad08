// What the device says of itself.
#include <algorithm>
#include <cstdio>

#include "server/context.hpp"

using namespace sim;

namespace {

cudaDeviceProp properties_of(const Device& device) {
  const Target& target = *device.target;
  cudaDeviceProp p{};
  std::snprintf(p.name, sizeof p.name, "CUDA Workbook simulator");
  p.major = target.compute_capability / 10;
  p.minor = target.compute_capability % 10;
  p.totalGlobalMem = device.memory.capacity;
  p.totalConstMem = target.constant_bytes;
  p.sharedMemPerBlock = target.shared_bytes_per_block;
  p.sharedMemPerBlockOptin = target.most_shared_bytes_per_block();
  p.sharedMemPerMultiprocessor = target.shared_bytes_per_multiprocessor;
  p.reservedSharedMemPerBlock = target.reserved_shared_bytes_per_block;
  p.regsPerBlock = p.regsPerMultiprocessor = target.registers_per_multiprocessor;
  p.warpSize = warp_size;
  p.memPitch = 0x7fffffff;
  p.textureAlignment = 512;
  p.multiProcessorCount = target.multiprocessors;
  p.maxThreadsPerBlock = most_threads_per_block;
  p.maxThreadsPerMultiProcessor = target.threads_per_multiprocessor;
  p.maxBlocksPerMultiProcessor = target.blocks_per_multiprocessor;
  std::ranges::copy(target.largest_block, p.maxThreadsDim);
  std::ranges::copy(target.largest_grid, p.maxGridSize);
  p.l2CacheSize = target.l2_bytes;
  p.memoryBusWidth = target.memory_bus_bits;
  p.asyncEngineCount = 2;
  p.clusterLaunch = target.largest_cluster != 0 ? 1 : 0;
  p.canMapHostMemory = p.concurrentKernels = p.unifiedAddressing = p.managedMemory =
      p.concurrentManagedAccess = 1;
  p.cooperativeLaunch = p.streamPrioritiesSupported = p.memoryPoolsSupported =
      p.hostRegisterSupported = 1;
  p.canUseHostPointerForRegisteredMem = p.globalL1CacheSupported = p.localL1CacheSupported = 1;
#if CUDART_VERSION < 13000
  p.clockRate = p.memoryClockRate = target.kilohertz;
  p.deviceOverlap = 1;
#endif
  return p;
}

std::uint64_t attribute_of(const Device& device, cudaDeviceAttr attribute) {
  const Target& target = *device.target;
  const cudaDeviceProp p = properties_of(device);
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock: return p.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX:
    case cudaDevAttrMaxBlockDimY:
    case cudaDevAttrMaxBlockDimZ: return p.maxThreadsDim[attribute - cudaDevAttrMaxBlockDimX];
    case cudaDevAttrMaxGridDimX:
    case cudaDevAttrMaxGridDimY:
    case cudaDevAttrMaxGridDimZ: return p.maxGridSize[attribute - cudaDevAttrMaxGridDimX];
    case cudaDevAttrMaxSharedMemoryPerBlock: return p.sharedMemPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return p.sharedMemPerBlockOptin;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return p.sharedMemPerMultiprocessor;
    case cudaDevAttrReservedSharedMemoryPerBlock: return p.reservedSharedMemPerBlock;
    case cudaDevAttrTotalConstantMemory: return p.totalConstMem;
    case cudaDevAttrWarpSize: return p.warpSize;
    case cudaDevAttrMaxPitch: return p.memPitch;
    case cudaDevAttrTextureAlignment: return p.textureAlignment;
    case cudaDevAttrMaxRegistersPerBlock: return p.regsPerBlock;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return p.regsPerMultiprocessor;
    case cudaDevAttrClockRate:
    case cudaDevAttrMemoryClockRate: return target.kilohertz;
    case cudaDevAttrGlobalMemoryBusWidth: return p.memoryBusWidth;
    case cudaDevAttrL2CacheSize: return p.l2CacheSize;
    case cudaDevAttrMultiProcessorCount: return p.multiProcessorCount;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return p.maxThreadsPerMultiProcessor;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return p.maxBlocksPerMultiProcessor;
    case cudaDevAttrAsyncEngineCount: return p.asyncEngineCount;
    case cudaDevAttrClusterLaunch: return p.clusterLaunch;
    case cudaDevAttrComputeCapabilityMajor: return p.major;
    case cudaDevAttrComputeCapabilityMinor: return p.minor;
    case cudaDevAttrSingleToDoublePrecisionPerfRatio: return target.floats_per_double;
    case cudaDevAttrGpuOverlap:
    case cudaDevAttrCanMapHostMemory:
    case cudaDevAttrConcurrentKernels:
    case cudaDevAttrUnifiedAddressing:
    case cudaDevAttrManagedMemory:
    case cudaDevAttrConcurrentManagedAccess:
    case cudaDevAttrCooperativeLaunch:
    case cudaDevAttrStreamPrioritiesSupported:
    case cudaDevAttrMemoryPoolsSupported:
    case cudaDevAttrHostRegisterSupported:
    case cudaDevAttrCanUseHostPointerForRegisteredMem:
    case cudaDevAttrGlobalL1CacheSupported:
    case cudaDevAttrLocalL1CacheSupported: return 1;
    default:
      return 0;  // A feature that it lacks, a limit of such a feature, or its place on a bus.
  }
}

}  // namespace

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return api_call([&](Context& context) {
    demand(device == 0, cudaErrorInvalidDevice);
    give(properties, properties_of(context.device));
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return api_call([&](Context& context) {
    demand(device == 0, cudaErrorInvalidDevice);
    demand(attribute > 0 && attribute < cudaDevAttrMax);
    give(value, attribute_of(context.device, attribute));
  });
}
