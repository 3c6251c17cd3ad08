wrong e
