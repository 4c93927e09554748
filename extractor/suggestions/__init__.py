"""Link suggestions for every page of a wiki dump or a site directory. Nothing is ever edited."""
