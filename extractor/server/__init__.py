"""The HTTP service and its review page. Requires the `serve` extra."""
