// Lists the real runtime's errors, when the build is configured.
#include <cstdio>
#include <cstring>

// Declared here, since their header would double the time that this takes to compile.
extern "C" const char* cudaGetErrorName(int error);
extern "C" const char* cudaGetErrorString(int error);

int main() {
  constexpr int highest_error = 10'000;
  for (int error = 0; error <= highest_error; ++error) {
    const char* name = cudaGetErrorName(error);
    if (std::strncmp(name, "cuda", 4) != 0) continue;
    std::printf("{%d, \"%s\", R\"text(%s)text\"},\n", error, name, cudaGetErrorString(error));
  }
}
