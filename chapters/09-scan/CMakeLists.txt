workbook_exercise(scan_block TITLE "Running sums within a block"
                  POINTS 10 STARTER_FINGERPRINT 4c55e3f4)
workbook_exercise(scan_device TITLE "Running sums of any length"
                  POINTS 15 STARTER_FINGERPRINT f8bb2091)
workbook_exercise(compact TITLE "Keep some values, in order"
                  POINTS 10 STARTER_FINGERPRINT bbaf7494)
workbook_exercise(radix_sort TITLE "Sort a bit at a time"
                  POINTS 20 STARTER_FINGERPRINT 414a773f)
