right c
