"""What is on the table: boards, tiles, people and the steps still to be played."""
