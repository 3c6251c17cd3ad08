// A warp for each row finds the mean and the variance in one pass, by Welford's method.
struct Moments {
  float count = 0;
  float mean = 0;
  float squares = 0;

  __device__ void merge(const Moments& other) {
    if (other.count == 0) return;
    const float distance = other.mean - mean;
    const float share = other.count / (count + other.count);
    mean += distance * share;
    squares += other.squares + distance * distance * count * share;
    count += other.count;
  }
};

__global__ void warp_rows(const float* in, const float* gain, const float* bias, float* out,
                          int cols) {
  in += blockIdx.x * cols;
  out += blockIdx.x * cols;
  Moments own;
  for (int col = threadIdx.x; col < cols; col += 32) own.merge({1, in[col], 0});
  for (int offset = 16; offset > 0; offset /= 2) {
    own.merge({__shfl_down_sync(~0U, own.count, offset), __shfl_down_sync(~0U, own.mean, offset),
               __shfl_down_sync(~0U, own.squares, offset)});
  }
  const float scale = 1 / sqrtf(__shfl_sync(~0U, own.squares, 0) / cols + 1e-5F);
  const float shift = -__shfl_sync(~0U, own.mean, 0) * scale;
  for (int col = threadIdx.x; col < cols; col += 32) {
    out[col] = (in[col] * scale + shift) * gain[col] + bias[col];
  }
}

void layer_norm(const float* in, const float* gain, const float* bias, float* out, int rows,
                int cols) {
  warp_rows<<<rows, 32>>>(in, gain, bias, out, cols);
}
