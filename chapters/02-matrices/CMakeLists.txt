workbook_exercise(matrix_add TITLE "Add two matrices"
                  POINTS 10 STARTER_FINGERPRINT 4e1e7f81)
workbook_exercise(matrix_add_pairs TITLE "Two elements for each thread"
                  POINTS 10 STARTER_FINGERPRINT 63489b04)
workbook_exercise(matrix_add_pitched TITLE "Rows with padding"
                  POINTS 10 STARTER_FINGERPRINT d190072b)
workbook_exercise(rgb_to_gray TITLE "From colour to gray"
                  POINTS 10 STARTER_FINGERPRINT 14ff0624)
