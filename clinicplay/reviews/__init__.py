"""What a game's decisions cost. The package isn't named `review`, which is the function's name."""
