workbook_exercise(histogram_global TITLE "A histogram with atomics"
                  POINTS 10 STARTER_FINGERPRINT 50ba7d21)
workbook_exercise(histogram_shared TITLE "A histogram for each block"
                  POINTS 15 STARTER_FINGERPRINT 48e0b283)
workbook_exercise(argmax TITLE "Where the largest value lies"
                  POINTS 20 STARTER_FINGERPRINT 5f3bb902)
