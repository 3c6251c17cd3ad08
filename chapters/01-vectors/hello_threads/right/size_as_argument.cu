// No include and no wait: the caller synchronises. The block size arrives as an argument.
namespace {

__global__ void greet(unsigned block_size) {
  printf("Hello from thread %u of block %u: global index %u\n", threadIdx.x, blockIdx.x,
         threadIdx.x + block_size * blockIdx.x);
}

}  // namespace

void hello_threads(int blocks, int threads_per_block) {
  greet<<<dim3(blocks), dim3(threads_per_block)>>>(threads_per_block);
}
