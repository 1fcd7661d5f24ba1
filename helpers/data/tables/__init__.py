"""Tables: reading them as people save them, and telling features from other columns."""
