right e
