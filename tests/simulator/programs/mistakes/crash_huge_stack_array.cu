// expect: crash
// An array too large for the host's stack. It takes one line, since compilers differ in whether the
// fault comes on entry or at the first use.
#include <array>

float last_of_many() { return std::array<float, 1 << 26>{}.back(); }  // <- here

int main() { return last_of_many() != 0; }
