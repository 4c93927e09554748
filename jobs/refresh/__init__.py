"""Builds, trains, checks and publishes the model of a wiki or site, unattended."""
