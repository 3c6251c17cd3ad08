// C++ in device code: calls of every sort, control flow, and the layout of structs.
// also: --optimized
#include "expect.cuh"

struct Shape {
  __device__ virtual int area() const = 0;
  __device__ virtual ~Shape() {}  // NOLINT(modernize-use-equals-default): must be device code
};
struct Square : Shape {
  int side;
  __device__ explicit Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
};
struct Strip : Shape {
  int length;
  __device__ explicit Strip(int length) : length(length) {}
  __device__ int area() const override { return length; }
};

__global__ void make_shapes(Shape** shapes) {
  const int t = threadIdx.x;
  shapes[t] = t % 2 ? static_cast<Shape*>(new Square(t)) : new Strip(t);
}
__global__ void use_shapes(Shape** shapes, int* out) {
  const Square local(2);
  const Shape& base = local;
  out[threadIdx.x] = shapes[39 - threadIdx.x]->area() + base.area();
  delete shapes[39 - threadIdx.x];
}

void virtual_functions() {
  Array<Shape*> shapes(40);
  Array<int> out(40);
  make_shapes<<<1, 40>>>(shapes);
  use_shapes<<<1, 40>>>(shapes, out);
  wait_for_kernels();
  for (int i = 0; i < 40; i++) EXPECT(out[39 - i] == (i % 2 ? i * i : i) + 4);
}

using Operation = int (*)(int, int);
__device__ int add(int a, int b) { return a + b; }
__device__ int multiply(int a, int b) { return a * b; }
__device__ Operation operations[] = {add, multiply};

static __global__ void call_pointers(Operation last, int* out) {
  out[threadIdx.x] = last(operations[threadIdx.x % 2](threadIdx.x, 3), 2);
}

void function_pointers() {
  Operation last;
  CUDA(cudaMemcpyFromSymbol(&last, operations, sizeof last, sizeof last));
  Array<int> out(32);
  call_pointers<<<1, 32>>>(last, out);
  wait_for_kernels();
  for (int i = 0; i < 32; i++) EXPECT(out[i] == 2 * (i % 2 ? 3 * i : i + 3));
}

namespace {
template <class Function>
__global__ void tabulate(Function function, long long* out) {
  out[global_index()] = function(global_index());
}
}  // namespace

/// The device must agree with the host on a function of 0 to 69.
template <class Function>
bool agrees(Function function) {
  Array<long long> out(70);
  tabulate<<<2, 35>>>(function, out);
  wait_for_kernels();
  for (int i = 0; i < 70; i++) {
    if (out[i] == function(i)) continue;
    std::printf("at %d: %lld, not %lld\n", i, out[i], static_cast<long long>(function(i)));
    return false;
  }
  return true;
}

__host__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__host__ __device__ int choose(int n) {
  switch (n % 12) {
    case 0: return 17;
    case 1: n += 3; [[fallthrough]];
    case 2: return n * n;
    case 3: return n / 7;
    case 4: return -n;
    case 5: return n << 9;
    case 6: return n ^ 85;
    case 7: break;
    case 9: return fibonacci(n % 5);
    default: return 1;
  }
  return n % 5;
}

struct Flags {
  unsigned low : 3;
  int middle : 7;
  bool top : 1;
};
struct Record {
  char tag;
  double weight;
  short cells[5];
};
union Word {
  unsigned whole;
  unsigned char bytes[4];
};

__host__ __device__ __noinline__ Record heavier(Record record, int by) {
  record.weight += by;
  record.cells[by % 5] = by;
  return record;
}

template <class... Values>
__host__ __device__ auto sum_of(Values... values) {
  return (values + ...);
}

void same_as_host() {
  const Record record{'a', 2.0, {1, 2, 3, 4, 5}};
  const bool results[] = {
      agrees([] __host__ __device__(int i) { return fibonacci(i % 9); }),
      agrees([] __host__ __device__(int i) { return choose(i); }),
      agrees([] __host__ __device__(int i) {
        Flags flags;
        flags.low = i;
        flags.middle = -i / 2;
        return flags.low + flags.middle;
      }),
      agrees([record] __host__ __device__(int i) {
        const Record result = heavier(record, i);
        return sum_of(result.tag, static_cast<int>(result.weight), result.cells[2],
                      record.cells[i % 5]);
      }),
      agrees([] __host__ __device__(int i) {
        Word word;
        for (int k = 0; k < 4; k++) word.bytes[k] = i + k;
        return word.whole;
      }),
      agrees([] __host__ __device__(int i) {
        int cells[8];
        for (int k = 0; k <= i % 8; k++) {
          int place = k;
          const int value = scattered(i + k);
          for (; place > 0 && cells[place - 1] > value; place--) cells[place] = cells[place - 1];
          cells[place] = value;
        }
        return cells[i % 8 / 2];
      }),
      agrees([] __host__ __device__(int i) {
        const char* names[] = {"zero", "one", "three"};
        char copy[8];
        memset(copy, 0, sizeof copy);
        memcpy(copy, names[i % 3], 3);
        int sum = 0;
        for (const char* letter = copy; *letter != 0; letter++) sum += *letter;
        return sum;
      }),
      agrees([] __host__ __device__(int i) { return -1000000000000LL * i / (i + 3); }),
      agrees([] __host__ __device__(int i) {
        int steps = 0;
        const auto step = [&](long long n) {
          steps++;
          return n % 2 ? 3 * n + 1 : n / 2;
        };
        for (long long n = i + 1; n != 1;) n = step(n);
        return steps;
      })};
  int index = 0;
  for (bool result : results) expect(result, "the function with this index agrees", index++);
}

int main() {
  virtual_functions();
  function_pointers();
  same_as_host();
  return verdict();
}
