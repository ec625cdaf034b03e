# Commands by name, and a line that ends them.
q = 1..2e5
repeat q: op = one_of("add", "remove", "count"), x = 1..10^9
"end"
