"""Running the stages in order: from a description to files and a report."""
