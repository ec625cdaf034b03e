//! A user's puzzle or game as a state graph.
