"""The Spark session, Hadoop file systems, and data transfer between the driver and the tasks."""
