"""Street maps: their junctions and streets, and the files that they are read from."""
