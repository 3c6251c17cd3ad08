/// @file
/// Prints hashes of an expression in `a`, `b` and `c`, over many inputs.
#pragma once

#include "matrix_data.cuh"

template <class In, class Out, class Operation>
__global__ void apply(Operation operation, const In* a, const In* b, const In* c, Out* d) {
  const unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
  d[at] = operation(a[at], b[at], c[at]);
}

template <class Element, class In, class Out, class Operation>
void probe(const char* name, Operation operation) {
  constexpr int threads = 128;
  const Trials<Element> inputs[3] = {Trials<Element>(threads * sizeof(In) / sizeof(Element)),
                                     Trials<Element>(threads * sizeof(In) / sizeof(Element)),
                                     Trials<Element>(threads * sizeof(In) / sizeof(Element))};
  const auto input = [&](int which) { return reinterpret_cast<const In*>(&inputs[which][0]); };
  const Trials<Out> results(threads);
  apply<In, Out><<<trials, threads>>>(operation, input(0), input(1), input(2), results);
  results.print(name);
}

#define PROBE(Element, In, Out, ...) \
  probe<Element, In, Out>(           \
      #__VA_ARGS__,                  \
      [] __device__(const In& a, const In& b, const In& c) -> Out { return __VA_ARGS__; })
