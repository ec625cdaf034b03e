# Several cases in one file.
t = 1..1e4
repeat t:
    n = 1..2e5, x = 1..10^9
    a = ints(n, 1..10^9)
