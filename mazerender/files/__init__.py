"""Files: one small writer for each format, and putting the result in place safely."""
