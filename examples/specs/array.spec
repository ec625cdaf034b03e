# An array, and a length of window into it.
n = 1..2e5, k = 1..n
a = ints(n, -10^9..10^9)
