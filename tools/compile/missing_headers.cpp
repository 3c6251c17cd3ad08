#include "compile/missing_headers.hpp"

#include <fmt/format.h>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace compile {
namespace {

struct Header {
  const char* names;  // A pattern for the whole name.
  const char* file;
};

constexpr Header headers[] = {
    {"__nv_bfloat16.*|nv_bfloat16.*|__.*bfloat16.*", "cuda_bf16.h"},
    {"__half2?|(make_)?half2|__.*half.*|__h(add|sub|mul|div|fma|max|min)2?", "cuda_fp16.h"},
    {"nvcuda(::.*)?|wmma(::.*)?", "mma.h"},
    {"(cooperative_groups|cg)::(reduce|plus|less|greater)", "cooperative_groups/reduce.h"},
    {"(cooperative_groups|cg)::(in|ex)clusive_scan", "cooperative_groups/scan.h"},
    {"(cooperative_groups|cg)::(memcpy_async|wait)", "cooperative_groups/memcpy_async.h"},
    {"cooperative_groups(::this_.*|::thread_.*|::tiled_.*)?", "cooperative_groups.h"},
    {"__pipeline_(memcpy_async|commit|wait_prior)", "cuda_pipeline.h"},
    {"cuda::atomic.*", "cuda/atomic"},
    {"cuda::barrier", "cuda/barrier"},
    {"cuda::(make_)?pipeline.*", "cuda/pipeline"},
    {"cub(::(Block|Warp|Device)(Reduce|Scan|RadixSort|Load|Store|Select))?", "cub/cub.cuh"},
    {"thrust::device_vector", "thrust/device_vector.h"},
    {"thrust::host_vector", "thrust/host_vector.h"},
    {"thrust::device_(ptr|pointer_cast)", "thrust/device_ptr.h"},
    {"thrust::(device|host|seq)", "thrust/execution_policy.h"},
    {"thrust::(stable_)?sort(_by_key)?", "thrust/sort.h"},
    {"thrust::reduce(_by_key)?", "thrust/reduce.h"},
    {"thrust::(in|ex)clusive_scan", "thrust/scan.h"},
    {"thrust::copy(_if)?", "thrust/copy.h"},
    {"thrust::count(_if)?", "thrust/count.h"},
    {"thrust::(min|max|minmax)_element", "thrust/extrema.h"},
    {"thrust::sequence", "thrust/sequence.h"},
    {"thrust::transform", "thrust/transform.h"},
    {"thrust::transform_reduce", "thrust/transform_reduce.h"},
    {"curandState.*|curand|curand_(init|uniform|normal).*", "curand_kernel.h"},
    {"nvtx(Range|Mark).*", "nvtx3/nvToolsExt.h"},
    {"cudaProfiler(Start|Stop)", "cuda_profiler_api.h"},
    {"CUDART_(INF|NAN|PI)(_F)?", "math_constants.h"},
    {"(std::)?(f?printf|puts)|stderr|stdout", "cstdio"},
    {"assert", "cassert"},
    {"(FLT|DBL)_(MAX|MIN|EPSILON)", "cfloat"},
    {"(std::)?u?int(8|16|32|64|ptr)_t|U?INT(8|16|32|64)_(MAX|MIN)|SIZE_MAX", "cstdint"},
    {"std::(min|max|sort|fill|copy|clamp|(min|max)_element)", "algorithm"},
    {"std::(accumulate|iota)", "numeric"},
    {"std::(cout|cerr|endl)", "iostream"},
    {"std::numeric_limits", "limits"},
    {"std::swap", "utility"},
    {"std::array", "array"},
    {"std::chrono", "chrono"},
    {"std::string", "string"},
    {"std::vector", "vector"},
};

/// The name that the message is about, with its namespace, or "".
std::string unknown_name(const std::string& message, const std::string& line) {
  static const support::Pattern undefined("^identifier \"(.*)\" is undefined");
  static const support::Pattern no_member("^namespace \"([^\":]*)[^\"]*\" has no member \"(.*)\"");
  static const support::Pattern in_library(
      "((thrust|cuda)::[a-z_]+|cub|nvcuda|wmma|cooperative_groups)[:;<( ]");
  if (const auto parts = undefined.match(message); !parts.empty()) return parts[1];
  if (const auto parts = no_member.match(message); !parts.empty())
    return parts[1] + "::" + parts[2];
  if (!support::contains(message, "namespace name")) return "";
  const auto parts = in_library.match(line);
  return parts.empty() ? "" : parts[1];
}

}  // namespace

std::string advice_on_headers(const std::string& message, const std::string& line) {
  static const support::Pattern not_found("^([^ ]*): No such file");
  if (const auto parts = not_found.match(message); !parts.empty()) {
    if (parts[1] == "nvToolsExt.h") return "The toolkit has it as <nvtx3/nvToolsExt.h>.";
    return "There is no such header, here or in the toolkit. Check its spelling.";
  }
  const std::string name = unknown_name(message, line);
  if (name.empty()) return "";
  for (const Header& header : headers) {
    if (!support::Pattern(fmt::format("^({})$", header.names).c_str()).match(name).empty())
      return fmt::format("`{}` comes from a header: add #include <{}>.", name, header.file);
  }
  return "";
}

}  // namespace compile
