workbook_exercise(transpose_naive TITLE "Turn rows into columns"
                  POINTS 5 STARTER_FINGERPRINT 4ba27eb8)
workbook_exercise(transpose_tiled TITLE "Transpose through shared memory"
                  POINTS 15 STARTER_FINGERPRINT f4506b29)
workbook_exercise(transpose_padded TITLE "A tile without bank conflicts"
                  POINTS 10 STARTER_FINGERPRINT 95e45a1a)
