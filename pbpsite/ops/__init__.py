"""Running a site: the server, jobs, start-up, backup, restore and audit."""
