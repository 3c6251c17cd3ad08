workbook_exercise(normalize_cluster TITLE "A long row for each cluster" POINTS 10 ARCHITECTURE sm_90a)
workbook_exercise(transpose_tma TITLE "Transpose with the copy engine" POINTS 10 ARCHITECTURE sm_90a)
workbook_exercise(matmul_wgmma TITLE "Multiply with warpgroups" POINTS 15 ARCHITECTURE sm_90a)
workbook_exercise(matmul_hopper TITLE "A producer and its consumers" POINTS 25 ARCHITECTURE sm_90a)
