workbook_exercise(matrix_add TITLE "Add two matrices" POINTS 10)
workbook_exercise(matrix_add_pairs TITLE "Two elements for each thread" POINTS 10)
workbook_exercise(matrix_add_pitched TITLE "Rows with padding" POINTS 10)
workbook_exercise(rgb_to_gray TITLE "From colour to gray" POINTS 10)
