#include "server/clusters.hpp"

#include <fmt/format.h>

namespace sim {
namespace {

std::optional<Objection> objection_to_size(const GridPlan& grid, const Modules::Entry& entry,
                                           const Dim3& cluster) {
  const Target& target = *grid.device->target;
  const std::string asks = fmt::format("It asks for clusters of {} blocks", shape_name(cluster));
  if (std::ranges::count(cluster, 0) != 0)
    return Objection{cudaErrorInvalidClusterSize, asks + ", and no side may be zero.",
                     "Set all of x, y and z. A side that is not used is 1."};
  const unsigned most = largest_cluster(target, entry);
  if (std::ranges::max(cluster) > most || volume(cluster) > most) {
    return Objection{
        cudaErrorInvalidClusterSize, fmt::format("{}, and the limit is {}.", asks, most),
        fmt::format("Use smaller clusters. An H100 allows up to {} blocks, if the kernel has "
                    "cudaFuncAttributeNonPortableClusterSizeAllowed.",
                    target.largest_cluster)};
  }
  if (const std::uint64_t bound = grid.kernel->cluster.most_blocks;
      bound != 0 && volume(cluster) > bound) {
    return Objection{cudaErrorInvalidClusterSize,
                     fmt::format("{}, and the kernel's __launch_bounds__ allow {}.", asks, bound),
                     "Use smaller clusters, or raise the third bound."};
  }
  for (unsigned axis = 0; axis < cluster.size(); ++axis) {
    if (grid.blocks[axis] % cluster[axis] == 0) continue;
    return Objection{cudaErrorInvalidClusterSize,
                     fmt::format("{}, and its {} blocks along {} are not a multiple of {}.", asks,
                                 grid.blocks[axis], "xyz"[axis], cluster[axis]),
                     "The grid is still counted in blocks. Round it up to whole clusters, and let "
                     "the extra blocks "
                     "take part in each cluster.sync()."};
  }
  return std::nullopt;
}

}  // namespace

Dim3 required_cluster(const Modules::Entry& entry, const Kernel& kernel) {
  return kernel.cluster.required != Dim3{} ? kernel.cluster.required : entry.required_cluster;
}

unsigned largest_cluster(const Target& target, const Modules::Entry& entry) {
  return entry.allows_large_clusters ? target.largest_cluster
                                     : std::min(target.largest_cluster, portable_cluster_size);
}

std::optional<Objection> choose_cluster(GridPlan& grid, const Modules::Entry& entry,
                                        const Dim3& asked) {
  const Dim3 required = required_cluster(entry, *grid.kernel);
  const Dim3 cluster = asked != Dim3{} ? asked : required;
  if (cluster == Dim3{}) {
    if (!grid.kernel->cluster.must_be_given) return std::nullopt;
    return Objection{cudaErrorInvalidClusterSize,
                     "Its __cluster_dims__ leaves the size to the launch, which gives none.",
                     "Launch it with cudaLaunchKernelEx and cudaLaunchAttributeClusterDimension."};
  }
  if (grid.device->target->largest_cluster == 0)
    throw Unsupported("clusters on a GPU older than Hopper (use --arch sm_90a)");
  if (required != Dim3{} && cluster != required) {
    return Objection{
        cudaErrorInvalidClusterSize,
        fmt::format("It asks for clusters of {} blocks, and the kernel requires {}.",
                    shape_name(cluster), shape_name(required)),
        "Give the size in one place: in __cluster_dims__, or in the launch's attribute."};
  }
  if (std::optional<Objection> objection = objection_to_size(grid, entry, cluster))
    return objection;
  grid.cluster = cluster;
  grid.has_explicit_cluster = true;
  return std::nullopt;
}

}  // namespace sim
