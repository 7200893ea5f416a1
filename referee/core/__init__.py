"""What all games share: the record syntax, the verdict, standings and files."""
