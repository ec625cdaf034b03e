# A connected road map with no loops and no double roads.
n = 2..1e5, m = n - 1..min(2e5, n * (n - 1) / 2)
graph(n, m, simple, connected): u, v, w = 0..10^9
s = 1..n, t = 1..n
require s != t
