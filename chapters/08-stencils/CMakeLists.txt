workbook_exercise(convolve_1d TITLE "A filter in constant memory"
                  POINTS 10 STARTER_FINGERPRINT 51879779)
workbook_exercise(blur_tiled TITLE "Blur a picture, with a halo"
                  POINTS 20 STARTER_FINGERPRINT 2304004b)
workbook_exercise(ising_sweep TITLE "A checkerboard sweep of a magnet"
                  POINTS 20 STARTER_FINGERPRINT ab79415f)
