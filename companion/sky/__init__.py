"""The real world: Open-Meteo, normals, the reading, sun and eclipses."""
