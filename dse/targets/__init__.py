"""One small interface, and three ways to get a measurement."""
