"""How the built-in expansions look and are clicked, where that differs from the default. Each file has a `LOOK`."""
