"""Real servers and whole sites on loopback, which the tests and the benchmarks both start."""
