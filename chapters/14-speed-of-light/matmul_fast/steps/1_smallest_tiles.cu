// Step: the least that meets the budget, with tiles of 64 x 128 and patches of 8 x 8
#include "../right/smallest_tiles.cu"
