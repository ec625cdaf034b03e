# Tasks that take some time each, and which must come before which.
n = 1..1e5, m = 0..2e5
time = ints(n, 1..10^4)
graph(n, m, directed, acyclic, simple, base = 0): before, after
