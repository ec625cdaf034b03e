# A tree with lengths on its edges, and pairs of vertices.
n = 2..2e5, q = 1..2e5
tree(n): u, v, w = 1..10^9
repeat q: a = 1..n, b = 1..n
