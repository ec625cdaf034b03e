# A maze of floor and walls, and a cell in it.
rows = 1..1000, cols = 1..1000
repeat rows: line = chars(cols, ".#")
r = 1..rows, c = 1..cols
