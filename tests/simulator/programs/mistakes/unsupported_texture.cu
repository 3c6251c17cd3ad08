// expect: unsupported
// Texture objects are beyond the simulator.
int main() {
  cudaResourceDesc resource{};
  cudaTextureDesc description{};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &description, nullptr);  // <- here
}
