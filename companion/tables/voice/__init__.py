"""The plain voice, which describes any weather from its figures."""
