"""What the solvers know of each built-in expansion, in a file of its name. `tailoring.py` has the defaults."""
