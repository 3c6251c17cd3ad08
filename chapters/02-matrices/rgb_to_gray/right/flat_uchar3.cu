// A fixed grid strides over a flat list of pixels. Floats hold these sums exactly.
__global__ void convert(const uchar3* colours, unsigned char* gray, int count) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  for (int pixel = first; pixel < count; pixel += gridDim.x * blockDim.x) {
    const uchar3 colour = colours[pixel];
    const float level = (77.0F * colour.x + 150.0F * colour.y + 29.0F * colour.z) / 256;
    gray[pixel] = static_cast<unsigned char>(roundf(level));
  }
}

void rgb_to_gray(const unsigned char* rgb, unsigned char* gray, int rows, int cols) {
  convert<<<16, 128>>>(reinterpret_cast<const uchar3*>(rgb), gray, rows * cols);
}
