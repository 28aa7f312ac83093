"""Reading a map from OpenStreetMap, GeoJSON or osmnx."""
