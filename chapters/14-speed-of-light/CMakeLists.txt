workbook_exercise(add_fast TITLE "Add at the speed of memory"
                  POINTS 10 STARTER_FINGERPRINT 9dc72d4a)
workbook_exercise(reduce_fast TITLE "Sum at the speed of memory"
                  POINTS 15 STARTER_FINGERPRINT fe3a51cd)
workbook_exercise(histogram_fast TITLE "A histogram without conflicts"
                  POINTS 15 STARTER_FINGERPRINT 020a880f)
workbook_exercise(transpose_fast TITLE "Transpose in whole sectors"
                  POINTS 20 STARTER_FINGERPRINT 724392d7)
workbook_exercise(scan_fast TITLE "Scan in one pass"
                  POINTS 25 STARTER_FINGERPRINT 41c5be39)
workbook_exercise(matmul_fast TITLE "Multiply at the speed of arithmetic"
                  POINTS 25 STARTER_FINGERPRINT a635266f)
