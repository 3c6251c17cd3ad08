exotic c
