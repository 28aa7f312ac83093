"""The view of a street map."""
