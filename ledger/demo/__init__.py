"""An invented season, for `demo`, the benchmark and the simulations."""
