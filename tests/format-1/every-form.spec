format = 1
# Every form of the language.
n = 3..1e5, m = n - 1..2 * 10^5
a = ints(n, -1_000..1_000, distinct, sorted)
p = perm(n)
s = chars(n, "a-c#"), op = one_of("add", "del"), "end"
repeat 2: l = 1..n, r = l..n
repeat 1:
    x = 0..9, y = 0..9
    require x != y and not x + y > 17
tree(n): u, v, w = 1..9
graph(n, m, directed, simple, connected, acyclic, base = 0): u, v
