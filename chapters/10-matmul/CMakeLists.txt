workbook_exercise(matmul_naive TITLE "A dot product for each thread" POINTS 5)
workbook_exercise(matmul_tiled TITLE "Multiply in shared tiles" POINTS 15)
workbook_exercise(matmul_registers TITLE "A patch of the product for each thread" POINTS 15)
workbook_exercise(matmul_tensor TITLE "Multiply on tensor cores" POINTS 15)
