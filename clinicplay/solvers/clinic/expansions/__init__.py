"""What the solvers know of each built-in expansion, in a file of its name. `adapter.py` has the defaults."""
