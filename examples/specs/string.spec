# A text, and a pattern that is no longer.
n = 1..1e6, m = 1..n
text = chars(n, "a-z")
pattern = chars(m, "a-z")
