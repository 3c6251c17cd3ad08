wrong c
