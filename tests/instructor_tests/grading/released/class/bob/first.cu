wrong b
