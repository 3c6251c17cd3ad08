// Step: chapter 1's kernel, with a float for each thread
#define vector_add add_fast
#include "../../../../solutions/01-vectors/vector_add.cu"
