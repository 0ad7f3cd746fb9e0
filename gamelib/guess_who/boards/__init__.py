"""Real boards, where a question is one trait. They build on the game by counts."""
