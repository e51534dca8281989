"""Each format that GMs keep tables in, turned into blocks of cells and no further."""
