workbook_exercise(thrust_drops TITLE "Let Thrust write the kernels" POINTS 10)
workbook_exercise(cub_sort_rows TITLE "A kernel from CUB's parts" POINTS 10)
workbook_exercise(groups_rebase TITLE "A barrier for the whole grid" POINTS 10)
