workbook_exercise(matmul_naive TITLE "A dot product for each thread"
                  POINTS 5 STARTER_FINGERPRINT 1b3d9d3e)
workbook_exercise(matmul_tiled TITLE "Multiply in shared tiles"
                  POINTS 15 STARTER_FINGERPRINT c7c094ea)
workbook_exercise(matmul_registers TITLE "A patch of the product for each thread"
                  POINTS 15 STARTER_FINGERPRINT ed40bfbd)
workbook_exercise(matmul_tensor TITLE "Multiply on tensor cores"
                  POINTS 15 STARTER_FINGERPRINT f4b99f6b)
