// `cuTensorMapEncodeTiled`, with the checks that the driver makes.
#include <fmt/format.h>

#include <cstring>

#include "engine/tensor_map.hpp"
#include "server/context.hpp"

namespace sim {
namespace {

constexpr std::uint64_t row_alignment = 16;

/// The driver only says that some value is invalid. This says which.
class TensorMapRules {
 public:
  TensorMapRules(Context& context, const TensorMapRequest& request)
      : context_(context), request_(request) {}

  void check() const {
    rule(request_.map != 0, "The pointer to the map is null.",
         "Pass the address of a CUtensorMap.");
    rule(request_.rank >= 1 && request_.rank <= TensorMap::most_axes,
         fmt::format("The rank is {}, and must be from 1 to 5.", request_.rank),
         "The rank is the number of dimensions: 2 for a matrix.");
    rule(request_.has_all_lists, "One of the four lists is a null pointer.",
         "All are needed, even globalStrides for a rank of 1. elementStrides is usually all ones.");
    rule(request_.type < static_cast<unsigned>(TensorType::count) && request_.swizzle <= 3 &&
             request_.interleave <= 2 && request_.promotion <= 3 && request_.fill <= 1,
         "The type, interleave, swizzle, L2 promotion or fill is none that this GPU has.",
         "Check the order of the arguments.");
    if (request_.interleave != 0) throw Unsupported("an interleaved tensor map");
    rule(request_.address % row_alignment == 0,
         "The tensor's address is not a multiple of 16 bytes.",
         "Describe the whole allocation, and choose the part by the copy's coordinates.");
    rule(request_.fill == 0 || TensorType(request_.type) >= TensorType::f16,
         "Cells outside the tensor are to be NaN, but its type is an integer.",
         "CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE gives zeros.");
    for (unsigned axis = 0; axis < request_.rank; ++axis) check_axis(axis);
    check_box();
  }

 private:
  void rule(bool holds, std::string message, const char* cause) const {
    if (holds) return;
    context_.refuse(cudaErrorInvalidValue, "bad-copy",
                    {"invalid tensor map", std::move(message), cause});
  }

  void check_axis(unsigned axis) const {
    const auto in_range = [&](const char* list, std::uint64_t value, std::uint64_t most,
                              const char* cause) {
      rule(value >= 1 && value <= most,
           fmt::format("{}[{}] is {}, and must be from 1 to {}.", list, axis, value, most), cause);
    };
    in_range("globalDim", request_.sides[axis], 1ULL << 32,
             "It counts elements. An empty tensor has no map, so return before making one.");
    in_range("boxDim", request_.box[axis], TensorMap::longest_box,
             "It counts elements. Move a larger tile with several copies.");
    in_range("elementStrides", request_.steps[axis], TensorMap::longest_step,
             "It is 1 for a box that takes every element.");
    if (axis == 0) return;
    const std::uint64_t stride = request_.strides[axis - 1];
    rule(
        stride % row_alignment == 0 && stride < 1ULL << 40,
        fmt::format("globalStrides[{}] is {}, and must be a multiple of 16 below 2^40.", axis - 1,
                    stride),
        "Strides are in bytes, and the list starts with the distance between rows. Pad the rows of "
        "a matrix whose width does not fit.");
  }

  void check_box() const {
    const std::uint64_t row_bytes = request_.box[0] * bytes_of(TensorType(request_.type));
    constexpr const char* order =
        "Dimensions go from the fastest to the slowest, so boxDim[0] is "
        "the number of columns. Use several boxes for a wider tile.";
    rule(row_bytes % row_alignment == 0,
         fmt::format("A row of the box has {} bytes, which is no multiple of 16.", row_bytes),
         order);
    const std::uint64_t width = row_alignment << request_.swizzle;
    rule(request_.swizzle == 0 || row_bytes <= width,
         fmt::format("A row of the box has {} bytes, and this swizzle allows at most {}.",
                     row_bytes, width),
         order);
    std::uint64_t bytes = row_bytes;
    for (unsigned axis = 1; axis < request_.rank; ++axis)
      bytes *= (request_.box[axis] + request_.steps[axis] - 1) / request_.steps[axis];
    rule(bytes <= TensorMap::most_box_bytes,
         fmt::format("The box has {} bytes, and shared memory has only {}.", bytes,
                     TensorMap::most_box_bytes),
         "The box is the tile that one copy moves, and not the whole tensor.");
  }

  Context& context_;
  const TensorMapRequest& request_;
};

TensorMap map_for(const TensorMapRequest& request) {
  TensorMap map;
  map.address = request.address;
  map.rank = request.rank;
  map.type = TensorType(request.type);
  map.swizzle = request.swizzle;
  map.fills_with_nan = request.fill;
  map.sides = request.sides;
  map.strides = request.strides;
  std::ranges::copy(request.box, map.box.begin());
  std::ranges::copy(request.steps, map.steps.begin());
  return map;
}

}  // namespace

int encode_tensor_map(TensorMapRequest request) {
  return api_call([&](Context& context) {
    TensorMapRules(context, request).check();
    const TensorMap map = map_for(request);
    std::array<char, 128> bytes{};
    static_assert(sizeof map <= sizeof bytes);
    std::memcpy(bytes.data(), &map, sizeof map);
    context.host.write(request.map, bytes.data(), bytes.size());
  });
}

}  // namespace sim
