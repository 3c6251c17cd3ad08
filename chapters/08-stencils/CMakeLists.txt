workbook_exercise(convolve_1d TITLE "A filter in constant memory" POINTS 10)
workbook_exercise(blur_tiled TITLE "Blur a picture, with a halo" POINTS 20)
workbook_exercise(ising_sweep TITLE "A checkerboard sweep of a magnet" POINTS 20)
