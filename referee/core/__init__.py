"""What all games share: the shape of a game, the grammar of a record, the verdict, and files."""
