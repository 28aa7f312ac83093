"""The credit that OpenStreetMap's licence asks for. It is the same in every language."""

CREDIT = "© OpenStreetMap contributors"
FULL_CREDIT = f"{CREDIT} · openstreetmap.org/copyright"
CREDITS = (FULL_CREDIT, CREDIT, "© OpenStreetMap")  # from long to short
