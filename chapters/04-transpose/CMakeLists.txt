workbook_exercise(transpose_naive TITLE "Turn rows into columns" POINTS 5)
workbook_exercise(transpose_tiled TITLE "Transpose through shared memory" POINTS 15)
workbook_exercise(transpose_padded TITLE "A tile without bank conflicts" POINTS 10)
