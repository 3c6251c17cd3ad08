// Calls that would hang or crash a device that believed them.
#include <doctest/doctest.h>
#include <unistd.h>

#include "fake_program.hpp"

using sim::CallNumber;

namespace {

/// The program's checks run in a child, which tells of a failure by its status.
void expect(bool holds) {
  if (!holds) _exit(3);
}

void* allocate(FakeProgram& program, std::size_t bytes) {
  void** pointer = program.place<void*>(nullptr);
  program.call(CallNumber::cudaMalloc, pointer, bytes);
  return program.load(pointer);
}

}  // namespace

TEST_CASE("a volume of endless slices is dealt with at once") {
  CHECK(status_after_playing([](FakeProgram& program) {
          void* cells = allocate(program, 256);
          const auto fill = [&](std::size_t pitch, std::size_t rows, std::size_t width) {
            return program.call(CallNumber::cudaMemset3D, cudaPitchedPtr{cells, pitch, width, rows},
                                0, cudaExtent{width, 1, std::size_t{1} << 40});
          };
          expect(fill(4, 1, 0) == cudaSuccess);
          expect(fill(4, 0, 4) == cudaErrorInvalidValue);
          expect(fill(1ULL << 32, 1ULL << 32, 4) == cudaErrorInvalidValue);
        }) == 0);
}

TEST_CASE("a fill whose width wraps round is refused") {
  CHECK(status_after_playing([](FakeProgram& program) {
          auto* graph = program.place<cudaGraph_t>(nullptr);
          program.call(CallNumber::cudaGraphCreate, graph, 0U);
          const cudaMemsetParams fill{allocate(program, 256), 0, 0, 4, 1ULL << 62, 1ULL << 40};
          expect(program.call(CallNumber::cudaGraphAddMemsetNode,
                              program.place<cudaGraphNode_t>(nullptr), program.load(graph), nullptr,
                              std::size_t{0}, program.place(fill)) == cudaErrorInvalidValue);
        }) == 0);
}
