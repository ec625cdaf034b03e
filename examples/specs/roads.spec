n = 2..2e5, m = 1..2e5
repeat m: u = 1..n, v = 1..n, w = 0..10^9
