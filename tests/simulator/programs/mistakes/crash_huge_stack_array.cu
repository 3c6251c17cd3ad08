// expect: crash
// A matrix too large for the host's stack.
int main() {
  float matrix[8192][8192];
  for (auto& row : matrix) row[0] = 1;  // <- here
  return matrix[5][0] != 1;
}
