# An array, and queries on its ranges.
n = 1..2e5, q = 1..2e5
a = ints(n, 0..10^9)
repeat q: l = 1..n, r = l..n
