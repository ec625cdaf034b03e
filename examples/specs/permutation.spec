# A permutation, and different positions in rising order.
n = 1..2e5, k = 1..n
p = perm(n)
marked = ints(k, 1..n, distinct, sorted)
