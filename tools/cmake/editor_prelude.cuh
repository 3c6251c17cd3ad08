// Only editors read this. nvcc gives host code min and max, and clang does not.
#pragma once

template <class A, class B>
__host__ auto min(A a, B b) -> decltype(a + b) {
  return a < b ? a : b;
}

template <class A, class B>
__host__ auto max(A a, B b) -> decltype(a + b) {
  return a > b ? a : b;
}
